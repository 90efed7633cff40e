// The JavaScript twin of wording.py and tiles.py.
import { dealerOf, isEnded, isOver, roundsCounted, winningBid } from "../scoring/engine.js";
import { bidToWin, REACH } from "../scoring/needs.js";
import {
  canonical,
  concessionPenalty,
  dealerSitsOut,
  holdsBack,
  PENALTY,
  pointsOf,
  STRIKES,
  SUITS,
  sideCount,
  sideMarriages,
  sideNames,
  sideOf,
  sittingOut,
} from "../scoring/rounds.js";
import { redealCosts } from "../scoring/steps.js";
import { fired, number, say, sayCounted, sayOfSide, signed, tags } from "./reasons.js";

/** @param {string} marriage */
export const symbol = (marriage) => say(`symbol.${marriage}`);

/** @type {(round: Round, names: string[]) => string} */
export function describe(round, names) {
  if (round.kind === "adjustment") {
    const text = say("adjusts", { name: names[round.seat], points: signed(round.points) });
    return round.note ? `${text} (${round.note})` : text;
  }
  if (round.kind === "redeal") return say("redeal");
  const values = { name: names[round.bidder], bid: round.bid };
  const dark = round.dark ? ` (${say("tag.dark")})` : "";
  if (round.kind === "conceded") return say("concedes", values) + dark;
  const points = pointsOf(round);
  const pairs = points.length === 2 && names.length === 4;
  const { marriages = {} } = round;
  /** @type {(seat: number, ...words: (string | number)[]) => string} */
  function married(seat, ...words) {
    const owner = (/** @type {string} */ name) => (pairs ? `\u00a0(${names[marriages[name]]})` : "");
    return [...words, ...sideMarriages(round, seat).map((name) => symbol(name) + owner(name))].join(" ");
  }
  const piles = points.flatMap((each, side) =>
    each === null ? [] : married(side, pairs ? `${names[side]} + ${names[side + 2]}` : names[side], each),
  );
  if (round.kind === "called") {
    const said = say(round.made ? "makes" : "fails", values);
    const verdict = points[round.bidder % points.length] === null ? married(round.bidder, said) : said;
    return `${verdict}${dark} · ${say("called", { scores: piles.join(", ") })}`;
  }
  if (round.talon) {
    const { cards, aces = 0, marriage } = round.talon;
    const found = [say("tag.talon"), cards, say("card.11").repeat(aces), marriage && symbol(marriage)];
    piles.push(found.filter(Boolean).join(" "));
  }
  return `${say("plays", values)}${dark} · ${piles.join(", ")}`;
}

/** @type {(sheet: Sheet, continued?: boolean) => string} */
export function headline({ game, winners, number }, continued) {
  const names = sideNames(game).filter((_, side) => winners.includes(side));
  const limit = game.rules.round_limit;
  if (names.length > 1) return say("share_the_win", { names: names.join(", ") });
  if (names.length) return sayOfSide(game, "wins", { name: names[0] });
  if (isEnded(game)) return say(continued ? "did.continue" : "no_winner");
  return say(number <= limit ? "round_of" : "round", { number, limit });
}

/** @param {Sheet} sheet */
export function winLine(sheet) {
  const { standing, winners } = sheet;
  const others = standing.filter((_, seat) => !winners.includes(seat)).map(({ total }) => total);
  const lead = others.length && standing[winners[0]].total - Math.max(...others);
  return [sayCounted("rounds", roundsCounted(sheet)), lead > 0 && say("ahead", { points: lead })]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Sheet} sheet */
export function earlyFinish({ game, rows, winners }) {
  const cells = rows.flatMap((row) => row.cells);
  if (cells.some((cell) => fired(cell, "last_round"))) return say("won_at_limit");
  const stopped = game.highest_wins && winners.length > 0 && !cells.some((cell) => fired(cell, "won"));
  return stopped ? say("won_at_stop") : null;
}

/** @param {Rules} rules */
export function rulesLabel(rules) {
  const preset = Object.entries(JSON.parse(say("presets"))).find(([, each]) => canonical(each) === canonical(rules));
  return say(preset ? `preset.${preset[0]}` : "house_rules");
}

const ROUTINE = ["sat_out", "talon", "golden", "free_bomb", "won", "last_round", "barrel_round_spared"];

/** @type {(cell: Cell, rules: Rules) => string} */
export function notable(cell, rules) {
  return tags({ ...cell, reasons: cell.reasons.filter(([why]) => !ROUTINE.includes(why)) }, rules).join(", ");
}

/** @param {Row} row */
export const rowName = (row) => say(row.number ? "round" : row.round.kind, { number: Number(row.number) });

/** @type {(sheet: Sheet, continued?: boolean) => string} */
export function announcement(sheet, continued) {
  const [names, row] = [sideNames(sheet.game), sheet.rows.at(-1)];
  const events = names.map((name, side) => {
    const event = row && notable(row.cells[side], sheet.game.rules);
    return event && `${name}: ${event}`;
  });
  const totals = names.map((name, side) => `${name} ${number(sheet.standing[side].total)}`).join(", ");
  const finish = isOver(sheet) && headline(sheet, continued);
  return `${[row && rowName(row), ...events, totals, finish].filter(Boolean).join(". ")}.`;
}

/** @param {Sheet} sheet */
export function duties(sheet) {
  const { rules } = sheet.game;
  const last = sheet.rows.at(-1);
  return [
    rules.round_limit && sheet.number >= rules.round_limit ? say("last_round") : "",
    last && fired(last.cells[0], "restarted") ? say("golden_again") : "",
    sheet.golden ? say("golden") : "",
    redealCosts(rules, sheet.redeals) ? say("redeal_costs", { penalty: PENALTY }) : "",
    ...sideNames(sheet.game).map((_, side) => duty(sheet, side)),
  ].filter(Boolean);
}

/** @type {(sheet: Sheet, seat: number) => string} */
export function duty({ game, standing, golden }, seat) {
  const { rules } = game;
  const { total, barrel_rounds: used } = standing[seat];
  const points = Math.ceil((rules.target - total) / 5) * 5;
  const values = { name: sideNames(game)[sideOf(game, seat)], bid: winningBid(rules, total, golden), points };
  if (used === null) return holdsBack(rules, total) ? sayOfSide(game, "only_as_bidder", values) : "";
  const asBidder = rules.bidder_scores === "taken" ? "must_take" : "must_make";
  const said = [sayOfSide(game, rules.barrel_opponent_wins ? "must_make_or_score" : asBidder, values)];
  if (rules.barrel_rounds) {
    said.push(sayCounted(rules.barrel_own_bids ? "bids_left" : "rounds_left", rules.barrel_rounds - used));
    if (!rules.barrel_own_bids && seat === sittingOut(dealerOf(game), sideCount(game))) said.push(say("uses_none"));
  }
  return said.join(" ");
}

/** @type {(draft: Draft, names: string[]) => string} */
export function draftTitle({ bidder = 0, bid }, names) {
  return bid ? say("plays", { name: names[bidder], bid }) : say("is_bidder", { name: names[bidder] });
}

/** @type {(draft: Draft, names: string[]) => string} */
export const contractOf = (draft, names) => draftTitle(draft, names) + (draft.dark ? `, ${say("tag.dark")}` : "");

/** @type {(draft: Draft, marriages: Marriages, names: string[]) => string} */
export function draftLine(draft, marriages, names) {
  const trumps = trumpsOf(marriages);
  const parts = [contractOf(draft, names), trumps && say(`trumps.${trumps}`)];
  const scored = marriagesLine(marriages, names);
  return parts.filter(Boolean).join(", ") + (scored && ` (${scored})`);
}

/** @param {Marriages} marriages */
export const trumpsOf = (marriages) => Object.keys(marriages).findLast((name) => SUITS.includes(name)) ?? null;

/** @type {(marriages: Marriages, names: string[]) => string} */
export const marriagesLine = (marriages, names) =>
  Object.entries(marriages)
    .map(([name, seat]) => `${symbol(name)}\u00a0${names[seat]}`)
    .join(", ");

/** @type {(sheet: Sheet, side: number, playing: boolean) => Tile} */
export function tile(sheet, side, playing) {
  const { game, standing, winners } = sheet;
  const { rules, players } = game;
  const { total, zeros, barrel_rounds, falls, concessions } = standing[side];
  const won = winners.includes(side);
  if (!playing) return { gold: won, marks: won ? [[`★ ${sayOfSide(game, "tag.won")}`]] : [] };
  const gold = holdsBack(rules, total);
  /** @type {Mark[]} */
  const marks = [];
  const bid = bidToWin(sheet, side);
  if (bid && bid <= REACH) marks.push([say("bid_wins", { bid })]);
  if (barrel_rounds !== null && rules.barrel_rounds)
    marks.push([say("tag.arrived"), barrel_rounds, rules.barrel_rounds]);
  else if (gold) marks.push([say(barrel_rounds === null ? "tag.held_by_lock" : "tag.arrived")]);
  if (zeros && rules.zeros !== "off") marks.push([say("zeros"), zeros, rules.zeros_limit]);
  if (falls % STRIKES && rules.barrel && rules.barrel_third_fall) marks.push([say("falls"), falls % STRIKES, STRIKES]);
  if (concessions % STRIKES && concessionPenalty(rules))
    marks.push([say("concessions"), concessions % STRIKES, STRIKES]);
  if (concessions && rules.concession_pay === "bomb") marks.push([say("bombs", { count: concessions })]);
  const deals = game.pairs ? "name_deals" : dealerSitsOut(game) ? "deals_out" : "deals";
  if (side === sideOf(game, dealerOf(game))) marks.push([say(deals, { name: players[dealerOf(game)] })]);
  return { gold, marks };
}

/**
 * How many changes wait on the phone, in words.
 * @param {Revision[]} waiting
 */
export function waitingLine(waiting) {
  const rounds = waiting.every(({ kind, patch }) => kind === "record" && patch.new[0]?.kind !== "adjustment");
  return waiting.length ? sayCounted(rounds ? "rounds_waiting" : "changes_waiting", waiting.length) : "";
}
