// The end of a game: who won, and playing again.

import { api } from "../lib/api.js";
import { h, icon, region } from "../lib/dom.js";
import { DEMO } from "../lib/table.js";
import { once } from "../lib/taps.js";
import { listed, t } from "../lib/words.js";
import { isHeldUp, rememberSource } from "../camera/sources.js";
import { button, link, note } from "./controls.js";
import { replayButton } from "./demo.js";
import { openDialog } from "./dialog.js";
import { roster } from "./roster.js";

export const winnersLine = (winners) =>
  t("{names} {count:wins|win}!", { names: listed(winners), count: winners.length });

export function result(table, signal) {
  const element = region("div.stack", (over, winners, ending, demoEnded) => [
    over && (winners.length ? winnerPanel(table, winners, ending) : noWinner(table.view)),
    demoEnded &&
      h(
        "section.panel.row.spread",
        h("h2", t("That was the demo. Your turn!")),
        h(
          "div.row.fill",
          replayButton(table.view.game, "big"),
          link(t("New game"), `#/new/${table.view.game}`, { icon: "play", class: "main big" }),
        ),
      ),
  ]);
  table.follow(signal, (view) =>
    element.show(
      view.over,
      view.winners,
      view.ending,
      view.id === DEMO && !view.film_playing,
      view.undecided,
    ),
  );
  return element;
}

function noWinner({ last, undecided }) {
  if (undecided) return note(t("The game is over, but the result hangs on an open question."));
  return note(
    last
      ? t("The game is over, but a round is not fully scored. Correct it to see who won.")
      : t("The game ended before anything was scored, so nobody wins."),
  );
}

const winnerPanel = (table, winners, ending) =>
  h(
    "section.panel.stack.winner",
    icon("crown"),
    h("h2", winnersLine(winners)),
    h("p", ending),
    table.view.id !== DEMO &&
      h(
        "div.row.centred",
        button(
          t("Rematch"),
          once(() => rematch(table, table.view.players)),
          { icon: "again", class: "main big" },
        ),
        button(t("Change players"), () => openReseat(table), { class: "big" }),
      ),
  );

async function rematch(table, players) {
  const { id } = await api.post(`${table.path}/rematch`, { players });
  if (isHeldUp(table.view)) rememberSource("held", id);
  location.hash = `#/table/${id}`;
}

function openReseat(table) {
  const players = roster(table.view.game, table.view.players);
  openDialog(t("Change players"), () =>
    h(
      "form.stack",
      { onsubmit: once(() => rematch(table, players.read())) },
      players.element,
      button(t("Rematch"), null, { type: "submit", icon: "again", class: "main big" }),
    ),
  );
}
