// The page's words, in the language that this device chose. They are written here in English,
// which is also their key in the catalogues.

import { device } from "./memory.js";

const BLANK = /{(\w+)(?::([^{}]*))?}/g;

export let LANGUAGES;
export let language;
let words;

export async function loadWords() {
  const wanted = [device.get("language"), ...navigator.languages].filter(Boolean).join();
  const response = await fetch("/api/words", { headers: { "Accept-Language": wanted } });
  const answer = await response.json();
  [LANGUAGES, language] = [answer.languages, answer.language];
  words = new Map(Object.entries(answer.words));
  document.documentElement.lang = language;
}

function filled(template, values) {
  return template.replace(BLANK, (_, name, forms) =>
    forms ? forms.split("|")[Math.abs(values[name]) === 1 ? 0 : 1] : values[name],
  );
}

/** `t("{count} {count:card|cards} found", {count: 2})`. The text must stand in the call. */
export const t = (english, values = {}) => filled(words.get(english) ?? english, values);

/** For English with two meanings: `tIn("a film", "Play")`. */
export const tIn = (context, english, values = {}) =>
  filled(words.get(`${context}\u0004${english}`) ?? english, values);

/** What a language calls itself. */
export function ownName(code) {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code);
  return name[0].toLocaleUpperCase(code) + name.slice(1);
}

/** With a true minus sign, which is easier to see from afar. */
export const number = (value) =>
  value.toLocaleString(language, { maximumFractionDigits: 1 }).replace("-", "−");

export const signed = (value) => (value > 0 ? "+" : "") + number(value);

export const listed = (names) => new Intl.ListFormat(language).format(names);

export const when = (time) =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
