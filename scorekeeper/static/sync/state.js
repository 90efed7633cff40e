// The game page as one value. `next` takes it through whatever happens, and `errand` says what to ask the server.

import { draftErrand, follow, NO_ENTRY } from "./draft.js";
import { changeFirst, dropFirst, errandFor, recorded, refused } from "./queue.js";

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
      return event.apply(state);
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
export const eager = (state) => (state.status === "waiting" ? { ...state, status: "idle" } : state);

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
