// Starts the app. The words come first, so that every other module can use them as it loads.

import { prepareVoice } from "./lib/voice.js";
import { loadWords } from "./lib/words.js";

// The token has done its work by now: it is in a cookie, and need not show in the address.
const address = new URL(location.href);
address.searchParams.delete("token");
history.replaceState(null, "", address);
await loadWords();
prepareVoice();
const { show } = await import("./router.js");
addEventListener("hashchange", show);
show();
