// Everybody's score, large enough to read across the table.

import { familyOf } from "../lib/catalogue.js";
import { h, icon, region } from "../lib/dom.js";
import { number, t } from "../lib/words.js";
import { playerLabel } from "./controls.js";

/** Gives an element with `show(view)`. Without a table, nothing on it can be tapped. */
export function scoreboard(game, table = null) {
  const own = familyOf(game).scoreboard ?? {};
  const onTile = table && own.onTile && ((name) => own.onTile(table, name));
  const element = region("section.scoreboard", (players, piles) => {
    const names = players.map((player) => player.name);
    return [
      h(
        "div.players",
        { "data-count": players.length },
        players.map((player) => tile(player, names, onTile)),
      ),
      piles && own.drawPiles(table, piles),
    ];
  });
  element.ariaLabel = t("Scoreboard");
  const draw = element.show;
  element.show = (view) => {
    const players = view.players.map((player, seat) => ({
      ...player,
      score: view.scores[player.name],
      won: view.winners.includes(player.name),
      showing: view.over ? undefined : own.showing?.(view, seat),
    }));
    return draw(players, own.piles?.(view));
  };
  return element;
}

/** "round 2 of 3", in a game that goes by rounds and is not over. */
export function roundInPlay({ progress, over }) {
  if (!progress || over) return null;
  const counts = { number: progress.played + 1, of: progress.last_round };
  return counts.of ? t("round {number} of {of}", counts) : t("round {number}", counts);
}

/** While a camera follows a round, the big number is the sum that is showing. */
function tile({ name, numbers, score, won, showing }, names, onTile) {
  const live = showing !== undefined;
  const seat = names.indexOf(name);
  const content = [
    playerLabel(name, names),
    h("span.score", won && icon("crown"), h("strong", number(live ? showing : score))),
    numbers.length > 0 &&
      h(
        "span.numbers",
        h("span.unseen", t("Lucky numbers:")),
        numbers.map((each) => h("span", each)),
      ),
    live && h("span.so-far", t("total {sum}", { sum: number(score) })),
  ];
  return onTile
    ? h(
        "button.tile",
        {
          type: "button",
          "data-seat": seat,
          "data-key": seat,
          title: t("Set this pile"),
          onclick: () => onTile(name),
        },
        content,
        icon("pencil"),
      )
    : h("div.tile", { "data-seat": seat }, content);
}
