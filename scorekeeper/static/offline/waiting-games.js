// On the server's ordinary pages, and the kept copies of them: starts the background sync, and shows the games that the
// server does not have whole.

import { syncInBackground } from "../common/background.js";
import { byId, draw, h } from "../common/dom.js";
import { say } from "../i18n.js";
import { readGames } from "../sync/database.js";
import { anyUnsent, delivered, isOnlyHere } from "../sync/send.js";
import { hasUnsent } from "../sync/state.js";
import { takeOver } from "../upgrade/take-over.js";
import { cards, listenToCards, unreadable } from "./draw-games.js";
import { followLinks, returnOnline } from "./navigation.js";

const [atHome, isKept] = [location.pathname === "/", location.pathname.startsWith("/offline/")];
const listsGames = atHome || isKept;
/** A page that is left at once is spared the work. */
const PAUSE = 2000;

async function show() {
  const games = (await readGames().catch(() => null))?.filter(listsGames ? isOnlyHere : hasUnsent);
  byId("waiting").hidden = games ? !games.length : !listsGames;
  if (!games) return draw(byId("waiting"), unreadable());
  if (games.length) {
    const elsewhere = h(
      "p.notice.calm",
      {},
      h("a", { href: "/" }, say("Some changes are still waiting on this phone.")),
    );
    const heading = isKept ? say("Waiting on this phone, and not counted below") : say("Waiting on this phone");
    draw(byId("waiting"), listsGames ? [h("h2", {}, heading), cards(games)] : elsewhere);
  }
  // The server does not know who played last.
  document.getElementById("again")?.toggleAttribute("hidden", games.some(hasUnsent));
  // The server's line for such a game is out of date.
  for (const link of listsGames ? document.querySelectorAll(".games a") : []) {
    const item = link.closest("li");
    if (item && !item.closest("#waiting"))
      item.hidden = games.some(({ url }) => link.getAttribute("href")?.startsWith(url));
  }
}

export async function showWaitingGames() {
  await takeOver();
  const unsent = await anyUnsent();
  let online = false;
  if (isKept) followLinks(() => online);
  if (listsGames) {
    listenToCards(show);
    await show();
  }
  /** @param {boolean} reached */
  async function heard(reached) {
    online = reached;
    if (atHome && delivered.size) location.reload();
    else if (!(isKept && reached && (await returnOnline()))) show();
  }
  setTimeout(() => syncInBackground(undefined, heard), listsGames || unsent ? 0 : PAUSE);
}
