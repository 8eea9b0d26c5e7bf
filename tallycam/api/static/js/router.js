// Shows the page that the address names. A page is `async (signal, ...path) => element`; the
// signal fires when it is left.

import { NOT_FOUND, Refusal } from "./lib/api.js";
import { loadCatalogue } from "./lib/catalogue.js";
import { fill } from "./lib/dom.js";
import { t } from "./lib/words.js";
import { checkPage } from "./pages/check.js";
import { decksPage } from "./pages/decks.js";
import { historyPage } from "./pages/history.js";
import { startPage } from "./pages/start.js";
import { tablePage } from "./pages/table.js";
import { teachPage } from "./pages/teach.js";
import { tvPage } from "./pages/tv.js";
import { emptyPanel, link } from "./parts/controls.js";
import { closeDialogs } from "./parts/dialog.js";
import { showMasthead } from "./parts/masthead.js";

const PAGES = new Map(
  Object.entries({
    new: startPage,
    table: tablePage,
    history: historyPage,
    check: checkPage,
    decks: decksPage,
    teach: teachPage,
    tv: tvPage,
  }),
);
const RETRY_MS = 1500;

let visit;

export async function show() {
  visit?.abort();
  const { signal } = (visit = new AbortController());
  const [name, ...path] = (location.hash || location.pathname).split("/").slice(1);
  closeDialogs();
  showMasthead(name);
  const page = await loadCatalogue()
    .then(() => (PAGES.get(name) ?? startPage)(signal, ...path))
    .catch((error) => failure(error, signal));
  if (signal.aborted) return;
  const main = fill(document.getElementById("page"), page);
  document.title = [main.querySelector("h1")?.textContent, "tallycam"].filter(Boolean).join(" · ");
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function failure(error, signal) {
  if (!(error instanceof Refusal)) throw error;
  if (!error.status) setTimeout(() => signal.aborted || show(), RETRY_MS);
  const cause = error.status === NOT_FOUND ? t("That game is no longer here.") : error.message;
  return emptyPanel("ask", cause, link(t("New game"), "#/", { class: "main" }));
}
