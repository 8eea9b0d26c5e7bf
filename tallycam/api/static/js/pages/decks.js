// The decks that have been taught.

import { api, form } from "../lib/api.js";
import { catalogue } from "../lib/catalogue.js";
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
    fill(list, names.length ? h("ul.list", names.map(line)) : h("p.soft", t("decks.none")));
  }

  const line = (name) =>
    h(
      "li",
      h("strong.grow", name),
      h(
        "div.row",
        link(t("history.open"), teachingPage(name)),
        link(t("decks.export"), `/api${deckPath(name)}/archive`, {
          download: true,
          class: "quiet",
        }),
        iconButton("bin", t("decks.delete", { name }), () =>
          confirmDeletion(t("decks.delete", { name }), () =>
            api.delete(deckPath(name)).then(refresh),
          ),
        ),
      ),
    );
  const importDeck = (archive) => api.post("/decks", form({ archive })).then(refresh);

  await refresh();
  return h(
    "div.stack.narrow",
    h("div", h("h1", t("decks.title")), h("p.soft", t("decks.hint"))),
    newDeck(),
    h(
      "section.panel.stack.tight",
      h(
        "div.row.spread",
        h("h2", t("decks.taught")),
        fileButton(t("decks.import"), importDeck, { icon: "upload", accept: null }),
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
    placeholder: t("decks.example"),
  });
  const games = Object.keys(catalogue.games).map((each) => [each, t(`game.${each}`)]);
  let [[game]] = games;

  function onsubmit(event) {
    event.preventDefault();
    location.hash = teachingPage(name.value.trim(), game);
  }

  return h(
    "form.panel.stack",
    { onsubmit },
    h("h2", t("decks.new")),
    field(t("decks.name"), name),
    h(
      "div.field",
      t("decks.game"),
      keys(t("decks.game"), games, game, (chosen) => (game = chosen)),
    ),
    button(t("decks.begin"), null, { type: "submit", class: "main big" }),
  );
}
