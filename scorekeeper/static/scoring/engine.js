// The JavaScript twin of engine.py. What it works out is shown, and never stored.
import { isContract, seatsOf, sideOf } from "./rounds.js";
import { highest, isMade, scoreRound } from "./steps.js";

/** @type {(game: Game) => Sheet} */
export function replay(game) {
  const { rules } = game;
  const start = opening(game);
  /** @type {(standing: Standing[]) => number[]} */
  const leaders = (standing) => [...standing.keys()].filter((seat) => highest(standing).includes(standing[seat]));
  let standing = start;
  let winners = game.totals
    ? [...new Set((game.winners ?? leaders(start)).flatMap((seat) => seatsOf(game, seat)))].sort()
    : [];
  let number = 1 + (game.rounds_before ?? 0);
  let redeals = 0;
  let goldenUntil = rules.golden_rounds ? start.length : 0;
  let mayRestart = rules.golden_restart && !game.rounds_before;

  const rows = game.rounds.map((round) => {
    const counted = !winners.length;
    /** @type {Cell[]} */
    let cells = standing.map((each) => ({ standing: each, change: 0, reasons: [] }));
    if (counted) {
      const last = rules.round_limit > 0 && rules.round_limit <= number;
      const restart = mayRestart && number === goldenUntil ? start : null;
      [cells, winners] = scoreRound(round, standing, game, { golden: number <= goldenUntil, redeals, last, restart });
      standing = cells.map((cell) => cell.standing);
    }
    if (round.kind === "redeal") redeals++;
    if (!isContract(round)) return { round, number: null, cells, counted };
    redeals = 0;
    mayRestart &&= !cells[round.bidder].reasons.some(isMade);
    if (cells[0].reasons.some(([why]) => why === "restarted")) goldenUntil += start.length;
    return { round, number: number++, cells, counted };
  });
  const empty = number === 1 && standing.every(({ total }) => !total);
  if (!winners.length && game.highest_wins && !empty) winners = leaders(standing);
  standing = standing.map((each, seat) => (winners.includes(seat) ? { ...each, barrel_rounds: null } : each));
  return { game, rows, standing, winners, number, golden: number <= goldenUntil, redeals };
}

/** @type {(game: Game) => Standing[]} */
function opening(game) {
  const { players, rules, start, totals } = game;
  return players.map((_, seat) => {
    const each = start?.[sideOf(game, seat)] ?? {
      total: totals?.[sideOf(game, seat)] ?? 0,
      zeros: 0,
      barrel_rounds: null,
      falls: 0,
      concessions: 0,
    };
    return rules.barrel && each.total === rules.barrel ? each : { ...each, barrel_rounds: null };
  });
}

/** @param {Game} game */
export const isEnded = (game) => Boolean(game.ended || game.highest_wins);

/** @type {(sheet: Sheet) => boolean} */
export const isOver = ({ game, winners }) => isEnded(game) || winners.length > 0;

/** @param {Sheet} sheet */
export const roundsCounted = ({ game, rows }) =>
  (game.rounds_before ?? 0) + rows.filter((row) => row.counted && row.number).length;

/** @param {Game} game */
export function dealerOf(game) {
  const last = game.rounds.findLast((round) => "dealer" in round);
  return (
    game.next_dealer ?? (last ? (last.dealer + Number(isContract(last))) % game.players.length : game.first_dealer)
  );
}

/** @type {(rules: Rules, total: number, doubled: boolean) => number} */
export function winningBid(rules, total, doubled) {
  const needed = (rules.target - total) / (doubled ? 2 : 1);
  return Math.max(100, Math.ceil(needed / rules.bid_step) * rules.bid_step);
}

/**
 * Whether the players ended the game before anyone had won it.
 * @param {Game} game
 */
export const isStopped = (game) => isEnded(game) && !replay({ ...game, highest_wins: false }).winners.length;
