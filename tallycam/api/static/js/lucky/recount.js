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
    "aria-label": t("recount.cards"),
  });
  const step = (sign, label, change) => button(sign, change, { class: "big", "aria-label": label });
  openDialog(player === null ? t("jackpot") : t("recount.title", { name: player }), (close) =>
    h(
      "form.stack",
      {
        onsubmit: once(() =>
          table.play({ type: "set_pile", player, cards: input.valueAsNumber }).then(close),
        ),
      },
      h("p.soft", t("recount.why")),
      h(
        "div.stepper",
        step("−", t("recount.fewer"), () => input.stepDown()),
        input,
        step("+", t("recount.more"), () => input.stepUp()),
      ),
      button(t("recount.set"), null, { type: "submit", class: "main big" }),
    ),
  );
}
