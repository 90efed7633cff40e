// Runs one game's state: stores it after each event, and makes its requests. The game page and send.js both use it.
import { gameIfHeld, readGame, updateGame } from "./database.js";
import { fetchJson } from "./http.js";
import { heldOf, initialState, next, nextRequest } from "./state.js";
import { preferences, randomId, seconds } from "./storage.js";

/** @type {(state: Held, stored: Held) => boolean} */
const isStored = (state, stored) =>
  Object.entries(heldOf(state)).every(([name, value]) => value === stored[/** @type {keyof Held} */ (name)]);

/**
 * Open the game that the phone holds at this address, or else `fresh`. Null if there is neither.
 * `changed` is called after each event. If that touched the waiting changes, it is called once they are on the disk.
 * @type {(url: string, options?: { fresh?: Held, csrf?: string, changed?: () => void }) => Promise<Session | null>}
 */
export async function openGame(url, { fresh, csrf = "", changed = () => {} } = {}) {
  // Where storage fails, the page goes on with `fresh`. A later write finds what was stored, and starts from that.
  const stored = await (fresh ? gameIfHeld : readGame)(url);
  const held = stored ?? fresh;
  if (!held) return null;
  const state = initialState(heldOf(held), csrf, preferences.get()?.called ?? false);
  /** @type {Session} */
  const session = { state, stores: true, dispatch, run };
  /** The state as it was last stored, the id of that write, and the events since. */
  let [written, write, unwritten] = [state, stored?.write, /** @type {GameEvent[]} */ ([])];
  /** How many writes the drawing waits for, and whether another tab's write has yet to be drawn. */
  let [awaited, adopted] = [0, false];

  /** @param {GameEvent} event */
  async function dispatch(event) {
    const before = session.state;
    session.state = next(before, event);
    unwritten.push(event);
    if (session.state.called !== before.called) preferences.set({ called: session.state.called });
    const waits = session.stores && session.state.waiting !== before.waiting && session.state.waiting.length > 0;
    const shownAtOnce = !waits && !awaited && event.type !== "sent" && event.type !== "stored";
    if (shownAtOnce) changed();
    awaited += Number(waits);
    const { stores } = session;
    session.stores = await save();
    awaited -= Number(waits);
    if (!awaited && (waits || adopted || stores !== session.stores)) {
      adopted = false;
      changed();
    }
  }

  /** If the write fails, its events stay unwritten, and go with the next. */
  async function save() {
    let takeBack = () => {};
    const saved = await updateGame(written.url, (stored) => {
      // Another tab has written since. What it stored comes first, and this tab's events are run again on top.
      if (stored && stored.write !== write) {
        [written, write, adopted] = [{ ...written, ...heldOf(stored) }, stored.write, true];
        session.state = unwritten.reduce(next, written);
      }
      const [before, lastWrite, events] = [written, write, unwritten];
      takeBack = () => {
        [written, write, unwritten] = [before, lastWrite, [...events, ...unwritten]];
      };
      [written, unwritten] = [session.state, []];
      if (write && isStored(written, before)) return undefined;
      write = randomId();
      const played = written.confirmed.revision !== before.confirmed.revision || written.waiting.length > 0;
      return { ...heldOf(written), write, used: played || !stored ? seconds() : stored.used };
    });
    if (!saved) takeBack();
    return saved;
  }

  /** Make requests until there is none to make, or one goes unanswered. */
  async function run() {
    for (let request = nextRequest(session.state); request; request = nextRequest(session.state)) {
      const { url, csrf, confirmed } = session.state;
      const { stamp, changes, draft } = request;
      const fields = draft
        ? { ...draft, draft: true, revision: confirmed.revision }
        : changes && { changes: JSON.stringify(changes) };
      await dispatch({ type: "sent", request });
      const reply = await (fields
        ? fetchJson(`${url}/sync`, { ...fields, stamp, clock: seconds(), csrf_token: csrf })
        : fetchJson(`${url}/sync?table=${confirmed.group}&clock=${seconds()}`));
      session.delivered ||= Boolean(reply.body?.skipped && !reply.body.refused);
      session.version = reply.body?.version ?? session.version;
      await dispatch({ type: "reply", ...reply });
    }
  }

  await dispatch({ type: "stored" });
  return session;
}
