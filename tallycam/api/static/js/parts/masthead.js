// The bar at the top of every page, and this device's settings.

import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { device } from "../lib/memory.js";
import { once } from "../lib/taps.js";
import { localVoice } from "../lib/voice.js";
import { LANGUAGES, language, t } from "../lib/words.js";
import { button, keys, link, note } from "./controls.js";
import { openDialog } from "./dialog.js";

const PAGES = { history: "clock", check: "search", decks: "card" };
const THEMES = ["system", "light", "dark"];

export function showMasthead(current) {
  document.documentElement.dataset.theme = device.get("theme", "system");
  fill(
    document.getElementById("masthead"),
    h("a.brand", { href: "#/" }, h("img", { src: "/static/logo.svg", alt: "" }), "tallycam"),
    h("nav", entries(current, "quiet")),
    // Where they do not fit side by side, the entries are in a menu, still with their names.
    button(t("menu"), openMenu, { icon: "more", class: "quiet" }),
  );
}

const entries = (current, style) => [
  Object.entries(PAGES).map(([page, icon]) =>
    link(t(`${page}.title`), `#/${page}`, {
      icon,
      class: style,
      "aria-current": page === current ? "page" : null,
    }),
  ),
  button(t("invite.title"), once(invite), { icon: "phone", class: style }),
  button(t("settings.title"), openSettings, { icon: "sliders", class: style }),
];

const openMenu = () =>
  openDialog(t("menu"), (close) => h("nav.stack.tight", { onclick: close }, entries(null, "big")));

function openSettings() {
  function setLanguage(code) {
    device.set("language", code);
    location.reload();
  }
  function setTheme(theme) {
    device.set("theme", theme);
    document.documentElement.dataset.theme = theme;
  }
  const languages = Object.entries(LANGUAGES).map(([code, name]) => [
    code,
    h("span", { lang: code }, name),
  ]);
  const themes = THEMES.map((theme) => [theme, t(`theme.${theme}`)]);
  openDialog(t("settings.title"), () => [
    h("h3", t("settings.language")),
    keys(t("settings.language"), languages, language, setLanguage),
    !localVoice() && note(t("settings.no-voice")),
    h("h3", t("settings.theme")),
    keys(t("settings.theme"), themes, device.get("theme", "system"), setTheme),
  ]);
}

async function invite() {
  const { invitation } = await api.get("/server");
  openDialog(t("invite.title"), () =>
    invitation
      ? [
          h("img.qr", { src: invitation.qr, alt: t("invite.code") }),
          h("p", t("invite.scan")),
          h("p.soft.small", invitation.address),
        ]
      : [h("p", t("invite.restart")), h("p.note", h("code", "tallycam serve --lan"))],
  );
}
