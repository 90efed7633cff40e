// The first offline page: the phone's games, and where anything that needs the server ends.
import { syncInBackground } from "../game/background.js";
import { takeOverOldStorage } from "../game/browser.js";
import { byId, draw } from "../game/dom.js";
import { offlinePageFor } from "../game/go-offline.js";
import { readGames } from "../sync/database.js";
import { isOnlyHere } from "../sync/send.js";
import { cards, listenToCards } from "./draw-games.js";
import { followLinks, requestedPath, returnOnline } from "./navigation.js";
import { learnWords } from "./words.js";

let online = false;

/** The worker leads here after a post that got no answer. That is said once, and not again on Back or a reload. */
let sent = location.hash === "#sent";
if (sent) history.replaceState(null, "", "/offline");

async function show() {
  const page = await offlinePageFor(requestedPath());
  if (page && !page.startsWith("/offline#")) return location.replace(page);
  const needs = requestedPath() !== "" && !page;
  const games = await readGames();
  draw(byId("held"), cards(games.filter((held) => isOnlyHere(held) || !(held.absent || held.confirmed.deleted))));
  const seen = {
    "needs-server": sent || (needs && !online),
    "page-needs": needs,
    "post-needs": sent,
    "in-reach": online,
    away: !online && !sent && !needs,
    "plain-http": !isSecureContext,
  };
  for (const [id, visible] of Object.entries(seen)) byId(id).hidden = !visible;
  byId("in-reach")
    .querySelector("a")
    ?.setAttribute("href", needs ? requestedPath() : "/");
}

await learnWords();
await takeOverOldStorage();
await show();
listenToCards(show);
followLinks(() => online);
addEventListener("hashchange", show);
addEventListener("pagehide", () => {
  sent = false;
});
byId("back").addEventListener("click", () => (history.length > 1 ? history.back() : location.replace("#/")));
returnOnline();
syncInBackground(undefined, (reached) => {
  online = reached;
  show();
});
