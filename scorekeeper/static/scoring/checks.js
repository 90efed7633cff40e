// The JavaScript twin of validity.py and hints.py, for what the pad can enter.
import { winningBid } from "./engine.js";
import { bidMade, DECK, highestBid, marriagesOf, pointsTaken, sum, wholeDeckCounts } from "./rounds.js";

/** @type {(bid: number, rules: Rules) => Phrase | null} */
export function bidFault(bid, rules) {
  return bid % 5 || bid < 100 || bid > highestBid(rules) ? ["bad_bid", { most: highestBid(rules), bid }] : null;
}

/** @type {(cards: Points, game: Game) => Phrase | null} */
export function cardsFault(cards, game) {
  const total = sum(cards);
  const points = [1, DECK - 1].find((each) => cards.includes(each));
  if (total > DECK) return ["too_many", { total, extra: total - DECK }];
  if (wholeDeckCounts(game) && total < DECK) {
    return [total === DECK - 1 ? "one_missing" : "missing", { total, missing: DECK - total }];
  }
  if (total < 76) return ["too_few", { total }];
  return points ? ["no_such_pile", { points }] : null;
}

/** @type {(sheet: Sheet, bidder: number, bid: number, dark: boolean) => Phrase[]} */
export function bidHints({ game: { rules }, standing, golden }, bidder, bid, dark) {
  const { total, barrel_rounds } = standing[bidder];
  const short = barrel_rounds !== null && total + bid * (dark || golden ? 2 : 1) < rules.target;
  return short ? [["bid_too_low", { bid, needed: winningBid(rules, total, dark || golden) }]] : [];
}

/** @type {(round: Played, rules: Rules, derived: number | null) => Phrase[]} */
export function countHints(round, rules, derived) {
  const { bid, bidder } = round;
  /** @type {Phrase[]} */
  const hints = bid > DECK && !marriagesOf(round, bidder).length ? [["needs_marriage"]] : [];
  if (derived !== bidder) return hints;
  if (Math.abs(pointsTaken(round, bidder) - bid) <= 5) hints.push(["close"]);
  if (round.cards[bidder] && round.talon?.cards === round.cards[bidder]) hints.push(["talon_same"]);
  if (soundsCalled(round, rules)) hints.push(["sounds_called"]);
  return hints;
}

/** @type {(round: Played, rules: Rules) => boolean} */
export function soundsCalled(round, rules) {
  const others = round.cards.flatMap((points, seat) => (points === null || seat === round.bidder ? [] : points));
  const rounded = others.length > 1 && others.every((points) => points % 5 === 0);
  return rounded && Math.max(...others) >= 40 && !bidMade(round, rules);
}
