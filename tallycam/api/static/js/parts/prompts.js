// What needs attention at a table: a lost connection, or the referee's oldest question.

import { miniature } from "../grid/grid.js";
import { h, region } from "../lib/dom.js";
import { once } from "../lib/taps.js";
import { t } from "../lib/words.js";
import { button, note } from "./controls.js";

export function prompts(table, signal) {
  const element = region("div.stack", (online, question) => [
    !online && note(t("Reconnecting… The game is saved."), "bad"),
    question && ask(table, question),
  ]);
  element.ariaLive = "assertive";
  table.follow(signal, (view) => element.show(table.online, view.questions[0]));
  return element;
}

function ask(table, question) {
  function choice({ id, text }) {
    const onclick = once(() =>
      table.change("post", "/answer", { question: question.id, choice: id }),
    );
    return question.id.includes("/layout/")
      ? h("button.layout", { type: "button", onclick }, miniature(rowsIn(text)))
      : button(text, onclick, { class: "big" });
  }
  return h(
    "section.panel.stack.question",
    h("h2", question.text),
    h("div.row", question.choices.map(choice)),
  );
}

/** The referee writes a layout as `3 8 2 . / 8 5 3 . / 4 6 0 .` */
function rowsIn(text) {
  const value = (sign) => (sign === "." ? null : Number.isNaN(Number(sign)) ? sign : Number(sign));
  return text.split(" / ").map((row) => row.split(" ").map(value));
}
