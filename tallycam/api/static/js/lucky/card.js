// A `lucky` card: showing one in small, and tapping one in.

import { catalogue } from "../lib/catalogue.js";
import { fill, h, icon } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { keys } from "../parts/controls.js";

export const targetBadge = (target) =>
  h("span.target", { "data-target": target }, icon(target), h("span.unseen", t(`target.${target}`)));

export function cardSummary({ counts, slap }) {
  if (counts) return h("span.summary", catalogue.targets.map((target) => h("span", targetBadge(target), counts[target])));
  return slap ? h("span.summary", targetBadge(slap), t("slap.card")) : t("card.unread");
}

export const isComplete = ({ counts, slap }) => Boolean(slap) || catalogue.targets.every((target) => counts?.[target] !== undefined);

export const revealOf = ({ counts, slap }) => (slap ? { type: "reveal", slap } : { type: "reveal", counts });

/** A row of keys for each symbol, and one for slap cards. `onChange` gets the card so far. */
export function cardPad(initial, onChange) {
  const element = h("div.pad");

  function draw(card) {
    const change = (next) => {
      draw(next);
      onChange(next);
    };
    const countRow = (target) => [
      targetBadge(target),
      keys(
        t(`count.${target}`),
        catalogue.counts.map((count) => [count, count]),
        card.counts?.[target],
        (count) => change({ counts: { ...card.counts, [target]: count } }),
        "line",
      ),
    ];
    const slaps = catalogue.targets.map((target) => [target, targetBadge(target)]);
    return fill(
      element,
      catalogue.targets.map((target) => h("div.pad-row", countRow(target))),
      h("div.pad-row.slaps", h("span.soft", t("slap.or")), keys(t("slap.card"), slaps, card.slap, (slap) => change({ slap }))),
    );
  }

  return draw(initial);
}
