// The photo of the whole table, with who is who on it.

import { photoButtons } from "../camera/photo.js";
import { form } from "../lib/api.js";
import { h, svg } from "../lib/dom.js";
import { device } from "../lib/memory.js";
import { once } from "../lib/taps.js";
import { number, t } from "../lib/words.js";
import { button, note, playerLabel, toggle } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";

/** Round the grids, as a share of the longer side: room for the names. */
const MARGIN = 0.14;
/** How far a name is from the far edge of its grid, in depths of the grid. */
const OUTSIDE = 1.2;

/** Each phone remembers the seats as they lie in its own photos, which another's need not. */
function remembered(table) {
  const last = device.get("seats", {});
  return last.table === table.view.id ? last : {};
}

/** In the players' order, unless somebody has joined since. */
function lastSeats(table, id) {
  const draft = table.view.rounds.drafts.find((each) => each.id === id);
  const names = draft?.grids.map((grid) => grid.player) ?? table.names;
  const { seats = {} } = remembered(table);
  return names.every((name) => Object.hasOwn(seats, name))
    ? names.map((name) => seats[name])
    : null;
}

function remember(table, { picture, seats, seats_open }) {
  const isKnown = !seats_open && Object.keys(seats).length > 0;
  const last = remembered(table).seats;
  device.set("seats", { table: table.view.id, picture, seats: isKnown ? seats : last });
}

const route = (id) => (id ? `/draft/table?draft=${id}` : "/draft/table");

async function send(table, method, id, photo) {
  const body = form({ photo });
  for (const bearing of lastSeats(table, id) ?? []) body.append("seats", `${bearing}`);
  await table.change(method, route(id), body);
  const draft = table.view.rounds.drafts.find((each) => (id ? each.id === id : !each.corrects));
  if (method === "put" && draft?.overview) remember(table, draft.overview);
}

/** Without a draft's id, the photo is of the round in progress. */
export const tablePhotoButtons = (table, label, style, id = null) =>
  photoButtons(label, (photo) => send(table, "put", id, photo), style);

export const furtherPhotoButtons = (table, label, style, id) =>
  photoButtons(label, (photo) => send(table, "post", id, photo), style);

export const whereToStand = (table) =>
  lastSeats(table, null)
    ? t("When every card is face up, photograph the table from the same side as last time.")
    : t("When every card is face up, stand behind {name} and photograph the whole table.", {
        name: table.names[0],
      });

/** Each of `players` has a `name` and a `total`, which may be `open`, and perhaps `shares` a column. */
export function overviewPanel(table, { id, overview }, players, remarks) {
  const missing = Object.keys(overview.outlines).length === 0;
  // Whoever changed the seats on this phone's photo, and even if by Undo.
  if (overview.picture === remembered(table).picture) remember(table, overview);
  return [
    missing &&
      note(
        t(
          "The photo shows {found} of {count} grids. Add one of the rest, with some of these cards in it too.",
          { found: overview.found, count: players.length },
        ),
      ),
    overview.seats_open &&
      note(t("The photo cannot tell who sits where. Tap a name that is wrong.")),
    picture(table, id, overview, missing ? [] : players),
    !missing && !overview.seats_open && h("p.soft", t("Tap a name if it is on the wrong cards.")),
    !missing && remarks,
    h(
      "div.row",
      !missing && furtherPhotoButtons(table, t("Add a closer photo"), "", id),
      tablePhotoButtons(table, t("Retake"), "", id),
    ),
  ];
}

function picture(table, id, { picture: file, size, outlines }, players) {
  const [left, top, width, height] = frame(Object.values(outlines).flat(), size);
  const tag = (player) => {
    const [a, b, c, d] = outlines[player.name];
    const at = (axis) => ((1 - OUTSIDE) * (a[axis] + b[axis]) + OUTSIDE * (c[axis] + d[axis])) / 2;
    const element = h(
      "button.owner",
      {
        type: "button",
        class: player.open ? "open" : "",
        "data-key": `owner ${player.name}`,
        onclick: () => askWhose(table, id, player.name, players),
      },
      h("bdi", player.name),
      h("strong", player.open ? "?" : number(player.total)),
    );
    element.style.setProperty("--x", `${(at(0) - left) / width}`);
    element.style.setProperty("--y", `${(at(1) - top) / height}`);
    return element;
  };
  const element = h(
    "div.overview",
    svg(
      "svg",
      {
        viewBox: `${left} ${top} ${width} ${height}`,
        role: "img",
        "aria-label": t("The photo of the table"),
      },
      svg("image", { href: `/api${table.path}/pictures/${file}`, width: size[0], height: size[1] }),
      players.map(({ name }) => svg("polygon", { points: outlines[name].join(" ") })),
    ),
    players.map(tag),
  );
  element.style.setProperty("--shape", `${width / height}`);
  return element;
}

/** Left, top, width and height of the part that matters. Grids may lie beyond the photo's edge. */
function frame(points, size) {
  if (!points.length) return [0, 0, ...size];
  const along = (axis) => points.map((point) => point[axis]);
  const [left, top] = [0, 1].map((axis) => Math.min(...along(axis)));
  const [width, height] = [Math.max(...along(0)) - left, Math.max(...along(1)) - top];
  const margin = MARGIN * Math.max(width, height);
  return [left - margin, top - margin, width + 2 * margin, height + 2 * margin];
}

export const nameGrid = (table, id, owner) => table.change("patch", route(id), owner);

function askWhose(table, id, shown, players) {
  openDialog(t("Whose cards are these?"), (close) => {
    let alone = false;
    const choice = ({ name: player }) =>
      button(
        playerLabel(player, table.everyone),
        once(() => nameGrid(table, id, { shown, player, alone }).then(close)),
        { class: player === shown ? "main" : "" },
      );
    return [
      h("div.row.fill", players.map(choice)),
      h("p.soft", t("The others follow clockwise.")),
      !players[0].shares &&
        players.length > 2 &&
        toggle(t("Swap only these two"), alone, (checked) => {
          alone = checked;
        }),
    ];
  });
}
