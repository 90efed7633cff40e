// What every scorer's page does besides its own work: send what is waiting, and keep the app and the games at hand.

import { takeOverOutboxes } from "../compat/format-1-2.js";
import { keepApp, keepStorage } from "../sync/app-cache.js";
import { beginRematch } from "../sync/local-games.js";
import { deliver, fetchShelf } from "../sync/send.js";
import { unsent } from "../sync/stored-games.js";
import { goOffline } from "./go-offline.js";

export { goOffline };

/** Milliseconds between tries: with the server out of reach, and with something that it will not take yet. */
const [SOON, LATER] = [3000, 30000];

/**
 * @param {string} [open] The game that this page shows, and sends by itself.
 * @param {(online: boolean) => void} heard Called after each try.
 */
export function work(open, heard = () => {}) {
  let [timer, busy] = [0, false];
  async function once() {
    if (busy) return;
    busy = true;
    clearTimeout(timer);
    await takeOverOutboxes();
    const waiting = unsent().length;
    let shelf = await fetchShelf(open);
    if (shelf && waiting) shelf = (await deliver(shelf, open)) ? await fetchShelf(open) : null;
    heard(Boolean(shelf));
    if (shelf) await keepApp(shelf);
    busy = false;
    if (!shelf || unsent().length) timer = setTimeout(once, shelf ? LATER : SOON);
  }
  for (const type of ["online", "pageshow"]) addEventListener(type, once);
  addEventListener("visibilitychange", () => document.hidden || once());
  once();
}

/**
 * On plain http only the offline page can be reopened, so a game that is cut off takes that page's address.
 * @type {(url: string, state: State, served: boolean) => void}
 */
export function troubled(url, state, served) {
  if (state.trouble && state.waiting.length) keepStorage();
  if (served && !isSecureContext) history.replaceState(history.state, "", state.trouble ? `/offline/game#${url}` : url);
}

/**
 * False if it cannot be done on this phone.
 * @type {(url: string, state: State) => Promise<boolean>}
 */
export async function rematch(url, state) {
  const next = beginRematch(url, state);
  return next !== null && goOffline(next);
}
