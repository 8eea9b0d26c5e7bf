// Keeping the screen on while a game is shown.

export function stayAwake(signal) {
  async function hold() {
    // Refused while the page is hidden or the battery is low; the screen then sleeps as usual.
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  }
  document.addEventListener("visibilitychange", hold, { signal });
  hold();
}
