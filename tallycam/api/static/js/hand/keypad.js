// Saying what a card is worth.

import { catalogue } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { DOUBTS } from "../lib/names.js";
import { once } from "../lib/taps.js";
import { number, t } from "../lib/words.js";
import { button, note } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { signButton, sumInput, sumOf } from "../parts/sums.js";
import { closeUp } from "./cards.js";

/** The index after a hand's last card adds one. An answer leads on to the next unsure card. */
export function openKeypad(table, seat, index) {
  const box = catalogue.games[table.view.game];
  const hand = table.view.hands[seat];
  const card = hand?.cards[index];
  openDialog(card ? t("What is this card worth?") : t("Add a card"), (close) => {
    async function tell(told) {
      await table.change("patch", `/hands/${seat}`, { index, card: told, stamp: hand?.stamp });
      close();
      if (card && !card.sure) askAboutNext(table, seat);
    }
    const key = (value) =>
      h(
        "button.cell",
        {
          type: "button",
          "data-value": value,
          class: card?.worth === value ? "likely" : "",
          onclick: once(() => tell(value)),
        },
        number(value),
      );
    const picture = ({ name, label, worth }) =>
      button(
        t("{card}: {points}", { card: label, points: number(worth) }),
        once(() => tell(name)),
      );
    return [
      card?.corners && h("div.close-up", closeUp(table, hand, card)),
      card?.face_down
        ? note(t("This card lies face down."))
        : card?.doubt && note(DOUBTS[card.doubt]),
      box.pictures.length > 0 && h("div.row.fill", box.pictures.map(picture)),
      h("div.keypad", box.values.map(key)),
      box.other_cards && otherWorth(tell),
      card &&
        button(
          t("No card here"),
          once(() => tell(null)),
        ),
    ];
  });
}

export function askAboutNext(table, seat) {
  const index = table.view.hands[seat]?.cards.findIndex((card) => !card.sure) ?? -1;
  if (index >= 0) openKeypad(table, seat, index);
}

function otherWorth(tell) {
  const label = t("Another worth");
  const input = sumInput(label, "");
  input.placeholder = label;
  return h(
    "form.other-worth",
    { onsubmit: once(() => tell(sumOf(input))) },
    signButton(label, input),
    input,
    button(t("Save"), null, { type: "submit" }),
  );
}
