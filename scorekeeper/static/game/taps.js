// What each tap does to the game page's state. The taps that only change the entry are in pad.js.

import { press, roundFor } from "../entry/pad.js";
import { upTo } from "../scoring/edits.js";
import { dealerOf, replay } from "../scoring/engine.js";
import { applied, isPlaying, positionOf, shownCopy } from "../sync/changes.js";
import { adopt, follow, NO_ENTRY, theirDraft } from "../sync/draft.js";
import { blank, fitted, hasPoints, reopened } from "../sync/entry.js";
import { carryOn, dropLaterPart } from "../sync/local-games.js";
import { answered, enqueue, sendAgain } from "../sync/state.js";
import { randomId, seconds } from "../sync/storage.js";

/**
 * Run a tap, or an edit that a form has made, with whatever it does to the game's later parts. A change gets this `id`.
 * @type {(session: Session, tap: Tap | Edit, id?: string) => Promise<void>}
 */
export async function act(session, tap, id = randomId()) {
  const [before, made] = [shownCopy(session.state), { id, at: seconds() }];
  if (!before.later) return session.dispatch(tapEvent(tap, made));
  const stays = Array.isArray(tap) && tap[0] === "reopen" && !(await dropLaterPart(before.later).catch(() => false));
  await session.dispatch(tapEvent(stays ? ["notice", "goes_on"] : tap, made));
  await carryOn(before, shownCopy(session.state)).catch(() => null); // The server carries it on in any case.
}

/** @type {(tap: Tap | Edit, made: Timed) => GameEvent} */
const tapEvent = (tap, made) => ({
  type: "tap",
  apply(state) {
    const calm = { ...state, notice: null, dialog: null, done: null };
    return Array.isArray(tap) ? tapped(calm, tap, made) : changed(calm, tap, made);
  },
});

/**
 * What the entry's screens show, and the game before it. Null when the game takes no round.
 * @type {(state: State) => [Entry, Game] | null}
 */
export function entering(state) {
  const copy = shownCopy(state);
  const { game } = copy;
  if (state.absent === "locked" || copy.table?.closed) return null;
  if (state.fix) return [state.fix.entry, upTo(game, positionOf(game, state.fix.id))];
  if (state.entry) return [state.entry, game];
  return isPlaying(copy) ? [blank(game, dealerOf(game), state.called), game] : null;
}

/**
 * Make a change, and go back to the sheet.
 * @type {(state: State, edit: Edit, made: Timed) => State}
 */
function changed(state, edit, made) {
  const [change, closed] = [{ ...edit, ...made }, state.confirmed.table?.closed];
  if (closed) return { ...state, fix: null, screen: "sheet", notice: ["refused", closed] };
  const after = applied(shownCopy(state), change);
  if (after.later && (!after.game.ended || replay(after.game).winners.length)) return { ...state, notice: ["goes_on"] };
  return enqueue({ ...state, fix: null, screen: "sheet", done: made.id, untold: null }, change);
}

/** @type {(state: State, tap: Tap, made: Timed) => State} */
function tapped(state, tap, made) {
  const [action, ...values] = tap;
  const [value] = values;
  switch (action) {
    case "dismiss":
      return state;
    case "undo":
      return state.entry ? tapped({ ...state, fix: null }, ["clear"], made) : changed(state, { kind: "undo" }, made);
    case "put-back":
      return changed(state, { kind: "undo" }, made);
    case "redo":
    case "reopen":
    case "delete":
    case "restore":
      return changed(state, { kind: action }, made);
    case "remove":
      return changed(state, { kind: "remove", entry: value }, made);
    case "stop":
      return state.entry ? state : changed(state, { kind: "end", highest_wins: value === "highest" }, made);
    case "edit":
    case "insert":
      return opened(state, value || undefined, action === "insert");
    case "page":
      return { ...state, fix: null, screen: "page", page: values };
    case "answer":
      return answered(state, /** @type {Answer} */ (value));
    case "resume":
      return { ...state, screen: "entry" };
    case "check":
      return state.question ? { ...state, dialog: { kind: "question" } } : { ...state, screen: "entry" };
    case "calling": {
      const [called, { entry }] = [value === "on", state];
      const mode = called ? "called" : "cards";
      return { ...state, called, entry: entry && press(entry, shownCopy(state).game, ["mode", mode]) };
    }
    case "noted":
      return { ...state, untold: null };
    case "send-again":
      return sendAgain(state);
    case "notice":
      return { ...state, notice: [value] };
    case "settle": {
      const entry =
        state.entry && value === "theirs" ? adopt(state.entry, theirDraft(state), state.clash) : state.entry;
      return { ...state, clash: [], entry };
    }
    case "close": {
      if (state.fix?.entry.past.length && !value) return { ...state, dialog: { kind: "confirm", tap: action } };
      const slip = state.entry && !state.entry.draft.bid && !hasPoints(state.entry);
      return { ...state, entry: slip ? null : state.entry, fix: null, screen: "sheet" };
    }
    default: {
      const open = entering(state);
      return open && !state.clash.length ? entered(state, ...open, tap, made) : state;
    }
  }
}

/**
 * Open an entry to be corrected, or the place before it for a new one.
 * @type {(state: State, id: string | undefined, inserting: boolean) => State}
 */
function opened(state, id, inserting) {
  const { game } = shownCopy(state);
  const position = positionOf(game, id);
  const [round, before] = [game.rounds[position], upTo(game, position)];
  if (position < 0 || (!round && !inserting)) return { ...state, screen: "sheet", notice: ["gone"] };
  if (inserting)
    return { ...state, fix: { id, inserting, entry: blank(before, dealerOf(before), state.called) }, screen: "entry" };
  if (round.kind === "adjustment") return { ...state, screen: "page", page: ["adjustment", "edit", String(id)] };
  return { ...state, fix: { id, inserting, entry: fitted(reopened(round, before), before) }, screen: "entry" };
}

/** @type {(state: State, entry: Entry, game: Game, tap: Tap, made: Timed) => State} */
function entered(state, entry, game, tap, made) {
  const [action, sure] = tap;
  const { fix, seen, offered } = state;
  const deal = roundFor(entry, game, action);
  const drops =
    action === "redeal" && !fix
      ? entry.draft.bid || hasPoints(entry)
      : (action === "clear" || action === "redeal") && hasPoints(entry);
  if (drops && !sure) return { ...state, dialog: { kind: "confirm", tap: action } };
  if (action === "clear")
    return fix ? { ...state, fix: null, screen: "sheet" } : follow({ ...state, entry: null, clash: [] });
  if (deal) {
    const round = { ...deal, id: fix && !fix.inserting ? fix.id : made.id };
    if (fix)
      return changed(state, fix.inserting ? { kind: "insert", round, before: fix.id } : { kind: "edit", round }, made);
    return changed({ ...state, ...NO_ENTRY }, { kind: "record", round, shared: { seen, offered } }, made);
  }
  const after = press(entry, game, tap);
  if (fix) return { ...state, fix: { ...fix, entry: after } };
  if (after.draft.bidder === undefined && !hasPoints(after))
    return state.entry ? follow({ ...state, entry: null }) : state;
  return { ...state, entry: after, screen: "entry" };
}
