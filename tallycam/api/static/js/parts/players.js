// Who is at the table: mending names and, between rounds, joining late and leaving.

import { catalogue } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { once } from "../lib/taps.js";
import { t } from "../lib/words.js";
import { button, field, iconButton, playerLabel, select } from "./controls.js";
import { openDialog } from "./dialog.js";
import { signButton, sumInput, sumOf } from "./sums.js";

export const playersButton = (table, closeMenu) =>
  button(
    t("Players"),
    () => {
      closeMenu();
      openPlayers(table);
    },
    { icon: "pencil" },
  );

const nameInput = (value, label) =>
  h("input", {
    type: "text",
    value,
    required: true,
    maxlength: catalogue.max_name_length,
    autocomplete: "off",
    autocapitalize: "words",
    "aria-label": label,
  });

function openPlayers(table) {
  const { game, over, progress } = table.view;
  const allowed = catalogue.games[game].players;
  const seated = table.names.length;
  const mayLeave = progress && !over && allowed.includes(seated - 1);
  const mayJoin = progress && !over && allowed.includes(seated + 1);
  openDialog(t("Players"), (close) => {
    function join(name) {
      close();
      openJoining(table, name);
    }
    const leave = (player) => table.play({ type: "leave", player }).then(close);
    function mend(name) {
      close();
      openRenaming(table, name);
    }
    const row = (name, seat) =>
      h(
        "li",
        h("span.grow", playerLabel(name, table.everyone)),
        iconButton("pencil", t("Mend the name: {name}", { name }), () => mend(name)),
        seat < seated
          ? mayLeave &&
              button(
                t("Leaves"),
                once(() => leave(name)),
                { "aria-label": t("{name} leaves the game", { name }) },
              )
          : mayJoin && button(t("Comes back"), () => join(name)),
      );
    return [
      h("ol.list", table.everyone.map(row)),
      mayJoin && button(t("Add a player"), () => join(""), { icon: "plus" }),
    ];
  });
}

function openRenaming(table, old) {
  const name = nameInput(old, t("Name"));
  const save = () =>
    table.change("patch", "/players", {
      revision: table.view.revision,
      names: { [old]: name.value },
    });
  openDialog(t("Mend the name: {name}", { name: old }), (close) =>
    h(
      "form.stack",
      { onsubmit: once(() => save().then(close)) },
      name,
      button(t("Save"), null, { type: "submit", class: "main big" }),
    ),
  );
  name.select();
}

function openJoining(table, known) {
  const { progress, scores } = table.view;
  const name = nameInput(known, t("Name"));
  const score = sumInput(t("Starts with"), known ? scores[known] : progress.newcomer_score);
  let after = table.names.at(-1);
  const join = () => table.play({ type: "join", player: name.value, score: sumOf(score), after });
  openDialog(t("Add a player"), (close) =>
    h(
      "form.stack",
      { onsubmit: once(() => join().then(close)) },
      field(t("Name"), name),
      field(
        t("Sits on the left of"),
        select(
          table.names.map((each) => [each, each]),
          after,
          (chosen) => (after = chosen),
        ),
      ),
      h("div.typed", h("strong", t("Starts with")), signButton(t("Starts with"), score), score),
      !known && h("p.soft.small", t("To be fair, a newcomer starts level with whoever is last.")),
      button(t("Join"), null, { type: "submit", class: "main big" }),
    ),
  );
  name.focus();
}
