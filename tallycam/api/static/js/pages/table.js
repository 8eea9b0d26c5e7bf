// A game in progress: the scores, what is to be done now, and the tabs and tools around them.

import { preview } from "../camera/preview.js";
import { Sender } from "../camera/sender.js";
import { cameraSetup } from "../camera/setup.js";
import { isHeldUp, rememberSource } from "../camera/sources.js";
import { cameraTrouble } from "../camera/trouble.js";
import { stayAwake } from "../lib/awake.js";
import { catalogue, familyOf, titleOf } from "../lib/catalogue.js";
import { fill, h, region } from "../lib/dom.js";
import { DEMO, Table } from "../lib/table.js";
import { once } from "../lib/taps.js";
import { isMuted, setMuted } from "../lib/voice.js";
import { t } from "../lib/words.js";
import { button, iconButton, keys } from "../parts/controls.js";
import { filmControls } from "../parts/demo.js";
import { openMenu } from "../parts/menu.js";
import { prompts } from "../parts/prompts.js";
import { result } from "../parts/result.js";
import { openRules } from "../parts/rules.js";
import { roundInPlay, scoreboard } from "../parts/scoreboard.js";
import { scoreSheet } from "../parts/sheet.js";

const TAB_NAMES = {
  play: t("Play"),
  sheet: t("Scores"),
  camera: t("Camera"),
};

export async function tablePage(signal, id) {
  const table = await Table.join(Number(id), signal);
  const { game } = table.view;
  const isDemo = table.view.id === DEMO;
  const sender = new Sender(table, signal);
  const stage = h("div.stack");
  const aiming = h(
    "aside.aiming.stack.tight",
    { "aria-label": t("Camera") },
    preview(table, sender, signal),
    isDemo && filmControls(table, signal),
  );
  const body = h("div.table-body", stage, aiming);
  const { live } = catalogue.games[game];
  const offered = Object.entries(TAB_NAMES).filter(([tab]) => live || tab !== "camera");
  const tabs = region("div", (tab) => keys(t("View"), offered, tab, open, "tabs"));
  const TABS = {
    play: (life) => [result(table, life), familyOf(game).stage(table, life)],
    sheet: (life) => scoreSheet(table, life, () => open("play")),
    camera: (life) => cameraSetup(table, sender, life),
  };
  let visit;

  function open(tab) {
    visit?.abort();
    visit = new AbortController();
    body.dataset.tab = tab;
    tabs.show(tab);
    fill(stage, TABS[tab](visit.signal));
  }

  signal.addEventListener("abort", () => visit.abort());
  const scores = scoreboard(game, table);
  const subtitle = region("small", (text) => text);
  table.follow(signal, (view) => {
    aiming.hidden = !table.hasCamera || table.finished;
    scores.show(view);
    subtitle.show([isDemo && t("Demo"), roundInPlay(view)].filter(Boolean).join(" · "));
  });
  followRematch(table, signal);
  stayAwake(signal);
  open("play");
  whenReseated(table, signal, () => open(body.dataset.tab));
  return h(
    "div.stack.table",
    { "data-game": game, class: isDemo ? "demo" : "" },
    h(
      "div.row.table-head",
      h("a.home", { href: "#/" }, h("img", { src: "/static/logo.svg", alt: "tallycam" })),
      h("h1", titleOf(game, table.view.options.name), " ", subtitle),
      iconButton("book", t("Rules"), () => openRules(game)),
      tabs,
    ),
    scores,
    prompts(table, signal),
    cameraTrouble(table, signal),
    body,
    tools(table, signal),
  );
}

/** Each tab is built for the players that it finds. */
function whenReseated(table, signal, redraw) {
  let seated = JSON.stringify(table.view.players);
  table.follow(signal, ({ players }) => {
    if (seated === JSON.stringify(players)) return;
    seated = JSON.stringify(players);
    redraw();
  });
}

/** Every screen that was at the table moves on with it. */
function followRematch(table, signal) {
  const earlier = table.view.rematch;
  table.follow(signal, ({ rematch }) => {
    if (rematch === null || rematch === earlier) return;
    if (isHeldUp(table.view)) rememberSource("held", rematch);
    location.hash = `#/table/${rematch}`;
  });
}

function tools(table, signal) {
  const caption = region("p.caption", (line) => line?.text);
  caption.role = "status";
  const step = (word, name, icon, action) =>
    button([word, name && h("small", name)], once(action), {
      icon,
      class: "named",
      disabled: !name,
      title: name,
      "aria-label": word,
    });
  const buttons = region("div.tools", (undo, redo, muted) => [
    step(t("Undo"), undo, "undo", () => table.undo()),
    step(t("Redo"), redo, "redo", () => table.redo()),
    button(muted ? t("Unmute") : t("Mute"), toggleSound, {
      icon: muted ? "mute" : "sound",
      "data-key": "sound",
    }),
    button(
      t("More"),
      once(() => openMenu(table)),
      { icon: "more" },
    ),
  ]);

  function show(view) {
    caption.show(view.said.at(-1));
    buttons.show(view.undo, view.redo, isMuted());
  }

  function toggleSound() {
    setMuted(!isMuted());
    show(table.view);
  }

  table.follow(signal, show);
  const dock = h("div.dock.toolbar", caption, buttons);
  // Each main button stays just above it.
  const height = new ResizeObserver(() =>
    dock.parentElement.style.setProperty("--dock", `${dock.offsetHeight}px`),
  );
  height.observe(dock);
  signal.addEventListener("abort", () => height.disconnect());
  return dock;
}
