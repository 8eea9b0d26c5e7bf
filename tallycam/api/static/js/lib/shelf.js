// The taught decks: how far each has got, and which one this device takes for a game.

import { api } from "./api.js";
import { catalogue } from "./catalogue.js";
import { device } from "./memory.js";

export const BACK = "back";
/** In place of a game: a deck for verifying a count, which any deck fits. */
export const ANY_USE = "any";

export const loadShelf = () => api.get("/shelf");

export const deckPath = (name) => `/decks/${encodeURIComponent(name)}`;

/** As the server tidies a name or a kind before comparing it. */
export const folded = (text) => text.normalize().trim().replace(/\s+/g, " ").toLowerCase();

export const findDeck = (shelf, name) => shelf.find((deck) => folded(deck.name) === folded(name));

export const fitting = (shelf, game) =>
  shelf.filter((deck) => game === ANY_USE || deck.fits.includes(game)).map((deck) => deck.name);

export const isValue = (label) => /^-?\d+$/.test(label);

/** A kind of symbol, as against a value, the back, or all that one corrected card showed. */
export const isKind = (label) => !isValue(label) && label !== BACK && !label.includes(":");

/** Every card that a complete deck has been shown. Kinds of its own stand in for the usual ones. */
export function stepsOf({ game, labels }) {
  const { values } = catalogue.games[game];
  if (values.length) return [...values.map(String), BACK];
  const { targets } = catalogue;
  const own = labels.filter((label) => isKind(label) && !targets.includes(label));
  const spare = targets.filter((target) => !labels.includes(target)).slice(0, own.length);
  return [...own, ...targets.filter((target) => !spare.includes(target)), BACK];
}

export const untaught = (deck) => stepsOf(deck).filter((step) => !deck.labels.includes(step));

export const rememberDeck = (game, name) => device.set(`deck.${game}`, name);

export const rememberedDeck = (shelf, game) =>
  fitting(shelf, game).find((name) => name === device.get(`deck.${game}`)) ?? null;

/** A deck that was just made is the one to be used next, wherever it fits. */
export async function adoptDeck(name) {
  const deck = findDeck(await loadShelf(), name);
  for (const use of [...deck.fits, ANY_USE]) rememberDeck(use, deck.name);
}
