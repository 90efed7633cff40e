// The JavaScript twin of wording.py and tiles.py.
import { N_, presets, say, sayCounted, sayOfSide, term } from "../i18n.js";
import { dealerOf, isEnded, isOver, roundsCounted, winningBid } from "../scoring/engine.js";
import { bidToWin, REACH } from "../scoring/needs.js";
import {
  bidMade,
  canonical,
  concessionPenalty,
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
import { fired, number, signed, tags } from "./reasons.js";

/** @param {string} marriage */
export const symbol = (marriage) => term(`symbol.${marriage}`);

/** @type {(round: Contract, names: string[]) => string} */
const bidderName = (round, names) =>
  names
    .filter((_, seat) => (round.partner_unknown ? seat % 2 === round.bidder % 2 : seat === round.bidder))
    .join(" + ");

/** @type {(round: Round, names: string[]) => string} */
export function describe(round, names) {
  if (round.kind === "adjustment") {
    const text = say("Adjustment: %(name)s %(points)s", { name: names[round.seat], points: signed(round.points) });
    return round.note ? `${text} (${round.note})` : text;
  }
  if (round.kind === "redeal") return say("Redeal");
  const values = { name: bidderName(round, names), bid: round.bid };
  const dark = round.dark ? ` (${term("tag.dark")})` : "";
  if (round.kind === "conceded") return say("%(name)s concedes %(bid)s", values) + dark;
  const points = pointsOf(round);
  const pairs = points.length === 2 && names.length === 4;
  const { marriages = {}, partner_unknown } = round;
  /** @type {(seat: number, ...words: (string | number)[]) => string} */
  function married(seat, ...words) {
    const owner = (/** @type {string} */ name) =>
      pairs && !partner_unknown ? `\u00a0(${names[marriages[name]]})` : "";
    return [...words, ...sideMarriages(round, seat).map((name) => symbol(name) + owner(name))].join(" ");
  }
  const piles = points.flatMap((each, side) =>
    each === null ? [] : married(side, pairs ? `${names[side]} + ${names[side + 2]}` : names[side], each),
  );
  if (round.kind === "called") {
    const said = outcome(round.made, values);
    const verdict = points[round.bidder % points.length] === null ? married(round.bidder, said) : said;
    return `${verdict}${dark} · ${say("called: %(scores)s", { scores: piles.join(", ") })}`;
  }
  if (round.talon) {
    const { cards, aces = 0, marriage } = round.talon;
    const found = [term("tag.talon"), cards, term("card.11").repeat(aces), marriage && symbol(marriage)];
    piles.push(found.filter(Boolean).join(" "));
  }
  return `${say("%(name)s plays %(bid)s", values)}${dark} · ${piles.join(", ")}`;
}

/** @type {(round: Round, names: string[]) => string} */
export const withNote = (round, names) =>
  describe(round, names) + (round.note && round.kind !== "adjustment" ? ` (${round.note})` : "");

/** @type {(round: Round, game: Game) => string} */
export function verdict(round, { players, rules }) {
  if (round.kind !== "played" && round.kind !== "called") return describe(round, players);
  const made = round.kind === "called" ? round.made : bidMade(round, rules);
  return outcome(made, { name: bidderName(round, players), bid: round.bid });
}

/** @type {(made: boolean, values: { name: string, bid: number }) => string} */
function outcome(made, values) {
  return made ? say("%(name)s makes %(bid)s", values) : say("%(name)s fails %(bid)s", values);
}

/** @type {(sheet: Sheet, continued?: boolean) => string} */
export function headline({ game, winners, number }, continued) {
  const names = sideNames(game).filter((_, side) => winners.includes(side));
  const limit = game.rules.round_limit;
  if (names.length > 1) return say("%(names)s share the win", { names: names.join(", ") });
  if (names.length) return sayOfSide(game, N_("%(name)s wins"), { name: names[0] });
  if (isEnded(game)) return continued ? term("did.continue") : say("Ended without a winner");
  return number <= limit
    ? say("Round %(number)s of %(limit)s", { number, limit })
    : say("Round %(number)s", { number, limit });
}

/** @param {Sheet} sheet */
export function winLine(sheet) {
  const { standing, winners } = sheet;
  const others = standing.filter((_, seat) => !winners.includes(seat)).map(({ total }) => total);
  const lead = others.length && standing[winners[0]].total - Math.max(...others);
  return [
    sayCounted("%(num)s round", "%(num)s rounds", roundsCounted(sheet)),
    lead > 0 && say("%(points)s ahead", { points: lead }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Sheet} sheet */
export function earlyFinish({ game, rows, winners }) {
  const cells = rows.flatMap((row) => row.cells);
  if (cells.some((cell) => fired(cell, "last_round")))
    return say("The round limit was reached, and the highest total won.");
  const stopped = game.highest_wins && winners.length > 0 && !cells.some((cell) => fired(cell, "won"));
  return stopped ? say("The game was stopped, and the highest total won.") : null;
}

/** @param {Rules} rules */
export function rulesLabel(rules) {
  const preset = Object.entries(presets()).find(([, each]) => canonical(each) === canonical(rules));
  return preset ? term(`preset.${preset[0]}`) : say("House rules");
}

const ROUTINE = ["sat_out", "talon", "golden", "conceded", "free_bomb", "won", "last_round", "barrel_round_spared"];

/** @type {(cell: Cell, rules: Rules) => string} */
export function notable(cell, rules) {
  return tags({ ...cell, reasons: cell.reasons.filter(([why]) => !ROUTINE.includes(why)) }, rules).join(", ");
}

/** @param {Row} row */
export const rowName = ({ number, round }) =>
  number ? say("Round %(number)s", { number }) : round.kind === "redeal" ? say("Redeal") : say("Adjustment");

/** @type {(sheet: Sheet, continued?: boolean) => string} */
export function announcement(sheet, continued) {
  const [names, row] = [sideNames(sheet.game), sheet.rows.at(-1)];
  const events = names.map((name, side) => {
    const event = row && notable(row.cells[side], sheet.game.rules);
    return event && `${name}: ${event}`;
  });
  const finish = isOver(sheet) && headline(sheet, continued);
  return `${[row && rowName(row), ...events, totalsLine(sheet), finish].filter(Boolean).join(". ")}.`;
}

/** @param {Sheet} sheet */
const totalsLine = ({ game, standing }) =>
  sideNames(game)
    .map((name, side) => `${name} ${number(standing[side].total)}`)
    .join(", ");

/** @param {Sheet} sheet */
export function spoken(sheet) {
  const { round } = sheet.rows[sheet.rows.length - 1];
  const said = [verdict(round, sheet.game), totalsLine(sheet), isOver(sheet) && headline(sheet)];
  return `${said
    .filter(Boolean)
    .join(". ")
    .replaceAll("−", `${say("minus")} `)}.`;
}

/** @param {Sheet} sheet */
export function duties(sheet) {
  const { rules } = sheet.game;
  const last = sheet.rows.at(-1);
  return [
    rules.round_limit && sheet.number >= rules.round_limit
      ? say("The last round: after it, the highest total wins.")
      : "",
    last && fired(last.cells[0], "restarted") ? say("No bid was made in the golden rounds, so they begin again.") : "",
    sheet.golden ? say("Golden round: all scores double.") : "",
    redealCosts(rules, sheet.redeals) ? say("One more redeal costs the dealer %(penalty)s.", { penalty: PENALTY }) : "",
    ...sideNames(sheet.game).map((_, side) => duty(sheet, side)),
  ].filter(Boolean);
}

/** @type {(sheet: Sheet, seat: number) => string} */
export function duty({ game, standing, golden }, seat) {
  const { rules } = game;
  const { total, barrel_rounds: used } = standing[seat];
  const points = Math.ceil((rules.target - total) / 5) * 5;
  const values = { name: sideNames(game)[sideOf(game, seat)], bid: winningBid(rules, total, golden), points };
  if (used === null)
    return holdsBack(rules, total) ? sayOfSide(game, N_("%(name)s now gains only as the bidder."), values) : "";
  const asBidder =
    rules.bidder_scores === "taken"
      ? N_("%(name)s must make a bid, and take %(bid)s.")
      : N_("%(name)s must bid and make %(bid)s.");
  const said = [
    sayOfSide(
      game,
      rules.barrel_opponent_wins ? N_("%(name)s must make %(bid)s, or score %(points)s as an opponent.") : asBidder,
      values,
    ),
  ];
  if (rules.barrel_rounds) {
    const left = rules.barrel_rounds - used;
    said.push(
      rules.barrel_own_bids
        ? sayCounted("%(num)s bid left.", "%(num)s bids left.", left)
        : sayCounted("%(num)s round left.", "%(num)s rounds left.", left),
    );
    if (!rules.barrel_own_bids && seat === sittingOut(dealerOf(game), sideCount(game)))
      said.push(say("Sitting out uses none."));
  }
  return said.join(" ");
}

/** @type {(draft: Draft, names: string[]) => string} */
export function draftTitle({ bidder = 0, bid }, names) {
  return bid
    ? say("%(name)s plays %(bid)s", { name: names[bidder], bid })
    : say("%(name)s is the bidder", { name: names[bidder] });
}

/** @type {(draft: Draft, names: string[]) => string} */
const contractOf = (draft, names) => draftTitle(draft, names) + (draft.dark ? `, ${term("tag.dark")}` : "");

/** @type {(draft: Draft, marriages: Marriages, names: string[]) => string} */
export function draftLine(draft, marriages, names) {
  const trumps = trumpsOf(marriages);
  const parts = [contractOf(draft, names), trumps && term(`trumps.${trumps}`)];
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
  if (!playing) return { gold: won, marks: won ? [[`★ ${say("the win")}`]] : [], deals: null };
  const gold = holdsBack(rules, total);
  /** @type {Mark[]} */
  const marks = [];
  const bid = side !== sittingOut(dealerOf(game), sideCount(game)) && bidToWin(sheet, side);
  if (bid && bid <= REACH) marks.push([say("bid %(bid)s to win", { bid })]);
  if (barrel_rounds !== null && rules.barrel_rounds)
    marks.push([term("tag.arrived"), barrel_rounds, rules.barrel_rounds]);
  else if (gold) marks.push([term(barrel_rounds === null ? "tag.held_by_lock" : "tag.arrived")]);
  if (zeros && rules.zeros !== "off") marks.push([say("zeros"), zeros, rules.zeros_limit]);
  if (falls % STRIKES && rules.barrel && rules.barrel_third_fall) marks.push([say("falls"), falls % STRIKES, STRIKES]);
  if (concessions % STRIKES && concessionPenalty(rules))
    marks.push([say("concessions"), concessions % STRIKES, STRIKES]);
  if (concessions && rules.concession_pay === "bomb") marks.push([say("bombs: %(count)s", { count: concessions })]);
  const deals = game.pairs ? say("%(name)s deals", { name: players[dealerOf(game)] }) : say("deals");
  return { gold, marks, deals: side === sideOf(game, dealerOf(game)) ? deals : null };
}

/**
 * How many changes wait on the phone, in words.
 * @param {Revision[]} waiting
 */
export function waitingLine(waiting) {
  const rounds = waiting.every(({ kind, patch }) => kind === "record" && patch.new[0]?.kind !== "adjustment");
  if (!waiting.length) return "";
  return rounds
    ? sayCounted("%(num)s round is kept on this phone.", "%(num)s rounds are kept on this phone.", waiting.length)
    : sayCounted("%(num)s change is kept on this phone.", "%(num)s changes are kept on this phone.", waiting.length);
}
