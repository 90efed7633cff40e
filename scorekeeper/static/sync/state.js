// The game page as one value. `next` takes it through whatever happens, and `nextRequest` says what to ask the server.

import { draftRequest, follow, NO_ENTRY } from "./draft.js";
import { changeFirst, dropFirst, recorded, refused, requestFor } from "./queue.js";

/** @type {Pending} */
export const NOTHING_PENDING = { ...NO_ENTRY, waiting: [], since: 0, seen: {}, offered: [], undone: [] };

/** @type {(state: Pending) => Pending | null} */
export function pendingOf({ waiting, entry, since, overtaken, seen, offered, clash, undone }) {
  const something = entry || waiting.length || undone.length || offered.length || Object.keys(seen).length;
  return something ? { waiting, entry, since, overtaken, seen, offered, clash, undone } : null;
}

/** @type {(known: Known, phone: Phone, pending: Pending | null) => State} */
export function initialState(known, phone, pending) {
  const calm = { request: null, question: null, fix: null, step: null, refused: null, trouble: null, notice: null };
  return follow(
    learn(
      {
        ...NOTHING_PENDING,
        ...pending,
        ...calm,
        known,
        phone,
        status: "idle",
        behind: false,
        screen: "sheet",
        dialog: null,
      },
      known,
    ),
  );
}

/** @type {(state: State) => ServerRequest | null} */
export function nextRequest(state) {
  const { status, behind, step, waiting, known } = state;
  /** @type {ServerRequest | null} */
  const look = behind ? { kind: "look", path: "" } : null;
  if (known.local || (status !== "idle" && status !== "asking")) return null;
  if (behind === "expired") return look;
  return (
    step ??
    (status === "asking" || (state.fix && state.fix.id === waiting[0]?.id)
      ? look
      : waiting.length
        ? requestFor(waiting[0], known.game)
        : (draftRequest(state) ?? look))
  );
}

/** @type {(state: State, event: GameEvent) => State} */
export function next(state, event) {
  const after = handle(state, event);
  // Another tab may have answered the question.
  const question = after.question?.id === after.waiting[0]?.id ? after.question : null;
  const status = after.status === "idle" || after.status === "asking" ? (question ? "asking" : "idle") : after.status;
  const dialog = after.dialog?.kind === "question" && !question ? null : after.dialog;
  const fix = after.waiting.some(({ id }) => id === after.fix?.id) ? after.fix : null;
  const lost = after.fix && !fix;
  const screen = !lost && (after.entry || fix) ? after.screen : "sheet";
  return { ...after, question, status, dialog, fix, screen, notice: lost ? ["sent_meanwhile"] : after.notice };
}

/** @type {(state: State, event: GameEvent) => State} */
function handle(state, event) {
  switch (event.type) {
    case "tap":
      return event.apply(state);
    case "sent":
      return sent({ ...state, status: "sending", request: event.request }, event.request);
    case "reply":
      return state.request
        ? replied({ ...state, status: "idle", request: null }, state.request, event.status, event.body)
        : state;
    case "polled":
      return polled(state, event.status, event.stamp);
    case "stored":
      return stored(state, event.known);
    case "retry":
      return retryNow(state);
  }
}

/**
 * Take the server's game from storage if another tab has a newer one. With null, fetch it from the server.
 * @type {(state: State, known: Known | null) => State}
 */
function stored(state, known) {
  const newer = known && !known.local && (state.known.local || known.revision > state.known.revision);
  if (newer) return follow(learn({ ...state, behind: "changed", trouble: null }, known));
  return known ? state : { ...state, behind: state.behind || "changed" };
}

/** @type {(state: State) => State} */
export const retryNow = (state) => (state.status === "waiting" ? { ...state, status: "idle" } : state);

/** @type {(state: State, request: ServerRequest) => State} */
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

/** @type {(state: State, request: ServerRequest, status: number, body?: Reply) => State} */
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
 * Take in the server's game. The first waiting round may be in it although its reply was lost. A question about an
 * older revision is dropped, and comes again if the server still refuses the round.
 * @type {(state: State, known: Known) => State}
 */
function learn(state, known) {
  const made = known.recent.find(({ token }) => token === state.waiting[0]?.id);
  const outdated = known.revision !== state.known.revision && !state.fix;
  const settled = state.notice?.[0] === "not_confirmed" && known.revision !== state.known.revision;
  const after = { ...state, known, question: outdated ? null : state.question, notice: settled ? null : state.notice };
  return made ? recorded(after, made.revision) : after;
}
