// Correcting a past card: what it showed, and who did what.

import { fill, h } from "../lib/dom.js";
import { once } from "../lib/taps.js";
import { t } from "../lib/words.js";
import { teaches, teachingChoice } from "../parts/choices.js";
import { button } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { board, handsOf, settleOf } from "./board.js";
import { cardPad, isComplete, revealOf } from "./card.js";

/** A pile may have been recounted while the card was open, and that stays. */
export const correctedEvents = (step, card, hands) => [
  revealOf(card),
  ...step.events.slice(1, -1),
  settleOf(card, hands),
];

const labelOf = ({ counts, slap }) =>
  slap
    ? `slap:${slap}`
    : Object.entries(counts)
        .map((entry) => entry.join(":"))
        .join("+");

export function openCorrection(table, step) {
  const original = step.ruling.card;
  const rest = h("div.stack");
  let card = original;
  let hands = handsOf(step.ruling);
  // The verdicts may no longer hold once anything is changed.
  hands.grabs = hands.grabs.map(({ player, target }) => ({ player, target }));

  const canTeach = () =>
    table.canTeach &&
    table.view.pictured === step.index &&
    (!isComplete(original) || labelOf(card) !== labelOf(original));

  openDialog(t("Correct this card"), (close) => {
    async function save() {
      const lesson = teaches() && canTeach() ? labelOf(card) : null;
      await table.rewrite(step, correctedEvents(step, card, hands), { lesson });
      close();
    }

    const tap = (next) => () => draw(card, next);

    function draw(nextCard, nextHands) {
      [card, hands] = [nextCard, nextHands];
      return fill(
        rest,
        isComplete(card) && [
          board({
            names: table.names,
            card: { counts: card.counts, slap: card.slap },
            hands,
            answered: true,
            tap,
          }),
          canTeach() && teachingChoice(),
        ],
        h(
          "div.row.fill",
          button(
            t("Remove"),
            once(() => table.rewrite(step, []).then(close)),
            { icon: "bin", class: "danger big" },
          ),
          button(t("Save"), once(save), { class: "main big", disabled: !isComplete(card) }),
        ),
      );
    }

    return [cardPad(card, (changed) => draw(changed, hands)), draw(card, hands)];
  });
}
