// The decks that have been taught.

import { api, form } from "../lib/api.js";
import { catalogue, titleOf } from "../lib/catalogue.js";
import { fill, h, icon } from "../lib/dom.js";
import { adoptDeck, deckPath, findDeck, loadShelf, untaught } from "../lib/shelf.js";
import { once } from "../lib/taps.js";
import { t } from "../lib/words.js";
import { button, field, fileButton, iconButton, keys, link } from "../parts/controls.js";
import { confirmDeletion } from "../parts/dialog.js";

const teachingPage = (name, game) => `#/teach/${encodeURIComponent(name)}${game ? `/${game}` : ""}`;

/** What its deletion means for the games that read with a deck, if there are any. */
export const lossOf = ({ in_play: count }) =>
  count > 0 &&
  t("{count} unfinished {count:game reads|games read} with this deck, and will go on without it.", {
    count,
  });

export async function decksPage() {
  const list = h("div.stack.tight");

  async function refresh() {
    const shelf = await loadShelf();
    fill(
      list,
      shelf.length
        ? h(
            "ul.list",
            shelf.map((deck) => line(deck, refresh)),
          )
        : h("p.soft", t("None yet.")),
    );
  }

  async function importDeck(archive) {
    const { name } = await api.post("/decks", form({ archive }));
    await adoptDeck(name);
    await refresh();
  }

  await refresh();
  return h(
    "div.stack.narrow",
    h(
      "div",
      h("h1", t("Teach a deck")),
      h("p.soft", t("If your cards are often misread, show tallycam one of each.")),
    ),
    newDeck(),
    h(
      "section.panel.stack.tight",
      h(
        "div.row.spread",
        h("h2", t("Your decks")),
        fileButton(t("Import"), importDeck, { icon: "upload", accept: null }),
      ),
      list,
    ),
  );
}

function line(deck, refresh) {
  const { name, game } = deck;
  const count = untaught(deck).length;
  const deletion = t("Delete the deck {name}", { name });
  const remove = () => api.delete(deckPath(name)).then(refresh);
  return h(
    "li",
    h(
      "p.grow.wide",
      h("strong", h("bdi", name)),
      h("br"),
      h("span.soft.small", titleOf(game)),
      " ",
      count
        ? h("span.tag.doubt", t("{count} {count:card|cards} to go", { count }))
        : h("span.tag.good", icon("tick"), t("ready")),
    ),
    h(
      "div.row",
      link(t("Open"), teachingPage(name)),
      link(t("Export"), `/api${deckPath(name)}/archive`, { download: true, class: "quiet" }),
      iconButton("bin", deletion, () => confirmDeletion(deletion, remove, lossOf(deck))),
    ),
  );
}

function newDeck() {
  const name = h("input", {
    type: "text",
    required: true,
    pattern: ".*\\S.*",
    autocomplete: "off",
    placeholder: t("Our deck"),
  });
  const taken = h("div.stack", { role: "status" });
  const games = Object.keys(catalogue.games).map((each) => [each, titleOf(each)]);
  let [[game]] = games;

  async function begin() {
    const namesake = findDeck(await loadShelf(), name.value);
    if (!namesake) return location.assign(teachingPage(name.value.trim(), game));
    fill(
      taken,
      h(
        "p.note",
        h("span.grow", t("You already have a deck called {name}.", { name: namesake.name })),
        link(t("Open"), teachingPage(namesake.name)),
      ),
    );
  }

  return h(
    "form.panel.stack",
    { onsubmit: once(begin), oninput: () => fill(taken) },
    h("h2", t("A new deck")),
    field(t("What shall we call it?"), name),
    taken,
    h(
      "div.field",
      t("Which game is it for?"),
      keys(t("Which game is it for?"), games, game, (chosen) => (game = chosen)),
    ),
    button(t("Begin"), null, { type: "submit", class: "main big" }),
  );
}
