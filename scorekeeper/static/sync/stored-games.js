// The games that the phone holds, and what it knows of its table.

import { keepLost } from "./restored.js";
import { storesOf } from "./session.js";
import { kept, urlsUnder } from "./storage.js";

/** @type {Store<Home>} */
export const home = kept("shelf");

/** @type {() => Held[]} */
export const held = () =>
  urlsUnder(/^known /).flatMap((url) => {
    const stores = storesOf(url);
    const known = stores.known.get();
    return known ? { url, known, own: stores.own.get() } : [];
  });

/** @param {Held} game */
export const waits = ({ known, own }) => Boolean(known.local || own?.waiting.length);

/** The addresses of the games with something to send, in the order of their playing. */
export function unsent() {
  /** @param {string} url */
  function since(url) {
    const { known, own } = storesOf(url);
    const first = own.get()?.waiting[0];
    return known.get()?.local?.at ?? (first ? (first.at ?? 0) : null);
  }
  const urls = urlsUnder(/^(known|game) /).filter((url) => since(url) !== null);
  return urls.sort((one, other) => Number(since(one)) - Number(since(other)));
}

/**
 * Hold what the server listed. Of the games held `before` it was asked, any other goes, unless it has rounds waiting.
 * @type {(shelf: Shelf, before: Held[]) => void}
 */
export function restock({ table, rules, players, games }, before) {
  home.set({ table, rules, players });
  for (const game of held()) {
    const untouched = before.some(({ url, known }) => url === game.url && known.stamp === game.known.stamp);
    if (untouched && !(game.url in games) && !waits(game)) storesOf(game.url).known.set(null);
  }
  for (const [url, known] of Object.entries(games)) {
    const store = storesOf(url).known;
    const [now, then] = [store.get(), before.find((game) => game.url === url)];
    if (now?.local || now?.stamp !== then?.known.stamp) continue;
    keepLost(storesOf(url).own, now, known);
    store.set(known);
  }
}

/** @param {string} url */
export function forget(url) {
  for (const store of Object.values(storesOf(url))) store.set(null);
}
