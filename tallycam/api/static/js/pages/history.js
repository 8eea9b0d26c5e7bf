// Past games, with wins and averages.

import { api, form } from "../lib/api.js";
import { titleOf } from "../lib/catalogue.js";
import { fill, h, icon } from "../lib/dom.js";
import { number, t, when } from "../lib/words.js";
import { button, emptyPanel, fileButton, iconButton, link } from "../parts/controls.js";
import { confirmDeletion } from "../parts/dialog.js";
import { exportLinks } from "../parts/sheet.js";

const GAMES_AT_A_TIME = 30;

export async function historyPage() {
  const body = h("div.columns");
  let shown = GAMES_AT_A_TIME;

  async function refresh() {
    const { tables, standings } = await api.get("/tables");
    const more = () => ((shown += GAMES_AT_A_TIME), refresh());
    const games = h(
      "section.panel.stack.tight",
      h("h2", t("Games")),
      h(
        "ul.list",
        tables.slice(0, shown).map((table) => gameLine(table, refresh)),
      ),
      tables.length > shown && button(t("Show more"), more),
    );
    fill(
      body,
      tables.length
        ? [standings.length > 0 && leagues(standings), games]
        : emptyPanel("clock", t("No games yet."), link(t("New game"), "#/", { class: "main" })),
    );
  }

  async function importRecord(record) {
    const { id } = await api.post("/import", form({ record }));
    location.hash = `#/table/${id}`;
  }

  await refresh();
  return h(
    "div.stack",
    h(
      "div.row.spread",
      h("h1", t("History")),
      fileButton(t("Import a game"), importRecord, { icon: "upload", accept: ".json" }),
    ),
    body,
  );
}

function leagues(standings) {
  const line = ({ name, wins, played, average }) =>
    h(
      "tr",
      h("th", { scope: "row" }, name),
      [wins, played, average].map((each) => h("td", number(each))),
    );
  const league = (game) =>
    h(
      "section.panel.stack.tight",
      { "data-game": game },
      h("h2.accented", titleOf(game)),
      h(
        "table.sheet",
        h(
          "thead",
          h(
            "tr",
            h("td"),
            [t("Wins"), t("Played"), t("Average")].map((column) =>
              h("th", { scope: "col" }, column),
            ),
          ),
        ),
        h("tbody", standings.filter((each) => each.game === game).map(line)),
      ),
    );
  return h("div.stack", [...new Set(standings.map((each) => each.game))].map(league));
}

function gameLine({ id, game, scores, winners, over, updated }, refresh) {
  const score = ([name, total]) => {
    const won = winners.includes(name);
    return h(
      "span.tag",
      { class: won ? "good" : "" },
      won && [icon("crown"), h("span.unseen", t("Winner:"))],
      h("bdi", name),
      " ",
      number(total),
    );
  };
  const remove = () =>
    confirmDeletion(t("Delete this game"), () => api.delete(`/tables/${id}`).then(refresh));
  return h(
    "li.past",
    { "data-game": game },
    h("p.grow", h("strong.accented", titleOf(game)), " ", h("span.soft.small", when(updated))),
    link(over ? t("Open") : t("Go on"), `#/table/${id}`, { class: over ? "" : "main" }),
    h("p.row.scores", Object.entries(scores).map(score)),
    h("div.row.small", exportLinks(id, "quiet"), iconButton("bin", t("Delete this game"), remove)),
  );
}
