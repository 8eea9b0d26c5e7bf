// Settling an argument: the card with every symbol numbered, and the race in slow motion.

import { h, pause } from "../lib/dom.js";
import { once } from "../lib/taps.js";
import { language, t, tIn } from "../lib/words.js";
import { button, note } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";

const SLOWER = 4;
const LONGEST_FRAME_MS = 500; // Stillness is cut from the replay, which leaves jumps in its clock.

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
      once(() => openReplay(table)),
      { icon: "play" },
    ),
];

async function openReplay(table) {
  const frames = await table.get("/replay");
  openDialog(t("Slow motion"), (_, signal) =>
    frames.length ? player(frames, signal) : note(t("Nothing has moved yet.")),
  );
}

function player(frames, signal) {
  const last = frames.length - 1;
  const picture = h("img.replay", { src: frames[0].picture, alt: t("Slow motion") });
  const slider = h("input", {
    type: "range",
    min: 0,
    max: last,
    value: 0,
    "aria-label": t("Moment in the replay"),
    oninput: scrub,
  });
  let playing = null;

  function show(index) {
    slider.value = index;
    picture.src = frames[index].picture;
  }

  function scrub() {
    playing = null;
    show(slider.valueAsNumber);
  }

  async function play() {
    const run = (playing = Symbol());
    const first = slider.valueAsNumber < last ? slider.valueAsNumber : 0;
    for (let index = first; index <= last && playing === run && !signal.aborted; index++) {
      show(index);
      const seconds = frames[Math.min(index + 1, last)].time - frames[index].time;
      await pause(Math.min(seconds * 1000 * SLOWER, LONGEST_FRAME_MS));
    }
  }

  play();
  return [picture, h("div.row", button(tIn("a film", "Play"), play, { icon: "play" }), slider)];
}
