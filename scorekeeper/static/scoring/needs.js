// The JavaScript twin of needs.py.
import { winningBid } from "./engine.js";
import { bidMade, DECK, highestBid, marriagesInPlay, sideCount, sideOf } from "./rounds.js";
import { scoreRound } from "./steps.js";

export const REACH = 300;

/** @type {(bidder: number, bid: number, marriages: Marriages, game: Game) => number} */
export function cardsNeeded(bidder, bid, marriages, game) {
  /** @type {number[]} */
  const cards = Array(sideCount(game)).fill(0);
  const side = sideOf(game, bidder);
  while (!bidMade({ kind: "played", dealer: 0, bidder, bid, cards, marriages }, game.rules)) cards[side]++;
  return cards[side];
}

/** @type {(bidder: number, bid: number, marriages: Marriages, game: Game) => [cards: number, toStop: number, possible: boolean]} */
export function needs(bidder, bid, marriages, game) {
  const cards = cardsNeeded(bidder, bid, marriages, game);
  const all = Object.fromEntries(marriagesInPlay(game.rules).map(([name]) => [name, bidder]));
  return [cards, DECK - cards + 1, cardsNeeded(bidder, bid, { ...all, ...marriages }, game) <= DECK];
}

/** @type {(sheet: Sheet, bidder: number, dark?: boolean) => number | null} */
export function bidToWin({ game, standing, golden }, bidder, dark = false) {
  const [bid, dealer] = [
    winningBid(game.rules, standing[bidder].total, dark || golden),
    (bidder + 1) % standing.length,
  ];
  if (bid > highestBid(game.rules)) return null;
  const [moment, scores] = [{ golden, redeals: 0, last: false, restart: null }, Array(sideCount(game)).fill(null)];
  const [, winners] = scoreRound(
    { kind: "called", dealer, bidder, bid, made: true, scores, dark },
    standing,
    game,
    moment,
  );
  return winners.includes(bidder) ? bid : null;
}
