// This device's own camera.

import { Refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { device } from "../lib/memory.js";
import { t } from "../lib/words.js";

const WANTED_WIDTH = 1920;
const JPEG_QUALITY = 0.85;
const CAUSES = {
  NotAllowedError: t(
    "The browser may not use the camera. Allow it in the address bar, or choose another way under Camera.",
  ),
  NotFoundError: t("This device has no camera. Choose another way under Camera."),
};

/** What this browser is called when it is a table's camera. */
export function screenId() {
  if (!device.get("screen")) device.set("screen", crypto.randomUUID());
  return device.get("screen");
}

export class Lens {
  #canvas = document.createElement("canvas");
  #video;

  /** The camera stays on until the signal fires. */
  static async open(signal, facingMode = "environment") {
    const video = { facingMode, width: WANTED_WIDTH, deviceId: device.get("lens") };
    const lens = new Lens();
    lens.stream = await navigator.mediaDevices.getUserMedia({ video }).catch((error) => {
      throw new Refusal(
        CAUSES[error.name] ?? t("The camera cannot be opened. Another program may be using it."),
      );
    });
    const stop = () => lens.stream.getTracks().forEach((track) => track.stop());
    if (signal.aborted) stop();
    signal.addEventListener("abort", stop);
    lens.#video = lens.preview();
    return lens;
  }

  /** False once the camera is unplugged or closed. */
  get on() {
    return this.stream.active;
  }

  preview() {
    const video = h("video", { playsinline: true, "aria-hidden": true });
    Object.assign(video, { srcObject: this.stream, muted: true });
    // Browsers pause a video that is taken out of the page, as when a panel is redrawn.
    const play = () => this.on && video.play().catch(() => {});
    video.addEventListener("pause", play);
    play();
    return video;
  }

  /** The newest picture as a JPEG, or null if there is none yet. */
  async snap() {
    const { videoWidth: width, videoHeight: height } = this.#video;
    if (!width) return null;
    Object.assign(this.#canvas, { width, height });
    this.#canvas.getContext("2d").drawImage(this.#video, 0, 0);
    return new Promise((resolve) => this.#canvas.toBlob(resolve, "image/jpeg", JPEG_QUALITY));
  }
}

export async function listLenses() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter((each) => each.kind === "videoinput" && each.deviceId);
}
