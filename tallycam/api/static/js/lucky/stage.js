// What `lucky` needs now: the next card, the grabs on the open one, or a look at the last ruling.

import { isHeldUp } from "../camera/sources.js";
import { h, region } from "../lib/dom.js";
import { once } from "../lib/taps.js";
import { signed, t } from "../lib/words.js";
import { button, note, playerLabel } from "../parts/controls.js";
import { complain } from "../parts/toast.js";
import { board, handsOf } from "./board.js";
import { correctedEvents, openCorrection } from "./correction.js";
import { evidenceButtons } from "./evidence.js";
import { heldUpCamera } from "./held.js";
import { nextCard } from "./next.js";

export function luckyStage(table, signal) {
  const held = isHeldUp(table.view) && heldUpCamera(table, signal);
  const open = region("div.stack", (...data) => data[0] && openCard(table, tell, ...data));
  const next = region("div.stack", (due, watched) => due && nextCard(table, watched));
  const last = region("div.stack", (step) => step && lastRuling(table, step));
  let told = null; // The card whose answer this screen has asked for.
  const cardInPlay = ({ in_play, lucky }) => JSON.stringify([in_play, lucky.card]);

  function tell() {
    told = cardInPlay(table.view);
    return table.change("post", "/tell");
  }

  table.follow(signal, (view) => {
    const { card, taps } = view.lucky;
    const answered = view.settings.say === "coach" || told === cardInPlay(view);
    const evidence = [view.pictured === view.in_play, table.hasCamera];
    open.show(view.over ? null : card, taps, view.in_play, answered, evidence);
    next.show(!card && !view.over, table.hasCamera || Boolean(held), view.revision);
    last.show(
      !card && view.last?.ruling ? view.last : null,
      view.pictured === view.last?.index,
      table.hasCamera,
    );
  });
  return h("div.columns.lucky", held, open, last, next);
}

/** The answer stays hidden during the race, unless the table is being coached or asks for it. */
function openCard(table, tell, card, taps, index, answered) {
  const hands = card.slap ? { grabs: [], winner: taps[0]?.player } : { grabs: taps };
  // The taps are the server's, so every screen adds to the same ones.
  const tap = (_, change) => () => table.postInTurn("/taps", change).catch(complain);
  const byHand = card.slap
    ? t("A sandwich wins; else the bottom hand.")
    : t("Tap who touched each target, first hand first.");
  return h(
    "section.panel.stack.open-card",
    h(
      "div",
      h("h2", card.slap ? t("Slap!") : t("Grab!")),
      h(
        "p.soft",
        table.hasCamera ? t("The camera is watching. You can also tap who did what.") : byHand,
      ),
    ),
    (card.counts || card.slap) && board({ names: table.names, card, hands, answered, tap }),
    h(
      "div.row.fill",
      answered
        ? evidenceButtons(table, index)
        : card.counts && button(t("Show the answer"), once(tell), { icon: "eye", class: "big" }),
      button(
        taps.length ? t("Score it") : t("Nobody moved"),
        once(() => table.postInTurn("/taps/score")),
        { class: taps.length ? "main big" : "big", "data-key": "settle" },
      ),
    ),
  );
}

/** Here a tap is itself the correction. */
function lastRuling(table, step) {
  const { ruling } = step;
  const { card } = ruling;
  const tap = (hands) => once(() => table.rewrite(step, correctedEvents(step, card, hands)));
  return h(
    "section.panel.stack.ruling",
    h("div.row.spread", h("h2", t("Last card")), chores(ruling, table.names)),
    ruling.unscored && note(t("The camera was not sure about this card. Please check it.")),
    (card.counts || card.slap) && [
      board({ names: table.names, card, hands: handsOf(ruling), answered: true, tap }),
      h("p.soft.small", t("Not what happened? Tap a name to fix it.")),
    ],
    h(
      "div.row.fill",
      button(t("Fix the card"), () => openCorrection(table, step), { icon: "pencil" }),
      evidenceButtons(table, step.index),
    ),
  );
}

function chores({ pays, earns, shuffled_back: back }, names) {
  const chore =
    (tone, sign) =>
    ([name, cards]) =>
      cards > 0 &&
      h(`li.chore.${tone}`, playerLabel(name, names), " ", h("strong", signed(sign * cards)));
  return h(
    "ul.row",
    Object.entries(pays).map(chore("bad", -1)),
    Object.entries(earns).map(chore("good", 1)),
    back > 0 && h("li.chore", t("Shuffle {count} back", { count: back })),
  );
}
