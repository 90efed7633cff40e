// Keeps the entry in step with what other phones enter for the same round.
import { dealerOf } from "../scoring/engine.js";
import { MARRIAGES } from "../scoring/rounds.js";
import { isPlaying, shownCopy } from "./changes.js";
import { amend, blank, changed, differences, draftOf, fitted, hasPoints, played } from "./entry.js";

/** What a phone holds between rounds. */
export const NO_ENTRY = { entry: null, seen: {}, offered: [], clash: [] };

/** @type {(held: Held) => Draft} */
export const theirDraft = ({ confirmed }) => Object.fromEntries(confirmed.draft);

/**
 * The draft that the server would have if only this phone had changed it.
 * @type {(held: Shared, theirs: Draft) => Draft}
 */
function expected({ seen, offered }, theirs) {
  const ours = differences(seen, theirs).filter((name) => offered.some((draft) => draft[name] === theirs[name]));
  return taken(seen, theirs, ours);
}

/** @type {(mine: Draft, theirs: Draft, names: string[]) => Draft} */
const taken = (mine, theirs, names) => changed(mine, Object.fromEntries(names.map((name) => [name, theirs[name]])));

/** @type {(entry: Entry, theirs: Draft, names: string[]) => Entry} */
export const adopt = (entry, theirs, names) =>
  amend(entry, (each) => ({ ...each, draft: taken(each.draft, theirs, names) }));

/**
 * Whether the entry holds anything that the server has not.
 * @type {(entry: Entry, held: Held) => boolean}
 */
export const hasOwn = (entry, { seen }) =>
  hasPoints(entry) || Boolean(entry.draft.bid && differences(entry.draft, seen).length);

/**
 * Fit the entry to the game, which has changed. With nothing waiting, take in the other phones' draft too.
 * @type {(state: State) => State}
 */
export function follow(state) {
  const { game } = shownCopy(state);
  const entry = state.entry && amend(state.entry, (each) => fitted({ ...each, dealer: dealerOf(game) }, game));
  if (state.waiting.length) return { ...state, entry };
  const theirs = theirDraft(state);
  const base = expected(state, theirs);
  const news = differences(theirs, base);
  const heard = { ...state, entry, seen: theirs };
  const dropped = theirs.bidder === undefined;
  if (!entry)
    return news.length && !dropped ? { ...heard, entry: blank(game, dealerOf(game), state.called, theirs) } : heard;
  const own = differences(entry.draft, base);
  if (dropped) return { ...heard, entry: news.length && !own.length && !hasPoints(entry) ? null : entry, clash: [] };
  const disputed = [...state.clash, ...news.filter((name) => own.includes(name))];
  const agreed = news.filter((name) => !disputed.includes(name));
  const clash = differences(entry.draft, theirs).filter((name) => disputed.includes(name));
  return { ...heard, entry: adopt(entry, theirs, agreed), clash };
}

/**
 * The draft to send, if the server may have another.
 * @type {(state: State) => Draft | null}
 */
export function unsentDraft({ entry, seen, offered, refusedDraft, clash, confirmed }) {
  const draft = entry?.draft.bidder === undefined ? {} : entry.draft;
  const unsent = [seen, ...offered].some((held) => differences(draft, held).length);
  // A bidder with no bid may be a slip of the finger.
  const worthSending = draft.bid || seen.bidder !== undefined || offered.length;
  if (!unsent || !worthSending || clash.length || !isPlaying(confirmed)) return null;
  return refusedDraft && !differences(draft, refusedDraft).length ? null : draft;
}

/**
 * The first waiting round, if it lacks marriages that another phone has ticked for it, and those marriages' names.
 * @type {(held: Held) => { change: Change, round: Played, names: string[] } | null}
 */
export function overlooked(held) {
  const change = held.waiting.find((each) => each.kind === "record" && "dealer" in each.round);
  if (change?.kind !== "record" || change.round.kind !== "played" || !change.shared) return null;
  const [theirs, mine] = [theirDraft(held), draftOf(change.round)];
  const names = differences(theirs, expected(change.shared, theirs)).filter(
    (name) => (MARRIAGES.includes(name) || name === "talon_marriage") && name in theirs && theirs[name] !== mine[name],
  );
  return names.length ? { change, round: change.round, names } : null;
}

/**
 * Let that round go, with those marriages or without.
 * @type {(state: State, take: boolean) => State}
 */
export function settleOverlooked(state, take) {
  const found = overlooked(state);
  if (!found) return state;
  const { change, round, names } = found;
  const [{ game }, theirs] = [state.confirmed, theirDraft(state)];
  const entry = blank(game, round.dealer, false, taken(draftOf(round), theirs, take ? names : []));
  const settled = { ...played({ ...entry, cards: round.cards }, game), id: round.id };
  const shared = { seen: theirs, offered: [] };
  return {
    ...state,
    waiting: state.waiting.map((each) => (each === change ? { ...each, round: settled, shared } : each)),
  };
}
