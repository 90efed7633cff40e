// Draws the hand in play, the totals and the sheet, as the macros in templates/play/sheet/ do for a page with no script.

import { button, h, nameOf } from "../common/dom.js";
import { say, term } from "../i18n.js";
import { bySide, sideCount, sideMarriages, sideNames, sideOf } from "../scoring/rounds.js";
import { marriagesIn } from "../sync/entry.js";
import { hand } from "../wording/hand.js";
import { badges, sidesOf } from "../wording/people.js";
import { number, scoreLabel, tags, tone } from "../wording/reasons.js";
import { describe, rowName, symbol, tile } from "../wording/sentences.js";

const LONGEST_NOTE = 30;

/** @param {string} text */
export const marked = (text) =>
  text.split(/(\d+|[♥♦].)/).map((part, at) => (at % 2 ? h(/\d/.test(part) ? "b" : "span.hearts", {}, part) : part));

/**
 * `sum` takes the place of what the bidder needs, once that is known.
 * @type {(draft: Draft, sheet: Sheet, sum?: string | false) => Shape}
 */
export function handInPlay(draft, sheet, sum) {
  const { trumps, about, doubled, contract, marriages, needs, detail } = hand(draft, marriagesIn(draft), sheet);
  return h(
    "div.draft",
    {},
    trumps
      ? h(`span.trumps.${trumps}`, { "aria-hidden": true }, symbol(trumps))
      : h("small.trumps", {}, say("no trumps")),
    h(
      "div",
      {},
      h("p.about", {}, doubled && [h("em.gold", {}, doubled), " "], h("span", {}, about)),
      h("p.contract", {}, contract),
      h("p.needs", { class: sum && "sum" }, marked(sum || needs)),
      !sum && detail && h("p", {}, marked(detail)),
      marriages && h("p.married", {}, marked(marriages)),
    ),
  );
}

/** @type {(sheet: Sheet, people: Person[], playing: boolean) => Shape} */
export function tiles(sheet, people, playing) {
  const sides = sidesOf(sheet.game, people);
  /** @param {Mark} mark */
  const dots = ([label, used, most = 0]) =>
    h(
      "span",
      {},
      label,
      used !== undefined && [
        " ",
        h(
          "span",
          { role: "img", "aria-label": say("%(used)s of %(most)s", { used, most }) },
          "●".repeat(used) + "○".repeat(most - used),
        ),
      ],
    );
  return h(
    `ul.tiles.seats-${sides.length}.digits-${Math.max(3, ...sheet.standing.map(({ total }) => number(total).length))}`,
    {},
    sides.map((person, side) => {
      const [{ gold, marks, deals }, { total }] = [tile(sheet, side, playing), sheet.standing[side]];
      return h(
        `li.player-${person.colour}`,
        { class: gold && "gold" },
        nameOf(person),
        h("b.total", {}, number(total)),
        h("small", {}, deals && h("span.deals", {}, deals), marks.map(dots)),
      );
    }),
  );
}

/**
 * `unsent` has the ids of the entries, and the names of the other facts, that the server does not have as they stand here.
 * `columns` has the side that each column shows, if any, and `tap` opens a row.
 * @type {(sheet: Sheet, unsent: Set<string | undefined>, columns?: (number | null)[], tap?: string) => Shape}
 */
export function table({ game, rows }, unsent, columns = [...sideNames(game).keys()], tap = "page row") {
  /** @type {(cell: (side: number) => Shape) => Shape[]} */
  const across = (cell) => columns.map((side) => (side === null || side >= sideCount(game) ? h("td") : cell(side)));
  const [names, initials] = [sideNames(game), bySide(game, badges(game.players))];
  /** @type {(name: string, short?: string) => Shape} */
  const head = (name, short) =>
    h("th", { scope: "col" }, h("span.unseen", {}, name), short && h("span.initials", { "aria-hidden": true }, short));
  const heads = [head(say("Round")), across((side) => head(names[side], initials[side].join("+")))];
  const { start } = game;
  const body = [
    start &&
      h(
        "tr",
        { class: unsent.has("start") && "unsaved" },
        h("th", { scope: "row" }, game.rounds_before ?? 0),
        across((side) => h("td", {}, h("b", {}, number(start[side].total)), " ", h("small", {}, say("carried over")))),
      ),
    rows.map((row) =>
      line(
        row,
        game,
        unsent.has(row.round.id),
        tap,
        across((side) => cellOf(row, side, game)),
      ),
    ),
  ];
  return h("div.rows", {}, h("table.sheet", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, body)));
}

/** @param {Row} row */
export const signOf = ({ number, round }) => String(number ?? (round.kind === "redeal" ? "↻" : "±"));

/** @type {(row: Row, game: Game, unsent: boolean, tap: string, cells: Shape[]) => Shape} */
function line(row, game, unsent, tap, cells) {
  const { round, counted } = row;
  const corrected = Boolean(round.was?.length || round.inserted);
  const label = [rowName(row), corrected && say("corrected"), unsent && say("Not saved yet.")]
    .filter(Boolean)
    .join(", ");
  const sign = [signOf(row), (corrected || round.note) && h("i", {}, corrected ? "✎" : "*")];
  const across = counted ? rowName(row) : `${say("Not counted, after the win:")} ${describe(round, game.players)}`;
  return h(
    "tr",
    { class: [unsent && "unsaved", !counted && "uncounted"].filter(Boolean).join(" ") },
    h("th", { scope: "row" }, button(`${tap} ${round.id}`, sign, { "aria-label": label })),
    row.cells.some((cell) => cell.reasons.length) ? cells : h("td", { colspan: cells.length }, h("small", {}, across)),
  );
}

/** @type {(row: Row, side: number, game: Game) => Shape} */
function cellOf(row, side, game) {
  const [{ round }, cell] = [row, row.cells[side]];
  const note = round.kind === "adjustment" &&
    sideOf(game, round.seat) === side && [...(round.note || say("adjustment"))];
  return h(
    "td",
    { class: tone(cell) },
    h("b", { class: cell.standing.barrel_rounds !== null && "barrel" }, number(cell.standing.total)),
    " ",
    h(
      "small",
      {},
      scoreLabel(cell),
      sideMarriages(round, side).map((name) => [
        " ",
        h(`span.${name}`, { role: "img", "aria-label": term(`marriage.${name}`) }, symbol(name)),
      ]),
      tags(cell, game.rules).map((tag) => [" ", h("em", {}, tag)]),
      note && [" ", h("em", {}, note.slice(0, LONGEST_NOTE).join(""), note.length > LONGEST_NOTE && "…")],
    ),
  );
}
