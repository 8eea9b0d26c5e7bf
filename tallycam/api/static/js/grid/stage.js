// What a grid game needs now: the round being put together, the live table, or the next round.

import { h, icon, region } from "../lib/dom.js";
import { once } from "../lib/taps.js";
import { number, t } from "../lib/words.js";
import { button, note, playerLabel } from "../parts/controls.js";
import { teaches } from "../parts/choices.js";
import { wonTag } from "../parts/lines.js";
import { corrections, draftEditor, draftOn, openDraft } from "./draft.js";
import { cards, itemised } from "./grid.js";
import { openKeypad } from "./keypad.js";
import { tablePhotoButtons, whereToStand } from "./overview.js";
import { openTyping } from "./typing.js";

export function gridStage(table, signal) {
  const next = region(
    "div.stack",
    (due, round, live, watched) => due && nextRound(table, round, live, watched),
  );
  const live = region("div.stack", (grids, finisher) => grids && liveTable(table, grids, finisher));
  const last = region("div.stack", (step) => step && lastRound(table, step));
  table.follow(signal, (view) => {
    const { played, finisher } = view.rounds;
    const draft = draftOn(table);
    const grids = draft || view.over ? null : view.rounds.live;
    live.show(grids, finisher);
    next.show(!draft && !view.over, played + 1, Boolean(grids), table.hasCamera);
    last.show(draft || grids ? null : view.last);
  });
  return [corrections(table, signal), draftEditor(table, signal), live, next, last];
}

const nextRound = (table, round, live, watched) =>
  h(
    "section.panel.row.next-round",
    h(
      "div.grow",
      h("h2", t("Round {number}", { number: round })),
      h(
        "p.soft",
        live
          ? t("Tap a card if it is wrong.")
          : watched
            ? t("Deal the cards where the camera can see them.")
            : whereToStand(table),
      ),
    ),
    h(
      "div.row.fill",
      !live && tablePhotoButtons(table, t("Photograph the table"), watched ? "" : "main big"),
      button(
        live ? t("Check and score") : t("One photo a player"),
        once(() => openDraft(table, round)),
        { icon: live ? "tick" : "card", class: live && !watched ? "main big" : "" },
      ),
      button(t("Type the sums"), () => openTyping(table), { icon: "pencil" }),
    ),
  );

function liveTable(table, grids, finisher) {
  const tell =
    ({ owner, row, column }) =>
    (value) =>
      table.post("/cards", { owner, row, column, value, teach: teaches() });
  const fix = (cell) =>
    openKeypad(table.view.game, cell, tell(cell), { live: true, canTeach: table.canTeach });
  const panel = (grid) =>
    h(
      "section.panel.stack.tight",
      h(
        "h2.row.spread",
        playerLabel(grid.player, table.names),
        grid.player === finisher && finishedTag(),
      ),
      cards(grid, fix),
      itemised(grid),
    );
  return h("div.grids", grids.map(panel));
}

const finishedTag = () => h("span.tag", icon("flag"), t("finished"));

function lastRound(table, step) {
  const { round } = step;
  const correct = () => (round.grids ? openDraft(table, round.number) : openTyping(table, step));
  const panel = (name, seat) => {
    const finished = name === round.finisher;
    const score = round.unscored.includes(name) ? "?" : number(round.scores[name]);
    return h(
      "section.panel.stack.tight",
      h(
        "h3.row",
        playerLabel(name, table.everyone),
        round.winners.includes(name) && wonTag(),
        finished && finishedTag(),
        finished && round.doubled && h("span.tag.doubt", t("doubled")),
        h("strong.round-score", score),
      ),
      round.grids && [cards(round.grids[seat]), itemised(round.grids[seat])],
    );
  };
  return [
    h(
      "div.row.spread",
      h("h2", t("Round {number} is scored", { number: round.number })),
      button(t("Correct"), once(correct), { icon: "pencil" }),
    ),
    round.unscored.length > 0 &&
      note(t("Some cards could not be read, so this round is not fully scored.")),
    h("div.grids", round.players.map(panel)),
  ];
}
