// The JavaScript twin of edits.py, rotation.py and next_game.py. It takes only valid entries.
import { dealerOf } from "./engine.js";
import { bare, canonical, isContract, modeOf } from "./rounds.js";

const VERSIONS_KEPT = 10;

/** @type {(game: Game, position: number, removed: number, ...added: Round[]) => Game} */
export const spliced = (game, position, removed, ...added) => ({
  ...game,
  rounds: [...game.rounds.slice(0, position), ...added, ...game.rounds.slice(position + removed)],
});

/** @type {(game: Game, round: Round) => Game} */
export function record(game, round) {
  const longer = spliced(game, game.rounds.length, 0, round);
  return "dealer" in round ? { ...longer, next_dealer: undefined } : longer;
}

/** @type {(game: Game, position: number, round: Round) => Game} */
export const insert = (game, position, round) =>
  corrected(game, position, 0, { ...bare(round), id: round.id, inserted: true });

/** @type {(game: Game, position: number, round: Round) => Game} */
export function correct(game, position, typed) {
  const old = game.rounds[position];
  const round = "dealer" in typed ? { ...typed, note: old.note } : typed;
  if (isContract(round) && isContract(old)) round.partner_unknown = old.partner_unknown;
  if (canonical(bare(round)) === canonical(bare(old))) return game;
  const was = [...(old.was ?? []), bare(old)].slice(-VERSIONS_KEPT);
  return corrected(game, position, 1, { ...bare(round), id: old.id, inserted: old.inserted, was });
}

/** @type {(game: Game, position: number, note: string) => Game} */
export const setNote = (game, position, note) =>
  spliced(game, position, 1, { ...game.rounds[position], note: note || undefined });

/** @type {(game: Game, position: number) => Game} */
export const remove = (game, position) => corrected(game, position, 1);

/** @type {(game: Game, dealer: number) => Game} */
export const setDealer = (game, dealer) =>
  game.rounds.length ? withDealer(game, dealer) : { ...game, first_dealer: dealer, next_dealer: undefined };

/** @param {Game} game */
export const hasBegun = (game) => Boolean(game.rounds.length || game.rounds_before || game.start);

/** @type {(game: Game, players: string[], pairs: boolean, dealer: number) => Game} */
export const reseat = (game, players, pairs, dealer) => setDealer({ ...game, players, pairs }, dealer);

/**
 * Whether the seats mean other people than in `before`, and not only other names.
 * @type {(before: Game, after: Game) => boolean}
 */
export const isReseated = (before, after) =>
  modeOf(before) !== modeOf(after) ||
  after.players.some((name, seat) => name !== before.players[seat] && before.players.includes(name));

/** @type {(game: Game, start: Standing[]) => Game} */
export const setStart = (game, start) => ({
  ...game,
  start: start.some((counts) => Object.values(counts).some(Boolean)) ? start : undefined,
});

/** @type {(game: Game, rounds?: number) => Game} */
export const afterRounds = (game, rounds = game.rounds_before) => ({ ...game, rounds_before: rounds || undefined });

/** @type {(game: Game, highestWins?: boolean) => Game} */
export const end = (game, highestWins = false) => ({ ...game, ended: !highestWins, highest_wins: highestWins });

/** @type {(game: Game) => Game} */
export const reopen = (game) => ({ ...game, ended: false, highest_wins: false });

/**
 * The game as it stood before the entry at `position`.
 * @type {(game: Game, position: number) => Game}
 */
export function upTo(game, position) {
  if (position >= game.rounds.length) return reopen(game);
  return { ...reopen(game), rounds: game.rounds.slice(0, position), next_dealer: undefined };
}

/** @type {(game: Game, position?: number) => number} */
export const numberAt = (game, position) =>
  1 + (game.rounds_before ?? 0) + game.rounds.slice(0, position).filter(isContract).length;

/** @type {(game: Game, position?: number) => number} */
const dealerAt = (game, position) =>
  dealerOf({ ...game, rounds: game.rounds.slice(0, position), next_dealer: undefined });

/**
 * A seat, counted round the table in either direction.
 * @type {(game: Game, seat: number) => number}
 */
export const seatAt = ({ players: { length } }, seat) => ((seat % length) + length) % length;

/** @type {(game: Game, dealer: number) => Game} */
export function withDealer(game, dealer) {
  const seat = seatAt(game, dealer);
  return { ...game, next_dealer: seat === dealerAt(game) ? undefined : seat };
}

/** @type {(before: Game, position: number, removed: number, ...added: Round[]) => Game} */
function corrected(before, position, removed, ...added) {
  const after = spliced(before, position, removed, ...added);
  const dealtSince = after.rounds.slice(position + added.length).some((round) => "dealer" in round);
  const chosen = before.next_dealer !== undefined;
  if (!dealtSince && !chosen) return after;
  const moreRounds = numberAt(after) - numberAt(before);
  const pushed = dealerAt(after, position + added.length) - dealerAt(before, position + removed);
  let seats = moreRounds;
  if (unbroken(before, position, removed)) seats = pushed;
  else if (unbroken(after, position, added.length)) seats = chosen && dealtSince ? moreRounds || pushed : 0;
  return withDealer(after, dealerOf(before) + seats);
}

/** @type {(game: Game, position: number, count: number) => boolean} */
function unbroken(game, position, count) {
  for (let at = position; at < game.rounds.length; at++) {
    const round = game.rounds[at];
    if (!("dealer" in round)) continue;
    if (round.dealer !== dealerAt(game, at)) return false;
    if (at >= position + count) return true;
  }
  return dealerOf(game) === dealerAt(game);
}

/** @type {(game: Game) => Game} */
export function rematch(game) {
  return { players: game.players, pairs: game.pairs, rules: game.rules, first_dealer: dealerOf(game), rounds: [] };
}

export const NO_START = { total: 0, zeros: 0, barrel_rounds: 0, falls: 0, concessions: 0 };
