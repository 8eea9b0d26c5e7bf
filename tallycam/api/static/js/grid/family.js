// What the rest of the page needs of the grid games. `lib/catalogue.js` explains each entry.

import { h } from "../lib/dom.js";
import { once } from "../lib/taps.js";
import { t } from "../lib/words.js";
import { button } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { removeButton, roundHeading, roundScore } from "../parts/lines.js";
import { openDraft } from "./draft.js";
import { gridStage } from "./stage.js";
import { openTyping } from "./typing.js";

function entry({ round }, name) {
  if (round.unscored.includes(name)) return h("span.tag.doubt", t("to check"));
  return [
    roundScore(round, name),
    round.doubled && round.finisher === name && [" ", h("span.tag", t("doubled"))],
  ];
}

function correct(table, step, showPlay) {
  if (!step.round.grids) return openTyping(table, step);
  openDialog(roundHeading(step.round), (close) => {
    const correctCards = () => openDraft(table, step.round.number).then(close).then(showPlay);
    function type() {
      close();
      openTyping(table, step);
    }
    return [
      button(t("Correct the cards"), once(correctCards), { icon: "card", class: "main big" }),
      button(t("Type the sums"), type, { icon: "pencil" }),
      removeButton(table, step, close),
    ];
  });
}

export const family = {
  demo: {
    game: "knock",
    rule: [
      t("Each player has twelve cards face down, and also plays with one column of a neighbour’s."),
      t(
        "Turn by turn, they swap cards or turn them up. Three equal cards in a line are discarded.",
      ),
      t("When all are face up, the cards are added up. The lowest sum is best."),
    ],
  },
  stage: gridStage,
  sources: [
    ["none", "photo", t("Photos or typing"), t("One photo of the table when a round ends")],
  ],
  defaultSource: "none",
  sayModes: { referee: t("As things happen") },
  sheet: { heading: ({ round }) => roundHeading(round), entry, correct },
  scoreboard: { showing: (view, seat) => view.rounds.live?.[seat].total },
};
