// The bar at the top of every page, and this device's settings.

import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { device } from "../lib/memory.js";
import { once } from "../lib/taps.js";
import { localVoice } from "../lib/voice.js";
import { LANGUAGES, language, ownName, t } from "../lib/words.js";
import { button, keys, link, note } from "./controls.js";
import { openDialog } from "./dialog.js";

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
    button(t("Menu"), openMenu, { icon: "more", class: "quiet" }),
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
  button(t("Add a phone"), once(invite), { icon: "phone", class: style }),
  button(t("Settings"), openSettings, { icon: "sliders", class: style }),
];

const openMenu = () =>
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

async function invite() {
  const { invitation } = await api.get("/server");
  openDialog(t("Add a phone"), () =>
    invitation
      ? [
          h("img.qr", { src: invitation.qr, alt: t("QR code of this server’s address") }),
          h(
            "p",
            t(
              "Scan this with a phone on the same network. Its browser warns once about the certificate: choose to go on. The phone can then be the camera or a second scoreboard.",
            ),
          ),
          h("p.soft.small", invitation.address),
        ]
      : [
          h(
            "p",
            t(
              "A phone on your home network can be the camera or a second scoreboard. Stop tallycam and start it like this:",
            ),
          ),
          h("p.note", h("code", "tallycam serve --lan")),
        ],
  );
}
