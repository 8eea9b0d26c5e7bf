// The players' names, and whatever else the game has each choose. This device remembers both.

import { catalogue, familyOf } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { device } from "../lib/memory.js";
import { t } from "../lib/words.js";
import { avatar, button, iconButton } from "./controls.js";

/** Gives the panel, and a function that reads the players from it. A rematch has them `seated`. */
export function roster(game, seated = null) {
  const allowed = catalogue.games[game].players;
  const names = seated?.map((player) => player.name) ?? device.get("names", ["", ""]);
  names.splice(allowed.at(-1));
  while (names.length < allowed[0]) names.push("");
  const element = h("section.panel.stack.tight");
  const { seatChoices } = familyOf(game);
  let choices = seatChoices?.(names.length, seated);

  function reseat(change) {
    change();
    device.set("names", names);
    choices = seatChoices?.(names.length);
    draw();
  }

  function moveUp(seat) {
    const players = read();
    for (const list of [names, players]) list.splice(seat - 1, 2, list[seat], list[seat - 1]);
    device.set("names", names);
    choices = seatChoices?.(names.length, players);
    draw();
  }

  const read = () => names.map((name, seat) => ({ name, ...choices?.read(seat) }));

  function add() {
    reseat(() => names.push(""));
    [...element.querySelectorAll("input[type=text]")].at(-1).focus();
  }

  function nameField(seat) {
    const label = t("Player {number}", { number: seat + 1 });
    const badge = h("span", avatar(names[seat].trim() || `${seat + 1}`, seat));
    function oninput(event) {
      names[seat] = event.target.value;
      device.set("names", names);
      fill(badge, avatar(names[seat].trim() || `${seat + 1}`, seat));
    }
    const limits = {
      required: true,
      maxlength: catalogue.max_name_length,
      autocomplete: "off",
      autocapitalize: "words",
    };
    return h(
      "div.name",
      badge,
      h("input", {
        type: "text",
        value: names[seat],
        placeholder: label,
        "aria-label": label,
        oninput,
        ...limits,
      }),
      seated &&
        seat > 0 &&
        iconButton("up", t("Move up: {name}", { name: names[seat] }), () => moveUp(seat)),
      names.length > allowed[0] &&
        iconButton("cross", t("Remove player {number}", { number: seat + 1 }), () =>
          reseat(() => names.splice(seat, 1)),
        ),
    );
  }

  function draw() {
    fill(
      element,
      h("h2", t("Who is playing?")),
      h("p.soft.small", choices?.hint ?? t("Clockwise round the table.")),
      h(
        "ol.roster",
        names.map((_, seat) =>
          h("li", { "data-seat": seat }, nameField(seat), choices?.draw(seat)),
        ),
      ),
      names.length < allowed.at(-1) && button(t("Add a player"), add, { icon: "plus" }),
    );
  }

  draw();
  return { element, read };
}
