// The round being entered: what it holds, and what it still needs.
import {
  DECK,
  highestBid,
  MARRIAGES,
  sideCount,
  sideOf,
  sittingOut,
  sum,
  takingPart,
  wholeDeckCounts,
} from "../scoring/rounds.js";

/** @type {(game: Game, dealer: number, called: boolean, draft?: Draft) => Entry} */
export function blank(game, dealer, called, draft = {}) {
  const none = Array(sideCount(game)).fill(null);
  const mode = called ? "called" : "cards";
  return { dealer, draft, cards: none, scores: none, mode, bidding: false, focus: null, part: null, past: [] };
}

/** @param {Entry} entry */
export const outOf = (entry) => sittingOut(entry.dealer, entry.cards.length);

/** @type {(entry: Entry, game: Game) => number} */
export const biddersSide = (entry, game) => sideOf(game, entry.draft.bidder ?? 0);

/** @param {Entry} entry */
export const onBid = ({ bidding, draft }) => Boolean(bidding) || draft.bidder === undefined || !draft.bid;

/** @param {Entry} entry */
export function hasPoints(entry) {
  return [...entry.cards, ...entry.scores].some((points) => points !== null) || Boolean(entry.part && !onBid(entry));
}

/** @type {(draft: Draft) => Marriages} */
export const marriagesIn = (draft) =>
  Object.fromEntries(
    Object.keys(draft).flatMap((name) => (MARRIAGES.includes(name) ? [[name, Number(draft[name])]] : [])),
  );

/** @type {(draft: Draft, changes: Draft) => Draft} */
export const changed = (draft, changes) =>
  Object.fromEntries(Object.entries({ ...draft, ...changes }).filter(([, value]) => value !== undefined));

/** @type {(one: Draft, other: Draft) => string[]} */
export const differences = (one, other) =>
  Object.keys({ ...one, ...other }).filter((name) => one[name] !== other[name]);

/**
 * Change the entry and all its earlier versions, so that Backspace does not take the change back.
 * @type {(entry: Entry, change: (entry: Entry) => Entry) => Entry}
 */
export const amend = (entry, change) => ({ ...change(entry), past: entry.past.map(change) });

/**
 * The entry without whatever the rules, or the dealer's sitting out, forbid.
 * @type {(entry: Entry, game: Game) => Entry}
 */
export function fitted(entry, { rules }) {
  const { draft } = entry;
  const gone = ["bidder", ...MARRIAGES].filter((name) => draft[name] === outOf(entry));
  if (!rules.ace_marriage) gone.push("aces");
  if (!rules.dark_bid) gone.push("dark");
  if ((draft.bid ?? 0) > highestBid(rules)) gone.push("bid");
  return { ...entry, draft: changed(draft, Object.fromEntries(gone.map((name) => [name, undefined]))) };
}

/** @param {Rules} rules */
export function talonField(rules) {
  return rules.talon === "cards" ? "talon_cards" : rules.talon.startsWith("aces") ? "talon_aces" : null;
}

/**
 * The sides that take a number: the talon, which is seen first, then the opponents, then the bidder.
 * @type {(entry: Entry, game: Game) => number[]}
 */
export function slots(entry, game) {
  if (entry.mode === "conceded") return [];
  const [{ rules }, bidding] = [game, biddersSide(entry, game)];
  const [out, called] = [outOf(entry), entry.mode === "called"];
  const talon = out !== null && (called ? rules.talon !== "nothing" : talonField(rules)) ? [out] : [];
  const opponents = takingPart(game, entry.dealer).filter((side) => side !== bidding);
  return [...talon, ...opponents, ...(called && rules.bidder_scores !== "taken" ? [] : [bidding])];
}

/** @type {(entry: Entry, game: Game, side: number) => number | null} */
export function numberAt(entry, game, side) {
  if (entry.mode === "called") return entry.scores[side];
  return side === outOf(entry) ? (entry.draft[talonField(game.rules) ?? "talon_cards"] ?? null) : entry.cards[side];
}

/** @type {(entry: Entry, game: Game, side: number) => number} */
export function mostAt(entry, { rules }, side) {
  if (entry.mode === "called") return highestBid(rules);
  return side !== outOf(entry) ? DECK : rules.talon === "cards" ? 33 : 3;
}

/**
 * The side whose pile follows from the others.
 * @type {(entry: Entry, game: Game) => number | null}
 */
export function derived(entry, game) {
  const empty = takingPart(game, entry.dealer).filter((side) => entry.cards[side] === null);
  return entry.mode !== "called" && empty.length === 1 && wholeDeckCounts(game) ? empty[0] : null;
}

/** @type {(entry: Entry, game: Game) => number[]} */
export function lacking(entry, game) {
  const optional = entry.mode === "called" ? biddersSide(entry, game) : derived(entry, game);
  return slots(entry, game).filter((side) => numberAt(entry, game, side) === null && side !== optional);
}

/**
 * The side that the pad enters.
 * @type {(entry: Entry, game: Game) => number | null}
 */
export const active = (entry, game) =>
  slots(entry, game).find((side) => side === entry.focus) ?? lacking(entry, game)[0] ?? null;

/** @type {(entry: Entry, game: Game) => boolean} */
export const complete = (entry, game) => !onBid(entry) && !entry.part && !lacking(entry, game).length;

/** @type {(entry: Entry) => Conceded} */
export function conceded({ dealer, draft: { bidder = 0, bid = 0, dark } }) {
  return { kind: "conceded", dealer, bidder, bid, ...(dark && { dark }) };
}

/** @type {(entry: Entry, game: Game) => Played} */
export function played(entry, game) {
  const { talon_aces: aces, talon_cards, talon_marriage: marriage } = entry.draft;
  const cards = entry.cards.map((points, side) => (side === outOf(entry) ? null : points));
  const left = derived(entry, game);
  if (left !== null) cards[left] = Math.max(0, DECK - sum(cards));
  const talon =
    aces || talon_cards || marriage
      ? { talon: { aces: aces || undefined, cards: talon_cards || undefined, marriage } }
      : {};
  return { ...conceded(entry), kind: "played", cards, marriages: marriagesIn(entry.draft), ...talon };
}

/** @type {(entry: Entry, game: Game, made: boolean) => Called} */
export function called(entry, game, made) {
  const bidderCalls = made && game.rules.bidder_scores === "taken";
  const scores = entry.scores.map((score, side) => (side === biddersSide(entry, game) && !bidderCalls ? null : score));
  return { ...conceded(entry), kind: "called", made, scores, marriages: marriagesIn(entry.draft) };
}

/** @type {(round: Deal) => Draft} */
export function draftOf(round) {
  if (round.kind === "redeal") return {};
  const { aces, cards, marriage } = (round.kind === "played" && round.talon) || {};
  const marriages = round.kind === "conceded" ? {} : round.marriages;
  const talon = { talon_aces: aces, talon_cards: cards, talon_marriage: marriage };
  return changed({ bidder: round.bidder, bid: round.bid, ...marriages }, { dark: round.dark || undefined, ...talon });
}

/**
 * The entry for correcting a round. The bidder's pile is derived again, so that fixing an opponent's is one change.
 * @type {(round: Deal, game: Game) => Entry}
 */
export function reopened(round, game) {
  const entry = blank(game, round.dealer, round.kind === "called", draftOf(round));
  const field = outOf(entry) !== null && talonField(game.rules);
  if (round.kind === "called") return { ...entry, scores: round.scores };
  if (round.kind === "conceded") return { ...entry, mode: "conceded" };
  if (round.kind === "redeal") return entry;
  const cards = round.cards.map((points, side) =>
    side === biddersSide(entry, game) && wholeDeckCounts(game) ? null : points,
  );
  return { ...entry, cards, draft: field ? { [field]: 0, ...entry.draft } : entry.draft };
}
