// Past games, with wins and averages.

import { api, form } from "../lib/api.js";
import { titleOf } from "../lib/catalogue.js";
import { fill, h, icon } from "../lib/dom.js";
import { number, t, tIn, when } from "../lib/words.js";
import { button, emptyPanel, field, fileButton, iconButton, link } from "../parts/controls.js";
import { confirmDeletion } from "../parts/dialog.js";
import { exportLinks } from "../parts/sheet.js";
import { complain } from "../parts/toast.js";

const GAMES_AT_A_TIME = 30;

export async function historyPage() {
  const body = h("div.columns");
  const downloads = h("div.row");
  const days = new URLSearchParams();
  let shown = GAMES_AT_A_TIME;

  async function refresh() {
    const asked = `${days}`;
    const { tables, standings, damaged } = await api.get(`/tables?${asked}`);
    if (asked !== `${days}`) return;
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
    const none = asked ? t("No games on these days.") : t("No games yet.");
    fill(
      body,
      damaged.map((id) => damagedLine(id, refresh)),
      tables.length
        ? [standings.length > 0 && leagues(standings), games]
        : emptyPanel("clock", none, link(t("New game"), "#/", { class: "main" })),
    );
    const csv = (label, file) =>
      link(label, `/api/${file}.csv?${asked}`, { icon: "download", download: true });
    fill(
      downloads,
      tables.length > 0 && csv(t("Games (CSV)"), "history"),
      standings.length > 0 && csv(t("Wins (CSV)"), "standings"),
    );
  }

  function day(label, name) {
    function onchange({ target }) {
      // A year that is still being typed, such as 0020, is no day yet.
      if (!target.validity.valid) return;
      if (target.value) days.set(name, target.value);
      else days.delete(name);
      refresh().catch(complain);
    }
    return field(
      label,
      h("input", { type: "date", min: "1900-01-01", max: "9999-12-31", onchange }),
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
    h(
      "div.row.days",
      day(tIn("a day", "From"), "since"),
      day(tIn("a day", "To"), "until"),
      downloads,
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
  const league = (lines) =>
    h(
      "section.panel.stack.tight",
      { "data-game": lines[0].game },
      h("h2.accented", titleOf(lines[0].game, lines[0].title)),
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
        h("tbody", lines.map(line)),
      ),
    );
  const byGame = Map.groupBy(standings, ({ game, title }) => `${game} ${title.toLowerCase()}`);
  return h("div.stack", [...byGame.values()].map(league));
}

const deleteButton = (id, refresh) =>
  iconButton("bin", t("Delete this game"), () =>
    confirmDeletion(t("Delete this game"), () => api.delete(`/tables/${id}`).then(refresh)),
  );

const damagedLine = (id, refresh) =>
  h(
    "p.note.bad",
    h("span.grow", t("Game {number} is damaged, and cannot be opened.", { number: id })),
    deleteButton(id, refresh),
  );

function gameLine({ id, game, title, scores, winners, over, updated }, refresh) {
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
  return h(
    "li.past",
    { "data-game": game },
    h(
      "p.grow",
      h("strong.accented", titleOf(game, title)),
      " ",
      h("span.soft.small", when(updated)),
    ),
    link(over ? t("Open") : t("Go on"), `#/table/${id}`, { class: over ? "" : "main" }),
    h("p.row.scores", Object.entries(scores).map(score)),
    h("div.row.small", exportLinks(id, "quiet"), deleteButton(id, refresh)),
  );
}
