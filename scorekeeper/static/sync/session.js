// Runs one game's state: stores it after each event, and makes its requests. The game page and send.js both use it.

import { query } from "./draft.js";
import { fetchGame } from "./http.js";
import { requeueLost } from "./restored.js";
import { initialState, NOTHING_PENDING, next, nextRequest, pendingOf } from "./state.js";
import { phones, storedValue, thisPhone } from "./storage.js";

/**
 * A game's two stores: `known` is the server's version as last heard, and `own` is what this phone has pending.
 * @type {(url: string) => { known: Store<Known>, own: Store<Pending> }}
 */
export const storesOf = (url) => ({ known: storedValue(`known ${url}`), own: storedValue(`game ${url}`) });

/**
 * @param {string} url
 * @param {Known} known
 * @param {(event: GameEvent, before: State) => void} changed
 */
export function openGame(url, known, changed = () => {}) {
  const stores = storesOf(url);
  requeueLost(stores.own, stores.known.get(), known);
  const session = { state: initialState(known, thisPhone(), stores.own.get()), stores, dispatch, run };
  stores.own.set(pendingOf(session.state));
  stores.known.set(known);

  /** @param {GameEvent} event */
  function dispatch(event) {
    const before = session.state;
    // Whatever another tab has stored comes first.
    const state = next({ ...before, ...NOTHING_PENDING, ...stores.own.get() }, event);
    session.state = state;
    stores.own.set(pendingOf(state));
    const locked = state.status === "locked";
    // The background clears away games with nothing waiting, even one that is open.
    const needed = state.waiting.length > before.waiting.length || locked !== (before.status === "locked");
    if (needed || state.known !== before.known) stores.known.set({ ...state.known, locked });
    if (state.phone !== before.phone) phones.set(state.phone);
    if (event.type !== "sent") changed(event, before);
  }

  /** Make requests until there is none to make, or one goes unanswered. */
  async function run() {
    for (let wanted = nextRequest(session.state); wanted; wanted = nextRequest(session.state)) {
      dispatch({ type: "sent", request: wanted });
      const clock = wanted.fields?.at && Math.round(Date.now() / 1000);
      const fields = wanted.fields && query({ ...wanted.fields, clock, csrf_token: session.state.known.csrf });
      const reply = await fetchGame(url + wanted.path, fields);
      if (reply.body && requeueLost(stores.own, session.state.known, reply.body.known))
        session.state.notice = ["went_back"];
      dispatch({ type: "reply", ...reply });
    }
  }
  return session;
}
