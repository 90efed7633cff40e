// One game on the phone, as one value. `next` takes it through whatever happens, and `nextRequest` says what to ask.
import { isReseated } from "../scoring/edits.js";
import { bare, canonical, isContract } from "../scoring/rounds.js";
import { applied, factsOf, idsOf, isPlaying, positionOf, shownCopy } from "./changes.js";
import { follow, hasOwn, NO_ENTRY, overlooked, settleOverlooked, unsentDraft } from "./draft.js";
import { descends, rebase } from "./rebase.js";

/** As in web/play/phone/sync_forms.py. */
const MOST_CHANGES = 50;

/** @type {(url: string, confirmed: Copy) => Held} */
export const newHeld = (url, confirmed) => ({
  ...{ url, confirmed, waiting: [], theirs: null, local: null, absent: null },
  ...{ rival: false, clockError: 0, scored: false, untold: null, fix: null, ...NO_ENTRY },
});

/**
 * The part of the state that is stored.
 * @type {(state: Held) => Held}
 */
export function heldOf(state) {
  const names = /** @type {(keyof Held)[]} */ (Object.keys(newHeld(state.url, state.confirmed)));
  return Object.assign({}, ...names.map((name) => ({ [name]: state[name] })));
}

/** @type {(held: Held, csrf: string, called: boolean) => State} */
export const initialState = (held, csrf, called) => ({
  ...held,
  ...{ csrf, called, request: null, resting: false, behind: false, trouble: null, refused: null, refusedDraft: null },
  ...{ question: null, dialog: null, notice: null, done: null, screen: "sheet", page: null },
});

/** @param {Held} held */
export const lastStamp = ({ theirs, confirmed }) => (theirs ?? confirmed).stamp;

/**
 * The revisions that the phone shows and the server has not confirmed: the waiting ones, and any that it has lost.
 * @param {Held} held
 */
export function unconfirmed(held) {
  const { theirs, confirmed, local, absent } = held;
  const present = new Set(local || absent === "lost" ? [] : idsOf(theirs ?? confirmed));
  return shownCopy(held).log.filter(({ id }) => !present.has(id));
}

/** @param {Held} held */
export const hasUnsent = (held) =>
  Boolean(held.local || held.waiting.length || (held.theirs && unconfirmed(held).length));

/** @type {(state: State) => ServerRequest | null} */
export function nextRequest(state) {
  const { behind, waiting } = state;
  if (state.local || state.request || state.resting) return null;
  const look = { stamp: lastStamp(state) };
  const blocked = state.absent || state.theirs || state.question;
  if (blocked || behind === "unsure") return behind ? look : null;
  if (!state.csrf || waiting.some(({ kind }) => kind === "carry")) return look;
  if (waiting.length) {
    // A whole game goes by itself, to stay under the size of a request.
    const whole = waiting.findIndex(({ kind }) => kind === "copy");
    return { ...look, changes: waiting.slice(0, Math.min(MOST_CHANGES, whole + 1 || MOST_CHANGES)) };
  }
  const draft = unsentDraft(state);
  return draft ? { ...look, draft } : behind ? look : null;
}

/** @type {(state: State, event: GameEvent) => State} */
export function next(state, event) {
  const after = takeTheirs(handle(state, event));
  const refused = after.waiting.some(({ id }) => id === after.refused?.id) ? after.refused : null;
  const disputed = after.theirs && isDisputed(rebase(after, after.theirs));
  const question = disputed ? "copies" : refused ? "refusal" : overlooked(after) ? "marriage" : null;
  const open = after.dialog?.kind === "question" && !question ? null : after.dialog;
  const dialog = question && question !== state.question ? /** @type {Dialog} */ ({ kind: "question" }) : open;
  const closed = after.absent === "locked" || (after.screen === "entry" && !after.entry && !after.fix);
  const screen = closed ? "sheet" : after.screen;
  return { ...after, refused, question, dialog, screen };
}

/** @type {(state: State, event: GameEvent) => State} */
function handle(state, event) {
  switch (event.type) {
    case "tap":
      return event.apply(state);
    case "sent":
      return sent(state, event.request);
    case "reply":
      return state.request ? replied({ ...state, request: null }, state.request, event.status, event.body) : state;
    case "started":
      return state.local ? started(state, event.reply) : state;
    case "loaded":
      return loaded(state, event.copy);
    case "polled":
      return polled(state, event.status, event.stamp);
    case "retry":
      return { ...state, resting: false };
    case "stored":
      return state;
  }
}

/** @type {(state: State, request: ServerRequest) => State} */
function sent(state, request) {
  const { draft } = request;
  if (!draft) return { ...state, request };
  return {
    ...state,
    request,
    offered: [...state.offered.filter((each) => canonical(each) !== canonical(draft)), draft],
  };
}

/** @type {(state: State, reply: StartReply) => State} */
function started(state, { url, copy: theirs, rival, clock_error: clockError }) {
  const unlinked = state.confirmed.metadata.continues && !theirs.metadata.continues;
  const untold = unlinked ? "own_game" : state.untold;
  return { ...state, url, theirs, rival, clockError, local: null, absent: null, untold };
}

/**
 * A page may be older than what the phone has heard since, and that must not be taken for a restore.
 * @type {(state: State, copy: Copy) => State}
 */
function loaded(state, copy) {
  const newer = descends(copy, state.theirs ?? state.confirmed);
  // Disputed rounds are ordered by their times, and only the reply to a request says how far the phone's clock is off.
  const behind = state.behind || (hasUnsent(state) && copy.stamp !== lastStamp(state) && "changed");
  return newer ? { ...state, theirs: copy, local: null, absent: null, behind } : { ...state, behind: "unsure" };
}

/** @type {(state: State, status: number, stamp?: string) => State} */
function polled(state, status, stamp) {
  if (state.request) return state;
  if (status !== 200 && status !== 404) return { ...state, trouble: state.trouble ?? "no_connection" };
  const differs = status === 404 ? !state.absent : state.absent || stamp !== lastStamp(state);
  const behind = state.behind || (Boolean(differs) && !state.local && "changed");
  return state.resting ? { ...state, behind } : { ...inReach(state), behind };
}

/** @type {(state: State) => State} */
const inReach = (state) => ({
  ...state,
  trouble: null,
  notice: state.notice?.[0] === "no_answer" ? null : state.notice,
});

/** @type {(state: State, request: ServerRequest, status: number, body?: Reply) => State} */
function replied(state, { stamp, changes, draft }, status, body) {
  const posted = Boolean(changes || draft);
  if (!posted && (status === 404 || status === 410))
    return { ...inReach(state), behind: false, absent: status === 404 ? "locked" : "lost" };
  if (!body || status !== 200) {
    // A look renews the session's token, or finds out why the game is not there. A second such failure waits.
    const unsure = status === 400 || status === 404;
    const trouble = status ? "server_fails" : "no_connection";
    /** @type {Notice | null} */
    const notice = body?.error ? ["refused", body.error] : state.notice;
    return {
      ...state,
      trouble,
      notice,
      resting: !unsure || Boolean(state.trouble),
      behind: unsure ? "unsure" : state.behind,
    };
  }
  const heard = { ...(state.behind === "unsure" && state.waiting.length ? state : inReach(state)), csrf: body.csrf };
  // Another tab has heard from the server meanwhile, so this reply may be the older of the two.
  if (stamp !== lastStamp(state)) return { ...heard, behind: body.copy.stamp !== lastStamp(state) && "changed" };
  const after = takeTheirs(
    {
      ...heard,
      behind: false,
      absent: null,
      theirs: body.copy,
      clockError: body.clock_error ?? 0,
      refused: body.refused ?? (body.copy.stamp === stamp ? state.refused : null),
      refusedDraft: body.draft_refused ? (draft ?? null) : state.refusedDraft,
    },
    body.skipped?.length ? "both" : undefined,
    body.skipped,
  );
  return draft && !after.waiting.length && !after.theirs ? { ...after, offered: [] } : after;
}

/** @param {Merge} merged */
const isDisputed = ({ lines, settings }) => lines.some(({ disputed }) => disputed) || settings.length > 0;

/**
 * Put the waiting changes on top of the server's game, if the phone has a newer one. It stays aside while a dispute
 * has no `answer`, or while it overtakes what is being typed, which is compared with it once that is saved.
 * @type {(state: State, answer?: Answer, dropped?: string[]) => State}
 */
function takeTheirs(state, answer, dropped) {
  const { theirs, entry, fix } = state;
  if (!theirs) return state;
  const [mine, rebased] = [shownCopy(state), rebase(state, theirs, answer, dropped)];
  // The server is told of a later part only after the change that leads to it.
  const continued = state.waiting.some(({ id, kind }) => kind === "continue" && id === theirs.log.at(-1)?.id);
  const confirmed = continued ? { ...theirs, later: theirs.later ?? mine.later } : theirs;
  const after = { ...state, confirmed, theirs: null, rival: false, waiting: rebased.waiting };
  const movedOn = hasMovedOn(mine, { ...theirs, game: rebased.game, deleted: rebased.game.deleted });
  const rivalled = beingChanged(state, factsOf(mine)) !== beingChanged(state, rebased.game);
  const typing = entry && hasOwn(entry, state);
  const touched = state.screen === "page" || fix?.entry.past.length;
  if (!answer && (isDisputed(rebased) || (movedOn && typing) || (rivalled && touched))) return state;
  const resent = rebased.waiting.some(({ id }) => idsOf(state.confirmed).includes(id));
  return follow({
    ...after,
    ...(movedOn && (typing ? { ...NO_ENTRY, entry } : NO_ENTRY)),
    fix: rivalled ? null : fix,
    untold: resent ? "went_back" : state.untold,
  });
}

/**
 * The part of the game that an open correction or form would replace, as text.
 * @type {(state: State, game: Facts) => string | undefined}
 */
function beingChanged({ fix, screen, page }, game) {
  const [name, action, id] = (screen === "page" && page) || [];
  if (name === "rules") return canonical([game.rules, game.start]);
  if (name === "details") return canonical([game.title, game.note]);
  const round = game.rounds[positionOf(game, action === "edit" ? id : fix?.id)];
  return round && canonical(bare(round));
}

/**
 * Whether the round that was next in `before` has been recorded in `after`, or can no longer be as it was entered.
 * @type {(before: Copy, after: Copy) => boolean}
 */
function hasMovedOn(before, after) {
  const [old, now] = [before, after].map(({ game }) => game.rounds.filter(isContract));
  const last = now.findIndex(({ id }) => id === old.at(-1)?.id);
  const recorded = last < 0 ? now.length > old.length : last < now.length - 1;
  return recorded || (isPlaying(before) && !isPlaying(after)) || isReseated(before.game, after.game);
}

/**
 * Add a change to the waiting ones, unless it does nothing. A correction of a refused round takes that one's place.
 * @type {(state: State, change: Change) => State}
 */
export function enqueue(state, change) {
  const shown = shownCopy(state);
  if (applied(shown, change) === shown) return state;
  // Whatever waits for a deleted game can follow only once that is restored.
  if (change.kind === "restore" && state.confirmed.deleted && !state.waiting.some(({ kind }) => kind === "delete"))
    return { ...state, waiting: [change, ...state.waiting], refused: null, resting: false, scored: true };
  const refused = state.waiting.find(({ id }) => id === state.refused?.id);
  const mends = change.kind === "edit" && refused && "round" in refused && refused.round.id === change.round.id;
  const waiting = mends
    ? state.waiting.map((each) => (each === refused ? { ...refused, round: change.round } : each))
    : [...state.waiting, change];
  return follow({ ...state, waiting, refused: mends ? null : state.refused, resting: false, scored: true });
}

/**
 * Answer the open question. For a change that the server refused, "theirs" discards it; in a deleted game, all of them.
 * @type {(state: State, answer: Answer) => State}
 */
export function answered(state, answer) {
  const { question, refused } = state;
  if (question === "marriage") return settleOverlooked(state, answer === "theirs");
  if (question === "copies") return takeTheirs(state, answer);
  const dropped = state.confirmed.deleted ? state.waiting.map(({ id }) => id) : [refused?.id ?? ""];
  return refused ? takeTheirs({ ...state, theirs: state.theirs ?? state.confirmed }, answer, dropped) : state;
}

/**
 * A table's game as an empty sheet for its present players, with each round waiting. Its log cannot be sent again,
 * since that also has the organiser's changes, which a card may not make.
 * @type {(copy: Copy) => Pick<Held, "confirmed" | "waiting">}
 */
export function withOnlyItsRounds(copy) {
  const { ended, highest_wins, next_dealer, rounds, ...setup } = copy.game;
  const unchanged = { revision: 0, undo: null, redo: null, log: [], older: [], covered: [], deleted: false };
  const began = { made_at: Math.floor(Date.parse(copy.metadata.started_at) / 1000), at: undefined };
  return {
    confirmed: { ...copy, ...unchanged, game: { ...setup, rounds: [] }, stamp: "", draft: [] },
    waiting: rounds.map((round) => {
      const { at, made_at } = copy.log.find(({ patch }) => patch.new.some(({ id }) => id === round.id)) ?? began;
      return { kind: "record", round, id: String(round.id), at, made_at };
    }),
  };
}

/**
 * Have a game that the server has lost sent again, as if it had begun on this phone.
 * @type {(state: State) => State}
 */
export function sendAgain(state) {
  if (state.absent !== "lost") return state;
  const copy = shownCopy(state);
  const atTable = copy.table && !copy.game.totals && withOnlyItsRounds(copy);
  return { ...state, ...atTable, absent: null, theirs: null, local: { after: copy.earlier?.url } };
}
