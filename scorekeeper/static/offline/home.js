// The first offline page: the phone's games, and where anything that needs the server ends.

import { startBackgroundSync } from "../game/background.js";
import { byId, draw } from "../game/dom.js";
import { offlinePageFor } from "../game/go-offline.js";
import { hasUnsent, storedGames } from "../sync/stored-games.js";
import { cards, listenToCards } from "./draw-games.js";
import { followLinks, requestedPath, returnOnline } from "./navigation.js";
import { learnWords } from "./words.js";

let online = false;

function show() {
  const page = offlinePageFor(requestedPath());
  if (page && !page.startsWith("/offline#")) return location.replace(page);
  const [sent, needs] = [location.hash === "#sent", requestedPath() !== "" && !page];
  const shown = storedGames().filter((game) => hasUnsent(game) || (game.known.playing && !game.known.locked));
  draw(byId("held"), cards(shown));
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
show();
listenToCards(show);
followLinks(() => online);
addEventListener("hashchange", show);
byId("back").addEventListener("click", () => (history.length > 1 ? history.back() : location.replace("#/")));
returnOnline();
startBackgroundSync(undefined, (reached) => {
  online = reached;
  show();
});
