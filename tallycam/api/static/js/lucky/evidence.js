// Settling an argument: the card with every symbol numbered, and the race in slow motion.

import { h } from "../lib/dom.js";
import { once } from "../lib/taps.js";
import { language, t } from "../lib/words.js";
import { button } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { openReplay } from "./replay.js";

export const frozenCard = (table) =>
  h("img.frozen", {
    src: `/api${table.path}/card.jpg?language=${language}&at=${Date.now()}`,
    alt: t("The card, with every symbol numbered"),
  });

export const evidenceButtons = (table, index) => [
  table.view.pictured === index &&
    button(
      t("See the count"),
      () => openDialog(t("The card, with every symbol numbered"), () => frozenCard(table)),
      {
        icon: "search",
      },
    ),
  table.hasCamera &&
    button(
      t("Slow motion"),
      once(() => openReplay(table, index)),
      { icon: "play" },
    ),
];
