// Rounds on their way to the server. Only the first is ever sent, and its id makes a repeat harmless.
import { dealerOf, record } from "../scoring/engine.js";
import { MARRIAGES } from "../scoring/rounds.js";
import { expected, follow, NO_ENTRY, query, taken, theirDraft } from "./draft.js";
import { blank, differences, draftOf, played } from "./entry.js";

/** @param {Waiting} item */
const replaces = (item) => item.answer?.replace || item.released?.path.endsWith("/edit");

/**
 * The waiting rounds to draw. During a conflict, as many are hidden as the other phone recorded, since they may be
 * the same rounds.
 * @type {(state: Pick<State, "known" | "waiting" | "question">) => Waiting[]}
 */
export function shownWaiting({ known, waiting, question }) {
  const rivals = known.game.rounds.length - (question?.conflict?.rival ?? Infinity);
  return waiting.filter((item, at) => !item.withdrawn && !replaces(item) && at >= rivals);
}

/**
 * The server's game, less a last round that was undone here and that the server has yet to take back.
 * @type {(state: Pick<State, "known" | "waiting">) => Game}
 */
export function savedGame({ known: { game, recent }, waiting }) {
  const undone = waiting.some(({ id, withdrawn }) => withdrawn && id === recent[0]?.token);
  return undone ? { ...game, rounds: game.rounds.slice(0, -1) } : game;
}

/**
 * The server's game with the waiting rounds. With fewer than four players the rotation names their dealers.
 * @type {(state: Pick<State, "known" | "waiting" | "question">) => Game}
 */
export const shownGame = (state) =>
  shownWaiting(state).reduce(
    (game, { round }) => record(game, game.players.length < 4 ? { ...round, dealer: dealerOf(game) } : round),
    savedGame(state),
  );

/** @type {(mine: Deal, theirs: Round) => boolean} */
export function sameRound(mine, theirs) {
  /** @param {Deal} round */
  const typed = (round) => ({ ...fieldsOf(round), dealer: 0 });
  return theirs.kind === mine.kind && !differences(typed(mine), typed(theirs)).length;
}

/** @type {(round: Deal) => Record<string, DraftValue>} */
export function fieldsOf(round) {
  const [name, points] =
    round.kind === "played" ? ["cards", round.cards] : ["scores", round.kind === "called" ? round.scores : []];
  const piles = points.map((each, seat) => [`${name}-${seat}`, each ?? undefined]);
  const made = round.kind === "called" ? round.made : undefined;
  return { ...draftOf(round), ...Object.fromEntries(piles), kind: round.kind, dealer: round.dealer, made };
}

/** @type {(item: Waiting, game: Game) => ServerRequest} */
export function requestFor({ id, round, at, revision, seen, withdrawn, answer, released }, game) {
  if (withdrawn) return { kind: "withdraw", id, path: "/withdraw", fields: { once: `${id}-back`, sent: id } };
  if (released) {
    const fields = { ...Object.fromEntries(new URLSearchParams(released.body)), revision };
    return { kind: "round", id, path: released.path, fields };
  }
  const dealer = game.players.length === 4 ? round.dealer : undefined;
  const fields = { ...fieldsOf(round), dealer, at, once: id, revision: answer?.revision ?? revision };
  if (!answer) return { kind: "round", id, path: "/rounds", fields: { ...fields, seen: query(seen) } };
  const path = answer.replace ? `/rounds/${Number(answer.rival) + 1}/edit` : "/rounds";
  return { kind: "round", id, path, fields: { ...fields, late: answer.rival !== null } };
}

/** @type {(state: State, round: Deal, id: string, at?: number) => State} */
export function enqueue(state, round, id, at) {
  const { waiting, seen, offered } = state;
  const revision = state.entry || waiting.length ? state.since : state.known.revision;
  const item = { id, round, at, revision, seen, offered };
  return {
    ...state,
    ...NO_ENTRY,
    waiting: [...waiting, item],
    since: revision,
    seen: {},
    offered: [],
    screen: "sheet",
  };
}

/** @type {(state: State, changes: Partial<Waiting>) => State} */
export function changeFirst(state, changes) {
  const [first, ...rest] = state.waiting;
  return { ...state, waiting: [{ ...first, ...changes }, ...rest], question: null };
}

/**
 * Remove the first waiting round. What was entered after it will not conflict with the revisions up to `revision`.
 * @type {(state: State, revision: number) => State}
 */
export function dropFirst(state, revision) {
  const waiting = state.waiting.slice(1).map((item) => ({ ...item, revision: Math.max(item.revision, revision) }));
  return { ...state, waiting, since: Math.max(state.since, revision), question: null };
}

/**
 * The first waiting round is on the server, as revision `made`. If it replaced another phone's round, the next is
 * still compared with any that the other phone recorded after that.
 * @type {(state: State, made: number) => State}
 */
export function recorded(state, made) {
  const [{ answer, released, withdrawn }] = state.waiting;
  return withdrawn ? state : dropFirst(state, answer?.replace ? answer.settles : (released?.next ?? made));
}

/** @type {(state: State, status: number, reply: Reply) => State} */
export function refused(state, status, { known, error = "", conflict }) {
  const [item] = state.waiting;
  if (item.withdrawn) return dropFirst(state, item.revision);
  const back = changeFirst(state, {
    answer: undefined,
    released: undefined,
    revision: item.released?.asked ?? item.revision,
  });
  if (replaces(item)) return back; // As a new round, it gets the question again.
  if (conflict?.same) return alreadyThere(state, conflict);
  const theirs = theirDraft(known);
  if (status === 409 && !conflict && differences(theirs, item.seen).length) {
    const mine = draftOf(item.round);
    const ticked = differences(theirs, expected(item, theirs)).filter(
      (name) => name in MARRIAGES || name === "talon_marriage",
    );
    const overlooked = ticked.filter((name) => name in theirs && theirs[name] !== mine[name]);
    if (!overlooked.length) return changeFirst(back, { seen: theirs });
    return { ...back, question: { id: item.id, error, overlooked }, dialog: { kind: "question" } };
  }
  return { ...back, question: { id: item.id, error, conflict }, dialog: { kind: "question" } };
}

/**
 * Another phone has recorded this very round, which needs no question. An import brings several in one revision.
 * @type {(state: State, conflict: Conflict) => State}
 */
function alreadyThere(state, { rival, settles }) {
  const theirs = state.known.game.rounds.slice(Number(rival));
  const all = theirs.every(
    (round, at) => state.waiting[at] && !state.waiting[at].withdrawn && sameRound(state.waiting[at].round, round),
  );
  return all ? theirs.reduce((rest) => dropFirst(rest, state.known.revision), state) : dropFirst(state, settles);
}

/** @type {(state: State, choice: string) => State} */
export function answered(state, choice) {
  const { question, known } = state;
  if (!question) return state;
  const [{ round, revision }] = state.waiting;
  const { conflict, overlooked = [] } = question;
  if (choice === "discard") return follow(dropFirst(state, conflict?.settles ?? revision));
  if (conflict)
    return changeFirst(state, { answer: { ...conflict, replace: choice === "replace", revision: known.revision } });
  const seen = theirDraft(known);
  if (choice !== "theirs" || round.kind !== "played") return changeFirst(state, { seen });
  const entry = blank(known.game, round.dealer, false, taken(draftOf(round), seen, overlooked));
  return changeFirst(state, { seen, round: played({ ...entry, cards: round.cards }, known.game) });
}

/**
 * Take back the last waiting round. Null if that needs the server: it replaces a round, or an old page queued it.
 * @type {(state: State, item: Waiting) => State | null}
 */
export function withdraw(state, item) {
  if (!correctable(item)) return null;
  const marked = item.tried ? [{ ...item, withdrawn: true }] : [];
  const waiting = state.waiting.flatMap((each) => (each === item ? marked : each));
  const question = state.question?.id === item.id ? null : state.question;
  const after = { ...state, waiting, question, seen: item.seen, offered: item.offered };
  return follow({ ...after, undone: [...state.undone, { round: item.round, length: shownGame(after).rounds.length }] });
}

/** @param {Waiting} item */
export const correctable = (item) => !item.released && !replaces(item);

/**
 * A round that may have arrived is withdrawn, and sent again under a new id.
 * @type {(state: State, item: Waiting, round: Deal, id: string) => State}
 */
export function corrected(state, item, round, id) {
  const refused = state.question?.id === item.id;
  const fresh = { ...item, round, id, tried: false };
  const items = item.tried && !refused ? [{ ...item, withdrawn: true }, fresh] : [fresh];
  return { ...state, waiting: state.waiting.flatMap((each) => (each === item ? items : each)) };
}
