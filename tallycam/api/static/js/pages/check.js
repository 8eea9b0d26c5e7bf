// Verifying a count: one photo, with everything that was read drawn on it.

import { photoButtons } from "../camera/photo.js";
import { api, form } from "../lib/api.js";
import { catalogue } from "../lib/catalogue.js";
import { fill, h, icon } from "../lib/dom.js";
import { number, t } from "../lib/words.js";
import { targetBadge } from "../lucky/card.js";
import { deckChoice } from "../parts/choices.js";
import { emptyPanel, keys, note } from "../parts/controls.js";
import { complain } from "../parts/toast.js";

const KINDS = [null, "symbols", "numbers"];

export async function checkPage() {
  const decks = await api.get("/decks");
  const request = { annotate: true };
  const outcome = h(
    "div.stack",
    { "aria-live": "polite" },
    emptyPanel("search", t("check.empty"), h("p.soft", t("check.tips"))),
  );

  async function read(change) {
    Object.assign(request, change);
    if (request.photo) fill(outcome, report(await api.post("/read", form(request))));
  }

  return h(
    "div.stack.narrow",
    h("div", h("h1", t("check.title")), h("p.soft", t("check.hint"))),
    h(
      "section.panel.stack",
      photoButtons(t("photo.choose"), (photo) => read({ photo }), "main big"),
      keys(
        t("check.kind"),
        KINDS.map((kind) => [kind, t(`check.${kind ?? "any"}`)]),
        null,
        (kind) => read({ as: kind }).catch(complain),
      ),
      decks.length > 0 && deckChoice(decks, null, (deck) => read({ deck }).catch(complain)),
    ),
    outcome,
  );
}

function report({ cards, grids, picture }) {
  // Cards that lie in a grid are listed in its order.
  const order = new Set([...grids.flatMap((grid) => grid.rows.flat()), ...cards.keys()]);
  order.delete(null);
  const unsure = cards.filter((card) => !card.sure).length;
  return h(
    "section.panel.stack",
    h("h2", t("check.found", { count: cards.length })),
    h("img.marked", { src: picture, alt: t("check.picture") }),
    unsure > 0 && note(t("check.unsure", { count: unsure })),
    h(
      "ul.row",
      [...order].map((index) => finding(cards[index])),
    ),
  );
}

const finding = (card) =>
  h(
    "li.finding",
    { class: card.sure ? "" : "unsure" },
    reading(card),
    card.doubt &&
      h(
        "small",
        icon("ask"),
        " ",
        t(`doubt.${card.doubt}`),
        card.runner_up && [" ", t("check.maybe"), " ", reading(card.runner_up)],
      ),
  );

function reading({ face, value, counts, symbol }) {
  const kind = (name) =>
    catalogue.targets.includes(name)
      ? targetBadge(name)
      : name === "other"
        ? t("target.other")
        : name;
  if (face === "number") return h("strong", number(value));
  if (face === "slap") return h("span.summary", kind(symbol), " ", t("slap.card"));
  if (face !== "symbols") return t(`face.${face}`);
  const counted = Object.entries(counts).filter(([name, count]) => count > 0 || name !== "other");
  return h(
    "span.summary",
    counted.map(([name, count]) => h("span", kind(name), " ", count)),
  );
}
