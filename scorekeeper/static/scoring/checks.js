// The JavaScript twin of validity.py and hints.py, for what the pad can enter.
import { winningBid } from "./engine.js";
import {
  bidMade,
  DECK,
  highestBid,
  marriagesInPlay,
  marriagesOf,
  pointsTaken,
  sittingOut,
  sum,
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
  return short ? [["bid_too_low", { bid, needed: winningBid(rules, total, dark || golden) }]] : [];
}

/** @type {(round: Played, rules: Rules, derived: number | null) => Phrase[]} */
export function countHints(round, rules, derived) {
  const { bid, bidder } = round;
  /** @type {Phrase[]} */
  const hints = bid > DECK && !marriagesOf(round, bidder).length ? [["needs_marriage"]] : [];
  if (derived !== bidder) return hints;
  if (Math.abs(pointsTaken(round, bidder) - bid) <= SLACK) hints.push(["close"]);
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

/** @type {(round: Round, game: Game) => Phrase[]} */
export const calledHints = (round, game) =>
  round.kind === "called" && !couldBeDealt(round, game) ? [["no_such_deal"]] : [];

/** @type {(round: Called, game: Game) => boolean} */
function couldBeDealt(round, game) {
  const { rules, players } = game;
  const seats = [...players.keys()].filter((seat) => seat !== sittingOut(round.dealer, players.length));
  const verdictSlack = rules.bidder_rounded ? SLACK : 0;
  /** Every way to share out the marriages, as each seat's points from them. */
  let shares = [players.map(() => 0)];
  for (const [name, value] of Object.entries(marriagesInPlay(rules))) {
    const owners = round.marriages?.[name] === undefined ? [-1, ...seats] : [round.marriages[name]];
    shares = shares.flatMap((share) =>
      owners.map((owner) => share.map((points, seat) => points + (seat === owner ? value : 0))),
    );
  }
  return shares.some((married) => {
    const ranges = seats.map((seat) => {
      const taken = pointsTaken(round, seat);
      const own = round.made ? [round.bid - verdictSlack, married[seat] + DECK] : [0, round.bid - 1 + verdictSlack];
      const [low, high] = seat === round.bidder ? own : [taken - SLACK, taken + SLACK];
      return [Math.max(0, low - married[seat]), high - married[seat]];
    });
    const [least, most] = [0, 1].map((end) => sum(ranges.map((range) => range[end])));
    const deck = wholeDeckCounts(game) ? DECK : LEAST_WITHOUT_DISCARDS;
    return ranges.every(([low, high]) => low <= high) && least <= DECK && most >= deck;
  });
}
