// Holding each card up to a camera that faces the players.

import { Lens } from "../camera/lens.js";
import { Refusal } from "../lib/api.js";
import { fill, h, pause } from "../lib/dom.js";
import { tab } from "../lib/memory.js";
import { t } from "../lib/words.js";
import { note } from "../parts/controls.js";
import { complain } from "../parts/toast.js";
import { revealOf } from "./card.js";
import { openConfirmation, readCard } from "./next.js";

const LOOK_MS = 200;
const RETRY_MS = 2000;
// How many looks in a row must agree.
const LOOKS_IF_SURE = 2;
const LOOKS_IF_UNSURE = 6;
const LOOKS_IF_GONE = 3;

export function heldUpCamera(table, signal) {
  const panel = h("section.panel.stack.tight.held");
  let wanted;
  let looks = { seen: null, times: 0 };
  // The same card is not played again until it has left the picture, whatever page is visited.
  const played = `played at ${table.view.id}`;
  table.follow(signal, (view) => {
    wanted = !view.lucky.card && !view.over;
    panel.hidden = !wanted;
  });

  async function look(lens) {
    const photo = wanted && !document.querySelector("dialog") && (await lens.snap());
    if (!photo) return;
    const card = await readCard(table, photo);
    const seen = card && JSON.stringify(revealOf(card));
    looks = { seen, times: seen === looks.seen ? looks.times + 1 : 1 };
    if (!card && looks.times >= LOOKS_IF_GONE) tab.set(played, null);
    if (
      !card ||
      seen === tab.get(played) ||
      !wanted ||
      looks.times < (card.doubt ? LOOKS_IF_UNSURE : LOOKS_IF_SURE)
    )
      return;
    tab.set(played, seen);
    if (card.doubt) openConfirmation(table, card);
    else await table.play(revealOf(card));
  }

  async function watch() {
    const lens = await Lens.open(signal, "user");
    fill(
      panel,
      h("h2", t("Hold the next card up")),
      h("div.viewfinder", h("div.picture.mirrored", lens.preview())),
    );
    while (lens.on) {
      await look(lens).catch((error) => (complain(error), pause(RETRY_MS)));
      await pause(LOOK_MS);
    }
    throw new Refusal(t("This device has no camera. Choose another way under Camera."));
  }

  watch().catch((error) => fill(panel, note(error.message, "bad")));
  return panel;
}
