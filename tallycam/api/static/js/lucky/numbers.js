// Choosing lucky numbers: before a game, and between two of its cards.

import { catalogue } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { device } from "../lib/memory.js";
import { once } from "../lib/taps.js";
import { t } from "../lib/words.js";
import { button, playerLabel } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";

/** Each tap changes `numbers[seat]`. */
function numberKeys(numbers, seat, onChange = () => {}) {
  function key(number) {
    function onchange(event) {
      const others = numbers[seat].filter((each) => each !== number);
      numbers[seat] = event.target.checked ? [...others, number] : others;
      onChange();
    }
    const checked = numbers[seat].includes(number);
    return h("label.key", h("input", { type: "checkbox", checked, onchange }), number);
  }
  return h(
    "div.keys.line",
    { role: "group", "aria-label": t("Lucky numbers of player {number}", { number: seat + 1 }) },
    catalogue.lucky_numbers.map(key),
  );
}

export function seatChoices(count, seated = null) {
  const numbers =
    seated?.map((player) => player.numbers) ??
    device.get(`numbers.${count}`) ??
    structuredClone(catalogue.dealt_numbers[count]);
  return {
    hint: t("Clockwise round the table. Tap to change the lucky numbers."),
    draw: (seat) => numberKeys(numbers, seat, () => device.set(`numbers.${count}`, numbers)),
    read: (seat) => ({ numbers: numbers[seat] }),
  };
}

export function openNumbers(table) {
  const { names } = table;
  const numbers = table.view.players.map((player) => player.numbers);
  const byName = () => Object.fromEntries(names.map((name, seat) => [name, numbers[seat]]));
  const row = (name, seat) =>
    h("li", { "data-seat": seat }, playerLabel(name, names), numberKeys(numbers, seat));
  openDialog(t("Lucky numbers"), (close) => [
    h("p.soft", t("They count from the next card on.")),
    h("ol.roster", names.map(row)),
    button(
      t("Save"),
      once(() => table.play({ type: "set_numbers", numbers: byName() }).then(close)),
      { class: "main big" },
    ),
  ]);
}
