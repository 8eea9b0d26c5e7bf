// What needs attention at a table: a lost connection, or the referee's oldest question.

import { miniature } from "../grid/grid.js";
import { SCAN_AGAIN } from "../lib/api.js";
import { h, region } from "../lib/dom.js";
import { once } from "../lib/taps.js";
import { t } from "../lib/words.js";
import { button, note } from "./controls.js";
import { openDialog } from "./dialog.js";

export function prompts(table, signal) {
  const element = region("div.stack", (online, question, more) => [
    !online && note(t("Reconnecting… The game is saved.") + SCAN_AGAIN, "bad"),
    question && ask(table, question, more),
  ]);
  element.ariaLive = "assertive";
  table.follow(signal, (view) =>
    element.show(table.online, view.questions[0], view.questions.length - 1),
  );
  return element;
}

function ask(table, question, more) {
  const moment = () =>
    h("img", { src: `/api${table.path}/pictures/${question.picture}`, alt: t("That moment") });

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
    question.picture &&
      h(
        "button.moment",
        { type: "button", onclick: () => openDialog(question.text, moment) },
        moment(),
      ),
    h("div.row", question.choices.map(choice)),
    more > 0 && h("p.soft.small", t("{more} more {more:question|questions} to come.", { more })),
  );
}

/** The referee writes a layout as `3 8 2 . / 8 5 3 . / 4 6 0 .` */
function rowsIn(text) {
  const value = (sign) => (sign === "." ? null : Number.isNaN(Number(sign)) ? sign : Number(sign));
  return text.split(" / ").map((row) => row.split(" ").map(value));
}
