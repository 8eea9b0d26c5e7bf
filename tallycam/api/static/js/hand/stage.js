// What a hand game needs now: the next round, and how the last one went.

import { h, region } from "../lib/dom.js";
import { signed, t } from "../lib/words.js";
import { button, playerLabel } from "../parts/controls.js";
import { roundHeading, wonTag } from "../parts/lines.js";
import { openTyping } from "./typing.js";

export function handStage(table, signal) {
  const next = region("div.stack", (number) => number && nextRound(table, number));
  const last = region("div.stack", (step) => step && lastRound(table, step));
  table.follow(signal, (view) => {
    next.show(!view.over && view.progress.played + 1);
    last.show(view.last);
  });
  return [next, last];
}

const nextRound = (table, number) =>
  h(
    "section.panel.row.next-round",
    h(
      "div.grow",
      h("h2", roundHeading({ number })),
      h("p.soft", t("Play on. Come back when the round is over.")),
    ),
    h(
      "div.row.fill",
      button(t("Type the sums"), () => openTyping(table), { icon: "pencil", class: "big" }),
    ),
  );

function lastRound(table, step) {
  const round = step.hands;
  const panel = (name) =>
    h(
      "section.panel.stack.tight",
      h(
        "h3.row",
        playerLabel(name, table.everyone),
        round.winners.includes(name) && round.players.length > 1 && wonTag(),
        h("strong.round-score", signed(round.scores[name])),
      ),
    );
  return [
    h(
      "div.row.spread",
      h("h2", t("Round {number} is scored", { number: round.number })),
      button(t("Correct"), () => openTyping(table, step), { icon: "pencil" }),
    ),
    h("div.grids", round.players.map(panel)),
  ];
}
