// The camera tab: which camera, aiming it, and who sits where.

import { api } from "../lib/api.js";
import { h, region } from "../lib/dom.js";
import { device } from "../lib/memory.js";
import { DEMO } from "../lib/table.js";
import { once } from "../lib/taps.js";
import { t, tIn } from "../lib/words.js";
import { button, field, note, playerLabel, select, toggle } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { complain } from "../parts/toast.js";
import { listLenses } from "./lens.js";
import { rememberSource, settingsFor, sourceChoice, sourceOf } from "./sources.js";

const PLACES = [
  t("Bottom"),
  t("Bottom left"),
  t("Left"),
  t("Top left"),
  t("Top"),
  t("Top right"),
  t("Right"),
  t("Bottom right"),
];
const PLACE_DEGREES = 360 / PLACES.length;

export function cameraSetup(table, sender, signal) {
  if (table.view.id === DEMO)
    return note(t("The demo’s camera is a generated film. Nothing at this table is saved."));
  const panel = region("section.panel.stack", (source, mirror, cameras, lenses) => [
    h("h2", t("How will the cards be seen?")),
    source === "elsewhere" && note(t("Another device is the camera."), "good"),
    sourceChoice(table.view.game, cameras, source, choose),
    source === "browser" && lenses.length > 1 && lensChoice(lenses, sender),
    table.hasCamera && [
      toggle(t("The picture is mirrored"), mirror, (chosen) =>
        table.configure({ mirror: chosen }).catch(complain),
      ),
      button(
        t("Who sits where"),
        once(() => openSeats(table)),
        { icon: "again" },
      ),
    ],
  ]);
  let [cameras, lenses] = [[], []];
  const show = ({ settings }) => panel.show(sourceOf(table.view), settings.mirror, cameras, lenses);

  function choose(source) {
    rememberSource(source, table.view.id);
    table.configure(settingsFor(source)).catch(complain);
  }

  const list = () =>
    Promise.all([api.get("/cameras"), listLenses()]).then((found) => {
      [cameras, lenses] = found;
      show(table.view);
    }, complain);
  // A browser names its cameras only once it has been allowed one.
  sender.onOpen = list;
  navigator.mediaDevices.addEventListener("devicechange", list, { signal });
  list();
  table.follow(signal, show);
  return panel;
}

function lensChoice(lenses, sender) {
  function choose(id) {
    device.set("lens", id);
    sender.restart();
  }
  const choices = [
    [undefined, tIn("a camera", "Automatic")],
    ...lenses.map((lens) => [lens.deviceId, lens.label]),
  ];
  return field(t("Which camera"), select(choices, device.get("lens"), choose));
}

async function openSeats(table) {
  const aim = await table.get("/aim");
  const seats = Object.create(null); // Keyed by names, which may be anything.
  const places = [
    [undefined, t("Between the others")],
    ...PLACES.map((place, index) => [index * PLACE_DEGREES, place]),
  ];
  const [first] = table.names;
  seats[first] =
    (Math.round((aim?.seats[0].bearing ?? 0) / PLACE_DEGREES) % PLACES.length) * PLACE_DEGREES;
  openDialog(t("Who sits where"), (close) => [
    h("p.soft", t("As seen in the camera’s picture.")),
    table.names.map((name) =>
      field(
        playerLabel(name, table.names),
        select(places, seats[name], (bearing) => (seats[name] = bearing)),
      ),
    ),
    button(
      t("Save"),
      once(() => table.configure({ seats }).then(close)),
      { class: "main big" },
    ),
  ]);
}
