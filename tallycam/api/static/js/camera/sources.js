// The ways in which a table's cards can be seen.

import { catalogue, familyOf } from "../lib/catalogue.js";
import { h, icon } from "../lib/dom.js";
import { device } from "../lib/memory.js";
import { t } from "../lib/words.js";
import { keys } from "../parts/controls.js";
import { screenId } from "./lens.js";

const SERVER = "server:";

export const isHeldUp = (view) => device.get("held-up") === view.id;

export function sourceOf(view) {
  const { camera, screen } = view.settings;
  if (camera) return SERVER + camera;
  if (screen) return screen === screenId() ? "browser" : "elsewhere";
  return isHeldUp(view) ? "held" : "none";
}

export const settingsFor = (source) => ({
  camera: source.startsWith(SERVER) ? source.slice(SERVER.length) : null,
  screen: source === "browser" ? screenId() : null,
});

/** Holding cards up is between this device and its table; the server need not know. */
export const rememberSource = (source, id) => device.set("held-up", source === "held" ? id : null);

const overhead = (cameras) => [
  ["browser", "camera", t("This device’s camera"), t("Looking down at the table")],
  ...cameras.map((camera) => [
    SERVER + camera.id,
    "computer",
    camera.name,
    t("A camera on the computer that runs tallycam"),
  ]),
];

export const sourcesFor = (game, cameras) => [
  ...(catalogue.games[game].live ? overhead(cameras) : []),
  ...familyOf(game).sources,
];

export function sourceChoice(game, cameras, chosen, onChange) {
  const choices = sourcesFor(game, cameras).map(([source, picture, name, hint]) => [
    source,
    [icon(picture), h("span", name, h("small", hint))],
  ]);
  return keys(t("How will the cards be seen?"), choices, chosen, onChange, "sources");
}
