// The JavaScript twin of validity.py and hints.py, for what the pad can enter.
import { say } from "../i18n.js";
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

/** @type {(bid: number, rules: Rules) => string | null} */
export function bidFault(bid, rules) {
  return bid % 5 || bid < 100 || bid > highestBid(rules)
    ? say("A bid is a multiple of 5 from 100 to %(most)s, so it cannot be %(bid)s.", { most: highestBid(rules), bid })
    : null;
}

/** @type {(cards: Points, game: Game) => string | null} */
export function cardsFault(cards, game) {
  const total = sum(cards);
  const points = [1, DECK - 1].find((each) => cards.includes(each));
  if (total > DECK)
    return say(
      "These add up to %(total)s; that is %(extra)s too many. If they include marriages, record the round as called.",
      { total, extra: total - DECK },
    );
  if (wholeDeckCounts(game) && total < DECK) {
    return total === DECK - 1
      ? say("These add up to 119; 1 is missing.")
      : say("These add up to %(total)s; %(missing)s are missing.", { total, missing: DECK - total });
  }
  if (total < LEAST_WITHOUT_DISCARDS)
    return say("These add up to %(total)s; even with cards set aside there are at least 76.", { total });
  return points ? say("No cards add up to %(points)s. Count again.", { points }) : null;
}

/** @type {(sheet: Sheet, bidder: number, bid: number, dark: boolean) => string[]} */
export function bidHints({ game: { rules }, standing, golden }, bidder, bid, dark) {
  const { total, barrel_rounds } = standing[bidder];
  const short = barrel_rounds !== null && total + bid * (dark || golden ? 2 : 1) < rules.target;
  return short && rules.bidder_scores !== "taken"
    ? [
        say("%(bid)s is too low to win from the barrel. It takes %(needed)s.", {
          bid,
          needed: winningBid(rules, total, dark || golden),
        }),
      ]
    : [];
}

/** @type {(round: Played, game: Game, derived: number | null) => string[]} */
export function countHints(round, game, derived) {
  const { bid, bidder } = round;
  const hints =
    bid > DECK && !sideMarriages(round, bidder).length ? [say("A bid over 120 needs a marriage. Was one scored?")] : [];
  if (derived !== sideOf(game, bidder)) return hints;
  if (Math.abs(pointsTaken(round, bidder, game.rules) - bid) <= SLACK)
    hints.push(say("It is close: count the bidder's pile."));
  if (pileOf(round, bidder) && round.talon?.cards === pileOf(round, bidder))
    hints.push(say("The talon has the same points as the bidder's pile. Is that right?"));
  if (soundsCalled(round, game)) hints.push(say("Do these include marriages? Then record the round as called."));
  return hints;
}

/** @type {(round: Played, game: Game) => boolean} */
export function soundsCalled(round, game) {
  const [{ rules }, bidding] = [game, sideOf(game, round.bidder)];
  const others = round.cards.flatMap((points, side) => (points === null || side === bidding ? [] : points));
  const rounded = others.length > 1 && others.every((points) => points % 5 === 0);
  return rounded && Math.max(...others) >= 40 && !bidMade(round, rules);
}

/** @type {(round: Round, game: Game) => string[]} */
export const calledHints = (round, game) =>
  round.kind === "called" && !couldBeDealt(round, game)
    ? [say("No deal gives these scores with this verdict. They count as called, so check them.")]
    : [];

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
