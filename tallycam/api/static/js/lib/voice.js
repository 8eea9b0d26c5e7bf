// Speaking announcements. Only voices on this device are used: the others send the text away.

import { device } from "./memory.js";
import { language } from "./words.js";

const synthesis = window.speechSynthesis;

export const localVoice = () =>
  synthesis?.getVoices().find((voice) => voice.localService && voice.lang.startsWith(language));

export const isMuted = () => device.get("muted", false);

export function setMuted(muted) {
  device.set("muted", muted);
  synthesis?.cancel();
}

/** Whatever was still waiting to be said is stale by now, and is dropped. */
export function speak(text) {
  const voice = localVoice();
  if (!voice || isMuted()) return;
  if (synthesis.pending) synthesis.cancel();
  synthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}

/** Browsers load voices when first asked for them, and iOS speaks only once a tap has. */
export function prepareVoice() {
  localVoice();
  addEventListener("click", () => speak(""), { once: true });
}
