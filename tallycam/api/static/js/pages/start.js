// The front page: pick a game, name the players, go.

import { rememberSource, settingsFor, sourceChoice, sourcesFor } from "../camera/sources.js";
import { api } from "../lib/api.js";
import { catalogue } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { device } from "../lib/memory.js";
import { once } from "../lib/taps.js";
import { listed, t, when } from "../lib/words.js";
import { button, field, keys, link, toggle } from "../parts/controls.js";
import { deckChoice, sayChoice } from "../parts/choices.js";
import { emblem } from "../parts/emblem.js";
import { roster } from "../parts/roster.js";
import { openRules } from "../parts/rules.js";

const DEMOS = ["lucky", "knock"];

export async function startPage() {
  const [{ tables }, cameras, decks] = await Promise.all(
    ["/tables", "/cameras", "/decks"].map(api.get),
  );
  const details = h("div.columns");
  let plan;
  let players;

  function choose(game) {
    device.set("game", game);
    plan = planFor(game, cameras, decks);
    players = roster(game);
    page.dataset.game = game;
    fill(
      details,
      players.element,
      h("div.stack", sourcePanel(plan, cameras), optionsPanel(plan, decks)),
    );
  }

  async function start() {
    const { game, options, source, say, deck } = plan;
    const settings = { say, deck, ...settingsFor(source) };
    const { id } = await api.post("/tables", { game, options, settings, players: players.read() });
    device.set(`plan.${game}`, plan);
    rememberSource(source, id);
    location.hash = `#/table/${id}`;
  }

  const game = device.get("game", "lucky");
  const page = h(
    "form.stack",
    { onsubmit: once(start) },
    resumeBar(tables.find((table) => !table.over)),
    h("h1", t("start.title")),
    keys(
      t("start.title"),
      Object.keys(catalogue.games).map((each) => [each, gameCard(each)]),
      game,
      choose,
      "games",
    ),
    details,
    h(
      "div.dock.go",
      button(t("rules.title"), () => openRules(plan.game), { icon: "book", class: "big" }),
      button(t("start.go"), null, { type: "submit", icon: "play", class: "main big" }),
    ),
    demoBar(),
  );
  choose(game);
  return page;
}

/** As this game was last played on this device, where that can still be done. */
function planFor(game, cameras, decks) {
  const last = device.get(`plan.${game}`, {});
  const canSee = sourcesFor(game, cameras).some(([source]) => source === last.source);
  return {
    game,
    options: { ...catalogue.games[game].options, ...last.options },
    source: canSee ? last.source : game === "lucky" ? "browser" : "none",
    say: last.say ?? "referee",
    // Corrections teach a deck that is named after the game.
    deck: [last.deck, game].find((name) => decks.includes(name)) ?? null,
  };
}

const gameCard = (game) =>
  h(
    "span.game",
    { "data-game": game },
    emblem(game),
    h("strong", t(`game.${game}`)),
    h("small", t(`game.${game}.hint`)),
  );

const sourcePanel = (plan, cameras) =>
  h(
    "section.panel.stack.tight",
    h("h2", t("source.title")),
    sourceChoice(plan.game, cameras, plan.source, (source) => (plan.source = source)),
  );

function optionsPanel(plan, decks) {
  function option([name, value]) {
    const set = (chosen) => (plan.options[name] = chosen);
    if (typeof value === "boolean") return toggle(t(`option.${name}`), value, set);
    const oninput = (event) => set(event.target.valueAsNumber);
    return field(
      t(`option.${name}`),
      h("input", { type: "number", min: 1, value, required: true, oninput }),
    );
  }
  return h(
    "details.panel",
    h("summary", t("start.options")),
    h(
      "div.stack",
      Object.entries(plan.options).map(option),
      sayChoice(plan.game, plan.say, (say) => (plan.say = say)),
      deckChoice(decks, plan.deck, (deck) => (plan.deck = deck)),
    ),
  );
}

const resumeBar = (table) =>
  table &&
  h(
    "section.panel.row.resume",
    { "data-game": table.game },
    h(
      "p.grow",
      h("strong", t(`game.${table.game}`), ": ", listed(Object.keys(table.scores))),
      h("br"),
      h("span.soft.small", when(table.updated)),
    ),
    link(t("start.resume"), `#/table/${table.id}`, { icon: "play", class: "main" }),
  );

function demoBar() {
  async function watch(game) {
    const { id } = await api.post("/demo", { game });
    location.hash = `#/table/${id}`;
  }
  return h(
    "p.row.centred",
    h("span.soft", t("demo.offer")),
    DEMOS.map((game) =>
      button(
        t("demo.watch", { game: t(`game.${game}`) }),
        once(() => watch(game)),
        { icon: "eye" },
      ),
    ),
  );
}
