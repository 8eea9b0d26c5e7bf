// Keeping the screen on while a game is shown.

export function stayAwake(signal) {
  let held = null;

  async function hold() {
    if (held && !held.released) return;
    // Refused while the page is hidden or the battery is low; the screen then sleeps as usual.
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (!lock) return;
    held?.release();
    held = lock;
    if (signal.aborted) lock.release();
  }

  document.addEventListener("visibilitychange", hold, { signal });
  // WebKit grants a page its first lock only during a tap.
  document.addEventListener("click", hold, { signal, capture: true });
  signal.addEventListener("abort", () => held?.release());
  hold();
}
