// A fan of three cards that stands for a game.

import { catalogue } from "../lib/catalogue.js";
import { h, icon } from "../lib/dom.js";
import { number } from "../lib/words.js";

const FANS = { knock: [5, 5, 5], allegra: [-1, 4, 11], skyjo: [-2, 0, 12] };

export const emblem = (game) =>
  h(
    "span.emblem",
    { "aria-hidden": true },
    FANS[game]?.map((value) => h("span", { "data-value": value }, number(value))) ??
      catalogue.targets.map((target) => h("span", { "data-target": target }, icon(target))),
  );
