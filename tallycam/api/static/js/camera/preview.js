// The aiming preview: the picture, what is found in it, who sits where, and what to change.

import { fill, h, icon, pause, region, svg } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { note } from "../parts/controls.js";

const AIM_MS = 400;
const PICTURE_MS = 100;

export function preview(table, sender, signal) {
  const picture = h("div.picture");
  const overlay = region("div.overlay", outlines);
  const seats = region("ul.seats", (placed) => placed.map(seatTag));
  const advice = region("div.stack.tight", (lines) =>
    lines.map(([text, tone]) => note(text, tone)),
  );
  const element = h("div.stack.tight", h("div.viewfinder", picture, overlay, seats), advice);
  const remote = h("img", { alt: t("What the camera sees") });
  let shown;
  let aim;

  function show(source, make) {
    if (source !== shown) fill(picture, make());
    shown = source;
  }

  async function refreshAim() {
    aim = await table.get("/aim").catch(() => null);
    overlay.show(aim && { ...aim, seats: null, hints: null });
    seats.show(aim?.seats ?? []);
    advice.show(adviceOn(aim, sender.failure));
  }

  async function refreshPicture() {
    // The server's picture is already the right way round; our own may need turning.
    picture.classList.toggle("mirrored", Boolean(sender.lens) && table.view.settings.mirror);
    if (sender.lens) return show(sender.lens, () => sender.lens.preview());
    if (!aim) return show(null, () => icon("camera"));
    remote.src = `/api${table.path}/picture.jpg?at=${Date.now()}`;
    await remote.decode().then(
      () => show(remote, () => remote),
      () => {},
    );
  }

  async function repeat(refresh, interval) {
    while (!signal.aborted) {
      const visible = element.offsetParent && !document.hidden;
      await Promise.all([visible && refresh(), pause(interval)]);
    }
  }

  repeat(refreshAim, AIM_MS);
  repeat(refreshPicture, PICTURE_MS);
  return element;
}

function adviceOn(aim, failure) {
  if (failure) return [[failure, "bad"]];
  if (!aim?.seeing) return [[t("Waiting for a picture…")]];
  if (aim.hints.length) return aim.hints.map((hint) => [hint]);
  return aim.seats.every((each) => each.ready)
    ? [[t("The table is in view."), "good"]]
    : [[t("Point the camera down at the cards.")]];
}

const outlines = (aim) =>
  aim &&
  svg(
    "svg",
    { viewBox: `0 0 ${aim.width} ${aim.height}`, preserveAspectRatio: "none", "aria-hidden": true },
    aim.cards.map((card) =>
      svg("polygon", { points: card.corners.join(" "), class: card.sure ? "" : "unsure" }),
    ),
  );

export function seatTag({ name, bearing, ready }, index) {
  const tag = h(
    "li",
    { "data-seat": index },
    icon(ready ? "tick" : "ask"),
    h("bdi", name),
    h("span.unseen", ready ? t(": in view") : t(": not in view")),
  );
  const angle = (bearing * Math.PI) / 180;
  const [across, down] = [-Math.sin(angle), Math.cos(angle)];
  const reach = Math.max(Math.abs(across), Math.abs(down)); // Out to the picture's edge.
  tag.style.setProperty("--x", `${50 + (50 * across) / reach}%`);
  tag.style.setProperty("--y", `${50 + (50 * down) / reach}%`);
  return tag;
}
