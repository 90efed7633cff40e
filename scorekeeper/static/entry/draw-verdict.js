// Draws what a round that is entered will do, before it is saved.

import { h } from "../common/dom.js";
import { N_, say, sayOfSide } from "../i18n.js";
import { bidHints, cardsFault, countHints } from "../scoring/checks.js";
import { record } from "../scoring/edits.js";
import { replay } from "../scoring/engine.js";
import { cardsNeeded } from "../scoring/needs.js";
import { biddersPoints, marriageValue, pileOf, pointsTaken, sideMarriages, sideNames } from "../scoring/rounds.js";
import { biddersSide, called, conceded, derived, played } from "../sync/entry.js";
import { fired, number } from "../wording/reasons.js";
import { describe, headline, notable, symbol } from "../wording/sentences.js";

/** @type {(style: string, ...children: Child[]) => Shape} */
const box = (style, ...children) => h("div.verdict", { class: style, tabindex: 0 }, children);

/**
 * `was` is the verdict of the called round that is being corrected.
 * @type {(entry: Entry, sheet: Sheet, was?: boolean) => Shape}
 */
export function verdict(entry, sheet, was) {
  const { game } = sheet;
  if (entry.mode === "called") return calledVerdict(entry, sheet, was);
  if (entry.mode === "conceded")
    return box("", h("b", {}, describe(conceded(entry), game.players)), consequences(sheet, conceded(entry)));
  const round = played(entry, game);
  const { bidder, bid, dark = false, marriages = {} } = round;
  const fault = cardsFault(round.cards, game);
  if (fault) return box("wrong", h("p", {}, fault));
  const short = cardsNeeded(bidder, bid, marriages, game) - pileOf(round, bidder);
  const hints = [...bidHints(sheet, bidder, bid, dark), ...countHints(round, game, derived(entry, game))];
  return box(
    short > 0 ? "loss" : "made",
    h("p.sum", {}, sumOf(round, game.rules)),
    h("strong", {}, short > 0 ? say("%(points)s short", { points: short }) : say("Made")),
    h(
      "p",
      {},
      short > 0 ? "✗ " : "✓ ",
      short > 0
        ? say("%(name)s fails %(bid)s", { name: game.players[bidder], bid })
        : say("%(name)s makes %(bid)s", { name: game.players[bidder], bid }),
    ),
    hints.map((hint) => h("p.hint", {}, hint)),
    consequences(sheet, round),
  );
}

/**
 * The bidder's points, such as "34 + ♦80 = 114".
 * @type {(round: Played, rules: Rules) => Child}
 */
function sumOf(round, rules) {
  const { bidder } = round;
  const [taken, counted] = [pointsTaken(round, bidder, rules), biddersPoints(round, rules)];
  const added = sideMarriages(round, bidder).map((name) => [
    " + ",
    h(`span.${name}`, {}, symbol(name)),
    "\u2009",
    marriageValue(name, rules),
  ]);
  return [
    added.length
      ? [pileOf(round, bidder), added, " = ", h("b", {}, taken)]
      : say("%(points)s in cards", { points: taken }),
    counted !== taken && [" → ", h("b", {}, counted)],
  ];
}

/** @type {(entry: Entry, sheet: Sheet, was?: boolean) => Shape} */
function calledVerdict(entry, sheet, was) {
  const outcomes = [true, false].map((made) => {
    const round = called(entry, sheet.game, made);
    const after = replay(record(sheet.game, round));
    const moves = [sheet, after].map(({ standing }) => number(standing[round.bidder].total)).join(" → ");
    return [
      h("p.sum", {}, made ? "✓ " : "✗ ", made ? say("Made") : say("Failed"), ": ", h("b", {}, moves)),
      ending(sheet, after),
    ];
  });
  const recorded = was !== undefined && h("p.hint", {}, `${say("Recorded:")} ${was ? say("Made") : say("Failed")}`);
  const mayCall = sheet.game.rules.bidder_scores === "taken" && entry.scores[biddersSide(entry, sheet.game)] === null;
  return box(
    "",
    h("b", {}, say("Was the bid made?")),
    outcomes,
    recorded,
    mayCall && h("p", {}, say("If the bidder took more than the bid, tap their number and enter it.")),
  );
}

/** @type {(before: Sheet, after: Sheet) => Child} */
const ending = (before, after) =>
  after.winners.length > 0 &&
  !before.winners.length &&
  h("p.follows.gold", {}, say("Saving ends the game: %(result)s.", { result: headline(after) }));

/**
 * The win, or else whatever the round does beyond adding points.
 * @type {(sheet: Sheet, round: Deal) => Child}
 */
function consequences(sheet, round) {
  const { game } = sheet;
  const after = replay(record(game, round));
  const events = sideNames(game).map((name, side) => {
    const cell = after.rows[game.rounds.length].cells[side];
    const tags = notable(cell, game.rules);
    return (
      tags &&
      h(
        "p.follows.gold",
        {},
        fired(cell, "arrived") ? sayOfSide(game, N_("%(name)s goes on the barrel"), { name }) : `${name}: ${tags}`,
      )
    );
  });
  return ending(sheet, after) || events;
}
