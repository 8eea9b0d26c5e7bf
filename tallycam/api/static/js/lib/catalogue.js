// The games, and what their rules allow. It comes from the server, which alone knows them.
//
// Each family of games has a folder, whose `family.js` gives the rest of the page:
//   stage(table, signal)       what is to be done now
//   sources, defaultSource     the ways to play without a camera on the table
//   sayModes                   when it can speak
//   sheet                      `heading`, `entry` and `correct`, for each line of the score sheet
// and, if it has them:
//   seatChoices(count)         what each player chooses besides a name, on the front page
//   scoreboard                 `showing`, `onTile`, `piles` and `drawPiles`
//   menu(table, close)         its own entries in the table's menu
//   demo                       the `game` that shows it off, and its `rule` in a few lines

import { api } from "./api.js";

export let catalogue;
const families = new Map();

export async function loadCatalogue() {
  if (catalogue) return;
  const answer = await api.get("/games");
  const names = new Set(Object.values(answer.games).map((game) => game.family));
  const load = async (name) => families.set(name, (await import(`../${name}/family.js`)).family);
  await Promise.all([...names].map(load));
  catalogue = answer;
}

export const familyOf = (game) => families.get(catalogue.games[game].family);

/** Players may have given the game a name of their own. */
export const titleOf = (game, name = "") => name || catalogue.games[game].title;
