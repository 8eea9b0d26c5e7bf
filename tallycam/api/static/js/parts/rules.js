// The summary of a game's rules.

import { catalogue, titleOf } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { openDialog } from "./dialog.js";

export function openRules(game) {
  openDialog(t("How to play {game}", { game: titleOf(game) }), () =>
    h(
      "ol.rules",
      catalogue.games[game].rules.map((rule) => h("li", rule)),
    ),
  );
}
