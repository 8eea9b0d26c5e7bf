// Teaching a deck step by step: one photo for each value or kind of symbol.

import { photoButtons } from "../camera/photo.js";
import { NOT_FOUND, api, form } from "../lib/api.js";
import { catalogue } from "../lib/catalogue.js";
import { fill, h, icon } from "../lib/dom.js";
import { TARGET_NAMES } from "../lib/names.js";
import { once } from "../lib/taps.js";
import { number, t } from "../lib/words.js";
import { button, link } from "../parts/controls.js";
import { deckPath } from "./decks.js";

const SHOW_ONLY = {
  mushroom: t("Show a card with only mushrooms"),
  pig: t("Show a card with only pigs"),
  sweep: t("Show a card with only sweeps"),
};

const BACK = "back";

const isValue = (label) => /^-?\d+$/.test(label);

export async function teachPage(_, encodedName, chosenGame) {
  const name = decodeURIComponent(encodedName);
  const load = () =>
    api.get(deckPath(name)).catch((error) => {
      if (error.status !== NOT_FOUND) throw error;
      return { labels: [] };
    });
  let taught = (await load()).labels;
  const game = chosenGame ?? likeliestGame(taught);
  const values = catalogue.games[game].values.map(String);
  const steps = [...(values.length ? values : catalogue.targets), BACK];
  const body = h("div.stack");

  const lessonOf = (label) => taught.find((each) => each.label === label);
  const nextAfter = (label) =>
    steps.slice(steps.indexOf(label) + 1).find((each) => !lessonOf(each));

  async function teach(labels, photo) {
    taught = (
      await api.post(`${deckPath(name)}/lessons`, form({ labels: labels.join(","), photo }))
    ).labels;
    draw(nextAfter(labels.at(-1)));
  }

  async function forget(label) {
    await api.delete(`${deckPath(name)}?label=${encodeURIComponent(label)}`);
    taught = (await load()).labels;
    draw(steps.includes(label) ? label : nextAfter());
  }

  const stepPanel = (label) =>
    h(
      "section.panel.stack.empty",
      steps.includes(label) &&
        h(
          "p.tag",
          t("Step {number} of {of}", { number: steps.indexOf(label) + 1, of: steps.length }),
        ),
      h("div.specimen", face(label)),
      h("h2", instruction(label)),
      h("p.soft", t("One card, the right way up, on a plain table.")),
      photoButtons(t("Add a photo"), (photo) => teach([label], photo), "main big"),
      h(
        "div.row.centred",
        button(t("Skip"), () => draw(nextAfter(label)), { class: "quiet" }),
        lessonOf(label) &&
          button(
            t("Forget it"),
            once(() => forget(label)),
            { icon: "bin", class: "quiet" },
          ),
      ),
    );

  const donePanel = () =>
    h(
      "section.panel.stack.empty",
      icon("tick"),
      h("h2", taught.length ? t("This deck is ready") : t("Nothing was taught yet")),
      taught.length > 0 && h("p.soft", t("Choose it under Deck when you start a game.")),
      h(
        "div.row.centred",
        link(t("Verify a count"), "#/check", { icon: "search" }),
        link(t("New game"), "#/", { class: "main" }),
      ),
    );

  const shortcut = () =>
    h(
      "section.panel.row.shortcut",
      h(
        "p.grow",
        t("Quicker: lay out one of each, from {first} to {last}, in rows like words on a page.", {
          first: number(+values[0]),
          last: number(+values.at(-1)),
        }),
      ),
      photoButtons(t("All in one photo"), (photo) => teach(values, photo)),
    );

  function chip(label, current) {
    const lesson = lessonOf(label);
    return h(
      "li",
      h(
        "button.lesson",
        {
          type: "button",
          "aria-current": label === current ? "step" : null,
          onclick: () => draw(label),
        },
        lesson
          ? h("img", { src: lesson.thumbnail, alt: t("Taught:") })
          : h("span.blank", icon("plus")),
        h("span", lesson && icon("tick"), caption(label)),
      ),
    );
  }

  function draw(current) {
    const labels = new Set([...steps, ...taught.map((each) => each.label)]);
    fill(
      body,
      current ? stepPanel(current) : donePanel(),
      values.includes(current) && shortcut(),
      h(
        "ul.lessons",
        [...labels].map((label) => chip(label, current)),
      ),
    );
  }

  draw(nextAfter());
  return h("div.stack.narrow", { "data-game": game }, h("h1", name), body);
}

/** The game whose cards best fit what a deck was taught. */
function likeliestGame(taught) {
  const values = taught.filter((each) => isValue(each.label)).map((each) => Number(each.label));
  const fits = ([, box]) => values.every((value) => box.values.includes(value));
  const games = Object.entries(catalogue.games);
  return (games.find(fits) ?? games.at(-1))[0];
}

function caption(label) {
  if (isValue(label)) return number(Number(label));
  if (catalogue.targets.includes(label)) return TARGET_NAMES[label];
  return label === BACK ? t("Back") : label;
}

function face(label) {
  if (catalogue.targets.includes(label))
    return h("span.cell", { "data-target": label }, icon(label));
  return h(
    "span.cell",
    { "data-value": isValue(label) ? label : "?" },
    isValue(label) && caption(label),
  );
}

function instruction(label) {
  if (catalogue.targets.includes(label)) return SHOW_ONLY[label];
  return label === BACK
    ? t("Show the back of a card")
    : t("Show the card {value}", { value: caption(label) });
}
