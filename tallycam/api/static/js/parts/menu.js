// What is needed only now and then during a game.

import { familyOf } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { fitting, loadShelf } from "../lib/shelf.js";
import { once } from "../lib/taps.js";
import { t } from "../lib/words.js";
import { deckChoice, sayChoice } from "./choices.js";
import { button, link } from "./controls.js";
import { openDialog } from "./dialog.js";
import { openPages } from "./masthead.js";
import { playersButton } from "./players.js";
import { openRules } from "./rules.js";
import { complain } from "./toast.js";

export async function openMenu(table) {
  const shelf = await loadShelf();
  const { game, settings, over } = table.view;
  const set = (name) => (value) => table.configure({ [name]: value }).catch(complain);
  openDialog(t("More"), (close) => [
    button(
      t("Say how it stands"),
      once(() => table.change("post", "/tell").then(close)),
      { icon: "speech" },
    ),
    playersButton(table, close),
    familyOf(game).menu?.(table, close),
    sayChoice(game, settings.say, set("say")),
    deckChoice(fitting(shelf, game), settings.deck, set("deck")),
    h(
      "div.row.fill",
      button(t("Rules"), () => openRules(game), { icon: "book" }),
      button(t("Menu"), () => (close(), openPages()), { icon: "more" }),
    ),
    h(
      "div.row.fill",
      !over &&
        button(
          t("End the game here"),
          once(() => table.play({ type: "stop" }).then(close)),
          { icon: "flag" },
        ),
      link(t("New game"), "#/", { icon: "plus" }),
    ),
  ]);
}
