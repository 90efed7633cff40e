// Keeps the entry in step with the server's game, and with what other phones enter for the same round.
import { dealerOf } from "../scoring/engine.js";
import { sum } from "../scoring/rounds.js";
import { amend, blank, changed, differences, fitted, hasPoints } from "./entry.js";

export const NO_ENTRY = { entry: null, overtaken: false, clash: [] };

/** @type {(known: Known) => Draft} */
export const theirDraft = (known) => Object.fromEntries(known.draft);

/**
 * The draft that the server would have if only this phone had changed it.
 * @type {(held: { seen: Draft, offered: Draft[] }, theirs: Draft) => Draft}
 */
export function expected({ seen, offered }, theirs) {
  const ours = differences(seen, theirs).filter((name) => offered.some((draft) => draft[name] === theirs[name]));
  return taken(seen, theirs, ours);
}

/** @type {(mine: Draft, theirs: Draft, names: string[]) => Draft} */
export const taken = (mine, theirs, names) =>
  changed(mine, Object.fromEntries(names.map((name) => [name, theirs[name]])));

/** @type {(entry: Entry, theirs: Draft, names: string[]) => Entry} */
export const adopt = (entry, theirs, names) =>
  amend(entry, (each) => ({ ...each, draft: taken(each.draft, theirs, names) }));

/**
 * Fit the entry to the server's game. Call it when that has changed, or the last waiting round has been sent.
 * @type {(state: State) => State}
 */
export function follow(state) {
  const { known, entry, since, phone } = state;
  if (state.waiting.length) return state;
  const others = known.recent.filter(({ revision, token }) => revision > since && !token.startsWith(phone.id));
  const movedOn = sum(others.map(({ deals }) => deals)) > 0 || known.revision - since > known.recent.length;
  if (!entry || (known.playing && !movedOn)) return merge({ ...state, since: known.revision, overtaken: false });
  const shared = !entry.draft.bid || !differences(entry.draft, state.seen).length;
  if (hasPoints(entry) || !shared) return { ...state, overtaken: true, clash: [] };
  return merge({ ...state, ...NO_ENTRY, since: known.revision, seen: {}, offered: [], screen: "sheet" });
}

/** @type {(state: State) => State} */
function merge(state) {
  const { game } = state.known;
  const theirs = theirDraft(state.known);
  const base = expected(state, theirs);
  const news = differences(theirs, base);
  const heard = { ...state, seen: theirs };
  const dropped = theirs.bidder === undefined;
  if (!state.entry) {
    return news.length && !dropped
      ? { ...heard, entry: blank(game, dealerOf(game), state.phone.called, theirs) }
      : heard;
  }
  const entry = amend(state.entry, (each) => fitted({ ...each, dealer: dealerOf(game) }, game));
  const own = differences(entry.draft, base);
  if (dropped && news.length && !own.length && !hasPoints(entry)) return { ...heard, ...NO_ENTRY, screen: "sheet" };
  if (dropped) return { ...heard, entry, clash: [] };
  const disputed = [...state.clash, ...news.filter((name) => own.includes(name))];
  const clash = differences(entry.draft, theirs).filter((name) => disputed.includes(name));
  return {
    ...heard,
    entry: adopt(
      entry,
      theirs,
      news.filter((name) => !disputed.includes(name)),
    ),
    clash,
  };
}

/** @type {(state: State) => ServerRequest | null} */
export function draftRequest({ entry, seen, offered, refused, clash, overtaken, known }) {
  const draft = entry?.draft.bidder === undefined ? {} : entry.draft;
  const unsent = [seen, ...offered].some((held) => differences(draft, held).length);
  // A bidder with no bid may be a slip of the finger.
  const worthSending = draft.bid || seen.bidder !== undefined || offered.length;
  if (!unsent || !worthSending || clash.length || overtaken || !known.playing) return null;
  if (refused && !differences(draft, refused).length) return null;
  return { kind: "draft", path: "/draft", draft, fields: { ...draft, revision: known.revision, seen: query(seen) } };
}

/** @param {Record<string, DraftValue>} fields */
export function query(fields) {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
}
