// The end of a game: who won, and playing again.

import { api } from "../lib/api.js";
import { fill, h, icon, region } from "../lib/dom.js";
import { DEMO } from "../lib/table.js";
import { once } from "../lib/taps.js";
import { listed, t } from "../lib/words.js";
import { isHeldUp, rememberSource } from "../camera/sources.js";
import { button, iconButton, link, note, playerLabel } from "./controls.js";
import { openDialog } from "./dialog.js";

export function result(table, signal) {
  const element = region("div.stack", (over, winners, demoEnded) => [
    over &&
      (winners.length
        ? winnerPanel(table, winners)
        : note(t("The game is over, but a round is not fully scored. Correct it to see who won."))),
    demoEnded &&
      h(
        "section.panel.row.spread",
        h("h2", t("That was the demo. Your turn!")),
        link(t("New game"), "#/", { icon: "play", class: "main big" }),
      ),
  ]);
  table.follow(signal, (view) =>
    element.show(view.over, view.winners, view.id === DEMO && !view.film_playing),
  );
  return element;
}

const winnerPanel = (table, winners) =>
  h(
    "section.panel.stack.winner",
    icon("crown"),
    h("h2", t("{names} {count:wins|win}!", { names: listed(winners), count: winners.length })),
    table.view.id !== DEMO &&
      h(
        "div.row.centred",
        button(
          t("Rematch"),
          once(() => rematch(table, table.names)),
          { icon: "again", class: "main big" },
        ),
        button(t("Change seats"), () => openReseat(table), { class: "big" }),
      ),
  );

async function rematch(table, order) {
  const { id } = await api.post(`${table.path}/rematch`, { order });
  if (isHeldUp(table.view)) rememberSource("held", id);
  location.hash = `#/table/${id}`;
}

function openReseat(table) {
  const order = table.names;
  const list = h("ol.list");

  function moveUp(seat) {
    order.splice(seat - 1, 2, order[seat], order[seat - 1]);
    draw();
  }

  function draw() {
    const row = (name, seat) =>
      h(
        "li",
        h("span.grow", playerLabel(name, table.names)),
        seat > 0 && iconButton("up", t("Move up: {name}", { name }), () => moveUp(seat)),
      );
    return fill(list, order.map(row));
  }

  openDialog(t("Change seats"), () => [
    h("p.soft", t("Clockwise round the table.")),
    draw(),
    button(
      t("Rematch"),
      once(() => rematch(table, order)),
      { icon: "again", class: "main big" },
    ),
  ]);
}
