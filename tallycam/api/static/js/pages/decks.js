// The decks that have been taught.

import { api, form } from "../lib/api.js";
import { catalogue, titleOf } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { button, field, fileButton, iconButton, keys, link } from "../parts/controls.js";
import { confirmDeletion } from "../parts/dialog.js";

export const deckPath = (name) => `/decks/${encodeURIComponent(name)}`;

const teachingPage = (name, game) => `#/teach/${encodeURIComponent(name)}${game ? `/${game}` : ""}`;

export async function decksPage() {
  const list = h("div.stack.tight");

  async function refresh() {
    const names = await api.get("/decks");
    fill(list, names.length ? h("ul.list", names.map(line)) : h("p.soft", t("None yet.")));
  }

  const line = (name) =>
    h(
      "li",
      h("strong.grow", name),
      h(
        "div.row",
        link(t("Open"), teachingPage(name)),
        link(t("Export"), `/api${deckPath(name)}/archive`, {
          download: true,
          class: "quiet",
        }),
        iconButton("bin", t("Delete the deck {name}", { name }), () =>
          confirmDeletion(t("Delete the deck {name}", { name }), () =>
            api.delete(deckPath(name)).then(refresh),
          ),
        ),
      ),
    );
  const importDeck = (archive) => api.post("/decks", form({ archive })).then(refresh);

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

function newDeck() {
  const name = h("input", {
    type: "text",
    required: true,
    pattern: ".*\\S.*",
    autocomplete: "off",
    placeholder: t("Our deck"),
  });
  const games = Object.keys(catalogue.games).map((each) => [each, titleOf(each)]);
  let [[game]] = games;

  function onsubmit(event) {
    event.preventDefault();
    location.hash = teachingPage(name.value.trim(), game);
  }

  return h(
    "form.panel.stack",
    { onsubmit },
    h("h2", t("A new deck")),
    field(t("What shall we call it?"), name),
    h(
      "div.field",
      t("Which game is it for?"),
      keys(t("Which game is it for?"), games, game, (chosen) => (game = chosen)),
    ),
    button(t("Begin"), null, { type: "submit", class: "main big" }),
  );
}
