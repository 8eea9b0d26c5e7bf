// What the rest of the page needs of the hand games. `lib/catalogue.js` explains each entry.

import { t } from "../lib/words.js";
import { roundHeading, roundScore } from "../parts/lines.js";
import { handStage } from "./stage.js";
import { openTyping } from "./typing.js";

export const family = {
  stage: handStage,
  sources: [["none", "photo", t("Photos or typing"), t("One photo a player when a round ends")]],
  defaultSource: "none",
  sayModes: { referee: t("As things happen") },
  sheet: {
    heading: ({ hands }) => roundHeading(hands),
    entry: ({ hands }, name) => roundScore(hands, name),
    correct: (table, step) => openTyping(table, step),
  },
};
