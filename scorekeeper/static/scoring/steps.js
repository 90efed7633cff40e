// The JavaScript twin of steps.py, with the same steps under the same names.
import {
  biddersPoints,
  bidMade,
  concessionPenalty,
  holdsBack,
  isContract,
  PENALTY,
  pointsTaken,
  roundPoints,
  STRIKES,
  sittingOut,
  talonPoints,
} from "./rounds.js";

/** @param {Reason} reason */
export const isMade = ([why]) => why === "bid_made" || why === "called_made";

/** @type {(round: Round, before: Standing[], rules: Rules, moment: Moment) => [Cell[], number[]]} */
export function scoreRound(round, before, rules, moment) {
  const seats = before.map(seated);
  const bidder = isContract(round) ? round.bidder : null;
  if (isContract(round)) {
    for (const seat of seats) {
      seat.plays = seat.number !== sittingOut(round.dealer, seats.length);
      score(seat, round, rules, before);
      double(seat, round, moment.golden);
      holdBack(seat, round, rules);
      addScore(seat);
      countZeros(seat, round, rules, moment.golden);
      countConcessions(seat, round, rules);
    }
  } else if (round.kind === "adjustment") {
    scores(seats[round.seat], "adjusted", 0, round.points);
    addScore(seats[round.seat]);
  } else if (redealCosts(rules, moment.redeals)) pays(seats[round.dealer], "third_redeal");
  else return [seats.map(cell), []];
  for (const seat of seats) {
    stayOrFall(seat, bidder, rules);
    arrive(seat, rules);
  }
  let winners = win(seats, bidder, rules);
  if (!winners.length) {
    knockOff(seats, rules);
    dumpTruck(seats, rules);
    if (bidder !== null && moment.last) winners = winAtTheLimit(seats);
    else if (bidder !== null && moment.restart && !seats[bidder].reasons.some(isMade)) restart(seats, moment.restart);
  }
  return [seats.map(cell), winners.map((seat) => seat.number)];
}

/** @type {(rules: Rules, redeals: number) => boolean} */
export const redealCosts = (rules, redeals) => rules.redeal_penalty && (redeals + 1) % STRIKES === 0;

/** @type {(before: Standing, number: number) => Seat} */
function seated(before, number) {
  const beganOnBarrel = before.barrel_rounds !== null;
  return { ...before, number, before, beganOnBarrel, plays: false, score: 0, reasons: [] };
}

/** @type {(seat: Seat) => Cell} */
function cell({ total, zeros, barrel_rounds, falls, concessions, before, reasons }) {
  return { standing: { total, zeros, barrel_rounds, falls, concessions }, change: total - before.total, reasons };
}

/** @type {(seat: Seat, ...reason: Reason) => void} */
function note(seat, ...reason) {
  seat.reasons.push(reason);
}

/** @type {(seat: Seat, ...reason: Reason) => void} */
function scores(seat, why, before, score) {
  note(seat, why, before, score);
  seat.score = score;
}

/** @type {(seat: Seat, why: string, total: number) => void} */
function moves(seat, why, total) {
  note(seat, why, seat.total, total);
  seat.total = total;
}

/** @type {(seat: Seat, why: string) => void} */
const pays = (seat, why) => moves(seat, why, seat.total - PENALTY);

/** @param {Seat} seat */
function addScore(seat) {
  if (seat.score) moves(seat, "added", seat.total + seat.score);
}

/** @type {(seat: Seat, why: string, total: number, rules: Rules) => void} */
function fall(seat, why, total, rules) {
  moves(seat, why, total);
  seat.barrel_rounds = null;
  seat.falls++;
  if (rules.barrel_third_fall && seat.falls % STRIKES === 0) moves(seat, "third_fall", 0);
}

/** @type {(seat: Seat, round: Contract, rules: Rules, before: Standing[]) => void} */
function score(seat, round, rules, before) {
  if (round.kind === "conceded") scoreConceded(seat, round, rules, before);
  else if (!seat.plays) scoreTalon(seat, round, rules);
  else if (round.kind === "played") scorePlayed(seat, round, rules);
  else scoreCalled(seat, round, rules);
}

/** @type {(seat: Seat, round: Played, rules: Rules) => void} */
function scorePlayed(seat, round, rules) {
  const cards = round.cards[seat.number] ?? 0;
  const taken = pointsTaken(round, seat.number);
  if (taken !== cards) note(seat, "marriages", cards, taken);
  if (seat.number !== round.bidder) return scores(seat, "rounded", taken, roundPoints(taken, rules));
  const counted = biddersPoints(round, rules);
  if (counted !== taken) note(seat, "rounded", taken, counted);
  if (bidMade(round, rules)) scores(seat, "bid_made", counted, round.bid);
  else scores(seat, "bid_failed", counted, -round.bid);
}

/** @type {(seat: Seat, round: Called, rules: Rules) => void} */
function scoreCalled(seat, round, rules) {
  const called = pointsTaken(round, seat.number);
  if (seat.number !== round.bidder) scores(seat, "called", called, roundPoints(called, rules));
  else if (round.made) scores(seat, "called_made", round.bid, round.bid);
  else scores(seat, "called_failed", round.bid, -round.bid);
}

/** @type {(seat: Seat, round: Played | Called, rules: Rules) => void} */
function scoreTalon(seat, round, rules) {
  if (rules.talon === "nothing") return note(seat, "sat_out", 0, 0);
  const points = round.kind === "played" ? talonPoints(round.talon, rules) : pointsTaken(round, seat.number);
  scores(seat, "talon", points, roundPoints(points, rules));
}

/** @type {(seat: Seat, round: Conceded, rules: Rules, before: Standing[]) => void} */
function scoreConceded(seat, round, rules, before) {
  const bids = seat.number === round.bidder;
  if (bids) scores(seat, "conceded", round.bid, rules.concession_cost.startsWith("bid") ? -round.bid : 0);
  if (rules.concession_pay === "bomb" && !before[round.bidder].concessions) note(seat, "free_bomb", round.bid, 0);
  else if (!bids) payConcession(seat, round, rules, before.length);
}

/** @type {(seat: Seat, round: Conceded, rules: Rules, players: number) => void} */
function payConcession(seat, round, rules, players) {
  if (rules.concession_pay === "bomb") scores(seat, "paid", round.bid, players === 4 ? 40 : 60);
  else if (!seat.plays) note(seat, "sat_out", 0, 0);
  else scores(seat, "paid", round.bid, rules.concession_pay === "60" ? 60 : Math.ceil(round.bid / 10) * 5);
}

/** @type {(seat: Seat, round: Contract, golden: boolean) => void} */
function double(seat, round, golden) {
  if (seat.score && round.dark && seat.number === round.bidder) scores(seat, "dark", seat.score, 2 * seat.score);
  else if (seat.score && golden) scores(seat, "golden", seat.score, 2 * seat.score);
}

/** @type {(seat: Seat, round: Contract, rules: Rules) => void} */
function holdBack(seat, round, rules) {
  const { score, total } = seat;
  if (seat.number === round.bidder) {
    if (score < 0 && seat.beganOnBarrel && rules.barrel_failed_bid === "stay") scores(seat, "bid_forgiven", score, 0);
  } else if (score && seat.beganOnBarrel) {
    if (rules.barrel_opponent_wins && total + score >= rules.target) note(seat, "kept_on_barrel", score, score);
    else scores(seat, "held_by_barrel", score, 0);
  } else if (score && holdsBack(rules, total)) scores(seat, "held_by_lock", score, 0);
}

/** @type {(seat: Seat, round: Contract, rules: Rules, golden: boolean) => void} */
function countZeros(seat, round, rules, golden) {
  if (rules.zeros === "off" || !seat.plays || (seat.beganOnBarrel && !rules.zeros_on_barrel)) return;
  if (isZero(seat, round, rules)) {
    addZero(seat, "zero", rules);
    if (rules.zeros_doubled && (golden || round.dark)) addZero(seat, "zero_again", rules);
  } else if (seat.zeros && rules.zeros === "in-a-row") {
    note(seat, "zeros_cleared", seat.zeros, 0);
    seat.zeros = 0;
  }
}

/** @type {(seat: Seat, why: string, rules: Rules) => void} */
function addZero(seat, why, rules) {
  note(seat, why, seat.zeros, seat.zeros + 1);
  seat.zeros = (seat.zeros + 1) % rules.zeros_limit;
  if (!seat.zeros) pays(seat, "third_zero");
}

/** @type {(seat: Seat, round: Contract, rules: Rules) => boolean} */
function isZero(seat, round, rules) {
  if (round.kind === "conceded") return seat.number === round.bidder && rules.concession_cost === "zero";
  const taken = pointsTaken(round, seat.number);
  return seat.number !== round.bidder && (rules.zero_after_rounding ? roundPoints(taken, rules) : taken) === 0;
}

/** @type {(seat: Seat, round: Contract, rules: Rules) => void} */
function countConcessions(seat, round, rules) {
  if (round.kind !== "conceded" || seat.number !== round.bidder) return;
  seat.concessions++;
  if (concessionPenalty(rules) && seat.concessions % STRIKES === 0) pays(seat, "third_concession");
}

/** @type {(seat: Seat, bidder: number | null, rules: Rules) => void} */
function stayOrFall(seat, bidder, rules) {
  const used = seat.barrel_rounds;
  if (used === null) return;
  if (seat.total < rules.barrel) fall(seat, "fell", seat.total, rules);
  else if (seat.total >= rules.target) seat.barrel_rounds = null;
  else {
    if (seat.total > rules.barrel) moves(seat, "capped", rules.barrel);
    if (seat.plays && rules.barrel_own_bids && seat.number !== bidder) note(seat, "barrel_round_spared", used, used);
    else if (seat.plays) {
      note(seat, "barrel_round", used, used + 1);
      seat.barrel_rounds = used + 1;
      if (used + 1 === rules.barrel_rounds) fall(seat, "out_of_rounds", belowBarrel(rules), rules);
    }
  }
}

/** @param {Rules} rules */
const belowBarrel = (rules) => rules.barrel - (1000 - rules.barrel);

/** @type {(seat: Seat, rules: Rules) => void} */
function arrive(seat, rules) {
  const jumps = rules.barrel_jump && seat.total >= rules.target;
  if (!rules.barrel || seat.total < rules.barrel || seat.beganOnBarrel || jumps) return;
  moves(seat, "arrived", rules.barrel);
  seat.barrel_rounds = 0;
}

/** @type {<T extends Standing>(seats: T[]) => T[]} */
export const highest = (seats) => seats.filter(({ total }) => seats.every((other) => other.total <= total));

/** @type {(seats: Seat[], bidder: number | null, rules: Rules) => Seat[]} */
function win(seats, bidder, rules) {
  const home = seats.filter((seat) => seat.total >= rules.target);
  const winners = bidder !== null && home.includes(seats[bidder]) ? [seats[bidder]] : highest(home);
  for (const seat of winners) moves(seat, "won", seat.total);
  return winners;
}

/** @type {(seats: Seat[], rules: Rules) => void} */
function knockOff(seats, rules) {
  const sitters = seats.filter((seat) => seat.barrel_rounds !== null);
  if (!rules.barrel_knock_off || sitters.every((seat) => seat.beganOnBarrel)) return;
  for (const seat of sitters) if (seat.beganOnBarrel) fall(seat, "knocked_off", belowBarrel(rules), rules);
}

/** @type {(seats: Seat[], rules: Rules) => void} */
function dumpTruck(seats, rules) {
  /** @type {number[]} */
  const totals = { off: [], plus: [555], both: [555, -555] }[rules.dump_truck];
  for (const seat of seats) if (totals.includes(seat.total)) moves(seat, "dump_truck", 0);
}

/** @param {Seat[]} seats */
function winAtTheLimit(seats) {
  const winners = highest(seats);
  for (const seat of winners) {
    moves(seat, "last_round", seat.total);
    seat.barrel_rounds = null;
  }
  return winners;
}

/** @type {(seats: Seat[], start: Standing[]) => void} */
function restart(seats, start) {
  for (const seat of seats) {
    moves(seat, "restarted", start[seat.number].total);
    Object.assign(seat, start[seat.number]);
  }
}
