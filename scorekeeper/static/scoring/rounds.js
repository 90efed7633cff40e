// The JavaScript twin of rounds.py, seating.py and points.py.
export const DECK = 120;
export const STRIKES = 3;
export const PENALTY = 120;
export const SUITS = ["hearts", "diamonds", "clubs", "spades"];
export const MARRIAGES = [...SUITS, "aces"];
/** @type {Record<string, Marriages>} */
const MARRIAGE_VALUES = {
  "hearts-high": { hearts: 100, diamonds: 80, clubs: 60, spades: 40, aces: 200 },
  "clubs-high": { clubs: 100, spades: 80, hearts: 60, diamonds: 40, aces: 200 },
};
/**
 * The settings that version 3 of the game file added, with the values that rules without them have.
 * @type {Record<string, unknown>}
 */
export const ADDED_SETTINGS = { bidder_scores: "bid", marriage_values: "hearts-high", dark_doubles: "bidder" };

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
 * So is an added setting with its first value.
 * @param {unknown} facts
 */
export const canonical = (facts) =>
  JSON.stringify(facts, (_, value) => {
    if (!value || typeof value !== "object" || Array.isArray(value)) return value;
    const present = Object.entries(value).filter(([name, each]) => !isEmpty(each) && each !== ADDED_SETTINGS[name]);
    return Object.fromEntries(present.sort(([one], [other]) => (one < other ? -1 : 1)));
  });

/** @param {unknown} value */
const isEmpty = (value) => (value && typeof value === "object" ? !Object.keys(value).length : !value && value !== 0);

/**
 * How many sides a game has. A side has the number of its first seat, so a list by seat begins with the list by side.
 * @param {Game} game
 */
export const sideCount = (game) => (game.pairs ? 2 : game.players.length);

/** @type {(game: Game, seat: number) => number} */
export const sideOf = (game, seat) => seat % sideCount(game);

/**
 * All the seats on this one's side.
 * @type {(game: Game, seat: number) => number[]}
 */
export const seatsOf = (game, seat) =>
  [...game.players.keys()].filter((each) => sideOf(game, each) === sideOf(game, seat));

/** @type {<T>(game: Game, bySide: T[]) => T[]} */
export const bySeat = (game, bySide) => (game.pairs ? [...bySide, ...bySide] : bySide);

/** @type {<T>(game: Game, bySeat: T[]) => T[][]} */
export const bySide = (game, bySeat) =>
  bySeat.slice(0, sideCount(game)).map((_, side) => seatsOf(game, side).map((seat) => bySeat[seat]));

/**
 * All the seats, with partners next to each other.
 * @param {Game} game
 */
export const sideBySide = (game) => bySide(game, [...game.players.keys()]).flat();

/** @param {Game} game */
export const sideNames = (game) => bySide(game, game.players).map((names) => names.join(" + "));

/** @param {Game} game */
export const modeOf = (game) => (game.pairs ? "pairs" : game.players.length);

/**
 * The seat that takes no part in this dealer's round.
 * @type {(dealer: number, sides: number) => number | null}
 */
export const sittingOut = (dealer, sides) => (sides === 4 ? dealer : null);

/** @param {Game} game */
export const dealerSitsOut = (game) => sittingOut(0, sideCount(game)) !== null;

/** @type {(game: Game, dealer: number) => number[]} */
export const takingPart = (game, dealer) =>
  [...Array(sideCount(game)).keys()].filter((side) => side !== sittingOut(dealer, sideCount(game)));

/** @param {Played | Called} round */
export const pointsOf = (round) => (round.kind === "played" ? round.cards : round.scores);

/**
 * The marriages that count for this seat: its own and its partner's.
 * @type {(round: Round, seat: number) => string[]}
 */
export function sideMarriages(round, seat) {
  if (round.kind !== "played" && round.kind !== "called") return [];
  const [marriages, sides] = [round.marriages ?? {}, pointsOf(round).length];
  return Object.keys(marriages).filter((name) => marriages[name] % sides === seat % sides);
}

/** @type {(name: string, rules: Rules) => number} */
export const marriageValue = (name, rules) => valuesOf(rules)[name];

/** @param {Rules} rules */
const valuesOf = (rules) => MARRIAGE_VALUES[rules.marriage_values ?? "hearts-high"];

/**
 * The card points of this seat's side, or the score that it called.
 * @type {(round: Played | Called, seat: number) => number}
 */
export const pileOf = (round, seat) => pointsOf(round)[seat % pointsOf(round).length] ?? 0;

/** @type {(round: Played | Called, seat: number, rules: Rules) => number} */
export function pointsTaken(round, seat, rules) {
  const marriages = round.kind === "played" ? sideMarriages(round, seat) : [];
  return pileOf(round, seat) + sum(marriages.map((name) => marriageValue(name, rules)));
}

/** @param {Rules} rules */
export const highestBid = (rules) => (rules.ace_marriage ? 600 : 400);

/**
 * Each one's name and value, in the order in which they are shown.
 * @param {Rules} rules
 */
export const marriagesInPlay = (rules) =>
  Object.entries(valuesOf(rules)).filter(([name]) => rules.ace_marriage || SUITS.includes(name));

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
  const taken = pointsTaken(round, round.bidder, rules);
  return rules.bidder_rounded ? roundPoints(taken, rules) : taken;
}

/** @type {(round: Played, rules: Rules) => boolean} */
export const bidMade = (round, rules) => biddersPoints(round, rules) >= round.bid;

/** @type {(talon: Talon | undefined, rules: Rules) => number} */
export function talonPoints({ aces = 0, cards = 0, marriage = "" } = {}, rules) {
  const counted = { cards, "aces-40": 40 * aces, "aces-50": 50 * aces, marriage: 0, nothing: 0 }[rules.talon];
  return counted + (marriage ? marriageValue(marriage, rules) : 0);
}
