// The JavaScript twin of reasons.py, rows.py and sides.py.
import { hasTerm, N_, say, sayCounted, term } from "../i18n.js";
import { STRIKES } from "../scoring/rounds.js";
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
      (why === "free_bomb" && !fired(cell, "conceded")) ||
      (why === "conceded" && fired(cell, "free_bomb"));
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

/** @param {Reason[]} reasons */
const isPlainZero = (reasons) => reasons.length === 1 && !hasTerm(`tag.${reasons[0][0]}`);

/** @param {Cell} cell */
export function scoreLabel({ reasons }) {
  const [, before = 0, after = 0] = reasons.find(([why]) => why === "added") ?? [];
  return after !== before || isPlainZero(reasons) ? signed(after - before) : "";
}

const COUNTS = [
  [N_("Earlier zeros:"), "zero", "zero_again"],
  [N_("Earlier rounds on the barrel:"), "barrel_round"],
];

/** @type {(rows: Row[], side: number) => [label: string, rows: Row[], elsewhere: boolean][]} */
export function countedBefore(rows, side) {
  const earlier = rows.slice(0, -1);
  const since = earlier.slice(earlier.findLastIndex((row) => fired(row.cells[side], "restarted")) + 1);
  return COUNTS.flatMap(([label, ...whys]) => {
    /** @param {Row} row */
    const counting = (row) => row.cells[side].reasons.filter(([why]) => whys.includes(why));
    const [[, count = 0] = []] = counting(rows[rows.length - 1]);
    const found = since.flatMap((row) => counting(row).map(() => row)).slice(-count);
    return count ? [[say(label), [...new Set(found)], found.length < count]] : [];
  });
}
