// This screen's link to one table: the latest view of it, and the calls that change it.

import { NOT_FOUND, Refusal, STALE, api } from "./api.js";
import { pause } from "./dom.js";
import { speak } from "./voice.js";
import { language } from "./words.js";

const RETRY_MS = 1000;

export const DEMO = 0;

export class Table {
  path;
  view;
  online = true;
  /** Why this device, which is the camera, cannot open it. */
  lensFailure = null;
  #listeners = new Set();

  static async join(id, signal) {
    const table = new Table();
    table.path = `/tables/${id}`;
    table.view = await table.get("");
    table.#stayInStep(signal);
    return table;
  }

  /** Calls the listener now, and after every change until the signal fires. */
  follow(signal, listener) {
    this.#listeners.add(listener);
    signal.addEventListener("abort", () => this.#listeners.delete(listener));
    listener(this.view);
  }

  get names() {
    return this.view.players.map((player) => player.name);
  }

  /** Also those who have left. */
  get everyone() {
    return [...this.names, ...(this.view.progress?.left ?? [])];
  }

  get hasCamera() {
    const { camera, screen } = this.view.settings;
    return (Boolean(camera || screen) && !this.cameraFailure) || this.view.film_playing;
  }

  get cameraFailure() {
    return this.lensFailure ?? this.view.camera_failure;
  }

  reportLens(failure) {
    if (failure === this.lensFailure) return;
    this.lensFailure = failure;
    this.#setOnline(this.online);
  }

  get(route) {
    return api.get(`${this.path}${route}?language=${language}`);
  }

  /** For the routes that answer with the table. */
  async change(method, route, body) {
    this.#show(await api[method](`${this.path}${route}?language=${language}`, body));
  }

  /** Holds only if the game is still as this screen shows it, so two taps count once. */
  post(route, body = {}) {
    return this.change("post", route, { revision: this.view.revision, ...body });
  }

  play(...events) {
    return this.post("/events", { events });
  }

  /** Puts other events in a step's place. Play may have gone on, but the step must be as it was. */
  async rewrite(step, events) {
    const { revision, steps } = await this.get("/sheet");
    const now = steps.find((each) => each.index === step.index);
    if (JSON.stringify(now?.events) !== JSON.stringify(step.events)) throw new Refusal("", STALE);
    await this.change("patch", "/events", {
      revision,
      index: step.index,
      count: step.events.length,
      events,
    });
  }

  configure(settings) {
    return this.change("patch", "/settings", settings);
  }

  #show(view) {
    if (view.stamp < this.view.stamp && this.online) return;
    const news = view.said.filter((line) => line.stamp > this.view.stamp);
    if (news.length && this.online) speak(news.map((line) => line.text).join("\n"));
    this.view = view;
    this.#setOnline(true);
  }

  #setOnline(online) {
    this.online = online;
    // Not a copy: a listener that an earlier one has just removed must not be called.
    for (const listener of this.#listeners) listener(this.view);
  }

  // Asking between attempts also serves browsers that refuse a socket to a home-made certificate.
  async #stayInStep(signal) {
    while (!signal.aborted) {
      await this.#listen(signal);
      await pause(RETRY_MS);
      if (signal.aborted) return;
      await this.get("").then(
        (view) => this.#show(view),
        (error) =>
          error.status === NOT_FOUND && !signal.aborted
            ? location.replace("#/")
            : this.#setOnline(false),
      );
    }
  }

  #listen(signal) {
    const origin = location.origin.replace("http", "ws");
    const socket = new WebSocket(`${origin}/api${this.path}/live?language=${language}`);
    const leave = () => socket.close();
    signal.addEventListener("abort", leave);
    socket.onmessage = (message) => this.#show(JSON.parse(message.data));
    return new Promise((resolve) => (socket.onclose = resolve)).then(() =>
      signal.removeEventListener("abort", leave),
    );
  }
}
