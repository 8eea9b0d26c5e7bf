// What a hand game needs now: each player's cards, and how the last round went.

import { photoButtons } from "../camera/photo.js";
import { form } from "../lib/api.js";
import { h, icon, region } from "../lib/dom.js";
import { once } from "../lib/taps.js";
import { number, signed, t } from "../lib/words.js";
import { button, iconButton, note, playerLabel } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { roundHeading, wonTag } from "../parts/lines.js";
import { chips, outlinedPhoto, sum } from "./cards.js";
import { askAboutNext, openKeypad } from "./keypad.js";
import { openTyping } from "./typing.js";

export function handStage(table, signal) {
  const heading = region("div.row.spread", (round) => [
    h("h2", roundHeading({ number: round })),
    button(t("Type the sums"), () => openTyping(table), { icon: "pencil" }),
  ]);
  // A region for each player, so that one's photo arriving does not disturb another's.
  const players = table.names.map((name, seat) =>
    region("section.panel.stack.tight.hand-of", (hand) => playerHand(table, name, seat, hand)),
  );
  const footer = region("div.stack.tight.hands-verdict", (...data) => verdict(table, ...data));
  const current = h("div.stack", heading, h("div.grids", players), footer);
  const last = region("div.stack", (step) => step && lastRound(table, step));
  table.follow(signal, ({ over, progress, hands, last: step }) => {
    current.hidden = over;
    heading.show(progress.played + 1);
    for (const [seat, player] of players.entries()) player.show(hands[seat]);
    const unsure = hands.map((hand) => hand?.cards.filter((card) => !card.sure).length ?? 0);
    footer.show(hands.filter((hand) => !hand).length, unsure);
    last.show(step);
  });
  return [last, current];
}

function playerHand(table, name, seat, hand) {
  const route = `/hands/${seat}`;
  async function upload(photo) {
    await table.change("put", `${route}/photo`, form({ photo }));
    askAboutNext(table, seat);
  }
  const cards = hand?.cards ?? [];
  const add = () => openKeypad(table, seat, cards.length);
  const photo = () => outlinedPhoto(table, hand, name);
  return [
    h(
      "div.row",
      h("h3.grow", playerLabel(name, table.names)),
      hand && (cards.length ? sum(hand.points) : h("span.tag", icon("flag"), t("went out"))),
      hand
        ? iconButton(
            "cross",
            t("Clear this hand: {name}", { name }),
            once(() => table.change("delete", route)),
          )
        : iconButton("plus", t("Add a card"), add),
    ),
    hand?.picture &&
      h("button.photo", { type: "button", onclick: () => openDialog(name, photo) }, photo()),
    cards.length > 0 &&
      h(
        "div.held",
        chips(cards, (index) => openKeypad(table, seat, index)),
        iconButton("plus", t("Add a card"), add),
      ),
    hand?.learnt != null
      ? note(
          t("This picture is worth {points} from now on. Undo takes that back.", {
            points: number(hand.learnt),
          }),
          "good",
        )
      : hand?.deck &&
        h(
          "p.soft.small",
          t("Read with the picture cards ★ of the deck “{deck}”.", { deck: hand.deck }),
        ),
    (!hand || cards.length > 0) &&
      h(
        "div.row",
        photoButtons(hand?.picture ? t("Retake") : t("Photo"), upload, hand ? "" : "main"),
        !hand &&
          button(
            t("Went out"),
            once(() => table.change("put", `${route}/out`)),
            { icon: "flag" },
          ),
      ),
  ];
}

/** `unsure` counts such cards, seat by seat. */
function verdict(table, missing, unsure) {
  if (missing === unsure.length)
    return h("p.soft", t("When the round is over, lay each hand out face up and photograph it."));
  const count = unsure.reduce((total, each) => total + each);
  const check = () => askAboutNext(table, unsure.findIndex(Boolean));
  const score = once(() => table.post("/hands/score"));
  const style = { class: "main big" };
  return h(
    "div.row.fill",
    count > 0
      ? button(t("Check {count} {count:card|cards}", { count }), check, style)
      : missing > 0
        ? button(t("{count} {count:hand is|hands are} missing", { count: missing }), null, {
            ...style,
            disabled: true,
          })
        : button(t("Score the round"), score, { ...style, icon: "tick" }),
  );
}

function lastRound(table, step) {
  const round = step.hands;
  const row = (name) =>
    h(
      "li.row",
      h(
        "h3.row.grow",
        playerLabel(name, table.everyone),
        round.winners.includes(name) && round.players.length > 1 && wonTag(),
      ),
      round.cards?.[name].length > 1 &&
        h("span.soft.small", round.cards[name].map(number).join(" + ")),
      h("strong.round-score", signed(round.scores[name])),
    );
  return h(
    "section.panel.stack.tight.last-hands",
    h(
      "div.row.spread",
      h("h2", t("Round {number} is scored", { number: round.number })),
      button(t("Correct"), () => openTyping(table, step), { icon: "pencil" }),
    ),
    h("ol", round.players.map(row)),
  );
}
