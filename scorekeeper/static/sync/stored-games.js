// The games stored on the phone, and what it stores of its group.

import { requeueLost } from "./restored.js";
import { storesOf } from "./session.js";
import { storedUrls, storedValue } from "./storage.js";

/** @type {Store<GroupData>} */
export const groupData = storedValue("shelf");

/** @type {() => StoredGame[]} */
export const storedGames = () =>
  storedUrls(/^known /).flatMap((url) => {
    const stores = storesOf(url);
    const known = stores.known.get();
    return known ? { url, known, own: stores.own.get() } : [];
  });

/** @param {StoredGame} game */
export const hasUnsent = ({ known, own }) => Boolean(known.local || own?.waiting.length);

/** The addresses of the games with something to send, in the order of their playing. */
export function unsentUrls() {
  /** @param {string} url */
  function since(url) {
    const { known, own } = storesOf(url);
    const first = own.get()?.waiting[0];
    return known.get()?.local?.at ?? (first ? (first.at ?? 0) : null);
  }
  const urls = storedUrls(/^(known|game) /).filter((url) => since(url) !== null);
  return urls.sort((one, other) => Number(since(one)) - Number(since(other)));
}

/**
 * Store what the server listed. A game that was stored `before` the request and is not listed is removed, unless it has
 * something to send.
 * @type {(offlineData: OfflineData, before: StoredGame[]) => void}
 */
export function storeOfflineData({ table, rules, players, games }, before) {
  groupData.set({ table, rules, players });
  for (const game of storedGames()) {
    const untouched = before.some(({ url, known }) => url === game.url && known.stamp === game.known.stamp);
    if (untouched && !(game.url in games) && !hasUnsent(game)) storesOf(game.url).known.set(null);
  }
  for (const [url, known] of Object.entries(games)) {
    const store = storesOf(url).known;
    const [now, then] = [store.get(), before.find((game) => game.url === url)];
    if (now?.local || now?.stamp !== then?.known.stamp) continue;
    requeueLost(storesOf(url).own, now, known);
    store.set(known);
  }
}

/** @param {string} url */
export function forget(url) {
  for (const store of Object.values(storesOf(url))) store.set(null);
}
