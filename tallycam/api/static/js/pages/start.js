// The front page: pick a game, name the players, go.

import { rememberSource, settingsFor, sourceChoice, sourcesFor } from "../camera/sources.js";
import { api } from "../lib/api.js";
import { catalogue } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { device } from "../lib/memory.js";
import { GAME_NAMES } from "../lib/names.js";
import { once } from "../lib/taps.js";
import { listed, t, when } from "../lib/words.js";
import { button, field, keys, link, toggle } from "../parts/controls.js";
import { deckChoice, sayChoice } from "../parts/choices.js";
import { emblem } from "../parts/emblem.js";
import { roster } from "../parts/roster.js";
import { openRules } from "../parts/rules.js";

const GAME_HINTS = {
  lucky: t("Mushrooms, pigs and sweeps"),
  knock: t("Grids with a shared column"),
  allegra: t("Knock, as the box plays it"),
  skyjo: t("Stay under 100"),
};
const OPTIONS = {
  free_grab: t("Whoever has no correct target may grab any one"),
  rounds: t("Rounds"),
  count_shared: t("The shared column counts for both players"),
  reverse_shared: t("The shared column lies the other way up"),
  double_finisher: t("Whoever finishes scores double, unless lowest"),
  must_keep_discard: t("A card taken from the discards must be kept"),
};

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
    h("h1", t("What shall we play?")),
    keys(
      t("What shall we play?"),
      Object.keys(catalogue.games).map((each) => [each, gameCard(each)]),
      game,
      choose,
      "games",
    ),
    details,
    h(
      "div.dock.go",
      button(t("Rules"), () => openRules(plan.game), { icon: "book", class: "big" }),
      button(t("Start"), null, { type: "submit", icon: "play", class: "main big" }),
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
    h("strong", GAME_NAMES[game]),
    h("small", GAME_HINTS[game]),
  );

const sourcePanel = (plan, cameras) =>
  h(
    "section.panel.stack.tight",
    h("h2", t("How will the cards be seen?")),
    sourceChoice(plan.game, cameras, plan.source, (source) => (plan.source = source)),
  );

function optionsPanel(plan, decks) {
  function option([name, value]) {
    const set = (chosen) => (plan.options[name] = chosen);
    if (typeof value === "boolean") return toggle(OPTIONS[name], value, set);
    const oninput = (event) => set(event.target.valueAsNumber);
    return field(
      OPTIONS[name],
      h("input", { type: "number", min: 1, value, required: true, oninput }),
    );
  }
  return h(
    "details.panel",
    h("summary", t("House rules, voice and deck")),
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
      h("strong", GAME_NAMES[table.game], ": ", listed(Object.keys(table.scores))),
      h("br"),
      h("span.soft.small", when(table.updated)),
    ),
    link(t("Go on"), `#/table/${table.id}`, { icon: "play", class: "main" }),
  );

function demoBar() {
  async function watch(game) {
    const { id } = await api.post("/demo", { game });
    location.hash = `#/table/${id}`;
  }
  return h(
    "p.row.centred",
    h("span.soft", t("No cards at hand?")),
    DEMOS.map((game) =>
      button(
        t("{game} demo", { game: GAME_NAMES[game] }),
        once(() => watch(game)),
        { icon: "eye" },
      ),
    ),
  );
}
