// The fields for a game's own options.

import { catalogue } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { field, toggle } from "./controls.js";

/** Each writes into `options`. A number left empty is null: no limit. */
export function optionFields({ game, options }, { inPlainSight }) {
  function control({ name, label, kind, most, optional }) {
    const set = (chosen) => (options[name] = chosen);
    if (kind === "switch") return toggle(label, options[name], set);
    const typed = ({ value }) => (kind === "text" ? value : value === "" ? null : Number(value));
    const limits =
      kind === "text"
        ? { maxlength: catalogue.max_name_length, autocomplete: "off" }
        : { min: 1, max: most, inputmode: "numeric" };
    const oninput = (event) => set(typed(event.target));
    const attributes = { type: kind, value: options[name], required: !optional, oninput };
    const placeholder = optional ? t("optional") : null;
    return field(label, h("input", { ...attributes, ...limits, placeholder }));
  }
  const { choices } = catalogue.games[game];
  return choices.filter((each) => each.in_plain_sight === inPlainSight).map(control);
}
