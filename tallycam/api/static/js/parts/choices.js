// Settings that are offered in more than one place.

import { device } from "../lib/memory.js";
import { t } from "../lib/words.js";
import { field, select, toggle } from "./controls.js";

export function sayChoice(game, chosen, onChange) {
  const modes =
    game === "lucky" ? { referee: "say.referee", coach: "say.coach" } : { referee: "say.always" };
  const choices = Object.entries({ ...modes, quiet: "say.quiet" }).map(([mode, words]) => [
    mode,
    t(words),
  ]);
  return field(t("say.title"), select(choices, chosen, onChange));
}

export function deckChoice(decks, chosen, onChange) {
  // A deck that has since been deleted still shows, or it could not be changed.
  const names = [...new Set([null, ...decks, chosen])];
  return field(
    t("deck.title"),
    select(
      names.map((name) => [name, name ?? t("deck.any")]),
      chosen,
      onChange,
    ),
  );
}

export const teaches = () => device.get("teach", true);

export const teachingChoice = () =>
  toggle(t("teach.corrections"), teaches(), (chosen) => device.set("teach", chosen));
