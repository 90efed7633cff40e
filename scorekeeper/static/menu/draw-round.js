// Draws the page about one round: its arithmetic, what it was before, and the ways to change it.

import { badgeOf, button, h, nameOf } from "../common/dom.js";
import { say } from "../i18n.js";
import { calledHints } from "../scoring/checks.js";
import { replay } from "../scoring/engine.js";
import { positionOf } from "../sync/changes.js";
import { peopleOf, sidesOf } from "../wording/people.js";
import { arithmetic, number } from "../wording/reasons.js";
import { describe, rowName } from "../wording/sentences.js";

/** @type {(copy: Copy, id: string) => [title: string, ...content: Child[]]} */
export function roundPage(copy, id) {
  const { game } = copy;
  const position = positionOf(game, id);
  const row = replay(game).rows[position];
  if (!row) return [say("Sheet"), h("p", {}, say("That round is no longer on the sheet."))];
  const { round } = row;
  const trail = [
    round.inserted && say("Inserted later."),
    ...[...(round.was ?? [])].reverse().map((old) => `${say("Corrected. It was:")} ${describe(old, game.players)}`),
  ];
  const results = sidesOf(game, peopleOf(copy)).map((person, side) => {
    const cell = row.cells[side];
    const [before, after] = [cell.standing.total - cell.change, cell.standing.total].map(number);
    return (
      cell.reasons.length > 0 &&
      h(
        `section.card.result.player-${person.colour}`,
        {},
        h("h2.person", {}, badgeOf(person), " ", nameOf(person)),
        h("p", {}, `${before} → `, h("b", {}, after)),
        h(
          "ul.arithmetic",
          {},
          arithmetic(cell, game.rules).map((line) => h("li", {}, line)),
        ),
      )
    );
  });
  return [
    rowName(row),
    h("p", {}, h("b", {}, describe(round, game.players))),
    "dealer" in round && h("p.muted", {}, `${say("Dealer")}: ${game.players[round.dealer]}`),
    h(
      "div.was",
      {},
      trail.map((line) => line && h("p", {}, `✎ ${line}`)),
    ),
    calledHints(round, game).map((hint) => h("p.notice", {}, hint)),
    row.counted
      ? !results.some(Boolean) && h("p", {}, say("Nothing changes, and the same player deals again."))
      : h("p.notice", {}, say("This comes after the win, so it is not counted.")),
    results,
    !copy.deleted && [
      h(
        "div.buttons.pinned",
        {},
        button(`edit ${id}`, say("Correct"), { class: "primary" }),
        button(`remove ${id}`, say("Remove"), { class: "danger" }),
      ),
      h(
        "div.buttons",
        {},
        button(`insert ${id}`, say("Insert a round before")),
        button(`insert ${game.rounds[position + 1]?.id ?? ""}`.trim(), say("Insert a round after")),
      ),
    ],
  ];
}
