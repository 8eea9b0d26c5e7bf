// Sending this device's pictures to the referee, for as long as it is the table's camera.

import { api } from "../lib/api.js";
import { pause } from "../lib/dom.js";
import { Lens, screenId } from "./lens.js";

const FRAME_MS = 1000 / 15;
const RETRY_MS = 1500;

export class Sender {
  lens = null;
  /** Why the last frame was not taken. */
  failure = null;
  onOpen = () => {};
  #table;
  #running = null;

  constructor(table, signal) {
    this.#table = table;
    table.follow(signal, (view) =>
      this.#switch(view.settings.screen === screenId() && !table.finished),
    );
    signal.addEventListener("abort", () => this.#switch(false));
  }

  /** After another of this device's cameras was chosen. */
  restart() {
    this.#switch(false);
    this.#switch(true);
  }

  #switch(wanted) {
    if (wanted === Boolean(this.#running)) return;
    this.#running?.abort();
    this.lens = this.failure = null;
    this.#running = wanted ? new AbortController() : null;
    this.#table.reportLens(null);
    if (wanted) this.#run(this.#running.signal);
  }

  async #run(signal) {
    while (!signal.aborted) {
      try {
        const lens = await Lens.open(signal);
        if (signal.aborted) return;
        this.lens = lens;
        this.#table.reportLens(null);
        this.onOpen();
        while (lens.on) await Promise.all([this.#send(lens), pause(FRAME_MS)]);
      } catch (error) {
        if (signal.aborted) return;
        this.lens = null;
        this.#table.reportLens(error.message);
      }
      await pause(RETRY_MS);
    }
  }

  // One frame is under way at a time, so a slow server sees fewer frames and never stale ones.
  async #send(lens) {
    const at = Date.now() / 1000;
    const picture = await lens.snap();
    if (!picture) return;
    try {
      await api.post(`${this.#table.path}/frames?screen=${screenId()}&at=${at}`, picture);
      this.failure = null;
    } catch (error) {
      this.failure = error.message;
      await pause(RETRY_MS);
    }
  }
}
