// Getting the next card: from the camera, from taps, or from a photo.

import { photoButtons } from "../camera/photo.js";
import { Refusal, api, form } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { DOUBTS } from "../lib/names.js";
import { once } from "../lib/taps.js";
import { t } from "../lib/words.js";
import { button, note } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { complain } from "../parts/toast.js";
import { cardPad, isComplete, revealOf } from "./card.js";
import { frozenCard } from "./evidence.js";

/** The card in a photo, with its `doubt` if it is not sure; null if there is none. */
export async function readCard(table, photo) {
  const read = await api.post(`${table.path}/card`, form({ photo }));
  return read && { counts: read.counts, slap: read.symbol, doubt: read.doubt };
}

export function nextCard(table, watched) {
  const reveal = (card) => isComplete(card) && table.play(revealOf(card)).catch(complain);

  async function fromPhoto(photo) {
    const card = await readCard(table, photo);
    if (!card) throw new Refusal(t("No card was found in that photo."));
    if (card.doubt) openConfirmation(table, card);
    else await table.play(revealOf(card));
  }

  const byHand = [cardPad({}, reveal), photoButtons(t("Read it from a photo"), fromPhoto)];
  return watched
    ? h(
        "section.panel.stack.tight.next",
        h("h2", t("Turn a card over")),
        h("details", h("summary.soft", t("Enter it by hand")), h("div.stack", byHand)),
      )
    : h(
        "section.panel.stack.next.by-hand",
        h("div", h("h2", t("Next card")), h("p.soft", t("How many of each?"))),
        byHand,
      );
}

/** An unsure reading is played only once somebody has checked it. */
export function openConfirmation(table, read) {
  const { revision } = table.view;
  let card = read;
  openDialog(t("Is this right?"), (close) => [
    note(DOUBTS[read.doubt]),
    frozenCard(table),
    cardPad(card, (changed) => (card = changed)),
    button(
      t("That is the card"),
      once(() => table.post("/events", { revision, events: [revealOf(card)] }).then(close)),
      { class: "main big" },
    ),
  ]);
}
