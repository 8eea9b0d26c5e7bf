// A scoreboard for a TV or a stream. It follows whichever game was played last, and only looks.

import { api } from "../lib/api.js";
import { stayAwake } from "../lib/awake.js";
import { titleOf } from "../lib/catalogue.js";
import { fill, h, pause, region } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { winnersLine } from "../parts/result.js";
import { roundInPlay, scoreboard } from "../parts/scoreboard.js";

const LOOK_MS = 700;

export async function tvPage(signal) {
  const transparent = new URLSearchParams(location.search).has("transparent");
  const heading = region("h1", (title, round) => [title, round && h("small", round)]);
  const caption = region("p.caption", (text) => text);
  const scores = h("div");
  const page = h("div.tv", { class: transparent ? "transparent" : "" }, heading, scores, caption);
  let board;

  function show(view) {
    if (!view) {
      heading.show("tallycam");
      caption.show(t("The scores will appear here once a game has begun."));
      delete page.dataset.game;
      return fill(scores);
    }
    if (page.dataset.game !== view.game) {
      page.dataset.game = view.game;
      board = scoreboard(view.game);
      fill(scores, board);
    }
    heading.show(titleOf(view.game, view.options.name), roundInPlay(view) ?? view.ending);
    board.show(view);
    caption.show(view.winners.length ? winnersLine(view.winners) : view.said.at(-1)?.text);
  }

  async function follow() {
    while (!signal.aborted) {
      await api.get("/scoreboard").then(show, (error) => caption.show(error.message));
      await pause(LOOK_MS);
    }
  }

  stayAwake(signal);
  follow();
  return page;
}
