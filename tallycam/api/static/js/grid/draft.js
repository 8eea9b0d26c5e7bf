// Scoring a round from one photo a player. The draft is the server's, so every screen shares it.

import { photoButtons } from "../camera/photo.js";
import { form } from "../lib/api.js";
import { h, region } from "../lib/dom.js";
import { once } from "../lib/taps.js";
import { t } from "../lib/words.js";
import { teaches, teachingChoice } from "../parts/choices.js";
import { button, note, playerLabel } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { complain } from "../parts/toast.js";
import { cards, isUnknown, itemised, miniature } from "./grid.js";
import { openKeypad } from "./keypad.js";
import { finisherChoice } from "./typing.js";

export const openDraft = (table, round) => table.change("put", "/draft", { round });

const amend = (table, change) => table.change("patch", "/draft", change);

const own = (object, name) => (Object.hasOwn(object, name) ? object[name] : null);

export function draftEditor(table, signal) {
  const heading = region("div", (round) => [
    h("h2", t("Scoring round {number}", { number: round })),
    h("p.soft", t("Photograph each player’s own cards from their seat. Tap any card to set it.")),
  ]);
  // A region for each player, so that one's photo arriving does not disturb another's.
  const players = table.names.map((_, seat) =>
    region("section.panel.stack.tight", (...data) => playerDraft(table, seat, ...data)),
  );
  const footer = region("section.panel.stack", (draft) => verdict(table, draft));
  const element = h("div.stack.draft", heading, h("div.columns", players), footer);
  table.follow(signal, ({ rounds: { draft } }) => {
    element.hidden = !draft;
    if (!draft) return;
    heading.show(draft.number);
    table.names.forEach((name, seat) =>
      players[seat].show(draft.grids[seat], own(draft.photos, name), own(draft.ambiguous, name)),
    );
    footer.show({ ...draft, grids: null });
  });
  return element;
}

function playerDraft(table, seat, grid, photoStamp, layouts) {
  const route = `/draft/photos/${seat}`;
  const upload = (photo) => table.change("put", route, form({ photo }));
  const picture = () =>
    h("img", {
      src: `/api${table.path}${route}?at=${photoStamp}`,
      alt: t("Photo of the cards: {name}", { name: grid.player }),
    });
  const blank = grid.rows.flat().some(isUnknown) && !photoStamp;
  const layout = (rows, index) =>
    h(
      "button.layout",
      {
        type: "button",
        onclick: once(() => amend(table, { placement: { player: grid.player, index } })),
      },
      miniature(rows),
    );
  return [
    h(
      "div.row.spread",
      h("h3", playerLabel(grid.player, table.names)),
      photoButtons(photoStamp ? t("Retake") : t("Photo"), upload, blank ? "main" : ""),
    ),
    layouts && [
      note(t("The photo cannot tell where the gaps are. Tap the layout that is right.")),
      h("div.row", layouts.map(layout)),
    ],
    h(
      "div.beside",
      cards(grid, (cell) => fix(table, cell)),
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
function fix(table, cell) {
  const { owner, row, column } = cell;
  openKeypad(table.view.game, cell, async (value) => {
    await amend(table, { card: { owner, row, column, value } });
    const { rows } = table.view.rounds.draft.grids[table.names.indexOf(owner)];
    const next =
      isUnknown(cell) && rows.flat().find((each) => each.owner === owner && isUnknown(each));
    return next ? () => fix(table, next) : null;
  });
}

function verdict(table, draft) {
  const needsFinisher = !draft.unknown && draft.needs_finisher;
  const ambiguous = Object.keys(draft.ambiguous).length > 0;
  const score = () => table.post("/draft/score", { teach: teaches() });
  return [
    finisherChoice(table, draft.finisher, (finisher) => amend(table, { finisher }).catch(complain)),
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
    Object.keys(draft.photos).length > 0 && teachingChoice(),
    h(
      "div.row.fill",
      button(
        t("Cancel"),
        once(() => table.change("delete", "/draft")),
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
