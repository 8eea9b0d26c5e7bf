// Setting a pile to what really lies on the table.

import { h } from "../lib/dom.js";
import { once } from "../lib/taps.js";
import { t } from "../lib/words.js";
import { button } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";

/** `player` is null for the jackpot. */
export function openRecount(table, player) {
  const { scores, lucky } = table.view;
  const value = player === null ? lucky.jackpot : scores[player];
  const input = h("input", {
    type: "number",
    inputmode: "numeric",
    min: 0,
    value,
    required: true,
    "aria-label": t("Cards in the pile"),
  });
  const step = (sign, label, change) => button(sign, change, { class: "big", "aria-label": label });
  openDialog(player === null ? t("Jackpot") : t("Pile: {name}", { name: player }), (close) =>
    h(
      "form.stack",
      {
        onsubmit: once(() =>
          table.play({ type: "set_pile", player, cards: input.valueAsNumber }).then(close),
        ),
      },
      h(
        "p.soft",
        t("If the table and the app differ, the table is right. The deck makes up the difference."),
      ),
      h(
        "div.stepper",
        step("−", t("One fewer"), () => input.stepDown()),
        input,
        step("+", t("One more"), () => input.stepUp()),
      ),
      button(t("Set this pile"), null, { type: "submit", class: "main big" }),
    ),
  );
}
