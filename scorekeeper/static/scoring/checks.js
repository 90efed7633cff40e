// The JavaScript twin of validity.py and hints.py, for what the pad can enter.
import { winningBid } from "./engine.js";
import {
  bidMade,
  DECK,
  highestBid,
  marriagesInPlay,
  pileOf,
  pointsTaken,
  sideMarriages,
  sideOf,
  sum,
  takingPart,
  wholeDeckCounts,
} from "./rounds.js";

const LEAST_WITHOUT_DISCARDS = 76;
/** How far a number that is called out may be from the points taken. */
const SLACK = 5;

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
  if (total < LEAST_WITHOUT_DISCARDS) return ["too_few", { total }];
  return points ? ["no_such_pile", { points }] : null;
}

/** @type {(sheet: Sheet, bidder: number, bid: number, dark: boolean) => Phrase[]} */
export function bidHints({ game: { rules }, standing, golden }, bidder, bid, dark) {
  const { total, barrel_rounds } = standing[bidder];
  const short = barrel_rounds !== null && total + bid * (dark || golden ? 2 : 1) < rules.target;
  return short && rules.bidder_scores !== "taken"
    ? [["bid_too_low", { bid, needed: winningBid(rules, total, dark || golden) }]]
    : [];
}

/** @type {(round: Played, game: Game, derived: number | null) => Phrase[]} */
export function countHints(round, game, derived) {
  const { bid, bidder } = round;
  /** @type {Phrase[]} */
  const hints = bid > DECK && !sideMarriages(round, bidder).length ? [["needs_marriage"]] : [];
  if (derived !== sideOf(game, bidder)) return hints;
  if (Math.abs(pointsTaken(round, bidder, game.rules) - bid) <= SLACK) hints.push(["close"]);
  if (pileOf(round, bidder) && round.talon?.cards === pileOf(round, bidder)) hints.push(["talon_same"]);
  if (soundsCalled(round, game)) hints.push(["sounds_called"]);
  return hints;
}

/** @type {(round: Played, game: Game) => boolean} */
export function soundsCalled(round, game) {
  const [{ rules }, bidding] = [game, sideOf(game, round.bidder)];
  const others = round.cards.flatMap((points, side) => (points === null || side === bidding ? [] : points));
  const rounded = others.length > 1 && others.every((points) => points % 5 === 0);
  return rounded && Math.max(...others) >= 40 && !bidMade(round, rules);
}

/** @type {(round: Round, game: Game) => Phrase[]} */
export const calledHints = (round, game) =>
  round.kind === "called" && !couldBeDealt(round, game) ? [["no_such_deal"]] : [];

/** @type {(round: Called, game: Game) => boolean} */
function couldBeDealt(round, game) {
  const [{ rules }, sides] = [game, takingPart(game, round.dealer)];
  const verdictSlack = rules.bidder_rounded ? SLACK : 0;
  /** Every way to share out the marriages, as each side's points from them. */
  let shares = [round.scores.map(() => 0)];
  for (const [name, value] of marriagesInPlay(rules)) {
    const owners = round.marriages?.[name] === undefined ? [-1, ...sides] : [sideOf(game, round.marriages[name])];
    shares = shares.flatMap((share) =>
      owners.map((owner) => share.map((points, side) => points + (side === owner ? value : 0))),
    );
  }
  return shares.some((married) => {
    const ranges = sides.map((side) => {
      const [called, bids] = [round.scores[side], side === sideOf(game, round.bidder)];
      let [low, high] = called === null ? [0, married[side] + DECK] : [called - SLACK, called + SLACK];
      if (bids && round.made) low = Math.max(low, round.bid - verdictSlack);
      else if (bids) high = round.bid - 1 + verdictSlack;
      return [Math.max(0, low - married[side]), high - married[side]];
    });
    const [least, most] = [0, 1].map((end) => sum(ranges.map((range) => range[end])));
    const deck = wholeDeckCounts(game) ? DECK : LEAST_WITHOUT_DISCARDS;
    return ranges.every(([low, high]) => low <= high) && least <= DECK && most >= deck;
  });
}
