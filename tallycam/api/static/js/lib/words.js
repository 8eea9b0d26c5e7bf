// The page's words, in the language that this device chose.

import { device } from "./memory.js";

export const LANGUAGES = { en: "English", pt: "Português", hu: "Magyar" };

const known = (code) => Object.hasOwn(LANGUAGES, code);
const preferred = navigator.languages.map((tag) => tag.slice(0, 2));

export let language;
let words;

export async function loadWords() {
  language = [device.get("language"), ...preferred, "en"].find(known);
  words = await (await fetch(`/static/words/${language}.json`)).json();
  document.documentElement.lang = language;
}

/** `t("check.found", {count: 2})`. An entry with `one` and `other` forms is chosen by `count`. */
export function t(key, values = {}) {
  let entry = words[key];
  if (entry === undefined) throw new Error(`No words for ${key}`);
  if (entry.other) entry = values.count === 1 ? entry.one : entry.other;
  return Array.isArray(entry) ? entry : entry.replace(/{(\w+)}/g, (_, name) => values[name]);
}

/** With a true minus sign, which is easier to see from afar. */
export const number = (value) =>
  value.toLocaleString(language, { maximumFractionDigits: 1 }).replace("-", "−");

export const signed = (value) => (value > 0 ? "+" : "") + number(value);

export const listed = (names) => new Intl.ListFormat(language).format(names);

export const when = (time) =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
