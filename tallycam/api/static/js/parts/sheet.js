// The score sheet: a line for each card or round, any of which can be corrected.

import { familyOf } from "../lib/catalogue.js";
import { h, region } from "../lib/dom.js";
import { number, t } from "../lib/words.js";
import { chart } from "./chart.js";
import { emptyPanel, iconButton, link, playerLabel } from "./controls.js";
import { complain } from "./toast.js";

const FEW_PLAYERS = 3;

export const exportLinks = (id, style = "") => [
  link("CSV", `/api/tables/${id}/sheet.csv`, { icon: "download", download: true, class: style }),
  link("JSON", `/api/tables/${id}/record.json`, { icon: "download", download: true, class: style }),
];

export function scoreSheet(table, signal, showPlay) {
  const { correct } = familyOf(table.view.game).sheet;
  const element = region("div.score-sheet", (steps, scores) =>
    steps.length
      ? [
          h(
            "section.panel.stack.tight",
            lines(table, steps, (step) => correct(table, step, showPlay)),
            h("div.row.centred", exportLinks(table.view.id, "quiet")),
          ),
          h(
            "section.panel.stack",
            h("h2", t("How it went")),
            chart(table.everyone, [...steps.slice(0, -1).map((step) => step.scores), scores]),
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
      .then(
        (sheet) => sheet.revision >= wanted && element.show(sheet.steps, table.view.scores),
        complain,
      );
  });
  return element;
}

function lines(table, steps, onCorrect) {
  const { game, progress, scores } = table.view;
  const { heading, entry } = familyOf(game).sheet;
  const names = table.everyone;
  const sums = (title, byName) =>
    h(
      "tr",
      h("th", { scope: "row" }, title),
      names.map((name) => h("td", Object.hasOwn(byName, name) && number(byName[name]))),
      h("td"),
    );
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
      "table.sheet.lines",
      { class: names.length > FEW_PLAYERS ? "crowded" : "" },
      h(
        "thead",
        h(
          "tr",
          h("td"),
          names.map((name) => h("th", { scope: "col" }, playerLabel(name, names))),
          h("td"),
        ),
      ),
      // Card by card a game is long, and the line to correct is nearly always a recent one.
      h("tbody", progress ? rows : rows.reverse()),
      progress &&
        h(
          "tfoot",
          Object.keys(progress.carried).length > 0 && sums(t("Joined with"), progress.carried),
          sums(t("Total"), scores),
        ),
    ),
  );
}
