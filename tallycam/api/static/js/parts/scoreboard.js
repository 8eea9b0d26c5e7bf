// Everybody's score, large enough to read across the table.

import { familyOf } from "../lib/catalogue.js";
import { h, icon, region } from "../lib/dom.js";
import { number, t } from "../lib/words.js";
import { playerLabel } from "./controls.js";

export function scoreboard(table, signal) {
  const own = familyOf(table.view.game).scoreboard ?? {};
  const element = region("section.scoreboard", (players, piles) => [
    h(
      "div.players",
      { "data-count": players.length },
      players.map((player, seat) => tile(table, player, seat, own.onTile)),
    ),
    piles && own.drawPiles(table, piles),
  ]);
  element.ariaLabel = t("Scoreboard");
  table.follow(signal, (view) => {
    const players = view.players.map((player, seat) => ({
      ...player,
      score: view.scores[player.name],
      won: view.winners.includes(player.name),
      showing: own.showing?.(view, seat),
    }));
    element.show(players, own.piles?.(view));
  });
  return element;
}

function tile(table, { name, numbers, score, won, showing }, seat, onTile) {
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
  return onTile
    ? h(
        "button.tile",
        {
          type: "button",
          "data-seat": seat,
          "data-key": seat,
          title: t("Set this pile"),
          onclick: () => onTile(table, name),
        },
        content,
        icon("pencil"),
      )
    : h("div.tile", { "data-seat": seat }, content);
}
