// Which offline page stands in for which address. It carries that address after its `#`.
import { ask, kept } from "../game/browser.js";
import { storesOf } from "../sync/session.js";

/** Null for an address that needs the server. */
export function standIn(/** @type {string} */ path) {
  const [place] = path.split("?");
  const game = storesOf(place).known.get();
  const page = game && !game.locked ? "/game" : { "/": "", "/games/new": "/new", "/rules": "/rules" }[place];
  return page === undefined ? null : `/offline${page}#${path}`;
}

/** The address that this offline page stands in for. It is always one of ours. */
export const wanted = () => (/^#\/(?![/\\])[!-~]*$/.test(location.hash) ? location.hash.slice(1) : "");

export const inReach = async () => (await ask("/healthz", {}, 2)).status === 200;

/**
 * False if there is no such page, or the browser does not have it.
 * @type {(path: string, how?: "assign" | "replace") => Promise<boolean>}
 */
export async function goOffline(path, how = "assign") {
  const address = standIn(path);
  if (!address || (await ask(address, {}, 2)).status !== 200) return false;
  // Within one page the browser would only scroll, and a reload needs the server. So it goes by way of the first page.
  const here = location.pathname === "/offline/game" && address.startsWith("/offline/game");
  location[how](here ? `/offline#${path}` : address);
  return true;
}

/** Go to the server's own page if it answers. A server that is only slow must not be tried in circles. */
export async function returnOnline() {
  /** @type {Store<number>} */
  const tried = kept("returned", "sessionStorage");
  const path = wanted();
  const local = storesOf(path.split("?")[0]).known.get()?.local;
  if (!path || local || Date.now() - (tried.get() ?? 0) < 10000 || !(await inReach())) return false;
  tried.set(Date.now());
  location.replace(path);
  return true;
}

/**
 * On an offline page, a link leads to another of them unless the server is in reach.
 * @param {() => boolean} online
 */
export function followLinks(online) {
  addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link || link.pathname.startsWith("/offline") || link.download || online()) return;
    event.preventDefault();
    const path = link.pathname + link.search;
    location.assign(standIn(path) ?? `/offline#${path}`);
  });
}
