// What each tap does to the entry.
import { say } from "../i18n.js";
import { bidFault, cardsFault, soundsCalled } from "../scoring/checks.js";
import { bidMade, pointsTaken, sideBySide, sum, talonPoints } from "../scoring/rounds.js";
import {
  active,
  biddersSide,
  called,
  changed,
  complete,
  conceded,
  derived,
  fitted,
  hasPoints,
  lacking,
  mostAt,
  onBid,
  outOf,
  played,
  slots,
  talonField,
} from "../sync/entry.js";

const MOST_TAPS_BACK = 60;

/** @type {(entry: Entry, game: Game, tap: Tap) => Entry} */
export function press(entry, game, [action, ...values]) {
  const last = entry.past.at(-1);
  if (action === "back") return last ? { ...last, past: entry.past.slice(0, -1) } : entry;
  const after = KEYS[action]?.(entry, game, ...values) ?? entry;
  return after === entry ? entry : { ...after, past: [...entry.past.slice(-MOST_TAPS_BACK), { ...entry, past: [] }] };
}

/**
 * The round that a tap saves, if it is one that saves and the entry is ready for it.
 * @type {(entry: Entry, game: Game, action: string) => Deal | null}
 */
export function roundFor(entry, game, action) {
  if (action === "redeal") return { kind: "redeal", dealer: entry.dealer };
  if (!complete(entry, game)) return null;
  if (entry.mode === "conceded") return action === "save" ? conceded(entry) : null;
  if (entry.mode === "called")
    return action === "made" || action === "failed" ? called(entry, game, action === "made") : null;
  const round = played(entry, game);
  return action === "save" && !cardsFault(round.cards, game) ? round : null;
}

/**
 * What is wrong with digits that can be taken no further.
 * @type {(entry: Entry, game: Game) => string | null}
 */
export function digitsFault(entry, game) {
  const digits = entry.part?.digits ?? "";
  if (onBid(entry)) return digits.length === 3 ? bidFault(Number(digits), game.rules) : null;
  const most = mostAt(entry, game, active(entry, game) ?? 0);
  return Number(digits) > most
    ? say("%(value)s is too much: the most here is %(most)s.", { value: digits, most })
    : null;
}

/**
 * Whether large text shows the marriages, and not the points.
 * @param {Entry} entry
 */
export const isMarrying = (entry) => entry.mode !== "conceded" && (entry.marrying ?? !hasPoints(entry));

/** @type {(entry: Entry, changes: Draft) => Entry} */
const drafted = (entry, changes) => ({ ...entry, draft: changed(entry.draft, changes) });

/**
 * Called scores that are out of sight are outdated by a change to the cards or the marriages.
 * @type {(entry: Entry) => Entry}
 */
const uncalled = (entry) => (entry.mode === "called" ? entry : { ...entry, scores: entry.scores.map(() => null) });

/** @type {(entry: Entry, game: Game, part: Part) => Entry} */
function withPart(entry, game, part) {
  const focus = active(entry, game);
  return focus === null ? entry : { ...entry, focus, part, marrying: false };
}

/**
 * Enter a whole number, and move on to the next side that lacks one.
 * @type {(entry: Entry, game: Game, value: number) => Entry}
 */
function put(entry, game, value) {
  const side = active(entry, game);
  if (side === null) return entry;
  const list = entry.mode === "called" ? "scores" : "cards";
  const field = list === "cards" && side === outOf(entry) && talonField(game.rules);
  const points = entry[list].map((old, at) => (at === side ? value : old));
  const after = uncalled(field ? drafted(entry, { [field]: value }) : { ...entry, [list]: points });
  const order = slots(after, game);
  const focus = lacking(after, game).find((each) => order.indexOf(each) > order.indexOf(side)) ?? null;
  return { ...after, focus, part: null, marrying: false };
}

/**
 * Before the pad turns to something else, counted cards and typed digits become their number.
 * @type {(entry: Entry, game: Game) => Entry}
 */
function settled(entry, game) {
  const { counted, digits } = entry.part ?? {};
  if (counted?.length) return put(entry, game, sum(counted));
  return digits && !onBid(entry) && !digitsFault(entry, game)
    ? put(entry, game, Number(digits))
    : { ...entry, part: null };
}

/**
 * Card points become points taken. Numbers that cannot be card points were called, and stay as they are.
 * @type {(entry: Entry, game: Game) => Points}
 */
function asCalled(entry, game) {
  const round = played(entry, game);
  const piles = entry.cards.every((_, side) => side === outOf(entry) || round.cards[side] !== null);
  const counted = !piles || (!cardsFault(round.cards, game) && !soundsCalled(round, game));
  const bidderCalls = piles && counted && game.rules.bidder_scores === "taken" && bidMade(round, game.rules);
  return entry.cards.map((points, side) => {
    if (side === outOf(entry)) return round.talon ? talonPoints(round.talon, game.rules) : null;
    if ((side === biddersSide(entry, game) && !bidderCalls) || round.cards[side] === null) return null;
    return counted ? pointsTaken(round, side, game.rules) : points;
  });
}

/** @type {Record<string, (entry: Entry, game: Game, ...values: string[]) => Entry>} */
const KEYS = {
  bidder(entry, game, value) {
    const bidder = Number(value);
    if (bidder === entry.draft.bidder || bidder === outOf(entry) || !game.players[bidder]) return entry;
    return { ...drafted(settled(entry, game), { bidder }), bidding: "usual", focus: null };
  },
  bid: (entry, _, bid) => ({ ...drafted(entry, { bid: Number(bid) }), bidding: false, part: null }),
  rebid: (entry, game, all) => ({ ...settled(entry, game), bidding: all ? "all" : "usual" }),
  dark: (entry) => drafted(entry, { dark: entry.draft.dark ? undefined : true }),
  dealer: (entry, game, seat) => fitted({ ...entry, dealer: Number(seat) }, game),

  marriage(entry, _, name, seat) {
    const [field, value] = Number(seat) === outOf(entry) ? ["talon_marriage", name] : [name, Number(seat)];
    return uncalled(drafted(entry, { [field]: entry.draft[field] === value ? undefined : value }));
  },

  marriages: (entry) => ({ ...entry, marrying: !isMarrying(entry) }),

  mode(entry, game, mode) {
    if (mode === entry.mode || (mode !== "cards" && mode !== "called")) return entry;
    const done = settled(entry, game);
    const scores = mode === "cards" ? done.scores : asCalled(done, game).map((score, at) => done.scores[at] ?? score);
    return { ...done, mode, scores, focus: null, bidding: false };
  },
  // What is typed stays, in case the concession is taken back.
  concede(entry, game) {
    if (onBid(entry)) return entry;
    if (entry.mode !== "conceded") return { ...settled(entry, game), mode: "conceded" };
    return { ...entry, mode: entry.past.findLast(({ mode }) => mode !== "conceded")?.mode ?? "cards" };
  },

  // With every pile typed, the one that is tapped is in doubt, and follows from the others until it is typed again.
  pile(entry, game, value) {
    const [done, focus] = [settled(entry, game), Number(value)];
    const freed = { ...done, cards: done.cards.map((points, side) => (side === focus ? null : points)) };
    return {
      ...(derived(done, game) === null && derived(freed, game) === focus ? freed : done),
      focus,
      marrying: false,
    };
  },
  tens: (entry, game, tens) =>
    entry.part?.tens === Number(tens) ? entry : withPart(entry, game, { tens: Number(tens) }),
  count: (entry, game) => (entry.part?.counted ? entry : withPart(entry, game, { counted: [] })),
  hundreds: (entry, game, hundreds) => withPart(entry, game, { hundreds: Number(hundreds) }),
  exact: (entry, game) => withPart(entry, game, { digits: "" }),
  number: (entry, game, value) => put(entry, game, Number(value)),
  card: (entry, game, points) => withPart(entry, game, { counted: [...(entry.part?.counted ?? []), Number(points)] }),

  // Digits answer the open question: the bidder's seat, then the bid, then the points.
  digit(entry, game, digit) {
    if (entry.draft.bidder === undefined) return KEYS.bidder(entry, game, String(sideBySide(game)[Number(digit) - 1]));
    if (digitsFault(entry, game)) return entry;
    const digits = (entry.part?.digits ?? "") + digit;
    if (onBid(entry)) {
      return bidFault(Number(digits), game.rules) ? { ...entry, part: { digits } } : KEYS.bid(entry, game, digits);
    }
    const most = mostAt(entry, game, active(entry, game) ?? 0);
    const ended = digits === "0" || (Number(digits) * 10 > most && Number(digits) <= most);
    return ended ? put(entry, game, Number(digits)) : withPart(entry, game, { digits });
  },
  end: (entry, game) =>
    onBid(entry) || digitsFault(entry, game) || !(entry.part?.digits || entry.part?.counted)
      ? entry
      : settled(entry, game),
};
