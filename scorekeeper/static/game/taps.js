// What each tap does to the game page's state. The taps that only change the entry are in pad.js.
import { dealerOf, replay } from "../scoring/engine.js";
import { adopt, follow, NO_ENTRY, theirDraft } from "../sync/draft.js";
import { blank, fitted, hasPoints, reopened } from "../sync/entry.js";
import { answered, corrected, enqueue, shownGame, withdraw } from "../sync/queue.js";
import { retryNow } from "../sync/state.js";
import { press, roundFor } from "./pad.js";

/**
 * The event for a tap. If the tap saves a round, `id` becomes the round's, so it is unique and begins with the phone's.
 * `at` is the time, in seconds.
 * @type {(tap: Tap, id: string, at?: number) => GameEvent}
 */
export const tapEvent = (tap, id, at) => ({
  type: "tap",
  apply: (state) => tapped({ ...state, notice: null, dialog: null }, tap, id, at),
});

/**
 * What the entry's screens show, and the game before it. Null when the game takes no round.
 * @type {(state: State) => [Entry, Game] | null}
 */
export function entering(state) {
  const fixed = state.waiting.findIndex(({ id }) => id === state.fix?.id);
  if (state.fix) return [state.fix.entry, gameBefore(state, fixed)];
  const game = shownGame(state);
  if (state.entry) return [state.entry, game];
  return state.known.playing && !replay(game).winners.length
    ? [blank(game, dealerOf(game), state.phone.called), game]
    : null;
}

/** @type {(state: State, at: number) => Game} */
const gameBefore = (state, at) => shownGame({ ...state, waiting: state.waiting.slice(0, at) });

/** @param {State} state */
export function redoable(state) {
  return state.undone.slice(-1).find(({ length }) => length === shownGame(state).rounds.length)?.round;
}

/** @type {(state: State, tap: Tap, id: string, at?: number) => State} */
function tapped(state, tap, id, at) {
  const [action, value] = tap;
  if (action === "dismiss") return state;
  if (action === "undo") return state.entry ? tapped(state, ["clear"], id) : undo(state);
  if (action === "redo") return state.entry ? state : redo(state, id, at);
  if (action === "answer") return retryNow(answered(state, value));
  if (action === "resume") return { ...state, screen: "entry" };
  if (action === "check")
    return state.question ? { ...state, dialog: { kind: "question" } } : { ...state, screen: "entry" };
  if (action === "row") return { ...state, dialog: { kind: "row", position: Number(value) } };
  if (action === "unreachable") return { ...state, notice: ["no_answer"] };
  if (action === "fix") return opened(state, value ?? state.question?.id);
  if (action === "settle" && state.entry) {
    return {
      ...state,
      clash: [],
      entry: value === "theirs" ? adopt(state.entry, theirDraft(state.known), state.clash) : state.entry,
    };
  }
  if (action === "close") {
    if (state.fix?.entry.past.length && !value) return { ...state, dialog: { kind: "confirm", tap: action } };
    const slip = state.entry && !state.entry.draft.bid && !hasPoints(state.entry);
    return { ...state, ...(slip && NO_ENTRY), fix: null, screen: "sheet" };
  }
  const open = entering(state);
  return open && !state.clash.length ? entered(state, ...open, tap, id, at) : state;
}

/** @type {(state: State, id?: string) => State} */
function opened(state, id) {
  const at = state.waiting.findIndex((item) => item.id === id);
  if (!id || at < 0) return { ...state, notice: ["sent_meanwhile"] };
  const game = gameBefore(state, at);
  return { ...state, fix: { id, entry: fitted(reopened(state.waiting[at].round, game), game) }, screen: "entry" };
}

/** @type {(state: State, entry: Entry, game: Game, tap: Tap, id: string, at?: number) => State} */
function entered(state, entry, game, tap, id, at) {
  const [action, sure] = tap;
  const round = roundFor(entry, game, action);
  const drops =
    action === "redeal"
      ? entry.draft.bid || hasPoints(entry)
      : (action === "clear" || round?.kind === "conceded") && hasPoints(entry);
  if (drops && !sure) return { ...state, dialog: { kind: "confirm", tap: action } };
  if (action === "clear") return state.fix ? { ...state, fix: null, screen: "sheet" } : cleared(state);
  const fixed = state.waiting.find((item) => item.id === state.fix?.id);
  if (round && fixed) return retryNow({ ...corrected(state, fixed, round, id), fix: null, screen: "sheet" });
  if (round) return retryNow({ ...enqueue(state, round, id, at), undone: [] });
  const after = press(entry, game, tap);
  if (fixed) return { ...state, fix: { id: fixed.id, entry: after } };
  if (after.draft.bidder === undefined && !hasPoints(after)) return state.entry ? cleared(state) : state;
  const since = state.entry || state.waiting.length ? state.since : state.known.revision;
  const phone = action === "mode" ? { ...state.phone, called: after.mode === "called" } : state.phone;
  return { ...state, entry: after, since, phone, screen: "entry" };
}

/**
 * Drop the entry. If the game has moved on, forget its draft too, since the server's is now the next round's.
 * @type {(state: State) => State}
 */
const cleared = (state) => follow({ ...state, ...NO_ENTRY, ...(state.overtaken && { seen: {}, offered: [] }) });

/** @type {(state: State) => State} */
function undo(state) {
  const last = state.waiting.findLast((item) => !item.withdrawn);
  if (!last) return state.waiting.length ? { ...state, notice: ["no_answer"] } : stepped(state, "undo");
  return retryNow(withdraw(state, last) ?? { ...state, notice: ["no_answer"] });
}

/** @type {(state: State, id: string, at?: number) => State} */
function redo(state, id, at) {
  const round = redoable(state);
  if (round) return retryNow({ ...enqueue(state, round, id, at), undone: state.undone.slice(0, -1) });
  return state.waiting.length ? state : stepped(state, "redo");
}

/**
 * Ask the server to undo or redo.
 * The token names the revision, so that a second try after a lost reply takes nothing more back.
 * @type {(state: State, action: "undo" | "redo") => State}
 */
function stepped(state, action) {
  const { revision } = state.known;
  if (state.step || !state.known[action] || state.status === "locked") return state;
  const fields = { revision, once: `${state.phone.id}-${action}-${revision}` };
  return retryNow({ ...state, step: { kind: "step", path: `/${action}`, fields } });
}
