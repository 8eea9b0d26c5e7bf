// A short message over the page.

import { Declined, Refusal, STALE } from "../lib/api.js";
import { h, icon } from "../lib/dom.js";
import { t } from "../lib/words.js";

const SHOWN_MS = { good: 3000, doubt: 4000, bad: 9000 };
const ICONS = { good: "tick", doubt: "ask", bad: "cross" };

export function toast(text, tone = "good") {
  document.querySelector(".toast")?.remove();
  const note = h(
    `p.toast.note.${tone}`,
    { role: "alert", onclick: () => note.remove() },
    icon(ICONS[tone]),
    text,
  );
  // Nothing outside an open dialog can be seen above it.
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  setTimeout(() => note.remove(), SHOWN_MS[tone]);
}

export function complain(error) {
  if (error instanceof Declined) return;
  if (!(error instanceof Refusal)) throw error;
  if (error.status === STALE) toast(t("The game had just changed. Have another look."), "doubt");
  else
    toast(
      error.status ? t("That did not work: {cause}", { cause: error.message }) : error.message,
      "bad",
    );
}
