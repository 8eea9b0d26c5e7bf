// Turning taps into changes: once each, and with any refusal shown.

import { complain } from "../parts/toast.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 30;

let previous;

// By place and not by element: the second tap often lands on whatever replaced the button.
function isSecondTap(event) {
  if (!event.detail) return false; // Not a pointer.
  const second =
    previous &&
    event.timeStamp - previous.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(event.clientX - previous.clientX, event.clientY - previous.clientY) <
      DOUBLE_TAP_PIXELS;
  if (!second) previous = event;
  return second;
}

/** An event handler for something that calls the server. */
export const once = (action) => async (event) => {
  const control = event.currentTarget;
  if (event.type === "submit") event.preventDefault();
  if (control.ariaBusy === "true" || isSecondTap(event)) return;
  control.ariaBusy = "true";
  try {
    await action(event);
  } catch (error) {
    complain(error);
  } finally {
    control.ariaBusy = "false";
  }
};
