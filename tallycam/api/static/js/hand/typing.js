// Typing in what each hand was worth.

import { catalogue } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { once } from "../lib/taps.js";
import { t } from "../lib/words.js";
import { button, keys, playerLabel } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { removeButton, roundHeading } from "../parts/lines.js";
import { signButton, sumInput, sumOf } from "../parts/sums.js";

/** With a `step`, corrects that round. */
export function openTyping(table, step = null) {
  const { game, hands, progress, revision } = table.view;
  const round = step?.hands ?? { number: progress.played + 1, players: table.names };
  const drafted = (seat) =>
    hands[seat]?.cards.every((card) => card.sure) ? hands[seat].points : "";
  const inputs = round.players.map((name, seat) =>
    sumInput(name, round.points?.[name] ?? drafted(seat)),
  );
  const signed = catalogue.games[game].values[0] < 0;
  const isOut = (_, seat) => hands[seat]?.cards.length === 0;
  let finisher = (step ? round.finisher : round.players.find(isOut)) ?? null;

  function goOut(name) {
    if (finisher !== null) inputs[round.players.indexOf(finisher)].value = "";
    inputs[round.players.indexOf(name)].value = 0;
    finisher = name;
  }

  function save() {
    const sums = Object.fromEntries(round.players.map((name, seat) => [name, sumOf(inputs[seat])]));
    // A sum that was typed over the 0 says that they did not go out after all.
    const events = [{ type: "type_round", sums, finisher: sums[finisher] === 0 ? finisher : null }];
    return step ? table.rewrite(step, events) : table.post("/events", { revision, events });
  }

  const row = (name, seat) =>
    h(
      "div.typed",
      playerLabel(name, table.everyone),
      signed ? signButton(name, inputs[seat]) : h("span"),
      inputs[seat],
    );
  openDialog(roundHeading(round), (close) =>
    h(
      "form.stack",
      { onsubmit: once(() => save().then(close)) },
      round.players.length > 1 &&
        h(
          "div.stack.tight",
          h("h3", t("Who went out?")),
          keys(
            t("Who went out?"),
            round.players.map((name) => [name, name]),
            finisher,
            goOut,
          ),
        ),
      h("div.stack.tight", h("h3", t("What is each hand worth?")), round.players.map(row)),
      h(
        "div.row.fill",
        step && removeButton(table, step, close, "big"),
        button(t("Save"), null, { type: "submit", class: "main big" }),
      ),
    ),
  );
}
