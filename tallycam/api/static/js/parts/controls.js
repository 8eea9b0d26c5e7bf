// The buttons and fields that every page is made of.

import { h, icon } from "../lib/dom.js";
import { once } from "../lib/taps.js";

/** @typedef {{icon?: string, [attribute: string]: any}} Options */

/** @type {(label: any, onclick: ((event: Event) => any) | null, options?: Options) => HTMLElement} */
export const button = (label, onclick, { icon: name, ...attributes } = {}) =>
  h(
    "button.button",
    { type: "button", onclick, ...attributes },
    name && icon(name),
    label !== "" && h("span", label),
  );

export const iconButton = (name, label, onclick, attributes = {}) =>
  h(
    "button.button.quiet.bare",
    { type: "button", "aria-label": label, title: label, onclick, ...attributes },
    icon(name),
  );

/** @type {(label: any, href: string, options?: Options) => HTMLElement} */
export const link = (label, href, { icon: name, ...attributes } = {}) =>
  h("a.button", { href, ...attributes }, name && icon(name), h("span", label));

export const field = (label, control) => h("label.field", label, control);

export const note = (text, tone) =>
  h("p.note", { class: tone }, icon(tone === "good" ? "tick" : "ask"), text);

export const emptyPanel = (name, title, ...rest) =>
  h("section.panel.stack.empty", icon(name), h("h2", title), rest);

export const toggle = (label, checked, onChange) =>
  h(
    "label.switch",
    h("input", {
      type: "checkbox",
      checked,
      "data-key": label,
      onchange: (event) => onChange(event.target.checked),
    }),
    label,
  );

/** `choices` are `[value, label]` pairs; values need not be strings. */
export const select = (choices, chosen, onChange, attributes = {}) =>
  h(
    "select",
    { onchange: (event) => onChange(choices[event.target.selectedIndex][0]), ...attributes },
    choices.map(([value, label]) => h("option", { selected: value === chosen }, label)),
  );

let groups = 0;

/** One choice out of several, each shown as a key. `choices` are `[value, content]` pairs. */
export function keys(label, choices, chosen, onChange, style = "") {
  const name = `keys-${++groups}`;
  const key = ([value, content]) =>
    h(
      "label.key",
      h("input", {
        type: "radio",
        name,
        checked: value === chosen,
        "data-key": `${label} ${value}`,
        onchange: () => onChange(value),
      }),
      content,
    );
  return h("div.keys", { role: "radiogroup", "aria-label": label, class: style }, choices.map(key));
}

/**
 * A button that asks for a file or, with `capture`, opens a phone's camera app.
 * @param {Options} options
 */
export function fileButton(label, onFile, options = {}) {
  const { accept = "image/*,.heic", capture, ...attributes } = options;
  const input = h("input", { type: "file", accept, capture, hidden: true });
  const shown = button(label, () => input.click(), attributes);
  input.addEventListener(
    "change",
    () => input.files.length && shown.dispatchEvent(new Event("picked")),
  );
  shown.addEventListener(
    "picked",
    once(() => {
      const [file] = input.files;
      input.value = ""; // So that the same file can be picked again.
      return onFile(file);
    }),
  );
  return [shown, input];
}

/** One letter or, where names begin alike, also the first that differs: Gm and Gp. */
export function initials(name, names = []) {
  const letters = (each) => [...each.toLowerCase()];
  const own = letters(name);
  const differsAt = names
    .filter((other) => other !== name)
    .map((other) => own.findIndex((letter, index) => letter !== letters(other)[index]));
  const telling = Math.max(0, ...differsAt);
  return (
    own[0].toUpperCase() + (telling ? (own.slice(telling).find((each) => each !== " ") ?? "") : "")
  );
}

export const avatar = (name, seat, names = []) =>
  h("span.avatar", { "data-seat": seat, "aria-hidden": true }, initials(name, names));

export const playerLabel = (name, names) =>
  h("span.player", avatar(name, names.indexOf(name), names), h("bdi", name));
