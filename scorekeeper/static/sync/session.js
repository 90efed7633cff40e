// One game's state, kept on the phone and sent to the server. Pages and the background both work through it.

import { query } from "./draft.js";
import { exchange } from "./http.js";
import { keepLost } from "./restored.js";
import { begin, errand, keptOf, NOTHING_KEPT, next } from "./state.js";
import { kept, phones, thisPhone } from "./storage.js";

/**
 * What the phone holds of a game: the server's facts as last heard, and its own.
 * @type {(url: string) => { known: Store<Known>, own: Store<Kept> }}
 */
export const storesOf = (url) => ({ known: kept(`known ${url}`), own: kept(`game ${url}`) });

/**
 * @param {string} url
 * @param {Known} known
 * @param {(event: Happening, before: State) => void} changed
 */
export function openGame(url, known, changed = () => {}) {
  const stores = storesOf(url);
  keepLost(stores.own, stores.known.get(), known);
  const session = { state: begin(known, thisPhone(), stores.own.get()), stores, dispatch, run };
  stores.own.set(keptOf(session.state));
  stores.known.set(known);

  /** @param {Happening} event */
  function dispatch(event) {
    const before = session.state;
    // Whatever another tab has stored comes first.
    const state = next({ ...before, ...NOTHING_KEPT, ...stores.own.get() }, event);
    session.state = state;
    stores.own.set(keptOf(state));
    const locked = state.status === "locked";
    // The background clears away games with nothing waiting, even one that is open.
    const needed = state.waiting.length > before.waiting.length || locked !== (before.status === "locked");
    if (needed || state.known !== before.known) stores.known.set({ ...state.known, locked });
    if (state.phone !== before.phone) phones.set(state.phone);
    if (event.type !== "sent") changed(event, before);
  }

  /** Make requests until there is none to make, or one goes unanswered. */
  async function run() {
    for (let wanted = errand(session.state); wanted; wanted = errand(session.state)) {
      dispatch({ type: "sent", errand: wanted });
      const clock = wanted.fields?.at && Math.round(Date.now() / 1000);
      const fields = wanted.fields && query({ ...wanted.fields, clock, csrf_token: session.state.known.csrf });
      const reply = await exchange(url + wanted.path, fields);
      if (reply.body && keepLost(stores.own, session.state.known, reply.body.known))
        session.state.notice = ["went_back"];
      dispatch({ type: "reply", ...reply });
    }
  }
  return session;
}
