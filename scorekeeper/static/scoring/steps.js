// The JavaScript twin of steps.py, with the same steps under the same names.
import {
  biddersPoints,
  bidMade,
  bySeat,
  concessionPenalty,
  dealerSitsOut,
  holdsBack,
  isContract,
  PENALTY,
  pileOf,
  pointsTaken,
  roundPoints,
  STRIKES,
  sideCount,
  sittingOut,
  talonPoints,
} from "./rounds.js";

/** @param {Reason} reason */
export const isMade = ([why]) => why === "bid_made" || why === "called_made";

/**
 * Each seat's cell, and the winners. `before` is by seat too, and the steps work on the sides.
 * @type {(round: Round, before: Standing[], game: Game, moment: Moment) => [Cell[], number[]]}
 */
export function scoreRound(round, before, game, moment) {
  const { rules } = game;
  const sides = before.slice(0, sideCount(game)).map(begun);
  const seats = bySeat(game, sides);
  const bidder = isContract(round) && seats[round.bidder];
  if (isContract(round)) {
    for (const side of sides) {
      [side.plays, side.bids] = [side.number !== sittingOut(round.dealer, sides.length), side === bidder];
      score(side, round, game, seats[round.bidder]);
      double(side, round, rules, moment.golden);
      holdBack(side, rules);
      addScore(side);
      countZeros(side, round, rules, moment.golden);
      countConcessions(side, round, rules);
    }
  } else if (round.kind === "adjustment") {
    scores(seats[round.seat], "adjusted", 0, round.points);
    addScore(seats[round.seat]);
  } else if (redealCosts(rules, moment.redeals)) pays(seats[round.dealer], "third_redeal");
  else return [seats.map(cell), []];
  for (const side of sides) {
    stayOrFall(side, rules);
    arrive(side, rules);
  }
  let winners = win(sides, rules);
  if (!winners.length) {
    knockOff(sides, rules);
    dumpTruck(sides, rules);
    if (bidder && moment.last) winners = winAtTheLimit(sides);
    else if (bidder && moment.restart && !bidder.reasons.some(isMade)) restart(sides, moment.restart);
  }
  return [seats.map(cell), [...seats.keys()].filter((seat) => winners.includes(seats[seat]))];
}

/** @type {(rules: Rules, redeals: number) => boolean} */
export const redealCosts = (rules, redeals) => rules.redeal_penalty && (redeals + 1) % STRIKES === 0;

/** @type {(before: Standing, number: number) => Side} */
function begun(before, number) {
  const beganOnBarrel = before.barrel_rounds !== null;
  return { ...before, number, before, beganOnBarrel, plays: false, bids: false, score: 0, reasons: [] };
}

/** @type {(side: Side) => Cell} */
function cell({ total, zeros, barrel_rounds, falls, concessions, before, reasons }) {
  return { standing: { total, zeros, barrel_rounds, falls, concessions }, change: total - before.total, reasons };
}

/** @type {(side: Side, ...reason: Reason) => void} */
function note(side, ...reason) {
  side.reasons.push(reason);
}

/** @type {(side: Side, ...reason: Reason) => void} */
function scores(side, why, before, score) {
  note(side, why, before, score);
  side.score = score;
}

/** @type {(side: Side, why: string, total: number) => void} */
function moves(side, why, total) {
  note(side, why, side.total, total);
  side.total = total;
}

/** @type {(side: Side, why: string) => void} */
const pays = (side, why) => moves(side, why, side.total - PENALTY);

/** @param {Side} side */
function addScore(side) {
  if (side.score) moves(side, "added", side.total + side.score);
}

/** @type {(side: Side, why: string, total: number, rules: Rules) => void} */
function fall(side, why, total, rules) {
  moves(side, why, total);
  side.barrel_rounds = null;
  side.falls++;
  if (rules.barrel_third_fall && side.falls % STRIKES === 0) moves(side, "third_fall", 0);
}

/** @type {(side: Side, round: Contract, game: Game, bidder: Side) => void} */
function score(side, round, game, bidder) {
  const { rules } = game;
  if (round.kind === "conceded") scoreConceded(side, round, game, bidder);
  else if (!side.plays) scoreTalon(side, round, rules);
  else if (round.kind === "played") scorePlayed(side, round, rules);
  else scoreCalled(side, round, rules);
}

/** @type {(side: Side, round: Played, rules: Rules) => void} */
function scorePlayed(side, round, rules) {
  const cards = pileOf(round, side.number);
  const taken = pointsTaken(round, side.number, rules);
  if (taken !== cards) note(side, "marriages", cards, taken);
  if (!side.bids) return scores(side, "rounded", taken, roundPoints(taken, rules));
  const counted = biddersPoints(round, rules);
  if (counted !== taken) note(side, "rounded", taken, counted);
  if (!bidMade(round, rules)) return scores(side, "bid_failed", counted, -round.bid);
  scores(side, "bid_made", counted, round.bid);
  scoreAboveTheBid(side, taken, rules);
}

/** @type {(side: Side, round: Called, rules: Rules) => void} */
function scoreCalled(side, round, rules) {
  const called = pointsTaken(round, side.number, rules);
  if (!side.bids) return scores(side, "called", called, roundPoints(called, rules));
  if (!round.made) return scores(side, "called_failed", round.bid, -round.bid);
  scores(side, "called_made", round.bid, round.bid);
  scoreAboveTheBid(side, called, rules);
}

/** @type {(side: Side, taken: number, rules: Rules) => void} */
function scoreAboveTheBid(side, taken, rules) {
  const rounded = roundPoints(taken, rules);
  if (rules.bidder_scores === "taken" && rounded > side.score) scores(side, "above_the_bid", taken, rounded);
}

/** @type {(side: Side, round: Played | Called, rules: Rules) => void} */
function scoreTalon(side, round, rules) {
  if (rules.talon === "nothing") return note(side, "sat_out", 0, 0);
  const points = round.kind === "played" ? talonPoints(round.talon, rules) : pointsTaken(round, side.number, rules);
  scores(side, "talon", points, roundPoints(points, rules));
}

/** @type {(side: Side, round: Conceded, game: Game, bidder: Side) => void} */
function scoreConceded(side, round, game, bidder) {
  const [{ rules }, { bids }] = [game, side];
  if (bids) scores(side, "conceded", round.bid, rules.concession_cost.startsWith("bid") ? -round.bid : 0);
  if (rules.concession_pay === "bomb" && !bidder.before.concessions) note(side, "free_bomb", round.bid, 0);
  else if (!bids) payConcession(side, round, game);
}

/** @type {(side: Side, round: Conceded, game: Game) => void} */
function payConcession(side, round, game) {
  const { rules } = game;
  if (rules.concession_pay === "bomb") scores(side, "paid", round.bid, dealerSitsOut(game) ? 40 : 60);
  else if (!side.plays) note(side, "sat_out", 0, 0);
  else scores(side, "paid", round.bid, rules.concession_pay === "60" ? 60 : Math.ceil(round.bid / 10) * 5);
}

/** @type {(side: Side, round: Contract, rules: Rules, golden: boolean) => void} */
function double(side, round, rules, golden) {
  const dark = round.dark && (side.bids || rules.dark_doubles === "everyone");
  if (side.score && dark) scores(side, "dark", side.score, 2 * side.score);
  else if (side.score && golden) scores(side, "golden", side.score, 2 * side.score);
}

/** @type {(side: Side, rules: Rules) => void} */
function holdBack(side, rules) {
  const { score, total } = side;
  if (side.bids) {
    if (score < 0 && side.beganOnBarrel && rules.barrel_failed_bid === "stay") scores(side, "bid_forgiven", score, 0);
  } else if (score && side.beganOnBarrel) {
    if (rules.barrel_opponent_wins && total + score >= rules.target) note(side, "kept_on_barrel", score, score);
    else scores(side, "held_by_barrel", score, 0);
  } else if (score && holdsBack(rules, total)) scores(side, "held_by_lock", score, 0);
}

/** @type {(side: Side, round: Contract, rules: Rules, golden: boolean) => void} */
function countZeros(side, round, rules, golden) {
  if (rules.zeros === "off" || !side.plays || (side.beganOnBarrel && !rules.zeros_on_barrel)) return;
  if (isZero(side, round, rules)) {
    addZero(side, "zero", rules);
    if (rules.zeros_doubled && (golden || round.dark)) addZero(side, "zero_again", rules);
  } else if (side.zeros && rules.zeros === "in-a-row") {
    note(side, "zeros_cleared", side.zeros, 0);
    side.zeros = 0;
  }
}

/** @type {(side: Side, why: string, rules: Rules) => void} */
function addZero(side, why, rules) {
  note(side, why, side.zeros, side.zeros + 1);
  side.zeros = (side.zeros + 1) % rules.zeros_limit;
  if (!side.zeros) pays(side, "third_zero");
}

/** @type {(side: Side, round: Contract, rules: Rules) => boolean} */
function isZero(side, round, rules) {
  if (round.kind === "conceded") return side.bids && rules.concession_cost === "zero";
  const taken = pointsTaken(round, side.number, rules);
  return !side.bids && (rules.zero_after_rounding ? roundPoints(taken, rules) : taken) === 0;
}

/** @type {(side: Side, round: Contract, rules: Rules) => void} */
function countConcessions(side, round, rules) {
  if (round.kind !== "conceded" || !side.bids) return;
  side.concessions++;
  if (concessionPenalty(rules) && side.concessions % STRIKES === 0) pays(side, "third_concession");
}

/** @type {(side: Side, rules: Rules) => void} */
function stayOrFall(side, rules) {
  const used = side.barrel_rounds;
  if (used === null) return;
  if (side.total < rules.barrel) fall(side, "fell", side.total, rules);
  else if (side.total >= rules.target) side.barrel_rounds = null;
  else {
    if (side.total > rules.barrel) moves(side, "capped", rules.barrel);
    if (side.plays && rules.barrel_own_bids && !side.bids) note(side, "barrel_round_spared", used, used);
    else if (side.plays) {
      note(side, "barrel_round", used, used + 1);
      side.barrel_rounds = used + 1;
      if (used + 1 === rules.barrel_rounds) fall(side, "out_of_rounds", belowBarrel(rules), rules);
    }
  }
}

/** @param {Rules} rules */
const belowBarrel = (rules) => rules.barrel - (1000 - rules.barrel);

/** @type {(side: Side, rules: Rules) => void} */
function arrive(side, rules) {
  const jumps = rules.barrel_jump && side.total >= rules.target;
  if (!rules.barrel || side.total < rules.barrel || side.beganOnBarrel || jumps) return;
  moves(side, "arrived", rules.barrel);
  side.barrel_rounds = 0;
}

/** @type {<T extends Standing>(sides: T[]) => T[]} */
export const highest = (sides) => sides.filter(({ total }) => sides.every((other) => other.total <= total));

/** @type {(sides: Side[], rules: Rules) => Side[]} */
function win(sides, rules) {
  const home = sides.filter((side) => side.total >= rules.target);
  const bidder = home.find((side) => side.bids);
  const winners = bidder ? [bidder] : highest(home);
  for (const side of winners) moves(side, "won", side.total);
  return winners;
}

/** @type {(sides: Side[], rules: Rules) => void} */
function knockOff(sides, rules) {
  const sitters = sides.filter((side) => side.barrel_rounds !== null);
  if (!rules.barrel_knock_off || sitters.every((side) => side.beganOnBarrel)) return;
  for (const side of sitters) if (side.beganOnBarrel) fall(side, "knocked_off", belowBarrel(rules), rules);
}

/** @type {(sides: Side[], rules: Rules) => void} */
function dumpTruck(sides, rules) {
  /** @type {number[]} */
  const totals = { off: [], plus: [555], both: [555, -555] }[rules.dump_truck];
  for (const side of sides) if (totals.includes(side.total)) moves(side, "dump_truck", 0);
}

/** @param {Side[]} sides */
function winAtTheLimit(sides) {
  const winners = highest(sides);
  for (const side of winners) {
    moves(side, "last_round", side.total);
    side.barrel_rounds = null;
  }
  return winners;
}

/** @type {(sides: Side[], start: Standing[]) => void} */
function restart(sides, start) {
  for (const side of sides) {
    moves(side, "restarted", start[side.number].total);
    Object.assign(side, start[side.number]);
  }
}
