// The JavaScript twin of rounds.py and points.py.
export const DECK = 120;
export const STRIKES = 3;
export const PENALTY = 120;
/** @type {Marriages} */
export const SUITS = { hearts: 100, diamonds: 80, clubs: 60, spades: 40 };
/** @type {Marriages} */
export const MARRIAGES = { ...SUITS, aces: 200 };

/** @type {(points: Points) => number} */
export const sum = (points) => points.reduce((/** @type {number} */ total, each) => total + (each ?? 0), 0);

/** @type {(round: Round) => round is Contract} */
export const isContract = (round) => "bidder" in round;

/**
 * An entry without its id and its trail.
 * @type {(round: Round) => Round}
 */
export const bare = ({ id, was, inserted, ...facts }) => /** @type {Round} */ (facts);

/**
 * Facts as text that is the same for equal facts: the keys are sorted, and what is absent, false or empty is left out.
 * @param {unknown} facts
 */
export const canonical = (facts) =>
  JSON.stringify(facts, (_, value) => {
    if (!value || typeof value !== "object" || Array.isArray(value)) return value;
    const present = Object.entries(value).filter(([, each]) => !isEmpty(each));
    return Object.fromEntries(present.sort(([one], [other]) => (one < other ? -1 : 1)));
  });

/** @param {unknown} value */
const isEmpty = (value) => (value && typeof value === "object" ? !Object.keys(value).length : !value && value !== 0);

/** @type {(dealer: number, players: number) => number | null} */
export const sittingOut = (dealer, players) => (players === 4 ? dealer : null);

/** @type {(round: Round, seat: number) => string[]} */
export function marriagesOf(round, seat) {
  const marriages = ("marriages" in round && round.marriages) || {};
  return Object.keys(marriages).filter((name) => marriages[name] === seat);
}

/** @type {(round: Played | Called, seat: number) => number} */
export function pointsTaken(round, seat) {
  if (round.kind === "called") return round.scores[seat] ?? 0;
  return sum([round.cards[seat], ...marriagesOf(round, seat).map((name) => MARRIAGES[name])]);
}

/** @param {Rules} rules */
export const highestBid = (rules) => (rules.ace_marriage ? 600 : 400);

/** @param {Rules} rules */
export const marriagesInPlay = (rules) => (rules.ace_marriage ? MARRIAGES : SUITS);

/** @param {Game} game */
export const wholeDeckCounts = (game) => game.players.length !== 2 || game.rules.discards === "counted";

/** @param {Rules} rules */
export const concessionPenalty = (rules) => rules.concession_cost.endsWith("third");

/** @type {(rules: Rules, total: number) => boolean} */
export const holdsBack = (rules, total) => total >= (rules.barrel || rules.lock || Infinity);

/** @type {(points: number, rules: Rules) => number} */
export function roundPoints(points, rules) {
  const [step, lift] = { 5: [5, 2], "10-up": [10, 5], "10-down": [10, 4] }[rules.rounding];
  return Math.floor((points + lift) / step) * step;
}

/** @type {(round: Played, rules: Rules) => number} */
export function biddersPoints(round, rules) {
  const taken = pointsTaken(round, round.bidder);
  return rules.bidder_rounded ? roundPoints(taken, rules) : taken;
}

/** @type {(round: Played, rules: Rules) => boolean} */
export const bidMade = (round, rules) => biddersPoints(round, rules) >= round.bid;

/** @type {(talon: Talon | undefined, rules: Rules) => number} */
export function talonPoints({ aces = 0, cards = 0, marriage = "" } = {}, rules) {
  const counted = { cards, "aces-40": 40 * aces, "aces-50": 50 * aces, marriage: 0, nothing: 0 }[rules.talon];
  return counted + (SUITS[marriage] ?? 0);
}
