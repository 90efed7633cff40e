// The JavaScript twin of needs.py.
import { winningBid } from "./engine.js";
import { bidMade, DECK, highestBid, marriagesInPlay } from "./rounds.js";
import { scoreRound } from "./steps.js";

export const REACH = 300;

/** @type {(bidder: number, bid: number, marriages: Marriages, rules: Rules) => number} */
export function cardsNeeded(bidder, bid, marriages, rules) {
  /** @type {number[]} */
  const cards = Array(bidder + 1).fill(0);
  while (!bidMade({ kind: "played", dealer: 0, bidder, bid, cards, marriages }, rules)) cards[bidder]++;
  return cards[bidder];
}

/** @type {(bidder: number, bid: number, marriages: Marriages, rules: Rules) => [cards: number, toStop: number, possible: boolean]} */
export function needs(bidder, bid, marriages, rules) {
  const cards = cardsNeeded(bidder, bid, marriages, rules);
  const all = Object.fromEntries(Object.keys(marriagesInPlay(rules)).map((name) => [name, bidder]));
  return [cards, DECK - cards + 1, cardsNeeded(bidder, bid, { ...all, ...marriages }, rules) <= DECK];
}

/** @type {(sheet: Sheet, bidder: number, dark?: boolean) => number | null} */
export function bidToWin({ game: { rules }, standing, golden }, bidder, dark = false) {
  const [bid, dealer] = [winningBid(rules, standing[bidder].total, dark || golden), (bidder + 1) % standing.length];
  if (bid > highestBid(rules)) return null;
  const moment = { golden, redeals: 0, last: false, restart: null };
  const [, winners] = scoreRound(
    { kind: "called", dealer, bidder, bid, made: true, scores: [], dark },
    standing,
    rules,
    moment,
  );
  return winners.includes(bidder) ? bid : null;
}
