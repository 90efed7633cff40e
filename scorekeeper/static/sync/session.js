// One game's state, kept on the phone and sent to the server. Pages and the background both work through it.
import { exchange, kept, phones, thisPhone } from "../game/browser.js";
import { query } from "./draft.js";
import { begin, errand, keptOf, NOTHING_KEPT, next } from "./state.js";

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
export async function openGame(url, known, changed = () => {}) {
  const stores = storesOf(url);
  await takeOverReleased(stores.own, url, known.game);
  await keepLost(stores.own, stores.known.get(), known);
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
      if (reply.body && (await keepLost(stores.own, session.state.known, reply.body.known)))
        session.state.notice = ["went_back"];
      dispatch({ type: "reply", ...reply });
    }
  }
  return session;
}

/**
 * Within one run of the server, a lower revision is only an old page or a late reply.
 * @type {(old: Known, fresh: Known) => boolean}
 */
export const wentBack = (old, fresh) => fresh.run !== old.run && fresh.revision < old.revision;

/** @type {(own: Store<Kept>, old: Known | null, fresh: Known) => Promise<boolean>} */
async function keepLost(own, old, fresh) {
  if (!old || !wentBack(old, fresh)) return false;
  (await import("./restored.js")).requeue(own, old, fresh);
  return true;
}

/** @type {(store: Store<Kept>, url: string, game: Game) => Promise<void>} */
async function takeOverReleased(store, url, game) {
  const [outbox, typed] = [kept(`outbox ${url}`), kept(`typed ${url}`)];
  if (!outbox.get() && !typed.get()) return;
  const { withReleased } = await import("../compat/format-1-2.js");
  store.set(withReleased(store.get() ?? NOTHING_KEPT, game, outbox.get() ?? [], typed.get()));
  if (store.works) for (const old of [outbox, typed]) old.set(null);
}
