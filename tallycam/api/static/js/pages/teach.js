// Teaching a deck step by step: one photo for each value or kind of symbol.

import { photoButtons } from "../camera/photo.js";
import { api, form, NOT_FOUND, Refusal, STALE } from "../lib/api.js";
import { catalogue, titleOf } from "../lib/catalogue.js";
import { fill, h, icon } from "../lib/dom.js";
import { TARGET_NAMES } from "../lib/names.js";
import {
  adoptDeck,
  BACK,
  deckPath,
  findDeck,
  folded,
  isKind,
  isValue,
  loadShelf,
  stepsOf,
} from "../lib/shelf.js";
import { once } from "../lib/taps.js";
import { listed, number, t } from "../lib/words.js";
import { button, field, link, note } from "../parts/controls.js";
import { confirmDeletion, openDialog } from "../parts/dialog.js";
import { lossOf } from "./decks.js";

const SHOW_ONLY = {
  mushroom: t("Show a card with only mushrooms"),
  pig: t("Show a card with only pigs"),
  sweep: t("Show a card with only sweeps"),
};

const isTarget = (label) => catalogue.targets.includes(label);

/** One deck as it is being taught. Until its first lesson it exists only here. */
class Course {
  taught = [];
  /** What the shelf says of it. */
  shelved;
  steps;

  constructor(name, game) {
    this.name = name;
    this.game = game;
  }

  async load() {
    const absent = (error) => {
      if (error.status !== NOT_FOUND) throw error;
      return { labels: [] };
    };
    const [shelf, deck] = await Promise.all([loadShelf(), api.get(this.path).catch(absent)]);
    this.taught = deck.labels;
    this.shelved = findDeck(shelf, this.name);
    this.game = this.shelved?.game ?? this.game;
    if (!Object.hasOwn(catalogue.games, this.game)) throw new Refusal(t("That deck is gone."), 410);
    this.steps ??= stepsOf({ game: this.game, labels: this.taught.map((each) => each.label) });
  }

  get path() {
    return deckPath(this.name);
  }

  get values() {
    return this.steps.filter(isValue);
  }

  get untaught() {
    return this.steps.filter((step) => !this.lessonOf(step));
  }

  lessonOf(label) {
    return this.taught.find((each) => each.label === label);
  }

  nextAfter(label) {
    return this.steps.slice(this.steps.indexOf(label) + 1).find((each) => !this.lessonOf(each));
  }

  async teach(labels, photo, careful) {
    const fields = { labels: labels.join(","), photo, game: this.game, retake: true, careful };
    await api.post(`${this.path}/lessons`, form(fields));
    await this.load();
    await adoptDeck(this.name);
  }

  async forget(label) {
    await api.delete(`${this.path}?label=${encodeURIComponent(label)}`);
    await this.load();
  }

  /** Without an old name, it adds a kind. */
  async nameKind(old, name) {
    if (name === old) return;
    if (!isKind(name) || name.includes(",") || this.steps.includes(name))
      throw new Refusal(t("Choose another name for this symbol."));
    if (this.lessonOf(old)) await api.patch(`${this.path}/kinds`, { old, new: name });
    if (old) this.steps[this.steps.indexOf(old)] = name;
    else this.steps.splice(this.steps.indexOf(BACK), 0, name);
    await this.load();
  }
}

export async function teachPage(_, encodedName, game) {
  const course = new Course(decodeURIComponent(encodedName), game);
  await course.load();
  const body = h("div.stack");

  function show(current) {
    const labels = new Set([...course.steps, ...course.taught.map((each) => each.label)]);
    fill(
      body,
      current ? stepPanel(course, current, show) : summary(course, show),
      course.values.includes(current) && shortcut(course, show),
      h(
        "ul.lessons",
        [...labels].map((label) => chip(course, label, label === current, show)),
      ),
      !course.values.length &&
        button(t("Add a kind of symbol"), () => openNaming(course, null, show), { icon: "plus" }),
    );
  }

  show(course.untaught[0]);
  return h(
    "div.stack.narrow",
    { "data-game": course.game },
    h("h1", h("bdi", course.shelved?.name ?? course.name)),
    body,
  );
}

/** A card that seems to show something else is taught only once the person has insisted. */
const teacher = (course, labels, show) => async (photo) => {
  const teach = (careful) =>
    course.teach(labels, photo, careful).then(() => show(course.nextAfter(labels.at(-1))));
  await teach(true).catch((error) => {
    if (error.status !== STALE) throw error;
    openDialog(t("Is this the right card?"), (close) => [
      note(error.message),
      h(
        "div.row.fill",
        button(t("Leave it out"), close, { class: "main" }),
        button(
          t("Teach it anyway"),
          once(() => teach(false).then(close)),
        ),
      ),
    ]);
  });
};

function stepPanel(course, label, show) {
  const { steps } = course;
  const isStep = steps.includes(label);
  const lesson = course.lessonOf(label);

  function forget() {
    const remove = () => course.forget(label).then(() => show(isStep ? label : course.untaught[0]));
    const loss = course.taught.length === 1 && lossOf(course.shelved);
    confirmDeletion(t("Forget the card {label}", { label: caption(label) }), remove, loss);
  }

  return h(
    "section.panel.stack.empty",
    isStep &&
      h(
        "p.tag",
        t("Step {number} of {of}", { number: steps.indexOf(label) + 1, of: steps.length }),
      ),
    h("div.specimen", face(label)),
    h("h2", instruction(label)),
    h("p.soft", t("One card, the right way up, on a plain table.")),
    photoButtons(
      lesson ? t("Retake") : t("Add a photo"),
      teacher(course, [label], show),
      "main big",
    ),
    h(
      "div.row.centred",
      button(t("Skip"), () => show(course.nextAfter(label)), { class: "quiet" }),
      isStep &&
        isKind(label) &&
        button(t("Name it"), () => openNaming(course, label, show), {
          icon: "pencil",
          class: "quiet",
        }),
      lesson && button(t("Forget it"), forget, { icon: "bin", class: "quiet" }),
    ),
  );
}

function summary(course, show) {
  const { untaught, shelved, game } = course;
  if (untaught.length)
    return h(
      "section.panel.stack.empty",
      icon("ask"),
      h("h2", shelved ? t("This deck is not ready yet") : t("Nothing was taught yet")),
      h("p.soft", t("Still to show: {cards}", { cards: listed(untaught.map(caption)) })),
      button(t("Go on"), () => show(untaught[0]), { class: "main" }),
    );
  return h(
    "section.panel.stack.empty",
    icon("tick"),
    h("h2", t("This deck is ready")),
    h(
      "p.soft",
      shelved.fits.includes(game)
        ? t("It is chosen for your next game of {game}.", { game: titleOf(game) })
        : t("It can verify a count. {game} is played only with its usual symbols.", {
            game: titleOf(game),
          }),
    ),
    h(
      "div.row.centred",
      link(t("Verify a count"), "#/check", { icon: "search" }),
      link(t("New game"), `#/new/${game}`, { class: "main" }),
    ),
  );
}

function shortcut(course, show) {
  const { values } = course;
  const ends = { first: caption(values[0]), last: caption(values.at(-1)) };
  return h(
    "section.panel.row.shortcut",
    h(
      "p.grow",
      t(
        "Quicker: lay out one of each, from {first} to {last}, in rows like words on a page.",
        ends,
      ),
    ),
    photoButtons(t("All in one photo"), teacher(course, values, show)),
  );
}

function chip(course, label, isCurrent, show) {
  const lesson = course.lessonOf(label);
  return h(
    "li",
    h(
      "button.lesson",
      { type: "button", "aria-current": isCurrent ? "step" : null, onclick: () => show(label) },
      lesson
        ? h("img", { src: lesson.thumbnail, alt: t("Taught:") })
        : h("span.blank", icon("plus")),
      h("span", lesson && icon("tick"), caption(label)),
    ),
  );
}

function openNaming(course, old, show) {
  const input = h("input", {
    type: "text",
    required: true,
    pattern: ".*\\S.*",
    autocomplete: "off",
    value: old && caption(old),
  });
  openDialog(old ? t("Name it") : t("Add a kind of symbol"), (close) => {
    async function save() {
      const typed = folded(input.value);
      // A target goes by its English name, whatever it was typed in.
      const name = catalogue.targets.find((each) => folded(caption(each)) === typed) ?? typed;
      await course.nameKind(old, name);
      close();
      show(name);
    }
    return h(
      "form.stack",
      { onsubmit: once(save) },
      field(t("What is this symbol called?"), input),
      button(t("Save"), null, { type: "submit", class: "main big" }),
    );
  });
  input.select();
}

function caption(label) {
  if (isValue(label)) return number(Number(label));
  if (isTarget(label)) return TARGET_NAMES[label];
  return label === BACK ? t("Back") : label;
}

function face(label) {
  if (isTarget(label)) return h("span.cell", { "data-target": label }, icon(label));
  if (isValue(label)) return h("span.cell", { "data-value": label }, caption(label));
  return h("span.cell", { "data-value": label === BACK ? "?" : "x" }, label !== BACK && "✱");
}

function instruction(label) {
  if (isTarget(label)) return SHOW_ONLY[label];
  if (label === BACK) return t("Show the back of a card");
  return isKind(label)
    ? t("Show a card with only this symbol: {kind}", { kind: label })
    : t("Show the card {value}", { value: caption(label) });
}
