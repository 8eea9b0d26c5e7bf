// A hand's cards, their sum, and where they lie in its photo.

import { h, svg } from "../lib/dom.js";
import { number, t } from "../lib/words.js";

const CLOSE_UP_MARGIN = 0.2;

function describe({ worth, sure, face_down, is_picture }, index) {
  const what = face_down ? t("face down") : worth === null ? t("unreadable") : number(worth);
  const parts = [t("Card {number}", { number: index + 1 }), what];
  return [...parts, is_picture && t("a picture card"), !sure && t("unsure")].filter(Boolean);
}

export function chips(cards, onTap) {
  function chip(card, index) {
    const attributes = {
      "aria-label": describe(card, index).join(", "),
      "data-key": index,
      "data-value": card.face_down ? "?" : (card.worth ?? "x"),
      class: [!card.sure && "unsure", card.is_picture && "picture-card"].filter(Boolean).join(" "),
    };
    const sign = card.worth === null ? "" : number(card.worth);
    return h("button.cell", { type: "button", onclick: () => onTap(index), ...attributes }, sign);
  }
  return cards.map(chip);
}

export const sum = (points) => h("p.sum", h("strong", `= ${number(points)}`));

function drawing(table, hand, box, label, cards) {
  const outline = ({ corners, sure }) =>
    corners && svg("polygon", { points: corners.join(" "), class: sure ? "" : "unsure" });
  const [width, height] = hand.size;
  return svg(
    "svg.hand-photo",
    { viewBox: box.join(" "), role: "img", "aria-label": label },
    svg("image", { href: `/api${table.path}/pictures/${hand.picture}`, width, height }),
    cards.map(outline),
  );
}

/** Every card that was found has an outline, so that one without stands out. */
export const outlinedPhoto = (table, hand, name) =>
  drawing(table, hand, [0, 0, ...hand.size], t("Photo of the cards: {name}", { name }), hand.cards);

export function closeUp(table, hand, card) {
  const [xs, ys] = [0, 1].map((axis) => card.corners.map((corner) => corner[axis]));
  const spans = [xs, ys].map((each) => Math.max(...each) - Math.min(...each));
  const side = Math.max(...spans) * (1 + 2 * CLOSE_UP_MARGIN);
  const origin = [xs, ys].map((each, axis) => Math.min(...each) + (spans[axis] - side) / 2);
  return drawing(table, hand, [...origin, side, side], t("The card in question"), [card]);
}
