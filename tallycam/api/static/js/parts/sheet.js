// The score sheet: a line for each card or round, any of which can be corrected.

import { openDraft } from "../grid/draft.js";
import { openTyping } from "../grid/typing.js";
import { h, region } from "../lib/dom.js";
import { once } from "../lib/taps.js";
import { number, t } from "../lib/words.js";
import { cardSummary } from "../lucky/card.js";
import { openCorrection } from "../lucky/correction.js";
import { chart } from "./chart.js";
import { button, emptyPanel, iconButton, link, playerLabel } from "./controls.js";
import { openDialog } from "./dialog.js";
import { complain } from "./toast.js";

export const exportLinks = (id, style = "") => [
  link("CSV", `/api/tables/${id}/sheet.csv`, { icon: "download", download: true, class: style }),
  link("JSON", `/api/tables/${id}/record.json`, { icon: "download", download: true, class: style }),
];

export function scoreSheet(table, signal, showPlay) {
  const element = region("div.columns", (steps) =>
    steps.length
      ? [
          h(
            "section.panel.stack",
            h("h2", t("How it went")),
            chart(
              table.names,
              steps.map((step) => step.scores),
            ),
          ),
          h(
            "section.panel.stack",
            h("div.row", h("h2.grow", t("Scores")), exportLinks(table.view.id, "quiet")),
            lines(table, steps, (step) => correct(table, step, showPlay)),
          ),
        ]
      : emptyPanel("chart", t("Nothing has been scored yet.")),
  );
  let wanted;
  table.follow(signal, ({ revision }) => {
    if (revision === wanted) return;
    wanted = revision;
    table
      .get("/sheet")
      .then((sheet) => sheet.revision >= wanted && element.show(sheet.steps), complain);
  });
  return element;
}

function lines(table, steps, onCorrect) {
  const { names } = table;
  const line = (step, index) =>
    h(
      "tr",
      h("th", { scope: "row" }, heading(step)),
      names.map((name) => h("td", entry(step, name))),
      h(
        "td",
        iconButton("pencil", t("Correct line {number}", { number: index + 1 }), () =>
          onCorrect(step),
        ),
      ),
    );
  const rows = steps.map(line);
  return h(
    "div.scrolls",
    { tabindex: 0, role: "group", "aria-label": t("Scores") },
    h(
      "table.sheet",
      h(
        "thead",
        h(
          "tr",
          h("td"),
          names.map((name) => h("th", { scope: "col" }, playerLabel(name, names))),
          h("td"),
        ),
      ),
      // A game of `lucky` is long, and the line to correct is nearly always a recent one.
      h("tbody", table.view.lucky ? rows.reverse() : rows),
      table.view.rounds &&
        h(
          "tfoot",
          h(
            "tr",
            h("th", { scope: "row" }, t("Total")),
            names.map((name) => h("td", number(steps.at(-1).scores[name]))),
            h("td"),
          ),
        ),
    ),
  );
}

function heading({ round, ruling }) {
  if (round) return t("Round {number}", { number: round.number });
  return ruling
    ? [cardSummary(ruling.card), ruling.unscored && h("span.tag.doubt", t("to check"))]
    : t("Recount");
}

function entry({ round, scores }, name) {
  if (!round) return number(scores[name]);
  if (round.unscored.includes(name)) return h("span.tag.doubt", t("to check"));
  return [
    number(round.scores[name]),
    round.doubled && round.finisher === name && [" ", h("span.tag", t("doubled"))],
  ];
}

function correct(table, step, showPlay) {
  if (step.ruling) return openCorrection(table, step);
  if (step.round && !step.round.grids) return openTyping(table, step);
  openDialog(heading(step), (close) => {
    const correctCards = () => openDraft(table, step.round.number).then(close).then(showPlay);
    return [
      step.round && [
        button(t("Correct the cards"), once(correctCards), { icon: "card", class: "main big" }),
        button(t("Type the sums"), () => (close(), openTyping(table, step)), { icon: "pencil" }),
      ],
      button(
        t("Remove"),
        once(() => table.rewrite(step, []).then(close)),
        { icon: "bin", class: "danger" },
      ),
    ];
  });
}
