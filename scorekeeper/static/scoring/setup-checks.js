// The JavaScript twin of the checks and hints for a game's starting totals, and for a change of its rules.
import { N_, say } from "../i18n.js";
import { bidFault, cardsFault } from "./checks.js";
import { numberAt } from "./edits.js";
import { dealerSitsOut, highestBid, isContract, sideNames, sideOf } from "./rounds.js";

const [LOWEST_START, MOST_COUNTED, MOST_BARREL_ROUNDS] = [-10000, 1000, 2];

/** @type {(start: Standing, rules: Rules) => [count: string, fault: string] | null} */
export function startFault({ total, zeros, barrel_rounds: used, falls, concessions }, rules) {
  const most = rules.barrel || Math.floor((rules.target - 1) / 5) * 5;
  /** @type {(count: number, limit: number) => boolean} */
  const beyond = (count, limit) => count < 0 || count > limit;
  if (total % 5 || total < LOWEST_START || total > most)
    return [
      "total",
      say("A starting total is a multiple of 5 from %(least)s to %(most)s, so it cannot be %(total)s.", {
        least: LOWEST_START,
        most,
        total,
      }),
    ];
  if (beyond(zeros, rules.zeros_limit - 1))
    return ["zeros", say("At the start, zeros go from 0 to %(most)s.", { most: rules.zeros_limit - 1 })];
  if (beyond(used ?? 0, MOST_BARREL_ROUNDS))
    return ["barrel_rounds", say("At the start, barrel rounds go from 0 to %(most)s.", { most: MOST_BARREL_ROUNDS })];
  const wrong = beyond(falls, MOST_COUNTED) ? "falls" : beyond(concessions, MOST_COUNTED) && "concessions";
  return wrong
    ? [wrong, say("At the start, falls and concessions go from 0 to %(most)s.", { most: MOST_COUNTED })]
    : null;
}

/**
 * What a game's new rules forbid in its start, or in the round with this `number`.
 * @type {(game: Game) => { fault: string, number?: number } | null}
 */
export function rulesFault(game) {
  for (const start of game.start ?? []) {
    const [, fault] = startFault(start, game.rules) ?? [];
    if (fault) return { fault };
  }
  for (const [position, round] of game.rounds.entries()) {
    const fault = isContract(round) && contractFault(round, game);
    if (fault) return { fault, number: numberAt(game, position) };
  }
  return null;
}

/** @type {(round: Contract, game: Game) => string | null} */
function contractFault(round, game) {
  const { rules } = game;
  const fault =
    bidFault(round.bid, rules) ?? (round.dark && !rules.dark_bid ? say("These rules have no dark bid.") : null);
  if (fault || round.kind === "conceded") return fault;
  const bidderCalled = round.kind === "called" && round.scores[sideOf(game, round.bidder)] !== null;
  if (bidderCalled && rules.bidder_scores !== "taken")
    return say("The bidder scores the bid, and has no called score. Leave it empty.");
  const score = round.kind === "called" && round.scores.find((each) => Number(each) > highestBid(rules));
  if (score)
    return say("A called score goes from 0 to %(most)s, so it cannot be %(score)s.", {
      most: highestBid(rules),
      score,
    });
  const cards = round.kind === "played" ? cardsFault(round.cards, game) : null;
  return (
    cards ??
    (round.marriages?.aces !== undefined && !rules.ace_marriage ? say("These rules have no ace marriage.") : null)
  );
}

/** @type {Record<string, string>} */
const TALON_LACKS = {
  cards: N_("The talon's card points are missing in these rounds: %(rounds)s."),
  aces: N_("The talon's aces are missing in these rounds: %(rounds)s."),
  marriage: N_("The talon's marriage is missing in these rounds: %(rounds)s."),
};

/** @type {(game: Game, rules: Rules) => string[]} */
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
  const lacks = TALON_LACKS[now ?? "marriage"];
  const hints = lacking.length
    ? [
        say(lacks, { rounds: runs.join(", ") }),
        say("Their dealers get nothing for what is missing, until you correct those rounds."),
      ]
    : [];
  for (const [side, { total }] of (game.start ?? []).entries()) {
    if (old.barrel && total === old.barrel && total !== rules.barrel)
      hints.push(
        say("%(name)s was carried over on the barrel. Under these rules %(total)s is not on the barrel.", {
          name: sideNames(game)[side],
          total,
        }),
      );
  }
  return hints;
}
