// Draws the page about one round, as templates/play/entry/round.html does for a page with no script.

import { button, h, locale } from "../common/dom.js";
import { say } from "../i18n.js";
import { calledHints } from "../scoring/checks.js";
import { replay } from "../scoring/engine.js";
import { marked, signOf } from "../sheet/draw-sheet.js";
import { isPlaying, positionOf } from "../sync/changes.js";
import { peopleOf, sidesOf } from "../wording/people.js";
import { arithmetic, countedBefore, number } from "../wording/reasons.js";
import { timesOf } from "../wording/revisions.js";
import { describe, rowName, verdict } from "../wording/sentences.js";

/** @param {number} [seconds] */
const timeText = (seconds) =>
  seconds ? new Date(seconds * 1000).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" }) : "";

/** @type {(...parts: (string | false)[]) => string} */
const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @type {(row: Row, text: string) => Shape} */
const link = (row, text) => h("a", { href: "", tap: `page row ${row.round.id}`, "aria-label": rowName(row) }, text);

/** @type {(copy: Copy, url: string, id: string) => Page} */
export function roundPage(copy, url, id) {
  const [{ game }, position] = [copy, positionOf(copy.game, id)];
  const { rows } = replay(game);
  const [before, row, after] = [rows[position - 1], rows[position], rows[position + 1]];
  if (!row) return { title: say("Sheet"), content: h("p", {}, say("That round is no longer on the sheet.")) };
  const { round } = row;
  const [entered, ...corrected] = timesOf(round, copy.log).map(timeText);
  const results = sidesOf(game, peopleOf(copy)).map(
    (person, side) => row.cells[side].reasons.length > 0 && result(rows.slice(0, position + 1), side, person, game),
  );
  const trail = (round.was ?? []).map((old, at) =>
    h("p", {}, `✎ ${dotted(corrected[at], say("Corrected. It was:"))} `, marked(describe(old, game.players))),
  );
  const content = [
    h(
      "div.hero.outcome-of",
      {},
      h("h2", {}, verdict(round, game)),
      h("p", {}, dotted("dealer" in round && `${say("Dealer")}: ${game.players[round.dealer]}`, entered)),
    ),
    round.note && round.kind !== "adjustment" && h("p.note", {}, round.note),
    calledHints(round, game).map((hint) => h("p.notice", {}, hint)),
    row.counted
      ? !results.some(Boolean) && h("p", {}, say("Nothing changes, and the same player deals again."))
      : h("p.notice", {}, say("This comes after the win, so it is not counted.")),
    h("div.card.sides", {}, results),
    (round.kind === "played" || round.kind === "called") && h("p.muted", {}, marked(describe(round, game.players))),
    h("div.was", {}, round.inserted && h("p", {}, `✎ ${say("Inserted later.")}`), trail.reverse()),
    !copy.deleted && waysToChange(round, url, !after && !isPlaying(copy)),
  ];
  const neighbours = [
    before ? link(before, `‹ ${signOf(before)}`) : h("i"),
    after ? link(after, `${signOf(after)} ›`) : h("i"),
  ];
  return { title: rowName(row), right: h("span.neighbours", {}, neighbours), content };
}

/**
 * One side's arithmetic in the last of these rows.
 * @type {(rows: Row[], side: number, person: Person, game: Game) => Shape}
 */
function result(rows, side, person, { rules }) {
  const cell = rows[rows.length - 1].cells[side];
  const [before, after] = [cell.standing.total - cell.change, cell.standing.total].map(number);
  const lines = arithmetic(cell, rules).map((line) => h("li", {}, line));
  return h(
    `section.result.player-${person.colour}`,
    {},
    h("h3", {}, person.name),
    h("p", {}, `${before} → `, h("b", {}, after)),
    h("ul.arithmetic", {}, lines),
    countedBefore(rows, side).map(([label, earlier, elsewhere]) =>
      h(
        "p.counted",
        {},
        `${label} ${elsewhere ? say("carried over") : ""} `,
        earlier.map((other) => [link(other, rowName(other)), " "]),
      ),
    ),
  );
}

/**
 * A game that takes no next round can still have one inserted after its `last`.
 * @type {(round: Round, url: string, last: boolean) => Child}
 */
const waysToChange = ({ id, note = "" }, url, last) => [
  h(
    "form.inline",
    { "data-form": "note", autocomplete: "off" },
    h("label.field", {}, h("span", {}, say("Note")), h("input", { name: "note", value: note })),
    h("button", {}, say("Save")),
  ),
  h(
    "ul.menu",
    {},
    last && h("li", {}, h("a", { href: "", tap: "insert" }, say("Insert a round after"))),
    h("li", {}, h("a", { href: `${url}/changes` }, say("All changes to this game"))),
  ),
  h(
    "div.buttons.pinned",
    {},
    button(`remove ${id}`, say("Remove"), { class: "danger" }),
    button(`insert ${id}`, say("Insert before")),
    button(`edit ${id}`, say("Correct"), { class: "primary" }),
  ),
];
