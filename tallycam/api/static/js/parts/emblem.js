// A fan of three cards that stands for a game.

import { catalogue } from "../lib/catalogue.js";
import { h, icon } from "../lib/dom.js";
import { number } from "../lib/words.js";

const card = (face) =>
  typeof face === "number"
    ? h("span", { "data-value": face }, number(face))
    : h("span", { "data-target": face }, icon(face));

export const emblem = (game) =>
  h("span.emblem", { "aria-hidden": true }, catalogue.games[game].emblem.map(card));
