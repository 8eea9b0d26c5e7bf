// What the lines of the score sheet share.

import { h, icon } from "../lib/dom.js";
import { once } from "../lib/taps.js";
import { number, t } from "../lib/words.js";
import { button } from "./controls.js";

export const roundHeading = (round) => t("Round {number}", { number: round.number });

export const wonTag = () => h("span.tag.won", icon("crown"), t("won the round"));

/** A player's score in a round, which they may have won, or missed. */
export function roundScore(round, name) {
  if (!round.players.includes(name)) return "–";
  const score = number(round.scores[name]);
  return round.winners.includes(name) && round.players.length > 1
    ? h("strong.round-winner", icon("crown"), h("span.unseen", t("won the round"), " "), score)
    : score;
}

export const removeButton = (table, step, close, style = "") =>
  button(
    t("Remove"),
    once(() => table.rewrite(step, []).then(close)),
    { icon: "bin", class: `danger ${style}` },
  );
