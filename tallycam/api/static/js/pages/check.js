// Verifying a count: one photo, with everything that was read enlarged and drawn on it.

import { photoButtons } from "../camera/photo.js";
import { api, form } from "../lib/api.js";
import { catalogue } from "../lib/catalogue.js";
import { fill, h, icon } from "../lib/dom.js";
import { DOUBTS } from "../lib/names.js";
import { ANY_USE, fitting, loadShelf, rememberDeck, rememberedDeck } from "../lib/shelf.js";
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
  const shelf = await loadShelf();
  const request = { annotate: true, photo: null, deck: rememberedDeck(shelf, ANY_USE) };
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
    if (!request.photo) return;
    fill(outcome, report(await api.post("/read", form(request))));
    outcome.scrollIntoView({ block: "nearest" });
  }

  function chooseDeck(deck) {
    rememberDeck(ANY_USE, deck);
    read({ deck }).catch(complain);
  }

  return h(
    "div.stack",
    h("div", h("h1", t("Verify a count")), h("p.soft", t("See what tallycam reads in one photo."))),
    h(
      "div.verifying",
      h(
        "section.panel.stack",
        photoButtons(t("Add a photo"), (photo) => read({ photo }), "main big"),
        keys(t("Kind of card"), KINDS, null, (kind) => read({ as: kind }).catch(complain)),
        shelf.length > 0 && deckChoice(fitting(shelf, ANY_USE), request.deck, chooseDeck),
      ),
      outcome,
    ),
  );
}

function report({ cards, grids, sum, picture, close_ups: closeUps }) {
  const inGrids = new Set(grids.flatMap((grid) => grid.rows.flat()));
  const loose = cards.filter((_, index) => !inGrids.has(index));
  const unsure = cards.filter((card) => !card.sure).length;
  const whole = h("img.marked", {
    src: picture,
    alt: t("The photo, with each reading drawn on it"),
  });
  return h(
    "section.panel.stack",
    h(
      "div.row.spread",
      h("h2", t("{count} {count:card|cards} found", { count: cards.length })),
      sum !== undefined && h("h2", t("Sum: {sum}", { sum: number(sum) }), unsure > 0 && " ?"),
    ),
    unsure > 0 &&
      note(t("{count} {count:reading is a guess|readings are guesses}.", { count: unsure })),
    h(
      "div.close-ups",
      closeUps.map((src) => h("img.marked", { src, alt: t("What was read, enlarged") })),
    ),
    grids.map(({ rows }) => inRows(rows, cards)),
    loose.length > 0 &&
      h(
        "ul.row",
        loose.map((card) => finding("li", card)),
      ),
    closeUps.length ? h("details", h("summary.soft", t("The whole photo")), whole) : whole,
  );
}

function inRows(rows, cards) {
  const cell = (index) =>
    index === null ? h("td", h("span.unseen", t("gap"))) : h("td", finding("div", cards[index]));
  return h(
    "div.scrolls",
    h(
      "table.findings",
      rows.map((row) => h("tr", row.map(cell))),
    ),
  );
}

const finding = (tag, card) =>
  h(
    `${tag}.finding`,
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
  if (face !== "symbols") return h("span.small", face === "back" ? t("Back") : t("Unknown"));
  const counted = Object.entries(counts).filter(([name, count]) => count > 0 || name !== "other");
  return h(
    "span.summary",
    counted.map(([name, count]) => h("span", kind(name), " ", count)),
  );
}
