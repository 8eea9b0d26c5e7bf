// Words for what the server names by a code, where more than one page needs them.

import { t } from "./words.js";

export const TARGET_NAMES = {
  mushroom: t("Mushroom"),
  pig: t("Pig"),
  sweep: t("Sweep"),
};

export const DOUBTS = {
  glare: t("There is glare on this card."),
  "too small": t("This card is too small in the picture."),
  covered: t("This card is partly covered."),
  "cut off": t("This card is cut off by the picture’s edge."),
  blurred: t("This card is blurred."),
  "6 or 9": t("This could be a 6 or a 9."),
  unclear: t("This is not clear."),
  unfamiliar: t("This card shows something that has not been taught."),
  disputed: t("A card like this was taught as something else."),
};
