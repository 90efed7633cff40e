// The JavaScript twin of validity.py and hints.py, for what the pad and the forms can enter.
import { numberAt } from "./edits.js";
import { winningBid } from "./engine.js";
import {
  bidMade,
  DECK,
  highestBid,
  isContract,
  MARRIAGES,
  marriagesOf,
  pointsTaken,
  SUITS,
  sittingOut,
  sum,
  wholeDeckCounts,
} from "./rounds.js";

const [LEAST_WITHOUT_DISCARDS, LOWEST_START, MOST_COUNTED, MOST_BARREL_ROUNDS] = [76, -10000, 1000, 2];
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

/** @type {(start: Standing, rules: Rules) => [count: string, ...Phrase] | null} */
export function startFault({ total, zeros, barrel_rounds: used, falls, concessions }, rules) {
  const most = rules.barrel || Math.floor((rules.target - 1) / 5) * 5;
  /** @type {(count: number, limit: number) => boolean} */
  const beyond = (count, limit) => count < 0 || count > limit;
  if (total % 5 || total < LOWEST_START || total > most)
    return ["total", "bad_total", { least: LOWEST_START, most, total }];
  if (beyond(zeros, rules.zeros_limit - 1)) return ["zeros", "bad_zeros", { most: rules.zeros_limit - 1 }];
  if (beyond(used ?? 0, MOST_BARREL_ROUNDS))
    return ["barrel_rounds", "bad_barrel_rounds", { most: MOST_BARREL_ROUNDS }];
  const wrong = beyond(falls, MOST_COUNTED) ? "falls" : beyond(concessions, MOST_COUNTED) && "concessions";
  return wrong ? [wrong, "bad_falls", { most: MOST_COUNTED }] : null;
}

/**
 * What a game's new rules forbid in its start, or in the round with this `number`.
 * @type {(game: Game) => { fault: Phrase, number?: number } | null}
 */
export function rulesFault(game) {
  for (const start of game.start ?? []) {
    const [, ...fault] = startFault(start, game.rules) ?? [];
    if (fault.length) return { fault: /** @type {Phrase} */ (fault) };
  }
  for (const [position, round] of game.rounds.entries()) {
    const fault = isContract(round) && contractFault(round, game);
    if (fault) return { fault, number: numberAt(game, position) };
  }
  return null;
}

/** @type {(round: Contract, game: Game) => Phrase | null} */
function contractFault(round, game) {
  const { rules } = game;
  const fault = bidFault(round.bid, rules) ?? (round.dark && !rules.dark_bid ? ["no_dark"] : null);
  if (fault || round.kind === "conceded") return /** @type {Phrase | null} */ (fault);
  const score = round.kind === "called" && round.scores.find((each) => Number(each) > highestBid(rules));
  if (score) return ["bad_score", { most: highestBid(rules), score }];
  const cards = round.kind === "played" ? cardsFault(round.cards, game) : null;
  return cards ?? (round.marriages?.aces !== undefined && !rules.ace_marriage ? ["no_aces"] : null);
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
  for (const [name, value] of Object.entries(rules.ace_marriage ? MARRIAGES : SUITS)) {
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

/** @type {(game: Game, rules: Rules) => Phrase[]} */
export function rulesHints(game, rules) {
  const old = game.rules;
  const [was, now] = [old, rules].map(({ talon }) =>
    talon === "cards" ? "cards" : talon.startsWith("aces") ? "aces" : null,
  );
  const scoredNow = rules.talon !== "nothing" && old.talon === "nothing";
  /** @param {Round} round */
  function lacksTalon(round) {
    if (round.kind === "called") return scoredNow && round.scores[round.dealer] === null;
    return round.kind === "played" && (now ? now !== was && !round.talon?.[now] : scoredNow && !round.talon);
  }
  const lacking = game.rounds.flatMap((round, at) =>
    game.players.length === 4 && lacksTalon(round) ? numberAt(game, at) : [],
  );
  const lasts = lacking.filter((each) => !lacking.includes(each + 1));
  const runs = lacking
    .filter((each) => !lacking.includes(each - 1))
    .map((first, at) => (first === lasts[at] ? first : `${first}–${lasts[at]}`));
  /** @type {Phrase[]} */
  const hints = lacking.length
    ? [[`talon_lacks.${now ?? "marriage"}`, { rounds: runs.join(", ") }], ["talon_unscored"]]
    : [];
  for (const [seat, { total }] of (game.start ?? []).entries()) {
    if (old.barrel && total === old.barrel && total !== rules.barrel)
      hints.push(["off_the_barrel", { name: game.players[seat], total }]);
  }
  return hints;
}
