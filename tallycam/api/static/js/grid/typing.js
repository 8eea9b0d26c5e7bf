// Typing in a round that the players added up themselves.

import { h } from "../lib/dom.js";
import { once } from "../lib/taps.js";
import { t } from "../lib/words.js";
import { button, keys, playerLabel } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { removeButton } from "../parts/lines.js";
import { signButton, sumInput, sumOf } from "../parts/sums.js";

/** Offered only where the finisher's sum can double. */
export const finisherChoice = (table, chosen, onChange, names = table.names) =>
  table.view.rounds.finisher_doubles &&
  h(
    "div.stack.tight",
    h("h3", t("Who finished the round?")),
    keys(
      t("Who finished the round?"),
      names.map((name) => [name, name]),
      chosen,
      onChange,
    ),
  );

/** With a `step`, corrects that round. */
export function openTyping(table, step) {
  const opened = table.view;
  const typed = step?.events.at(-1).sums;
  const known = (name, seat) => typed?.[name] ?? step?.round.grids[seat].total ?? "";
  const names = step?.round.players ?? table.names;
  const inputs = names.map((name, seat) => sumInput(name, known(name, seat)));
  let finisher = step?.round.finisher ?? null;

  function save() {
    const sums = Object.fromEntries(names.map((name, seat) => [name, sumOf(inputs[seat])]));
    const events = [{ type: "type_round", sums, finisher }];
    if (step) return table.rewrite(step, events);
    // The camera may go on following the round meanwhile, but nobody else may have scored it.
    const { revision } = table.view.rounds.played === opened.rounds.played ? table.view : opened;
    return table.post("/events", { revision, events });
  }

  openDialog(
    t("Round {number}", { number: step?.round.number ?? table.view.rounds.played + 1 }),
    (close) =>
      h(
        "form.stack",
        { onsubmit: once(() => save().then(close)) },
        h(
          "div.stack.tight",
          names.map((name, seat) =>
            h(
              "div.typed",
              playerLabel(name, table.everyone),
              signButton(name, inputs[seat]),
              inputs[seat],
            ),
          ),
        ),
        table.view.rounds.finisher_doubles && [
          finisherChoice(table, finisher, (name) => (finisher = name), names),
          h("p.soft.small", t("Type the sums before any doubling.")),
        ],
        h(
          "div.row.fill",
          step && removeButton(table, step, close, "big"),
          button(t("Save"), null, { type: "submit", class: "main big" }),
        ),
      ),
  );
  inputs[0].focus();
}
