// This device's own camera.

import { Refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { device } from "../lib/memory.js";
import { t } from "../lib/words.js";

const WANTED_WIDTH = 1920;
const CAUSES = {
  NotAllowedError: t(
    "The browser may not use the camera. Allow it in the address bar, or choose another way under Camera.",
  ),
  NotFoundError: t("This device has no camera. Choose another way under Camera."),
};
const BUSY = t("The camera cannot be opened. Another program may be using it.");

/** What this browser is called when it is a table's camera. */
export function screenId() {
  if (!device.get("screen")) device.set("screen", crypto.randomUUID());
  return device.get("screen");
}

export class Lens {
  #stream;
  #video;
  #encoder = new Worker(new URL("encoder.js", import.meta.url));
  #giveUp = () => {};

  /** The camera stays on until the signal fires. */
  static async open(signal, facingMode = "environment") {
    const stream = await openStream(facingMode).catch((error) => {
      throw new Refusal(CAUSES[error.name] ?? BUSY);
    });
    const lens = new Lens(stream);
    if (signal.aborted) lens.#close();
    signal.addEventListener("abort", () => lens.#close());
    return lens;
  }

  constructor(stream) {
    this.#stream = stream;
    // iOS freezes a video that is outside the page, so the one that we copy from is always in it.
    this.#video = this.preview();
    this.#video.className = "offstage";
    document.body.append(this.#video);
    // The worker cannot load while the server is down, and would then never answer.
    this.#encoder.addEventListener("error", () => this.#close());
  }

  /** False once the camera is unplugged or closed. */
  get on() {
    return this.#stream.active;
  }

  preview() {
    const video = h("video", { playsinline: true, "aria-hidden": true });
    Object.assign(video, { srcObject: this.#stream, muted: true });
    // Browsers pause a video that is taken out of the page, as when a panel is redrawn.
    const play = () => this.on && video.play().catch(() => {});
    video.addEventListener("pause", play);
    play();
    return video;
  }

  /** The newest picture as a JPEG, or null if there is none yet. */
  async snap() {
    const picture = await createImageBitmap(this.#video).catch(() => null);
    if (!picture || !this.on) return null;
    const { port1: answer, port2: reply } = new MessageChannel();
    this.#encoder.postMessage(picture, [picture, reply]);
    const jpeg = await new Promise((resolve) => {
      answer.onmessage = ({ data }) => resolve(data);
      this.#giveUp = () => resolve(null);
    });
    answer.close();
    return jpeg;
  }

  #close() {
    for (const track of this.#stream.getTracks()) track.stop();
    this.#video.remove();
    this.#encoder.terminate();
    this.#giveUp();
  }
}

/** The camera that was chosen to look at the table, while it is plugged in, or else the browser's. */
async function openStream(facingMode) {
  const open = (which) =>
    navigator.mediaDevices.getUserMedia({ video: { width: WANTED_WIDTH, ...which } });
  const chosen = facingMode === "environment" && device.get("lens");
  if (!chosen) return open({ facingMode });
  // Chrome and Edge ignore an id that is not `exact`.
  return open({ deviceId: { exact: chosen } }).catch((error) => {
    if (error.name !== "OverconstrainedError") throw error;
    return open({ facingMode });
  });
}

/** Empty until the browser has been allowed to use one. */
export async function listLenses() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter((each) => each.kind === "videoinput" && each.deviceId);
}
