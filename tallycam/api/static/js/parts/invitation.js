// Adding a phone: the code to scan, and the way past the browser's warning.

import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { keys, link } from "./controls.js";
import { openDialog } from "./dialog.js";

// Translators: the taps are the labels that these browsers show in your language.
const PHONES = {
  iPhone: {
    warning: t("This Connection Is Not Private"),
    taps: [t("Show Details"), t("visit this website"), t("Visit Website")],
    keep: t("To keep it at hand, tap Share and then Add to Home Screen."),
  },
  Android: {
    warning: t("Your connection is not private"),
    taps: [t("Advanced"), t("Proceed to … (unsafe)")],
    keep: t("To keep it at hand, open the browser’s menu and tap Add to Home screen."),
  },
};

export async function openInvitation() {
  const { invitation } = await api.get("/server");
  openDialog(t("Add a phone"), () => [
    invitation ? invite(invitation) : explainLan(),
    tvLinks(invitation?.address ?? location.href),
  ]);
}

/** They carry the token, if there is one, so that a TV or streaming software is let in. */
function tvLinks(joining) {
  const address = Object.assign(new URL(joining), { pathname: "/tv", hash: "" });
  const transparent = `${address}${address.search ? "&" : "?"}transparent`;
  return h(
    "div.stack.tight",
    h("h3", t("A scoreboard for a TV or a stream")),
    h(
      "div.row.fill",
      link(t("Scoreboard"), `${address}`, { icon: "computer", target: "_blank" }),
      link(t("Transparent"), transparent, { target: "_blank" }),
    ),
  );
}

const explainLan = () => [
  h(
    "p",
    t(
      "A phone on your home network can be the camera or a second scoreboard. Stop tallycam and start it like this:",
    ),
  ),
  h("p.note", h("code", "tallycam serve --lan")),
];

function invite({ qr, address }) {
  const steps = h("div.stack.tight");
  const show = (phone) => fill(steps, wayPast(PHONES[phone]));
  const phones = Object.keys(PHONES).map((each) => [each, each]);
  return [
    h("img.qr", { src: qr, alt: t("QR code of this server’s address") }),
    h(
      "p",
      t(
        "Scan this with a phone on the same network. Its browser warns you once, because tallycam made its own certificate. To go on:",
      ),
    ),
    keys(t("Kind of phone"), phones, "iPhone", show),
    show("iPhone"),
    h("p.soft.small", address),
  ];
}

const wayPast = ({ warning, taps, keep }) => [
  h(
    "div.warning.stack.tight",
    h("strong", warning),
    h(
      "ol.rules",
      taps.map((label) => h("li", h("kbd", label))),
    ),
  ),
  h("p.small", keep),
];
