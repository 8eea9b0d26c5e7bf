// Settings that are offered in more than one place.

import { familyOf } from "../lib/catalogue.js";
import { device } from "../lib/memory.js";
import { t, tIn } from "../lib/words.js";
import { field, select, toggle } from "./controls.js";

export function sayChoice(game, chosen, onChange) {
  const modes = familyOf(game).sayModes;
  const choices = Object.entries({ ...modes, quiet: t("Quiet: only when asked") });
  return field(t("Speak"), select(choices, chosen, onChange));
}

export function deckChoice(decks, chosen, onChange) {
  // A deck that has since been deleted still shows, or it could not be changed.
  const names = [...new Set([null, ...decks, chosen])];
  return field(
    tIn("that was taught", "Deck"),
    select(
      names.map((name) => [name, name ?? t("Any deck")]),
      chosen,
      onChange,
    ),
  );
}

export const teaches = () => device.get("teach", false);

export const teachingChoice = () =>
  toggle(t("Teach the deck these corrections"), teaches(), (chosen) => device.set("teach", chosen));
