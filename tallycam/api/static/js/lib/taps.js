// Turning taps into changes: once each, and with any refusal shown.

import { complain } from "../parts/toast.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 30;

let first = null;
let second = null;

// The second half of a double tap often lands on whatever the first half has brought up: the next
// screen, a dialog, or a button that was drawn again. There it is no tap at all.
addEventListener(
  "click",
  (event) => {
    if (!event.detail || !(event.target instanceof Element)) return; // Not a pointer.
    const control = event.target.closest("a, button, label, summary");
    const isSecond =
      first &&
      event.timeStamp - first.event.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(event.clientX - first.event.clientX, event.clientY - first.event.clientY) <
        DOUBLE_TAP_PIXELS;
    if (!isSecond) first = { event, control };
    else if (control === first.control) second = event;
    else {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

/** An event handler for something that calls the server. */
export const once = (action) => async (event) => {
  const control = event.currentTarget;
  if (event.type === "submit") event.preventDefault();
  if (control.ariaBusy === "true" || event === second) return;
  control.ariaBusy = "true";
  try {
    await action(event);
  } catch (error) {
    complain(error);
  } finally {
    control.ariaBusy = "false";
  }
};
