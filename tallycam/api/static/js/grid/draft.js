// Scoring a round from one photo a player. Drafts are the server's, so every screen shares them.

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
  const heading = region("div", (number, corrects) => [
    h(
      "h2",
      corrects
        ? t("Correcting round {number}", { number })
        : t("Scoring round {number}", { number }),
    ),
    h("p.soft", t("Photograph each player’s own cards from their seat. Tap any card to set it.")),
  ]);
  // A region for each player, so that one's photo arriving does not disturb another's.
  let players = [];
  const columns = region("div.columns", (id, count) => {
    players = range(0, count - 1).map((seat) =>
      region("section.panel.stack.tight", (...data) => playerDraft(table, id, seat, ...data)),
    );
    return players;
  });
  const footer = region("section.panel.stack", (draft) => verdict(table, draft));
  const element = h("div.stack.draft", heading, columns, footer);
  table.follow(signal, () => {
    const draft = draftOn(table);
    element.hidden = !draft;
    if (!draft) return;
    heading.show(draft.number, draft.corrects);
    columns.show(draft.id, draft.grids.length);
    for (const [seat, grid] of draft.grids.entries())
      players[seat].show(grid, own(draft.photos, grid.player), own(draft.ambiguous, grid.player));
    footer.show({ ...draft, grids: null, names: draft.grids.map((grid) => grid.player) });
  });
  return element;
}

function playerDraft(table, id, seat, grid, photoStamp, layouts) {
  const route = `/draft/photos/${seat}?draft=${id}`;
  const upload = (photo) => table.change("put", route, form({ photo }));
  const picture = () =>
    h("img", {
      src: `/api${table.path}${route}&at=${photoStamp}`,
      alt: t("Photo of the cards: {name}", { name: grid.player }),
    });
  const blank = grid.rows.flat().some(isUnknown) && !photoStamp;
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
      photoButtons(photoStamp ? t("Retake") : t("Photo"), upload, blank ? "main" : ""),
    ),
    layouts && [
      note(t("The photo cannot tell where the gaps are. Tap the layout that is right.")),
      h("div.row", layouts.map(layout)),
    ],
    h(
      "div.beside",
      cards(grid, (cell) => fix(table, id, cell)),
      photoStamp &&
        h(
          "button.photo",
          { type: "button", onclick: () => openDialog(grid.player, picture) },
          picture(),
        ),
    ),
    itemised(grid),
  ];
}

/** Filling in a blank leads on to the next, so a whole grid can be tapped in. */
function fix(table, id, cell) {
  const { owner, row, column } = cell;
  openKeypad(table.view.game, cell, async (value) => {
    await amend(table, id, { card: { owner, row, column, value } });
    const rows = draftOn(table)?.grids.find((grid) => grid.player === owner)?.rows ?? [];
    const next =
      isUnknown(cell) && rows.flat().find((each) => each.owner === owner && isUnknown(each));
    return next ? () => fix(table, id, next) : null;
  });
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

function verdict(table, draft) {
  const needsFinisher = !draft.unknown && draft.needs_finisher;
  const ambiguous = Object.keys(draft.ambiguous).length > 0;
  const score = () => table.post(`/draft/score?draft=${draft.id}`, { teach: teaches() });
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
    ambiguous && note(t("The photo cannot tell where the gaps are. Tap the layout that is right.")),
    needsFinisher && note(t("Say who finished: their sum may double.")),
    table.canTeach && Object.keys(draft.photos).length > 0 && teachingChoice(),
    h(
      "div.row.fill",
      button(
        t("Cancel"),
        once(() => discard(table, draft)),
        { class: "big" },
      ),
      button(t("Score the round"), once(score), {
        icon: "tick",
        class: "main big",
        disabled: draft.unknown > 0 || ambiguous || needsFinisher,
      }),
    ),
  ];
}
