// The JavaScript twin of continuation.py.
import { NO_START, setStart } from "./edits.js";
import { canonical, sideCount } from "./rounds.js";

const MOST_BARREL_ROUNDS = 2;

/** @type {(sheet: Sheet, places: Place[], dealer: number) => Game} */
export function continued(sheet, places, dealer) {
  const [old, seats] = [sheet.game, places.map(({ seat }) => seat)];
  const start = places.map(({ total }) => ({ ...NO_START, total }));
  const game = { players: places.map(({ name }) => name), pairs: old.pairs, rules: old.rules, rounds: [], start };
  return carriedAgain({ ...game, first_dealer: dealer }, seats, null, sheet);
}

/** @type {(game: Game, seats: (number | null)[], before: Sheet | null, after: Sheet) => Game} */
export function carriedAgain(game, seats, before, after) {
  const start = seats.slice(0, sideCount(game)).map((seat, place) => {
    if (seat === null || canonical(before?.standing[seat]) === canonical(after.standing[seat]))
      return game.start?.[place] ?? NO_START;
    const standing = after.standing[seat];
    return { ...standing, barrel_rounds: Math.min(standing.barrel_rounds ?? 0, MOST_BARREL_ROUNDS) };
  });
  return { ...setStart(game, start), rounds_before: after.number - 1 || undefined };
}
