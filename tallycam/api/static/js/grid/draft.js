// Scoring a round from photos. Drafts are the server's, so every screen shares them.

import { photoButtons } from "../camera/photo.js";
import { form } from "../lib/api.js";
import { h, range, region } from "../lib/dom.js";
import { once } from "../lib/taps.js";
import { listed, t } from "../lib/words.js";
import { teaches, teachingChoice } from "../parts/choices.js";
import { button, note, playerLabel } from "../parts/controls.js";
import { confirmed, openDialog } from "../parts/dialog.js";
import { complain } from "../parts/toast.js";
import { cards, isUnknown, itemised, miniature } from "./grid.js";
import { openKeypad } from "./keypad.js";
import { furtherPhotoButtons, nameGrid, overviewPanel, tablePhotoButtons } from "./overview.js";
import { finisherChoice } from "./typing.js";

/** The round in progress opens on every screen, and a past one only on this one. */
export async function openDraft(table, round) {
  await table.change("put", "/draft", { round });
  const draft = table.view.rounds.drafts.find((each) => each.number === round);
  table.correct(draft?.corrects ? draft.id : null);
}

/** The draft that this screen shows, if any. */
export function draftOn(table) {
  const { drafts } = table.view.rounds;
  return drafts.find(({ id }) => id === table.correcting) ?? drafts.find((each) => !each.corrects);
}

const amend = (table, id, change) => table.change("patch", `/draft?draft=${id}`, change);

const own = (object, name) => (Object.hasOwn(object, name) ? object[name] : null);

/** A way into each draft that this screen is not showing. */
export function corrections(table, signal) {
  const line = ({ id, number, corrects }) =>
    h(
      "section.panel.row.spread",
      h(
        "p",
        corrects
          ? t("Round {number} is being corrected.", { number })
          : t("Round {number} is being scored.", { number }),
      ),
      button(t("Open it"), () => table.correct(corrects ? id : null)),
    );
  const element = region("div.stack", (others) => others.map(line));
  table.follow(signal, ({ rounds }) => {
    const others = rounds.drafts.filter((each) => each !== draftOn(table));
    element.show(others.map(({ id, number, corrects }) => ({ id, number, corrects })));
  });
  return element;
}

export function draftEditor(table, signal) {
  const heading = region("h2", (number, corrects) =>
    corrects ? t("Correcting round {number}", { number }) : t("Scoring round {number}", { number }),
  );
  const whole = region("section.stack.tight", (id, seen) =>
    seen
      ? overviewPanel(table, seen.summary, seen.standings, remarks(table, seen.summary))
      : [
          h(
            "p.soft",
            t("Photograph each player’s own cards from their seat. Tap any card to set it."),
          ),
          h("div.row", tablePhotoButtons(table, t("Photograph the table"), "", id)),
        ],
  );
  // A region for each player, so that one's photo arriving does not disturb another's.
  let players = [];
  const columns = region("div.columns", (id, count) => {
    players = range(0, count - 1).map((seat) =>
      region("section.panel.stack.tight", (...data) => playerDraft(table, id, seat, ...data)),
    );
    return players;
  });
  const footer = region("section.panel.stack", (draft) => verdict(table, draft));
  const element = h("div.stack.draft", heading, whole, columns, footer);
  table.follow(signal, () => {
    const draft = draftOn(table);
    element.hidden = !draft;
    if (!draft) return;
    heading.show(draft.number, draft.corrects);
    columns.show(draft.id, draft.grids.length);
    for (const [seat, grid] of draft.grids.entries())
      players[seat].show(grid, {
        photoStamp: own(draft.photos, grid.player),
        onOverview: draft.on_overview.includes(grid.player),
        layouts: own(draft.ambiguous, grid.player),
        whichWayUp: draft.which_way_up.includes(grid.player),
      });
    const names = draft.grids.map((grid) => grid.player);
    const summary = { ...draft, grids: null, names, toCheck: inQuestion(draft).length };
    const standings = draft.grids.map((grid) => standing(draft, grid));
    whole.show(draft.id, draft.overview && { summary, standings });
    footer.show(summary);
  });
  return element;
}

function standing({ ambiguous }, { player, rows, total }) {
  const cells = rows.flat();
  return {
    name: player,
    total,
    open: cells.some((cell) => cell.doubt || isUnknown(cell) || own(ambiguous, cell.owner)),
    shares: cells[0].owner !== player,
  };
}

function playerDraft(table, id, seat, grid, { photoStamp, onOverview, layouts, whichWayUp }) {
  const route = `/draft/photos/${seat}?draft=${id}`;
  const upload = (photo) => table.change("put", route, form({ photo }));
  const picture = () =>
    h("img", {
      src: `/api${table.path}${route}&at=${photoStamp}`,
      alt: t("Photo of the cards: {name}", { name: grid.player }),
    });
  const blank = grid.rows.flat().some(isUnknown) && !photoStamp;
  const hasOwnPhoto = photoStamp && !onOverview;
  const turn = once(() => amend(table, id, { turn: grid.player }));
  const layout = (rows, index) =>
    h(
      "button.layout",
      {
        type: "button",
        onclick: once(() => amend(table, id, { placement: { player: grid.player, index } })),
      },
      miniature(rows),
    );
  return [
    h(
      "div.row.spread",
      h("h3", playerLabel(grid.player, table.everyone)),
      photoButtons(hasOwnPhoto ? t("Retake") : t("Photo"), upload, blank ? "main" : ""),
    ),
    layouts && [
      note(
        whichWayUp
          ? t("Which way up is it? Tap the grid as {name} sees it.", { name: grid.player })
          : t("The photo cannot tell how these cards lie. Tap the layout that is right."),
      ),
      h("div.row", layouts.map(layout)),
    ],
    h(
      "div.beside",
      cards(grid, (cell) => fix(table, id, cell)),
      hasOwnPhoto &&
        h(
          "button.photo",
          { type: "button", onclick: () => openDialog(grid.player, picture) },
          picture(),
        ),
    ),
    h(
      "div.row.spread.summed",
      itemised(grid),
      photoStamp && !layouts && button(t("Turn round"), turn, { icon: "again", class: "quiet" }),
    ),
  ];
}

/** `next()` gives the card to lead on to, if any. */
function askAbout(table, id, cell, next) {
  const { owner, row, column } = cell;
  const query = new URLSearchParams({ draft: id, owner, row, column, at: table.view.serial });
  async function tell(value) {
    await amend(table, id, { card: { owner, row, column, value } });
    const following = next();
    return following ? () => askAbout(table, id, following, next) : null;
  }
  const picture = cell.pictured ? `/api${table.path}/draft/card.jpg?${query}` : null;
  openKeypad(table.view.game, cell, tell, { picture });
}

/** Each once, though a shared column is in two grids. */
const cellsOf = (draft) =>
  draft?.grids.flatMap(({ player, rows }) => rows.flat().filter(({ owner }) => owner === player)) ??
  [];

/** The guesses, and what a photo left without a value. */
const inQuestion = (draft) =>
  cellsOf(draft).filter((cell) => cell.doubt || (isUnknown(cell) && own(draft.photos, cell.owner)));

/** Filling in a blank leads on to the next, so a whole grid can be tapped in. */
function fix(table, id, cell) {
  const isBlank = (each) => each.owner === cell.owner && isUnknown(each);
  askAbout(table, id, cell, () => isUnknown(cell) && cellsOf(draftOn(table)).find(isBlank));
}

/** One after the other, so that nobody has to look for them. */
function checkCards(table, id) {
  const next = () => inQuestion(draftOn(table))[0];
  if (next()) askAbout(table, id, next(), next);
}

/** Other people may have added to it, from their own phones. */
async function discard(table, { id, number, blank, photos }) {
  const names = Object.keys(photos);
  if (!blank)
    await confirmed(
      t("Discard what was entered for round {number}?", { number }),
      names.length
        ? t("It goes from every screen, with the photos for {names}.", { names: listed(names) })
        : t("It goes from every screen."),
      t("Discard"),
    );
  await table.change("delete", `/draft?draft=${id}`);
}

function remarks(table, draft) {
  const ambiguous = Object.keys(draft.ambiguous);
  return [
    finisherChoice(
      table,
      draft.finisher,
      (finisher) => amend(table, draft.id, { finisher }).catch(complain),
      draft.names,
    ),
    draft.unknown > 0 &&
      h("p.soft", t("{count} {count:card has|cards have} no value yet.", { count: draft.unknown })),
    draft.unsure > 0 &&
      note(
        t(
          "{count} {count:card is a guess|cards are guesses}. Check {count:the one|those} marked ?",
          { count: draft.unsure },
        ),
      ),
    draft.unsure > 0 &&
      !isOpen(draft) &&
      button(t("Score it with the guesses"), score(table, draft)),
    ambiguous.length > 0 && note(t("Choose the layout for {names}.", { names: listed(ambiguous) })),
    !draft.unknown && draft.needs_finisher && note(t("Say who finished: their sum may double.")),
  ];
}

const isOpen = (draft) =>
  draft.unknown > 0 ||
  draft.needs_finisher ||
  Object.keys(draft.ambiguous).length > 0 ||
  Boolean(draft.overview?.seats_open);

const score = (table, { id }) =>
  once(() => table.post(`/draft/score?draft=${id}`, { teach: teaches() }));

function askWhoFinished(table, { id, names }) {
  const tell = (finisher, close) => once(() => amend(table, id, { finisher }).then(close));
  openDialog(t("Who finished the round?"), (close) =>
    h(
      "div.row.fill",
      names.map((name) => button(playerLabel(name, table.everyone), tell(name, close))),
    ),
  );
}

/** It does whatever the round needs next, which on a phone may lie far below. */
function mainButton(table, draft) {
  const { id, overview, names, toCheck: count } = draft;
  const main = (label, action, more = {}) => button(label, action, { class: "main big", ...more });
  if (overview && Object.keys(overview.outlines).length === 0)
    return furtherPhotoButtons(table, t("Add a photo"), "main big", id);
  if (overview?.seats_open) {
    const confirm = () => nameGrid(table, id, { shown: names[0], player: names[0] });
    return main(t("The names are right"), once(confirm));
  }
  if (Object.keys(draft.ambiguous).length > 0) {
    const show = () => document.querySelector(".draft .layout").scrollIntoView({ block: "center" });
    return main(t("Choose the layout"), show);
  }
  if (count > 0)
    return main(t("Check {count} {count:card|cards}", { count }), () => checkCards(table, id));
  if (draft.needs_finisher && !draft.unknown)
    return main(t("Who finished?"), () => askWhoFinished(table, draft));
  return main(t("Score the round"), score(table, draft), { icon: "tick", disabled: isOpen(draft) });
}

const verdict = (table, draft) => [
  !draft.overview && remarks(table, draft),
  table.canTeach && Object.keys(draft.photos).length > 0 && teachingChoice(),
  h(
    "div.row.fill",
    button(
      t("Cancel"),
      once(() => discard(table, draft)),
      { class: "big" },
    ),
    mainButton(table, draft),
  ),
];
