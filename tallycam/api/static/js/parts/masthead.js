// The bar at the top of every page, and this device's settings.

import { fill, h } from "../lib/dom.js";
import { device } from "../lib/memory.js";
import { once } from "../lib/taps.js";
import { localVoice } from "../lib/voice.js";
import { LANGUAGES, language, ownName, t } from "../lib/words.js";
import { button, keys, link, note } from "./controls.js";
import { openDialog } from "./dialog.js";
import { openInvitation } from "./invitation.js";

const PAGES = [
  ["history", "clock", t("History")],
  ["check", "search", t("Verify a count")],
  ["decks", "card", t("Teach a deck")],
];
const THEMES = {
  system: t("Automatic"),
  light: t("Light"),
  dark: t("Dark"),
};

export function showMasthead(current) {
  document.documentElement.dataset.theme = device.get("theme", "system");
  fill(
    document.getElementById("masthead"),
    h("a.brand", { href: "#/" }, h("img", { src: "/static/logo.svg", alt: "" }), "tallycam"),
    h("nav", entries(current, "quiet")),
    // Where they do not fit side by side, the entries are in a menu, still with their names.
    button(t("Menu"), openPages, { icon: "more", class: "quiet" }),
  );
}

const entries = (current, style) => [
  PAGES.map(([page, icon, title]) =>
    link(title, `#/${page}`, {
      icon,
      class: style,
      "aria-current": page === current ? "page" : null,
    }),
  ),
  button(t("Add a phone"), once(openInvitation), { icon: "phone", class: style }),
  button(t("Settings"), openSettings, { icon: "sliders", class: style }),
];

export const openPages = () =>
  openDialog(t("Menu"), (close) => h("nav.stack.tight", { onclick: close }, entries(null, "big")));

function openSettings() {
  function setLanguage(code) {
    device.set("language", code);
    location.reload();
  }
  function setTheme(theme) {
    device.set("theme", theme);
    document.documentElement.dataset.theme = theme;
  }
  const languages = LANGUAGES.map((code) => [code, h("span", { lang: code }, ownName(code))]);
  openDialog(t("Settings"), () => [
    h("h3", t("Language")),
    keys(t("Language"), languages, language, setLanguage),
    language !== "en" &&
      h("p.soft.small", t("A model made this translation, and no native speaker has checked it.")),
    !localVoice() &&
      note(
        t("This device has no offline voice for this language, so announcements are only written."),
      ),
    h("h3", t("Colours")),
    keys(t("Colours"), Object.entries(THEMES), device.get("theme", "system"), setTheme),
  ]);
}
