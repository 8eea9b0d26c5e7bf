// The front page: pick a game, name the players, go.

import { rememberSource, settingsFor, sourceChoice, sourcesFor } from "../camera/sources.js";
import { api } from "../lib/api.js";
import { catalogue, familyOf, titleOf } from "../lib/catalogue.js";
import { fill, h, icon } from "../lib/dom.js";
import { device } from "../lib/memory.js";
import { fitting, loadShelf, rememberDeck, rememberedDeck } from "../lib/shelf.js";
import { once } from "../lib/taps.js";
import { listed, t, when } from "../lib/words.js";
import { button, keys, link } from "../parts/controls.js";
import { deckChoice, sayChoice } from "../parts/choices.js";
import { demoButtons } from "../parts/demo.js";
import { emblem } from "../parts/emblem.js";
import { optionFields } from "../parts/options.js";
import { roster } from "../parts/roster.js";
import { openRules } from "../parts/rules.js";

export async function startPage(_, wanted) {
  const [{ tables }, cameras, shelf] = await Promise.all([
    api.get("/tables"),
    api.get("/cameras"),
    loadShelf(),
  ]);
  const details = h("div.columns");
  const hint = h("p.soft.game-hint");
  let plan;
  let players;

  function choose(game) {
    device.set("game", game);
    plan = planFor(game, cameras, shelf);
    players = roster(game);
    page.dataset.game = game;
    fill(hint, catalogue.games[game].hint);
    fill(
      details,
      players.element,
      h("div.stack", plainOptions(plan), sourcePanel(plan, cameras), optionsPanel(plan, shelf)),
    );
  }

  async function start() {
    const { game, options, source, say, deck } = plan;
    const settings = { say, deck, ...settingsFor(source) };
    const { id } = await api.post("/tables", { game, options, settings, players: players.read() });
    device.set(`plan.${game}`, { options, source, say });
    rememberDeck(game, deck);
    rememberSource(source, id);
    location.hash = `#/table/${id}`;
  }

  const games = Object.keys(catalogue.games);
  const game = games.find((each) => each === (wanted ?? device.get("game"))) ?? games[0];
  const page = h(
    "form.stack",
    { onsubmit: once(start) },
    welcome(),
    resumeBar(tables.find((table) => !table.over)),
    h("h1", t("What shall we play?")),
    keys(
      t("What shall we play?"),
      games.map((each) => [each, gameCard(each)]),
      game,
      choose,
      "games",
    ),
    hint,
    details,
    h(
      "div.dock.go",
      button(t("Rules"), () => openRules(plan.game), { icon: "book", class: "big" }),
      button(t("Start"), null, { type: "submit", icon: "play", class: "main big" }),
    ),
  );
  choose(game);
  return page;
}

/** As this game was last played on this device, where that can still be done. */
function planFor(game, cameras, shelf) {
  const last = device.get(`plan.${game}`, {});
  const canSee = sourcesFor(game, cameras).some(([source]) => source === last.source);
  return {
    game,
    options: { ...catalogue.games[game].options, ...last.options },
    source: canSee ? last.source : familyOf(game).defaultSource,
    say: last.say ?? "referee",
    deck: rememberedDeck(shelf, game),
  };
}

const gameCard = (game) =>
  h(
    "span.game",
    { "data-game": game },
    emblem(game),
    h("strong", titleOf(game)),
    h("small", catalogue.games[game].hint),
  );

const sourcePanel = (plan, cameras) =>
  catalogue.games[plan.game].live &&
  h(
    "section.panel.stack.tight",
    h("h2", t("How will the cards be seen?")),
    sourceChoice(plan.game, cameras, plan.source, (source) => (plan.source = source)),
  );

function plainOptions(plan) {
  const fields = optionFields(plan, { inPlainSight: true });
  return fields.length > 0 && h("section.panel.stack", fields);
}

function optionsPanel(plan, shelf) {
  // No game is read with a deck that nobody has seen chosen.
  const chosen = h("span");
  function setDeck(deck) {
    plan.deck = deck;
    fill(chosen, deck && h("span.tag", icon("card"), h("bdi", deck)));
  }
  setDeck(plan.deck);
  return h(
    "details.panel",
    h("summary", t("House rules, voice and deck"), chosen),
    h(
      "div.stack",
      optionFields(plan, { inPlainSight: false }),
      sayChoice(plan.game, plan.say, (say) => (plan.say = say)),
      deckChoice(fitting(shelf, plan.game), plan.deck, setDeck),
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
      h("strong", titleOf(table.game), ": ", listed(Object.keys(table.scores))),
      h("br"),
      h("span.soft.small", when(table.updated)),
    ),
    link(t("Go on"), `#/table/${table.id}`, { icon: "play", class: "main" }),
  );

const welcome = () =>
  h(
    "section.row.welcome",
    h(
      "p.grow",
      t(
        "Point a camera at your card game: tallycam reads the cards, applies the rules and keeps the score.",
      ),
    ),
    h("div.row.fill", demoButtons()),
  );
