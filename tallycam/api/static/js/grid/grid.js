// One player's cards as they see them, with their sum.

import { h } from "../lib/dom.js";
import { number, t } from "../lib/words.js";

const SIGNS = { "?": "", x: "?" };
const WORDS = { "?": t("face down"), x: t("unreadable"), null: t("gap") };

export const isUnknown = (cell) => typeof cell.value === "string";

export const placeOf = ({ owner, row, column }) =>
  t("{name}, row {row}, column {column}", { name: owner, row: row + 1, column: column + 1 });

const sign = (value) => (typeof value === "number" ? number(value) : SIGNS[value]);

/** Only the values, as in a choice between layouts. */
export const miniature = (rows) =>
  h(
    "span.cards.mini",
    rows.map((row) =>
      h(
        "span.cards-row",
        row.map((value) =>
          h("span.cell", { "data-value": `${value}` }, sign(value) ?? h("span.unseen", t("gap"))),
        ),
      ),
    ),
  );

/** With `onTap`, each card is a button. */
export function cards({ player, rows }, onTap) {
  function cell(each) {
    const label = [
      placeOf(each),
      typeof each.value === "number" ? number(each.value) : WORDS[each.value],
      each.struck && t("struck out in a triple"),
      each.doubt && t("unsure"),
    ];
    const attributes = {
      "aria-label": label.filter(Boolean).join(", "),
      "data-value": `${each.value}`,
      "data-key": `${player} ${placeOf(each)}`,
      class: [each.struck && "struck", each.doubt && "unsure"].filter(Boolean).join(" "),
    };
    return onTap
      ? h(
          "button.cell",
          { type: "button", onclick: () => onTap(each), ...attributes },
          sign(each.value),
        )
      : h("span.cell", { role: "img", ...attributes }, sign(each.value));
  }
  const neighbour = rows[0][0].owner;
  const element = h(
    "div.cards",
    { class: neighbour === player ? "" : "sharing" },
    rows.map((row) => h("div.cards-row", row.map(cell))),
    neighbour !== player && h("p.shared-label", t("shared with {name}", { name: neighbour })),
  );
  element.style.setProperty("--own", rows[0].filter(({ owner }) => owner === player).length);
  return element;
}

export function itemised({ own, shared, total }) {
  const terms = (values) =>
    values
      .map((value, index) =>
        index === 0 ? number(value) : ` ${value < 0 ? "−" : "+"} ${Math.abs(value)}`,
      )
      .join("");
  if (!own.length && !shared.length) return null;
  return h(
    "p.sum",
    terms(own) || "0",
    shared.length > 0 && [" + ", h("span.shared-terms", `(${terms(shared)})`)],
    " ",
    h("strong", `= ${number(total)}`),
  );
}
