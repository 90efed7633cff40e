// The catalog's words, and the JavaScript twin of reasons.py, rows.py and sides.py.
import { isContract, STRIKES, sideOf } from "../scoring/rounds.js";
import { isMade } from "../scoring/steps.js";

/** @type {Record<string, string>} */
let words = {};

/** @param {Record<string, string>} catalog What display/script_words.py gives. */
export function learn(catalog) {
  words = catalog;
}

/** @type {(...phrase: Phrase) => string} */
export const say = (name, values = {}) => words[name].replace(/%\((\w+)\)s/g, (_, gap) => String(values[gap]));

/**
 * A sentence about a side, which changes for a pair.
 * @type {(game: Game, ...phrase: Phrase) => string}
 */
export const sayOfSide = (game, name, values) => say(game.pairs ? `${name}.pair` : name, values);

/** @type {(name: string, num: number, values?: Phrase[1]) => string} */
export function sayCounted(name, num, values) {
  return say(`${name}.${new Intl.PluralRules(words.language).select(num)}`, { num, ...values });
}

/** @param {number} value */
export const number = (value) => String(value).replace("-", "−");

/** @param {number} value */
export const signed = (value) => (value > 0 ? `+${value}` : number(value));

/** @type {(cell: Cell, ...whys: string[]) => boolean} */
export const fired = (cell, ...whys) => cell.reasons.some(([why]) => whys.includes(why));

/** @type {(prefix: string, reason: Reason, rules: Rules) => string} */
function fill(prefix, [why, before, after], rules) {
  return say(`${prefix}.${why}`, {
    before: number(before),
    after: number(after),
    signed: signed(after),
    size: Math.abs(after),
    gap: Math.abs(after - before),
    zeros: rules.zeros_limit,
    rounds: rules.barrel_rounds,
    nth: say(`nth.${why === "third_zero" ? rules.zeros_limit : STRIKES}`),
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
    else if (why === "rounded" && !lines.length) lines.push(sayCounted("card_points", before, { after }));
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
    if (why === "barrel_round" && !rules.barrel_rounds) return say("tag.arrived");
    return words[`tag.${why}`] && !saidElsewhere ? fill("tag", reason, rules) : [];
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
  const kind = round.kind === "conceded" ? "conceded" : "bid";
  const who = game.pairs ? `${game.players[round.bidder]}: ` : "";
  if (Math.abs(score) === round.bid) return who + say(`plain.${kind}`, { score: signed(score) });
  return who + (score ? `${signed(score)}, ` : "") + say(`apart.${kind}`, { bid: round.bid });
}
