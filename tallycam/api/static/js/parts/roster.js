// The players' names and, in `lucky`, their numbers. Both are remembered on this device.

import { catalogue } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { device } from "../lib/memory.js";
import { t } from "../lib/words.js";
import { avatar, button, iconButton } from "./controls.js";

/** Gives the panel, and a function that reads the players from it. */
export function roster(game) {
  const allowed = catalogue.games[game].players;
  const names = device.get("names", ["", ""]).slice(0, allowed.at(-1));
  const element = h("section.panel.stack.tight");
  let numbers = device.get(`numbers.${names.length}`) ?? dealt();

  function dealt() {
    return structuredClone(catalogue.dealt_numbers[names.length]);
  }

  function reseat(change) {
    change();
    device.set("names", names);
    numbers = dealt();
    draw();
  }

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
      names.length > allowed[0] &&
        iconButton("cross", t("Remove player {number}", { number: seat + 1 }), () =>
          reseat(() => names.splice(seat, 1)),
        ),
    );
  }

  function numberKeys(seat) {
    function key(number) {
      function onchange(event) {
        numbers[seat] = event.target.checked
          ? [...numbers[seat], number]
          : numbers[seat].filter((each) => each !== number);
        device.set(`numbers.${names.length}`, numbers);
      }
      return h(
        "label.key",
        h("input", { type: "checkbox", checked: numbers[seat].includes(number), onchange }),
        number,
      );
    }
    return h(
      "div.keys.line",
      { role: "group", "aria-label": t("Lucky numbers of player {number}", { number: seat + 1 }) },
      catalogue.lucky_numbers.map(key),
    );
  }

  function draw() {
    fill(
      element,
      h("h2", t("Who is playing?")),
      h(
        "p.soft.small",
        game === "lucky"
          ? t("Clockwise round the table. Tap to change the lucky numbers.")
          : t("Clockwise round the table."),
      ),
      h(
        "ol.roster",
        names.map((_, seat) =>
          h("li", { "data-seat": seat }, nameField(seat), game === "lucky" && numberKeys(seat)),
        ),
      ),
      names.length < allowed.at(-1) && button(t("Add a player"), add, { icon: "plus" }),
    );
  }

  draw();
  return {
    element,
    read: () =>
      names.map((name, seat) => ({ name, numbers: game === "lucky" ? numbers[seat] : [] })),
  };
}
