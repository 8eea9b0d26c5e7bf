// Modal dialogs.

import { Declined } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { once } from "../lib/taps.js";
import { t } from "../lib/words.js";
import { button, iconButton, note } from "./controls.js";

/** `draw` is handed the function that closes the dialog, and a signal that fires when it has. */
export function openDialog(title, draw) {
  const life = new AbortController();
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    {
      "aria-label": title,
      "data-game": document.querySelector("#page > *")?.getAttribute("data-game"),
      onclose() {
        life.abort();
        dialog.remove();
      },
    },
    h("header", h("h2", title), iconButton("cross", t("Close"), close)),
    h("div.stack", draw(close, life.signal)),
  );
  document.body.append(dialog);
  dialog.showModal();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** Asks before a step that costs more than it seems to. Rejects unless they go on. */
export const confirmed = (question, loss, action) =>
  new Promise((resolve, reject) =>
    openDialog(question, (close, signal) => {
      signal.addEventListener("abort", () => reject(new Declined()));
      return [
        h("p", loss, " ", t("Undo brings it back.")),
        h(
          "div.row.fill",
          button(t("Keep it"), close),
          button(action, () => resolve(close()), { icon: "bin", class: "danger" }),
        ),
      ];
    }),
  );

/** Asks before doing what cannot be undone. `loss` says what else it would touch. */
export function confirmDeletion(question, remove, loss = null) {
  openDialog(question, (close) => [
    loss && note(loss),
    h("p", t("This cannot be undone.")),
    h(
      "div.row.fill",
      button(t("Keep it"), close),
      button(
        t("Delete"),
        once(() => remove().then(close)),
        { icon: "bin", class: "danger" },
      ),
    ),
  ]);
}
