// This screen's link to one table: the latest view of it, and the calls that change it.

import { confirmed } from "../parts/dialog.js";
import { NOT_FOUND, Refusal, STALE, api } from "./api.js";
import { pause } from "./dom.js";
import { speak } from "./voice.js";
import { language, t } from "./words.js";

const RETRY_MS = 1000;

export const DEMO = 0;

export class Table {
  path;
  view;
  online = true;
  /** Why this device, which is the camera, cannot open it. */
  lensFailure = null;
  /** The id of the draft of a past round that this screen has open. */
  correcting = null;
  #listeners = new Set();
  #turn = Promise.resolve();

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

  /** It is over, and no open question can change that. */
  get finished() {
    return this.view.over && !this.view.undecided;
  }

  /** The demo is not saved, so it teaches no deck either. */
  get canTeach() {
    return this.view.id !== DEMO;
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

  correct(draft) {
    this.correcting = draft;
    this.#setOnline(this.online);
  }

  get(route) {
    return api.get(this.#address(route));
  }

  /** For the routes that answer with the table. */
  async change(method, route, body) {
    try {
      this.#show(await api[method](this.#address(route), body));
    } catch (error) {
      if (!error.dropLater) throw error;
      await confirmed(
        t("Drop what follows?"),
        t("With this correction the game ends earlier, or the later play no longer fits."),
        t("Drop it"),
      );
      await this.change(method, route, { ...body, drop_later: true });
    }
  }

  /** Holds only if the game is still as this screen shows it, so two taps count once. */
  post(route, body = {}) {
    return this.change("post", route, { revision: this.view.revision, ...body });
  }

  /** The same, for quick taps that must arrive in their order. */
  postInTurn(route, body = {}) {
    const { revision } = this.view;
    const posted = this.#turn.then(() => this.post(route, { revision, ...body }));
    this.#turn = posted.catch(() => {});
    return posted;
  }

  /** Only the step that this screen names, whatever other screens have done meanwhile. */
  undo() {
    return this.post("/undo", { serial: this.view.serial });
  }

  redo() {
    return this.post("/redo", { serial: this.view.serial });
  }

  play(...events) {
    return this.post("/events", { events });
  }

  /** Puts other events in a step's place. Play may have gone on, but the step must be as it was. */
  async rewrite(step, events, more = {}) {
    const { revision, steps } = await this.get("/sheet");
    const now = steps.find((each) => each.index === step.index);
    if (JSON.stringify(now?.events) !== JSON.stringify(step.events)) throw new Refusal("", STALE);
    await this.change("patch", "/events", {
      revision,
      index: step.index,
      count: step.events.length,
      events,
      ...more,
    });
  }

  configure(settings) {
    return this.change("patch", "/settings", settings);
  }

  #address(route) {
    return `${this.path}${route}${route.includes("?") ? "&" : "?"}language=${language}`;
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
