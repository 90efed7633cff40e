// The JavaScript twin of the checks and hints for a game's starting totals, and for a change of its rules.
import { bidFault, cardsFault } from "./checks.js";
import { numberAt } from "./edits.js";
import { dealerSitsOut, highestBid, isContract, sideNames, sideOf } from "./rounds.js";

const [LOWEST_START, MOST_COUNTED, MOST_BARREL_ROUNDS] = [-10000, 1000, 2];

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
  const bidderCalled = round.kind === "called" && round.scores[sideOf(game, round.bidder)] !== null;
  if (bidderCalled && rules.bidder_scores !== "taken") return ["bidder_called"];
  const score = round.kind === "called" && round.scores.find((each) => Number(each) > highestBid(rules));
  if (score) return ["bad_score", { most: highestBid(rules), score }];
  const cards = round.kind === "played" ? cardsFault(round.cards, game) : null;
  return cards ?? (round.marriages?.aces !== undefined && !rules.ace_marriage ? ["no_aces"] : null);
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
    dealerSitsOut(game) && lacksTalon(round) ? numberAt(game, at) : [],
  );
  const lasts = lacking.filter((each) => !lacking.includes(each + 1));
  const runs = lacking
    .filter((each) => !lacking.includes(each - 1))
    .map((first, at) => (first === lasts[at] ? first : `${first}–${lasts[at]}`));
  /** @type {Phrase[]} */
  const hints = lacking.length
    ? [[`talon_lacks.${now ?? "marriage"}`, { rounds: runs.join(", ") }], ["talon_unscored"]]
    : [];
  for (const [side, { total }] of (game.start ?? []).entries()) {
    if (old.barrel && total === old.barrel && total !== rules.barrel)
      hints.push(["off_the_barrel", { name: sideNames(game)[side], total }]);
  }
  return hints;
}
