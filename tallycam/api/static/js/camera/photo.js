// Getting one photo: from a file, from a phone's camera app, or from a webcam.

import { fill, h } from "../lib/dom.js";
import { once } from "../lib/taps.js";
import { t } from "../lib/words.js";
import { button, fileButton, iconButton, note } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { Lens } from "./lens.js";

/** A phone offers its camera along with its files. A laptop needs a button for its own. */
export const photoButtons = (label, onPhoto, style = "") =>
  h(
    "div.photo-buttons",
    fileButton(label, onPhoto, { icon: "photo", class: style }),
    matchMedia("(pointer: fine)").matches &&
      iconButton("camera", t("Use the webcam"), () => openWebcam(label, onPhoto)),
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
