// Runs behind every scorer's page: sends what is waiting, and stores the app and the games for use offline.

import { takeOverOutboxes } from "../compat/format-1-2.js";
import { cacheApp, persistStorage } from "../sync/app-cache.js";
import { startLocalRematch } from "../sync/local-games.js";
import { deliver, fetchOfflineData } from "../sync/send.js";
import { unsentUrls } from "../sync/stored-games.js";
import { goOffline } from "./go-offline.js";

export { goOffline };

/** Milliseconds between tries: with the server out of reach, and with something that it will not take yet. */
const [SOON, LATER] = [3000, 30000];

/**
 * @param {string} [open] The game that this page shows, and sends by itself.
 * @param {(online: boolean) => void} heard Called after each try.
 */
export function startBackgroundSync(open, heard = () => {}) {
  let [timer, busy] = [0, false];
  async function once() {
    if (busy) return;
    busy = true;
    clearTimeout(timer);
    await takeOverOutboxes();
    const waiting = unsentUrls().length;
    let offlineData = await fetchOfflineData(open);
    if (offlineData && waiting) offlineData = (await deliver(offlineData, open)) ? await fetchOfflineData(open) : null;
    heard(Boolean(offlineData));
    if (offlineData) await cacheApp(offlineData);
    busy = false;
    if (!offlineData || unsentUrls().length) timer = setTimeout(once, offlineData ? LATER : SOON);
  }
  for (const type of ["online", "pageshow"]) addEventListener(type, once);
  addEventListener("visibilitychange", () => document.hidden || once());
  once();
}

/**
 * On plain http only the offline page can be reopened, so a game that is cut off takes that page's address.
 * @type {(url: string, state: State, served: boolean) => void}
 */
export function onConnectionChange(url, state, served) {
  if (state.trouble && state.waiting.length) persistStorage();
  if (served && !isSecureContext) history.replaceState(history.state, "", state.trouble ? `/offline/game#${url}` : url);
}

/**
 * Start a rematch on the phone, and open it. False if the phone cannot.
 * @type {(url: string, state: State) => Promise<boolean>}
 */
export async function rematch(url, state) {
  const next = startLocalRematch(url, state);
  return next !== null && goOffline(next);
}
