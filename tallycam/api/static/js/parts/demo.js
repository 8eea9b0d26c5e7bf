// The demo: the rule that it shows, and the controls of its film.

import { api } from "../lib/api.js";
import { catalogue, familyOf, titleOf } from "../lib/catalogue.js";
import { h, region } from "../lib/dom.js";
import { DEMO } from "../lib/table.js";
import { once } from "../lib/taps.js";
import { t, tIn } from "../lib/words.js";
import { button } from "./controls.js";
import { openDialog } from "./dialog.js";
import { emblem } from "./emblem.js";

export const demoButtons = () =>
  Object.keys(catalogue.games)
    .filter((game) => familyOf(game).demo?.game === game)
    .map((game) => button(titleFor(game), () => explain(game), { icon: "play" }));

const titleFor = (game) => t("{game} demo", { game: titleOf(game) });

function explain(game) {
  openDialog(titleFor(game), () => [
    h("div.row.centred", emblem(game)),
    h(
      "ol.rules",
      familyOf(game).demo.rule.map((line) => h("li", line)),
    ),
    h("p.soft", t("You will see a generated film, and tallycam ruling on it as it plays.")),
    button(
      t("Watch the demo"),
      once(() => startDemo(game)),
      { icon: "play", class: "main big", autofocus: true },
    ),
  ]);
}

export async function startDemo(game) {
  await api.post("/demo", { game });
  const address = `#/table/${DEMO}`;
  if (location.hash === address) dispatchEvent(new Event("hashchange"));
  else location.hash = address;
}

export const replayButton = (game, style = "") =>
  button(
    t("Watch again"),
    once(() => startDemo(game)),
    { icon: "again", class: style },
  );

export function filmControls(table, signal) {
  const element = region("div.row.fill", (paused) => [
    button(
      paused ? tIn("a film", "Play") : t("Pause"),
      once(() => api.patch("/demo", { paused: !paused })),
      { icon: paused ? "play" : "pause", "data-key": "pause" },
    ),
    replayButton(table.view.game),
  ]);
  table.follow(signal, (view) => element.show(view.film_paused));
  return element;
}
