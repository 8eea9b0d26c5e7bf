// One card's race in slow motion, with each name at its seat.

import { seatTag } from "../camera/preview.js";
import { fill, h, icon, pause } from "../lib/dom.js";
import { language, t, tIn } from "../lib/words.js";
import { iconButton, link, note } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";

const SLOWER = 4;
const LONGEST_FRAME_MS = 500; // Stillness is cut from the replay, which leaves jumps in its clock.

/** `index` is that of the card's first event. */
export async function openReplay(table, index) {
  const [frames, aim] = await Promise.all([table.get(`/replay?index=${index}`), table.get("/aim")]);
  openDialog(t("Slow motion"), (_, signal) =>
    frames.length
      ? h("div.stack", player(frames, aim?.seats ?? [], signal), report(table))
      : note(t("The camera has kept nothing of this card.")),
  );
}

function report(table) {
  const href = `/api/tables/${table.view.id}/report.zip`;
  return h(
    "div.stack",
    link(t("Report this ruling"), href, { download: "" }),
    note(t("It saves the last seconds as a file on this device, and sends nothing anywhere.")),
  );
}

function player(frames, seats, signal) {
  const last = frames.length - 1;
  const picture = h("img", { alt: t("Slow motion") });
  const clock = h("output");
  const slider = h("input", {
    type: "range",
    min: 0,
    max: last,
    value: 0,
    "aria-label": t("Moment in the replay"),
    oninput: () => hold(slider.valueAsNumber),
  });
  const toggle = h("button.button.main", {
    type: "button",
    onclick: () => (playing ? hold(slider.valueAsNumber) : play()),
  });
  let playing = null;

  function show(index) {
    slider.value = index;
    picture.src = frames[index].picture;
    const seconds = frames[index].time - frames[0].time;
    const digits = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
    clock.value = t("{seconds} s", { seconds: seconds.toLocaleString(language, digits) });
  }

  function setPlaying(run) {
    playing = run;
    fill(toggle, icon(run ? "pause" : "play"), run ? t("Pause") : tIn("a film", "Play"));
  }

  function hold(index) {
    setPlaying(null);
    show(Math.max(0, Math.min(index, last)));
  }

  async function play() {
    const run = Symbol();
    setPlaying(run);
    const first = slider.valueAsNumber < last ? slider.valueAsNumber : 0;
    for (let index = first; playing === run && !signal.aborted; index++) {
      if (index === last) return hold(last);
      show(index);
      const seconds = frames[index + 1].time - frames[index].time;
      await pause(Math.min(seconds * 1000 * SLOWER, LONGEST_FRAME_MS));
    }
  }

  const step = (name, label, by) => iconButton(name, label, () => hold(slider.valueAsNumber + by));
  play();
  return h(
    "div.stack.slow-motion",
    h("div.viewfinder", picture, h("ul.seats", seats.map(seatTag))),
    slider,
    h(
      "div.row.centred",
      step("undo", t("One frame back"), -1),
      toggle,
      step("redo", t("One frame on"), 1),
      clock,
    ),
  );
}
