// The script of every page but the scoreboards. The server puts `WORDS`, in the reader's language, in front of it.
import "./page.js";
import "./setup.js";
import "./common/share.js";
import { capable } from "./common/browser.js";
import { start } from "./game/main.js";
import { learn } from "./i18n.js";
import { guardDownloads } from "./offline/downloads.js";
import { requestedPath } from "./offline/navigation.js";
import { startShell } from "./offline/shell.js";
import { showWaitingGames } from "./offline/waiting-games.js";
import { showSeating } from "./setup/seating.js";

learn(WORDS);
showSeating();
guardDownloads();

/** Start a game from what the phone holds, or else go to the list of its games. */
async function startHeldGame() {
  const [url, query] = requestedPath().split("?");
  if (!(await start({ url }, query))) location.replace(`/offline#${url || "/"}`);
}

const data = document.getElementById("data");
// A correction's plain form gives way to the game page's pad.
const pad = document.querySelector("[data-pad]")?.getAttribute("data-pad");
// A watcher's pages keep nothing.
const scores = document.getElementById("waiting") && !/^\/(watch|board)\//.test(location.pathname);

if (location.pathname === "/offline") startShell();
else if (location.pathname === "/offline/game") startHeldGame();
else if (capable && data) start(JSON.parse(data.textContent));
else if (capable && pad) location.replace(pad);
else if (scores && "findLast" in []) showWaitingGames();
