// Finds and opens the offline page that stands in for one of the server's addresses, which it carries after its `#`.

import { gameIfHeld } from "../sync/database.js";
import { fetchText } from "../sync/http.js";

/** The offline page's address, or null for a path that needs the server. */
export async function offlinePageFor(/** @type {string} */ path) {
  const [place] = path.split("?");
  const game = await gameIfHeld(place);
  if (game && game.absent !== "locked") return `/offline/game#${path}`;
  const kept = `/offline/kept${path}`;
  if (!game && (await globalThis.caches?.match(kept).catch(() => null))) return `${kept}#${path}`;
  return ["/", "/games/new", "/rules"].includes(place) ? `/offline#${path}` : null;
}

/**
 * Open the offline page for a path. False if there is no such page, or the browser does not have it.
 * @type {(path: string, how?: "assign" | "replace") => Promise<boolean>}
 */
export async function goOffline(path, how = "assign") {
  const address = await offlinePageFor(path);
  if (!address || (await fetchText(address, {}, 2)).status !== 200) return false;
  // Within one page the browser would only scroll, and a reload needs the server. So it goes by way of the shell.
  const here = location.pathname === "/offline/game" && address.startsWith("/offline/game");
  location[how](here ? `/offline#${path}` : address);
  return true;
}
