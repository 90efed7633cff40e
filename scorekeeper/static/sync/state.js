// The game page as one value. `next` takes it through whatever happens, and `errand` says what to ask the server.

import { press, roundFor } from "../game/pad.js";
import { dealerOf, replay } from "../scoring/engine.js";
import { adopt, draftErrand, follow, NO_ENTRY, theirDraft } from "./draft.js";
import { blank, fitted, hasPoints, reopened } from "./entry.js";
import {
  answered,
  changeFirst,
  corrected,
  dropFirst,
  enqueue,
  errandFor,
  recorded,
  refused,
  shownGame,
  withdraw,
} from "./queue.js";

/** @type {Kept} */
export const NOTHING_KEPT = { ...NO_ENTRY, waiting: [], since: 0, seen: {}, offered: [], undone: [] };

/** @type {(state: Kept) => Kept | null} */
export function keptOf({ waiting, entry, since, overtaken, seen, offered, clash, undone }) {
  const something = entry || waiting.length || undone.length || offered.length || Object.keys(seen).length;
  return something ? { waiting, entry, since, overtaken, seen, offered, clash, undone } : null;
}

/** @type {(known: Known, phone: Phone, kept: Kept | null) => State} */
export function begin(known, phone, kept) {
  const calm = { errand: null, question: null, fix: null, step: null, refused: null, trouble: null, notice: null };
  return follow(
    learn(
      { ...NOTHING_KEPT, ...kept, ...calm, known, phone, status: "idle", behind: false, screen: "sheet", dialog: null },
      known,
    ),
  );
}

/** @type {(state: State) => Errand | null} */
export function errand(state) {
  const { status, behind, step, waiting, known } = state;
  /** @type {Errand | null} */
  const look = behind ? { kind: "look", path: "" } : null;
  if (known.local || (status !== "idle" && status !== "asking")) return null;
  if (behind === "expired") return look;
  return (
    step ??
    (status === "asking" || (state.fix && state.fix.id === waiting[0]?.id)
      ? look
      : waiting.length
        ? errandFor(waiting[0], known.game)
        : (draftErrand(state) ?? look))
  );
}

/** @type {(state: State, event: Happening) => State} */
export function next(state, event) {
  const after = happen(state, event);
  // Another tab may have answered the question.
  const question = after.question?.id === after.waiting[0]?.id ? after.question : null;
  const status = after.status === "idle" || after.status === "asking" ? (question ? "asking" : "idle") : after.status;
  const dialog = after.dialog?.kind === "question" && !question ? null : after.dialog;
  const fix = after.waiting.some(({ id }) => id === after.fix?.id) ? after.fix : null;
  const lost = after.fix && !fix;
  const screen = !lost && (after.entry || fix) ? after.screen : "sheet";
  return { ...after, question, status, dialog, fix, screen, notice: lost ? ["sent_meanwhile"] : after.notice };
}

/** @type {(state: State, event: Happening) => State} */
function happen(state, event) {
  switch (event.type) {
    case "tap":
      return tapped({ ...state, notice: null, dialog: null }, event.tap, event.id, event.at);
    case "sent":
      return sent({ ...state, status: "sending", errand: event.errand }, event.errand);
    case "reply":
      return state.errand
        ? replied({ ...state, status: "idle", errand: null }, state.errand, event.status, event.body)
        : state;
    case "polled":
      return polled(state, event.status, event.stamp);
    case "stored":
      return stored(state, event.known);
    case "retry":
      return eager(state);
  }
}

/**
 * Another tab, or the background, may have heard from the server. Null asks for the server's page all the same.
 * @type {(state: State, known: Known | null) => State}
 */
function stored(state, known) {
  const newer = known && !known.local && (state.known.local || known.revision > state.known.revision);
  if (newer) return follow(learn({ ...state, behind: "changed", trouble: null }, known));
  return known ? state : { ...state, behind: state.behind || "changed" };
}

/** @type {(state: State) => State} */
const eager = (state) => (state.status === "waiting" ? { ...state, status: "idle" } : state);

/** @type {(state: State, errand: Errand) => State} */
function sent(state, { draft, id }) {
  if (draft)
    return {
      ...state,
      offered: [...state.offered.filter((each) => JSON.stringify(each) !== JSON.stringify(draft)), draft],
    };
  return id && id === state.waiting[0]?.id ? changeFirst(state, { tried: true }) : state;
}

/** @type {(state: State, status: number, stamp?: string) => State} */
function polled(state, status, stamp) {
  if (state.status === "sending") return state;
  if (state.known.local && (status === 404 || status === 200)) return state;
  if (status === 404) return { ...state, status: "locked" };
  if (status !== 200) return { ...state, trouble: state.trouble ?? "no_connection" };
  const behind = state.behind || (stamp !== state.known.stamp && "changed");
  return state.status === "waiting" ? { ...state, behind } : { ...state, behind, status: "idle", trouble: null };
}

/** @type {(state: State, errand: Errand, status: number, body?: Reply) => State} */
function replied(state, { kind, id, draft }, status, body) {
  if (status === 404) return { ...state, status: "locked", step: null };
  if (status === 400 && kind !== "look" && !state.trouble)
    return { ...state, behind: "expired", trouble: "server_fails" };
  if (!body) {
    const trouble = status ? "server_fails" : "no_connection";
    const notice = kind === "step" ? /** @type {Phrase} */ (["not_confirmed"]) : state.notice;
    return {
      ...state,
      status: "waiting",
      trouble,
      notice,
      step: kind === "step" ? null : state.step,
      behind: status === 400 ? "expired" : state.behind,
    };
  }
  const expired = state.behind === "expired";
  /** @type {State} */
  let after = { ...state, trouble: expired ? state.trouble : null, behind: body.page ? false : "changed" };
  if (kind === "step") after = { ...after, step: null };
  if (body.error && (kind === "step" || kind === "withdraw")) after.notice = ["text", { text: body.error }];
  if (kind === "draft" && status === 422) after.refused = draft ?? null;
  const first = id !== undefined && id === after.waiting[0]?.id;
  if (first && kind === "withdraw") after = { ...dropFirst(after, 0), ...(!body.known.draft.length && { seen: {} }) };
  else if (first && status === 200) after = recorded(after, body.made ?? body.known.revision);
  else if (first) after = refused({ ...after, known: body.known }, status, body);
  after = follow(learn(after, body.known));
  return kind === "draft" && !after.waiting.length ? { ...after, offered: [] } : after;
}

/**
 * The first round may be in the game though its reply was lost. A question about an older game is asked afresh.
 * @type {(state: State, known: Known) => State}
 */
function learn(state, known) {
  const made = known.recent.find(({ token }) => token === state.waiting[0]?.id);
  const outdated = known.revision !== state.known.revision && !state.fix;
  const settled = state.notice?.[0] === "not_confirmed" && known.revision !== state.known.revision;
  const after = { ...state, known, question: outdated ? null : state.question, notice: settled ? null : state.notice };
  return made ? recorded(after, made.revision) : after;
}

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
  if (action === "answer") return eager(answered(state, value));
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
  if (round && fixed) return eager({ ...corrected(state, fixed, round, id), fix: null, screen: "sheet" });
  if (round) return eager({ ...enqueue(state, round, id, at), undone: [] });
  const after = press(entry, game, tap);
  if (fixed) return { ...state, fix: { id: fixed.id, entry: after } };
  if (after.draft.bidder === undefined && !hasPoints(after)) return state.entry ? cleared(state) : state;
  const since = state.entry || state.waiting.length ? state.since : state.known.revision;
  const phone = action === "mode" ? { ...state.phone, called: after.mode === "called" } : state.phone;
  return { ...state, entry: after, since, phone, screen: "entry" };
}

/**
 * An overtaken entry's draft is long gone from the server, which may have the next round's by now.
 * @type {(state: State) => State}
 */
const cleared = (state) => follow({ ...state, ...NO_ENTRY, ...(state.overtaken && { seen: {}, offered: [] }) });

/** @type {(state: State) => State} */
function undo(state) {
  const last = state.waiting.findLast((item) => !item.withdrawn);
  if (!last) return state.waiting.length ? { ...state, notice: ["no_answer"] } : stepped(state, "undo");
  return eager(withdraw(state, last) ?? { ...state, notice: ["no_answer"] });
}

/** @type {(state: State, id: string, at?: number) => State} */
function redo(state, id, at) {
  const round = redoable(state);
  if (round) return eager({ ...enqueue(state, round, id, at), undone: state.undone.slice(0, -1) });
  return state.waiting.length ? state : stepped(state, "redo");
}

/**
 * Its token names the revision, so that a second try after a lost reply takes nothing more back.
 * @type {(state: State, action: "undo" | "redo") => State}
 */
function stepped(state, action) {
  const { revision } = state.known;
  if (state.step || !state.known[action] || state.status === "locked") return state;
  const fields = { revision, once: `${state.phone.id}-${action}-${revision}` };
  return eager({ ...state, step: { kind: "step", path: `/${action}`, fields } });
}
