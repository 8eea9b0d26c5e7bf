// Saying what a card really is: the second of two taps.

import { catalogue } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { DOUBTS } from "../lib/names.js";
import { once } from "../lib/taps.js";
import { number, t } from "../lib/words.js";
import { teachingChoice } from "../parts/choices.js";
import { button, note } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { placeOf } from "./grid.js";

/** `onValue(value)` saves it, and may answer with a function that opens the next card. */
export function openKeypad(game, cell, onValue, options = {}) {
  const { live = false, canTeach = false, picture = null } = options;
  openDialog(placeOf(cell), (close) => {
    const choose = (value) =>
      once(async () => {
        const next = await onValue(value);
        close();
        next?.();
      });
    const key = (value) =>
      h(
        "button.cell",
        {
          type: "button",
          "data-value": value,
          class: [cell.value, cell.runner_up].includes(value) ? "likely" : "",
          onclick: choose(value),
        },
        number(value),
      );
    return [
      picture && h("img.cut-out", { src: picture, alt: t("The card in question") }),
      cell.doubt && note(DOUBTS[cell.doubt]),
      h("div.keypad", catalogue.games[game].values.map(key)),
      h(
        "div.row.fill",
        button(t("No card here"), choose(null)),
        live && button(t("Face down"), choose("?")),
      ),
      canTeach && teachingChoice(),
    ];
  });
}
