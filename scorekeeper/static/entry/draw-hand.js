// Draws the hand: what the bidder needs, a column for each side, the pad or the verdict, and the keys that end it.
// Each part keeps its place from the bid to Save. With large text, hand.css shows only the part that is `asked`.

import { button, h, nameOf } from "../common/dom.js";
import { N_, say, term } from "../i18n.js";
import { bidHints } from "../scoring/checks.js";
import { marriagesInPlay, SUITS, seatsOf, sum } from "../scoring/rounds.js";
import { handInPlay } from "../sheet/draw-sheet.js";
import { active, biddersSide, derived, hasPoints, marriagesIn, numberAt, outOf, played, slots } from "../sync/entry.js";
import { sidesOf } from "../wording/people.js";
import { number, tone } from "../wording/reasons.js";
import { symbol } from "../wording/sentences.js";
import { backKey, pad } from "./draw-pad.js";
import { certainCells, sumOf, verdict } from "./draw-verdict.js";
import { digitsFault, isMarrying, roundFor } from "./pad.js";

/** @type {(entry: Entry, sheet: Sheet, setting: EntryContext) => Shape} */
export function handStep(entry, sheet, { game, people, notice, overtaken, was, fix }) {
  const { bidder = 0, bid = 0, dark = false } = entry.draft;
  const [side, sides] = [active(entry, game), sidesOf(game, people)];
  const cells = side === null && !overtaken ? certainCells(entry, game) : [];
  const asked = isMarrying(entry) ? "marriages" : side === null ? "verdict" : "points";
  const warning = digitsFault(entry, game) ?? bidHints(sheet, bidder, bid, dark)[0];
  const columns = sides.map((person, each) => {
    const total = cells[each]?.standing.total ?? sheet.standing[each].total;
    return h(
      `div.pile.player-${person.colour}`,
      { class: [each === side && "open", each === outOf(entry) && "out"].filter(Boolean).join(" ") },
      h(
        "p",
        {},
        seatsOf(game, each).map((seat) => nameOf(people[seat])),
      ),
      h("b.total", { class: cells[each] && tone(cells[each]) }, number(total)),
      keysOf(entry, game, people, each),
    );
  });
  // The pad for called scores has no room for its question.
  const begun = hasPoints(entry) || Object.keys(marriagesIn(entry.draft)).length > 0;
  const caller = entry.mode === "called" && begun && side !== null && sides[side];
  const digits = Math.max(3, ...sides.map((_, at) => number((cells[at]?.standing ?? sheet.standing[at]).total).length));
  return h(
    `div.step.hand-step.seats-${sides.length}.digits-${digits}`,
    { "data-asked": asked, class: (entry.mode === "conceded" || fix?.inserting === false) && "played-out" },
    h(
      "div.in-play",
      { role: "status" },
      handInPlay(entry.draft, sheet, side === null && sumOf(entry, game)),
      h("div.said", {}, notice),
    ),
    h(
      "p.how",
      {},
      caller
        ? h(`b.player-${caller.colour}`, {}, say("%(name)s: how many, with marriages?", { name: caller.name }))
        : say("Tap a marriage when it is declared"),
    ),
    h("div.piles", { class: game.pairs && "in-pairs" }, columns),
    h(
      "div.keyboard",
      {},
      side !== null && pad(entry, game, side, sides[side], warning),
      h("div", { role: "status" }, side === null && verdict(entry, sheet, cells, was)),
    ),
    actions(entry, game),
  );
}

/** @type {(entry: Entry, game: Game) => Shape} */
function actions(entry, game) {
  /** @type {(action: string, label: string, style: string) => Shape} */
  const saves = (action, label, style) =>
    button(action, label, { class: `saves ${style}`, disabled: !roundFor(entry, game, action) });
  return h(
    "div.actions",
    {},
    backKey(entry),
    button("concede", `${say("Concede")}…`, { class: "concede", "aria-pressed": entry.mode === "conceded" }),
    button("marriages", isMarrying(entry) ? `${say("Points")} ›` : say("Marriages"), { class: "flip" }),
    entry.mode === "called"
      ? [saves("failed", `✗ ${say("Failed")}`, "fails"), saves("made", `✓ ${say("Made")}`, "makes")]
      : saves("save", say("Save round"), "primary"),
  );
}

/**
 * A side's marriages, two by two for each of its players, and under them its number. Four aces stand beside that.
 * @type {(entry: Entry, game: Game, people: Person[], side: number) => Child}
 */
function keysOf(entry, game, people, side) {
  const keys = seatsOf(game, side).map((seat) => marriageKeys(entry, game, people[seat], seat));
  const [first, second] = keys.map((own) => own[SUITS.length]);
  const rests = side === outOf(entry) && term(game.rules.talon === "nothing" ? "tag.sat_out" : "tag.talon");
  const suits = keys.map((own) => h("div.suits", {}, own.length ? own.slice(0, SUITS.length) : h("small", {}, rests)));
  const name = sidesOf(game, people)[side].name;
  return [
    h("div.marriages", {}, suits),
    h("div.pile-foot", {}, first, slots(entry, game).includes(side) && numberKey(entry, game, name, side), second),
  ];
}

/** @type {(entry: Entry, game: Game, name: string, side: number) => Shape} */
function numberKey(entry, game, name, side) {
  const [calling, open] = [entry.mode === "called", side === active(entry, game)];
  const { tens, hundreds, digits, counted } = (open && entry.part) || {};
  const typed = numberAt(entry, game, side);
  // A bidder who calls no number has the bid.
  const implied = calling
    ? side === biddersSide(entry, game) && entry.draft.bid
    : side === derived(entry, game) && played(entry, game).cards[side];
  const half = digits ?? (hundreds ? `${hundreds / 100}_` : tens === undefined ? null : tens / 10 || "");
  const talon = game.rules.talon === "cards" || calling ? N_("in the talon") : N_("aces in the talon");
  const label = side === outOf(entry) ? talon : calling ? N_("score") : N_("cards");
  const follows = typed === null && implied !== false && !(open && entry.part);
  return button(
    `pile ${side}`,
    [
      h("span.unseen", {}, `${name}: `),
      h("small", {}, say(label)),
      h("b", {}, counted ? sum(counted) : half === null ? (typed ?? implied) : `${half}_`),
    ],
    { class: `number${follows ? " derived" : ""}`, "aria-pressed": open },
  );
}

/** @type {(entry: Entry, game: Game, person: Person, seat: number) => Shape[]} */
function marriageKeys(entry, game, person, seat) {
  const talon = seat === outOf(entry);
  if (talon && (game.rules.talon === "nothing" || entry.mode === "called")) return [];
  return marriagesInPlay(game.rules)
    .filter(([name]) => !talon || SUITS.includes(name))
    .map(([name, points]) =>
      button(
        `marriage ${name} ${seat}`,
        [
          h("span.unseen", {}, talon ? term("tag.talon") : person.name, ": ", term(`marriage.${name}`), " "),
          h("span", { class: name, "aria-hidden": true }, symbol(name)),
          h("small", {}, points),
        ],
        {
          class: "marriage",
          "aria-pressed": talon ? entry.draft.talon_marriage === name : entry.draft[name] === seat,
          disabled: entry.mode === "conceded",
        },
      ),
    );
}
