// The offline page for a game: the game page's own script, started from what the phone holds.

import { byId } from "../game/dom.js";
import { start } from "../game/main.js";
import { storesOf } from "../sync/session.js";
import { storedValue } from "../sync/storage.js";
import { requestedPath, returnOnline } from "./navigation.js";

const [url] = requestedPath().split("?");
const known = storesOf(url).known.get();

/** The server may have had the game already, under another code. */
function followMove() {
  const moved = storedValue(`moved ${url}`).get();
  if (moved) location.replace(`/offline#${moved}`);
  return moved;
}

if (known && !known.locked) {
  const rules = `/rules?game=${url.split("/").pop()}`;
  byId("rules").setAttribute("href", rules);
  byId("options").setAttribute("href", `${url}/options`);
  start({ known, url, rules, words: byId("panel").dataset.words ?? "" }, false);
  addEventListener("storage", followMove);
  returnOnline();
} else if (!followMove()) location.replace(`/offline#${url || "/"}`);
