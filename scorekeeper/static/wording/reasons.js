// The JavaScript twin of reasons.py, rows.py and sides.py.
import { hasTerm, say, sayCounted, term } from "../i18n.js";
import { isContract, STRIKES, sideOf } from "../scoring/rounds.js";
import { isMade } from "../scoring/steps.js";

/** @param {number} value */
export const number = (value) => String(value).replace("-", "−");

/** @param {number} value */
export const signed = (value) => (value > 0 ? `+${value}` : number(value));

/** @type {(cell: Cell, ...whys: string[]) => boolean} */
export const fired = (cell, ...whys) => cell.reasons.some(([why]) => whys.includes(why));

/** @type {(prefix: string, reason: Reason, rules: Rules) => string} */
function fill(prefix, [why, before, after], rules) {
  return term(`${prefix}.${why}`, {
    before: number(before),
    after: number(after),
    signed: signed(after),
    size: Math.abs(after),
    gap: Math.abs(after - before),
    zeros: rules.zeros_limit,
    rounds: rules.barrel_rounds,
    nth: term(`nth.${why === "third_zero" ? rules.zeros_limit : STRIKES}`),
  });
}

/** @type {(cell: Cell, rules: Rules) => string[]} */
export function arithmetic(cell, rules) {
  /** @type {string[]} */
  const lines = [];
  for (const reason of cell.reasons) {
    const [why, before, after] = reason;
    const sign = after > before ? "+" : "−";
    if (why === "added") lines.push(`${number(before)} ${sign} ${Math.abs(after - before)} = ${number(after)}`);
    else if (why === "arrived" && lines.length) lines.push(`${lines.pop()}, ${fill("why", reason, rules)}`);
    else if (why === "above_the_bid") lines.splice(-1, 1, fill("why", reason, rules));
    else if (why === "rounded" && !lines.length)
      lines.push(sayCounted("%(num)s card point → %(after)s", "%(num)s card points → %(after)s", before, { after }));
    else lines.push(fill("why", reason, rules));
  }
  return lines;
}

/** @type {(cell: Cell, rules: Rules) => string[]} */
export function tags(cell, rules) {
  return cell.reasons.flatMap((reason) => {
    const [why] = reason;
    const saidElsewhere =
      (why === "zero" && fired(cell, "third_zero", "zero_again")) ||
      (why === "barrel_round" && fired(cell, "out_of_rounds")) ||
      (why !== "restarted" && fired(cell, "restarted")) ||
      (why === "free_bomb" && !fired(cell, "conceded"));
    if (why === "barrel_round" && !rules.barrel_rounds) return term("tag.arrived");
    return hasTerm(`tag.${why}`) && !saidElsewhere ? fill("tag", reason, rules) : [];
  });
}

const LOSSES = "fell out_of_rounds knocked_off bid_failed called_failed third_zero third_concession dump_truck";

/** @param {Cell} cell */
export function tone(cell) {
  if (fired(cell, ...LOSSES.split(" ")) || cell.change < 0) return "loss";
  return cell.reasons.some(isMade) ? "made" : "";
}

/** @type {(row: Row, side: number, game: Game) => string} */
export function scoreLabel({ round, cells, counted }, side, game) {
  const [, before = 0, after = 0] = cells[side].reasons.find(([why]) => why === "added") ?? [];
  const score = after - before;
  if (!isContract(round)) return score ? signed(score) : "";
  if (side !== sideOf(game, round.bidder))
    return score || (counted && cells[side].reasons.length < 2) ? signed(score) : "";
  const conceded = round.kind === "conceded";
  const who = game.pairs ? `${game.players[round.bidder]}: ` : "";
  if (Math.abs(score) === round.bid)
    return (
      who +
      (conceded ? say("%(score)s conceded", { score: signed(score) }) : say("%(score)s bid", { score: signed(score) }))
    );
  return (
    who +
    (score ? `${signed(score)}, ` : "") +
    (conceded ? say("conceded %(bid)s", { bid: round.bid }) : say("bid %(bid)s", { bid: round.bid }))
  );
}
