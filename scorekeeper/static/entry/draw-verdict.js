// Draws what a round that is entered will do, before it is saved.

import { button, h } from "../common/dom.js";
import { say } from "../i18n.js";
import { bidHints, calledHints, cardsFault, countHints, soundsCalled } from "../scoring/checks.js";
import { record } from "../scoring/edits.js";
import { replay } from "../scoring/engine.js";
import { cardsNeeded } from "../scoring/needs.js";
import {
  biddersPoints,
  DECK,
  marriageValue,
  pileOf,
  pointsTaken,
  sideMarriages,
  sideNames,
  sum,
} from "../scoring/rounds.js";
import { biddersSide, called, conceded, derived, played } from "../sync/entry.js";
import { number, scoreLabel, tone } from "../wording/reasons.js";
import { describe, headline, notable, symbol } from "../wording/sentences.js";

/** @type {(game: Game, round: Deal) => Cell[]} */
const cellsAfter = (game, round) => replay(record(game, round)).rows[game.rounds.length].cells;

/**
 * Each side's result from a whole entry. As called, it is null where it depends on the verdict.
 * @type {(entry: Entry, game: Game) => (Cell | null)[]}
 */
export function certainCells(entry, game) {
  const round = played(entry, game);
  if (entry.mode === "conceded") return cellsAfter(game, conceded(entry));
  if (entry.mode !== "called") return cardsFault(round.cards, game) ? [] : cellsAfter(game, round);
  const [made, failed] = [true, false].map((verdict) => cellsAfter(game, called(entry, game, verdict)));
  return made.map((cell, side) =>
    side !== biddersSide(entry, game) && cell.change === failed[side].change ? cell : null,
  );
}

/**
 * The bidder's points, such as "34 + ♦80 = 114". False if the entry has no such sum.
 * @type {(entry: Entry, game: Game) => string | false}
 */
export function sumOf(entry, game) {
  const [round, { rules }] = [played(entry, game), game];
  if (entry.mode === "conceded") return say("Conceded");
  if (entry.mode === "called" || cardsFault(round.cards, game)) return false;
  const [taken, counted] = [pointsTaken(round, round.bidder, rules), biddersPoints(round, rules)];
  const added = sideMarriages(round, round.bidder).map((name) => `${symbol(name)}\u202f${marriageValue(name, rules)}`);
  const parts = [pileOf(round, round.bidder), ...added].join(" + ");
  const text = added.length ? `${parts} = ${taken}` : say("%(points)s in cards", { points: taken });
  return counted === taken ? text : `${text} → ${counted}`;
}

/**
 * `was` is the verdict of the called round that is being corrected.
 * @type {(entry: Entry, sheet: Sheet, cells: (Cell | null)[], was?: boolean) => Shape}
 */
export function verdict(entry, sheet, cells, was) {
  const { game } = sheet;
  // Each side's score, and what the round does to it beyond that, stand in its column.
  const scores = sideNames(game).map((_, side) => {
    const cell = cells[side];
    return h(
      "p",
      {},
      cell && [h("b", { class: tone(cell) }, scoreLabel(cell) || number(cell.change)), " ", notable(cell, game.rules)],
    );
  });
  /** @type {(style: string, ...children: Child[]) => Shape} */
  const box = (style, ...children) =>
    h("div.verdict", { class: style }, cells.length > 0 && h("div.by-side", {}, scores), children);
  if (entry.mode === "called") return box("", calledVerdict(entry, sheet, was));
  if (entry.mode === "conceded")
    return box("", h("b.either", {}, describe(conceded(entry), game.players)), ending(sheet, conceded(entry)));
  const round = played(entry, game);
  const { bidder, bid, dark = false, marriages = {} } = round;
  const fault = cardsFault(round.cards, game);
  const doubtful = sum(round.cards) > DECK || (!fault && soundsCalled(round, game));
  const asCalled = doubtful && button("mode called", say("Record as called"));
  if (fault) return box("wrong", h("p", {}, fault), asCalled);
  const short = cardsNeeded(bidder, bid, marriages, game) - pileOf(round, bidder);
  // There is room for few doubts, and the last are the likeliest cause of the others.
  const hints = [...bidHints(sheet, bidder, bid, dark), ...countHints(round, game, derived(entry, game))];
  return box(
    short > 0 ? "loss" : "made",
    h("strong", {}, short > 0 ? say("%(points)s short", { points: short }) : say("Made")),
    ending(sheet, round),
    hints.slice(doubtful ? -1 : -2).map((hint) => h("p.hint", {}, hint)),
    asCalled,
  );
}

/** @type {(entry: Entry, sheet: Sheet, was?: boolean) => Child} */
function calledVerdict(entry, sheet, was) {
  const { game } = sheet;
  const outcomes = [true, false].map((made) => {
    const round = called(entry, game, made);
    const moves = [sheet.standing[round.bidder], cellsAfter(game, round)[round.bidder].standing];
    const text = moves.map(({ total }) => number(total)).join(" → ");
    return [
      h("p.either", {}, made ? `✓ ${say("Made")}: ` : `✗ ${say("Failed")}: `, h("b", {}, text)),
      ending(sheet, round),
    ];
  });
  const mayCall = game.rules.bidder_scores === "taken" && entry.scores[biddersSide(entry, game)] === null;
  const [ifMade, ifFailed] = [true, false].map((made) => calledHints(called(entry, game, made), game)[0]);
  const hint =
    was !== undefined
      ? `${say("Recorded:")} ${was ? say("Made") : say("Failed")}`
      : (ifFailed && ifMade) ||
        (mayCall && say("If the bidder took more than the bid, tap their number and enter it."));
  return [h("b", {}, say("Was the bid made?")), outcomes, hint && h("p.hint", {}, hint)];
}

/** @type {(before: Sheet, round: Deal) => Child} */
function ending(before, round) {
  const after = replay(record(before.game, round));
  return after.winners.length > 0 && !before.winners.length && h("p.follows.gold", {}, `★ ${headline(after)}`);
}
