// Who did what about a card: big buttons, one for each player at each target.
// The page only records hands. Whether a grab was right is for the server to say.

import { catalogue } from "../lib/catalogue.js";
import { h, icon } from "../lib/dom.js";
import { TARGET_NAMES } from "../lib/names.js";
import { listed, t, tIn } from "../lib/words.js";
import { playerLabel } from "../parts/controls.js";
import { targetBadge } from "./card.js";

const VERDICTS = {
  earns: tIn("a grab", "right"),
  late: t("late"),
  wrong: t("wrong"),
};

const VERDICT_ICONS = { earns: "tick", late: "clock", wrong: "cross" };

/** A ruling, as the hands that led to it. */
export const handsOf = (ruling) => ({
  grabs: ruling.grabs,
  winner: ruling.card.slap ? Object.keys(ruling.earns)[0] : undefined,
});

export function settleOf(card, { grabs, winner }) {
  if (card.slap) return winner === undefined ? { type: "settle" } : { type: "settle", winner };
  return { type: "settle", grabs: grabs.map(({ player, target }) => ({ player, target })) };
}

/** `tap(hands, change)` gives the handler of the button whose change leads to those hands. */
export function board({ names, card, hands, answered, tap }) {
  if (card.slap) return slapBoard(names, card, hands, tap);
  const row = (target) =>
    h(
      "div.board-row",
      { role: "group", "aria-label": TARGET_NAMES[target], "data-target": target },
      h("div.count", targetBadge(target), h("strong", answered ? card.counts[target] : "?")),
      h(
        "div.stack.tight",
        answered &&
          card.targets &&
          h(
            "p.small",
            card.targets[target]
              ? t("Right for {names}", { names: listed(card.targets[target]) })
              : t("Right for nobody"),
          ),
        h(
          "div.hands",
          names.map((name) => grabButton(names, name, target, hands, tap)),
        ),
      ),
    );
  return h("div.board", catalogue.targets.map(row));
}

function grabButton(names, player, target, { grabs }, tap) {
  const grab = grabs.find((each) => each.player === player && each.target === target);
  const next = grab ? grabs.filter((each) => each !== grab) : [...grabs, { player, target }];
  const verdict = grab?.verdict;
  return h(
    "button.hand",
    {
      type: "button",
      "aria-pressed": Boolean(grab),
      "data-verdict": verdict,
      "data-key": `${target} ${player}`,
      onclick: tap({ grabs: next }, { player, target, on: !grab }),
    },
    playerLabel(player, names),
    grab &&
      h(
        "span.verdict",
        verdict && icon(VERDICT_ICONS[verdict]),
        verdict ? VERDICTS[verdict] : t("touched"),
      ),
  );
}

function slapBoard(names, card, { winner }, tap) {
  const hand = (name) =>
    h(
      "button.hand",
      {
        type: "button",
        "aria-pressed": name === winner,
        "data-verdict": name === winner ? "earns" : null,
        "data-key": name,
        onclick: tap(
          { grabs: [], winner: name === winner ? undefined : name },
          { player: name, target: card.slap, on: name !== winner },
        ),
      },
      playerLabel(name, names),
      name === winner && h("span.verdict", icon("crown"), t("won")),
    );
  return h(
    "div.board",
    h(
      "div.board-row",
      { role: "group", "aria-label": t("Who won the slap?"), "data-target": card.slap },
      h("div.count", targetBadge(card.slap)),
      h("div.stack.tight", h("p.small", t("Who won the slap?")), h("div.hands", names.map(hand))),
    ),
  );
}
