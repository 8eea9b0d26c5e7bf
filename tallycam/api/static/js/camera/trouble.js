// A camera that was chosen, but cannot be used. Meanwhile the table is played as if it had none.

import { h, icon, region } from "../lib/dom.js";
import { once } from "../lib/taps.js";
import { t } from "../lib/words.js";
import { button } from "../parts/controls.js";
import { settingsFor } from "./sources.js";

export function cameraTrouble(table, signal) {
  const element = region(
    "div.stack",
    (cause) =>
      cause &&
      h(
        "section.panel.row.refused",
        { role: "alert" },
        icon("camera-off"),
        h("div.grow.wide", h("h2", t("The camera is off")), h("p", cause)),
        button(
          t("Play without it"),
          once(() => table.configure(settingsFor("none"))),
        ),
      ),
  );
  table.follow(signal, () => element.show(!table.finished && table.cameraFailure));
  return element;
}
