// A field for a sum that the players added up themselves.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { button } from "./controls.js";

const MINUS = /^\s*[-−–]/;

export const sumInput = (name, value) =>
  h("input", {
    type: "text",
    inputmode: "numeric",
    pattern: "\\s*[\\-−–+]?\\s*\\d+\\s*",
    required: true,
    autocomplete: "off",
    "aria-label": name,
    value,
  });

export const sumOf = ({ value }) => Number(value.replace(MINUS, "-").replace(/\s/g, ""));

/** A phone's number keyboard has no minus. */
export function signButton(name, input) {
  function flip() {
    input.value = MINUS.test(input.value) ? input.value.replace(MINUS, "") : `−${input.value}`;
    input.focus();
  }
  return button("±", flip, {
    class: "bare",
    tabindex: -1,
    "aria-label": t("Change the sign: {name}", { name }),
  });
}
