// Everybody's score, large enough to read across the table.

import { h, icon, region } from "../lib/dom.js";
import { number, t } from "../lib/words.js";
import { openRecount } from "../lucky/recount.js";
import { playerLabel } from "./controls.js";

export function scoreboard(table, signal) {
  const element = region("section.scoreboard", (players, lucky) => [
    h(
      "div.players",
      { "data-count": players.length },
      players.map((player, seat) => tile(table, player, seat)),
    ),
    lucky &&
      h(
        "div.piles",
        h(
          "button.pile.jackpot",
          { type: "button", title: t("Set this pile"), onclick: () => openRecount(table, null) },
          t("Jackpot"),
          " ",
          h("strong", lucky.jackpot),
        ),
        h("p.pile.deck", t("Deck"), " ", h("strong", lucky.deck)),
      ),
  ]);
  element.ariaLabel = t("Scoreboard");
  table.follow(signal, (view) => {
    const players = view.players.map((player, seat) => ({
      ...player,
      score: view.scores[player.name],
      won: view.winners.includes(player.name),
      showing: view.rounds?.live?.[seat].total,
    }));
    element.show(players, view.lucky && { jackpot: view.lucky.jackpot, deck: view.lucky.deck });
  });
  return element;
}

function tile(table, { name, numbers, score, won, showing }, seat) {
  const content = [
    playerLabel(name, table.names),
    h("span.score", won && icon("crown"), h("strong", number(score))),
    numbers.length > 0 &&
      h(
        "span.numbers",
        h("span.unseen", t("Lucky numbers:")),
        numbers.map((each) => h("span", each)),
      ),
    showing !== undefined && h("span.tag", t("showing {sum}", { sum: number(showing) })),
  ];
  return table.view.lucky
    ? h(
        "button.tile",
        {
          type: "button",
          "data-seat": seat,
          "data-key": seat,
          title: t("Set this pile"),
          onclick: () => openRecount(table, name),
        },
        content,
        icon("pencil"),
      )
    : h("div.tile", { "data-seat": seat }, content);
}
