// Speaking announcements. Only voices on this device are used: the others send the text away.

import { device } from "./memory.js";
import { language } from "./words.js";

const synthesis = window.speechSynthesis;

// Apple lists its joke voices and its robots among the others, by name, with Albert first.
const NOVELTIES = new Set(
  `Albert, Bad News, Bahh, Bells, Boing, Bubbles, Cellos, Eddy, Flo, Fred, Good News, Grandma,
  Grandpa, Jester, Junior, Kathy, Organ, Ralph, Reed, Rocko, Sandy, Shelley, Superstar, Trinoids,
  Whisper, Wobble, Zarvox`.split(/,\s+/),
);
// Safari may translate the names, but not the ids.
const NOVELTY_IDS = /^com\.apple\.(eloquence|speech\.synthesis\.voice)\./;

const isNovelty = ({ name, voiceURI }) =>
  NOVELTIES.has(name.split(" (")[0]) || NOVELTY_IDS.test(voiceURI);

/** The device's own choice if it speaks the language, and a novelty only if there is no other. */
export function localVoice() {
  const voices = (synthesis?.getVoices() ?? []).filter(
    (voice) => voice.localService && voice.lang.startsWith(language),
  );
  const plain = voices.filter((voice) => !isNovelty(voice));
  return plain.find((voice) => voice.default) ?? plain[0] ?? voices[0];
}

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

/** Browsers load voices when first asked for them, and iOS speaks only once a tap has spoken. */
export function prepareVoice() {
  if (!synthesis) return;
  synthesis.getVoices();
  // Even while muted or still without voices, as no later tap tries again.
  const unlock = () => synthesis.speak(new SpeechSynthesisUtterance(""));
  addEventListener("click", unlock, { once: true, capture: true });
}
