// What the rest of the page needs of `lucky`. `lib/catalogue.js` explains each entry.

import { h } from "../lib/dom.js";
import { number, t } from "../lib/words.js";
import { button } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { removeButton } from "../parts/lines.js";
import { cardSummary } from "./card.js";
import { openCorrection } from "./correction.js";
import { openNumbers, seatChoices } from "./numbers.js";
import { openRecount } from "./recount.js";
import { luckyStage } from "./stage.js";

const drawPiles = (table, { jackpot, deck }) =>
  h(
    "div.piles",
    h(
      table ? "button.pile.jackpot" : "p.pile.jackpot",
      table && {
        type: "button",
        title: t("Set this pile"),
        onclick: () => openRecount(table, null),
      },
      t("Jackpot"),
      " ",
      h("strong", jackpot),
    ),
    h("p.pile.deck", t("Deck"), " ", h("strong", deck)),
  );

export const family = {
  demo: {
    game: "lucky",
    rule: [
      t("Each player has lucky numbers. Each card shows mushrooms, pigs and chimney sweeps."),
      t("If a card shows four pigs and four is one of your numbers, grab the pig."),
      t("The first right grab earns a card. A wrong one costs three."),
    ],
  },
  stage: luckyStage,
  sources: [
    ["held", "card", t("Hold each card up"), t("For a laptop’s camera, which faces you")],
    ["none", "pencil", t("No camera"), t("Tap each card in, or add a photo")],
  ],
  defaultSource: "browser",
  sayModes: { referee: t("Referee: after the grabs"), coach: t("Coach: tell the answer at once") },
  seatChoices,
  sheet: {
    heading: ({ ruling }) =>
      ruling
        ? [cardSummary(ruling.card), ruling.unscored && h("span.tag.doubt", t("to check"))]
        : t("Recount"),
    entry: ({ scores }, name) => number(scores[name]),
    correct: (table, step) =>
      step.ruling
        ? openCorrection(table, step)
        : openDialog(t("Recount"), (close) => removeButton(table, step, close)),
  },
  scoreboard: {
    onTile: openRecount,
    piles: ({ lucky: { jackpot, deck } }) => ({ jackpot, deck }),
    drawPiles,
  },
  menu: (table, close) =>
    !table.view.over &&
    button(
      t("Change the lucky numbers"),
      () => {
        close();
        openNumbers(table);
      },
      { icon: "pencil" },
    ),
};
