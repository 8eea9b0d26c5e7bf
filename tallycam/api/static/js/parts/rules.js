// The summary of a game's rules.

import { h } from "../lib/dom.js";
import { GAME_NAMES } from "../lib/names.js";
import { t } from "../lib/words.js";
import { openDialog } from "./dialog.js";

const RULES = {
  lucky: [
    t("Lay the three targets in the middle: mushroom, pig and sweep. Everybody has lucky numbers."),
    t(
      "Turn a card over and count each symbol. If a count is one of your numbers, grab that target.",
    ),
    t("The first right grab on a target earns a card. A wrong touch costs three."),
    t("The card and the fines go to the jackpot. It holds five; the rest are shuffled back."),
    t(
      "On a card with one big symbol, stack both hands on that target. The first to have exactly one other hand between their two wins the card and the jackpot. With no such sandwich, the bottom hand wins.",
    ),
    t("When the deck runs out, most cards wins."),
  ],
  knock: [
    t(
      "Lay twelve cards face down in three rows of four, and turn two up. You also play with the nearest column of the neighbour on your left.",
    ),
    t(
      "On your turn, draw from either pile. Swap the card for one of your fifteen, or discard it and turn one up.",
    ),
    t(
      "Others may knock to ask for a card from the draw pile. If you give it, you take one of theirs.",
    ),
    t("Three equal cards side by side, in a row or a column, are discarded."),
    t("Once somebody has no card face down, the others have one more turn."),
    t("Add up your fifteen. After three rounds the lowest total wins."),
  ],
  allegra: [
    t("A card taken from the discards must be swapped in."),
    t(
      "If you finish the round and somebody has less, your sum doubles, provided that it is above zero.",
    ),
  ],
  skyjo: [
    t("Lay twelve cards face down in three rows of four, and turn two up."),
    t(
      "On your turn, draw a card and swap it for one of yours, or discard a card from the draw pile and turn one up.",
    ),
    t("Three equal cards in a column are discarded."),
    t("Once somebody has no card face down, the others have one more turn. Then add up."),
    t("The finisher’s sum doubles if it is above zero and anybody has the same or less."),
    t("The game ends when somebody reaches 100. The lowest total wins."),
  ],
};

export function openRules(game) {
  const rules = game === "allegra" ? [...RULES.knock, ...RULES.allegra] : RULES[game];
  openDialog(t("How to play {game}", { game: GAME_NAMES[game] }), () =>
    h(
      "ol.rules",
      rules.map((rule) => h("li", rule)),
    ),
  );
}
