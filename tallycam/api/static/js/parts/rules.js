// The summary of a game's rules.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { openDialog } from "./dialog.js";

export function openRules(game) {
  const rules =
    game === "allegra" ? [...t("rules.knock"), ...t("rules.allegra")] : t(`rules.${game}`);
  openDialog(t("rules.of", { game: t(`game.${game}`) }), () =>
    h(
      "ol.rules",
      rules.map((rule) => h("li", rule)),
    ),
  );
}
