// A `lucky` card: showing one in small, and tapping one in.

import { catalogue } from "../lib/catalogue.js";
import { fill, h, icon } from "../lib/dom.js";
import { TARGET_NAMES } from "../lib/names.js";
import { t } from "../lib/words.js";

const PLURALS = {
  mushroom: t("Mushrooms"),
  pig: t("Pigs"),
  sweep: t("Sweeps"),
};

export const targetBadge = (target) =>
  h("span.target", { "data-target": target }, icon(target), h("span.unseen", TARGET_NAMES[target]));

export function cardSummary({ counts, slap }) {
  if (counts)
    return h(
      "span.summary",
      catalogue.targets.map((target) => h("span", targetBadge(target), counts[target])),
    );
  return slap ? h("span.summary", targetBadge(slap), t("Slap")) : t("Not read");
}

export const isComplete = ({ counts, slap }) =>
  Boolean(slap) || catalogue.targets.every((target) => counts?.[target] !== undefined);

export const revealOf = ({ counts, slap }) =>
  slap ? { type: "reveal", slap } : { type: "reveal", counts };

/**
 * A row of keys for each symbol, and one for slap cards. `onChange` gets the card so far.
 * They are not radio buttons, as an arrow key passing over one would play the card.
 */
export function cardPad(initial, onChange) {
  const element = h("div.pad");

  function key(id, content, chosen, next) {
    function onclick() {
      draw(next);
      onChange(next);
    }
    return h(
      "button.key",
      { type: "button", "aria-pressed": chosen, "data-key": id, onclick },
      content,
    );
  }

  function draw({ counts, slap }) {
    const countKey = (target, count) =>
      key(`${target} ${count}`, count, counts?.[target] === count, {
        counts: { ...counts, [target]: count },
      });
    const slapKey = (target) => key(target, targetBadge(target), slap === target, { slap: target });
    const countRow = (target) =>
      h(
        "div.pad-row",
        targetBadge(target),
        h(
          "div.keys.line",
          { role: "group", "aria-label": PLURALS[target] },
          catalogue.counts.map((count) => countKey(target, count)),
        ),
      );
    return fill(
      element,
      catalogue.targets.map(countRow),
      h(
        "div.pad-row.slaps",
        h("span.soft", t("Or a slap card")),
        h(
          "div.keys.line",
          { role: "group", "aria-label": t("Slap") },
          catalogue.targets.map(slapKey),
        ),
      ),
    );
  }

  return draw(initial);
}
