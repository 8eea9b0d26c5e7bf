// Getting one photo: from a file, from a phone's camera app, or from a webcam.

import { fill, h } from "../lib/dom.js";
import { once } from "../lib/taps.js";
import { t } from "../lib/words.js";
import { button, fileButton, iconButton, note } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { Lens } from "./lens.js";

/** Android offers either its pictures or its camera, never both, so each has a button. */
export const photoButtons = (label, onPhoto, style = "") =>
  h(
    "div.photo-buttons",
    matchMedia("(pointer: fine)").matches
      ? [
          fileButton(label, onPhoto, { icon: "photo", class: style }),
          iconButton("camera", t("Use the webcam"), () => openWebcam(label, onPhoto)),
        ]
      : [
          fileButton(label, onPhoto, {
            icon: "camera",
            class: style,
            accept: "image/*",
            capture: "environment",
          }),
          fileButton("", onPhoto, {
            icon: "photo",
            class: "quiet bare",
            "aria-label": t("Choose from the gallery"),
          }),
        ],
  );

function openWebcam(title, onPhoto) {
  openDialog(title, (close, signal) => {
    const body = h("div.stack");
    const take = (lens) => async () => {
      await onPhoto(await lens.snap());
      close();
    };
    Lens.open(signal).then(
      (lens) =>
        fill(
          body,
          h("div.viewfinder", h("div.picture", lens.preview())),
          button(t("Take the photo"), once(take(lens)), { icon: "camera", class: "main big" }),
        ),
      (error) => fill(body, note(error.message, "bad")),
    );
    return body;
  });
}
