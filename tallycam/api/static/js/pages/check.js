// Verifying a count: one photo, with everything that was read drawn on it.

import { photoButtons } from "../camera/photo.js";
import { api, form } from "../lib/api.js";
import { catalogue } from "../lib/catalogue.js";
import { fill, h, icon } from "../lib/dom.js";
import { DOUBTS } from "../lib/names.js";
import { number, t } from "../lib/words.js";
import { targetBadge } from "../lucky/card.js";
import { deckChoice } from "../parts/choices.js";
import { emptyPanel, keys, note } from "../parts/controls.js";
import { complain } from "../parts/toast.js";

const KINDS = [
  [null, t("Any cards")],
  ["symbols", t("Symbols")],
  ["numbers", t("Numbers")],
];

export async function checkPage() {
  const decks = await api.get("/decks");
  const request = { annotate: true };
  const outcome = h(
    "div.stack",
    { "aria-live": "polite" },
    emptyPanel(
      "search",
      t("Your photo will appear here"),
      h("p.soft", t("One card or a whole grid, from above and without glare.")),
    ),
  );

  async function read(change) {
    Object.assign(request, change);
    if (request.photo) fill(outcome, report(await api.post("/read", form(request))));
  }

  return h(
    "div.stack.narrow",
    h("div", h("h1", t("Verify a count")), h("p.soft", t("See what tallycam reads in one photo."))),
    h(
      "section.panel.stack",
      photoButtons(t("Add a photo"), (photo) => read({ photo }), "main big"),
      keys(t("Kind of card"), KINDS, null, (kind) => read({ as: kind }).catch(complain)),
      decks.length > 0 && deckChoice(decks, null, (deck) => read({ deck }).catch(complain)),
    ),
    outcome,
  );
}

function report({ cards, grids, picture }) {
  // Cards that lie in a grid are listed in its order.
  const order = new Set([...grids.flatMap((grid) => grid.rows.flat()), ...cards.keys()]);
  order.delete(null);
  const unsure = cards.filter((card) => !card.sure).length;
  return h(
    "section.panel.stack",
    h("h2", t("{count} {count:card|cards} found", { count: cards.length })),
    h("img.marked", { src: picture, alt: t("The photo, with each reading drawn on it") }),
    unsure > 0 &&
      note(t("{count} {count:reading is a guess|readings are guesses}.", { count: unsure })),
    h(
      "ul.row",
      [...order].map((index) => finding(cards[index])),
    ),
  );
}

const finding = (card) =>
  h(
    "li.finding",
    { class: card.sure ? "" : "unsure" },
    reading(card),
    card.doubt &&
      h(
        "small",
        icon("ask"),
        " ",
        DOUBTS[card.doubt],
        card.runner_up && [" ", t("It may be"), " ", reading(card.runner_up)],
      ),
  );

function reading({ face, value, counts, symbol }) {
  const kind = (name) =>
    catalogue.targets.includes(name) ? targetBadge(name) : name === "other" ? t("other") : name;
  if (face === "number") return h("strong", number(value));
  if (face === "slap") return h("span.summary", kind(symbol), " ", t("Slap"));
  if (face !== "symbols") return face === "back" ? t("Back") : t("Unknown");
  const counted = Object.entries(counts).filter(([name, count]) => count > 0 || name !== "other");
  return h(
    "span.summary",
    counted.map(([name, count]) => h("span", kind(name), " ", count)),
  );
}
