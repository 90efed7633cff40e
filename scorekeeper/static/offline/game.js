// The offline page for a game: the game page's own script, started from what the phone holds.
import { byId } from "../common/dom.js";
import { start } from "../game/main.js";
import { requestedPath } from "./navigation.js";

const [url, query] = requestedPath().split("?");
if (!(await start({ url, words: byId("panel").dataset.words ?? "" }, query)))
  location.replace(`/offline#${url || "/"}`);
