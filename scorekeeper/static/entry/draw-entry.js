// The entry's two screens: the bid, and the points.

import { badgeOf, button, h, nameOf } from "../common/dom.js";
import { N_, say, sayOfSide, term } from "../i18n.js";
import { bidHints, cardsFault } from "../scoring/checks.js";
import { record } from "../scoring/edits.js";
import { replay } from "../scoring/engine.js";
import { bidToWin, REACH } from "../scoring/needs.js";
import {
  DECK,
  highestBid,
  marriagesInPlay,
  pointsTaken,
  SUITS,
  seatsOf,
  sideOf,
  sum,
  takingPart,
  talonPoints,
} from "../scoring/rounds.js";
import { handInPlay } from "../sheet/draw-sheet.js";
import {
  active,
  biddersSide,
  called,
  complete,
  conceded,
  derived,
  lacking,
  numberAt,
  onBid,
  outOf,
  played,
  slots,
} from "../sync/entry.js";
import { sidesOf } from "../wording/people.js";
import { number, tone } from "../wording/reasons.js";
import { draftTitle, duty, notable, symbol } from "../wording/sentences.js";
import { backKey, pad, range } from "./draw-pad.js";
import { verdict } from "./draw-verdict.js";
import { digitsFault, roundFor } from "./pad.js";

const MODES = { cards: N_("Card points"), count: N_("Count a pile"), called: N_("As called") };

/** @type {(text: Child, wrong?: boolean) => Child} */
const notice = (text, wrong) => text && h("p.notice", { class: wrong && "wrong" }, text);

/** @type {(entry: Entry, setting: EntryContext) => Shape} */
export function entryScreen(entry, setting) {
  const { draft } = entry;
  const sheet = replay(setting.game);
  const title = draft.bidder === undefined ? say("Who won the bidding?") : draftTitle(draft, setting.game.players);
  const edit = h("span", { role: "img", "aria-label": say("Change the bid") }, "\u00a0✎");
  const { fix } = setting;
  const which =
    fix &&
    h(
      "small",
      {},
      `${fix.inserting ? say("Insert a round") : say("Correct")} · ${say("Round %(number)s", { number: sheet.number })} `,
    );
  return h(
    "section.entry",
    { tabindex: -1 },
    h(
      "div.bar",
      {},
      button("close", `‹ ${say("Sheet")}`),
      h("h1", {}, onBid(entry) ? [which, title] : button("rebid", h("span", {}, which, title, edit))),
      h("a", { href: setting.rules }, say("Rules")),
    ),
    onBid(entry) ? bidStep(entry, sheet, setting) : pointsStep(entry, sheet, setting),
    h(
      "p.keys",
      {},
      say(
        "From the keyboard: the bidder's seat (1, 2, 3), the bid, H D C S for the bidder's marriages, the points, Enter. Space ends a short number. M and F mean made and failed, X concedes, Esc starts again.",
      ),
    ),
  );
}

/**
 * The bids that have a key without "Other". One that wins is always among them.
 * @type {(rules: Rules, wins: number | null) => number[]}
 */
function usualBids(rules, wins) {
  const usual = rules.bid_step === 5 ? [...range(100, 200, 5), 220] : range(100, 270, 10);
  return range(100, REACH, 5).filter((bid) => usual.includes(bid) || bid === wins);
}

/** @type {(entry: Entry, sheet: Sheet, setting: EntryContext) => Shape} */
function bidStep(entry, sheet, setting) {
  const { game, people, fix } = setting;
  const { bidder, bid, dark } = entry.draft;
  const wins = bidder === undefined ? null : bidToWin(sheet, bidder, dark);
  const all = entry.bidding === "all";
  const bids = all ? range(100, highestBid(game.rules), 5) : usualBids(game.rules, wins);
  const fault = digitsFault(entry, game);
  /** @type {(action: string, chosen: number | undefined, seats: number[]) => Child} */
  const choice = (action, chosen, seats) =>
    seats.map((seat) =>
      button(`${action} ${seat}`, nameOf(people[seat]), {
        class: `player-${people[sideOf(game, seat)].colour}`,
        "aria-pressed": seat === chosen,
      }),
    );
  const bidders = takingPart(game, entry.dealer).flatMap((side) => seatsOf(game, side));
  /** @param {number} each */
  const key = (each) =>
    button(`bid ${each}`, [each, each === wins && h("small", {}, term("tag.won"))], {
      class:
        each === wins
          ? "gold"
          : bidder !== undefined && bidHints(sheet, bidder, each, Boolean(dark)).length > 0 && "low",
      "aria-pressed": each === bid,
      disabled: bidder === undefined,
    });
  return h(
    "div.step",
    {},
    h("div.who", { role: "group", "aria-label": say("Who won the bidding?") }, choice("bidder", bidder, bidders)),
    h(
      "div.said",
      { role: "status" },
      setting.notice,
      notice(
        fault ??
          (entry.part?.digits ? `${say("Bid")}: ${entry.part.digits}_` : bidder !== undefined && duty(sheet, bidder)),
        Boolean(fault),
      ),
    ),
    h(
      "div.bids",
      { class: all && "all", role: "group", "aria-label": say("Bid") },
      bids.filter((each) => each <= DECK).map(key),
      h("p", {}, say("Over 120 needs a marriage")),
      bids.filter((each) => each > DECK).map(key),
      !all && button("rebid all", `${say("Other")}…`, { class: "quiet", disabled: bidder === undefined }),
      backKey(entry),
    ),
    game.rules.dark_bid &&
      button("dark", say("Dark bid ×2"), { "aria-pressed": Boolean(dark), disabled: bidder === undefined }),
    fix &&
      h(
        "details",
        {},
        h("summary", {}, `${say("Dealer")}: ${people[entry.dealer].name}`),
        h(
          "div.who",
          { role: "group", "aria-label": say("Dealer") },
          choice("dealer", entry.dealer, [...people.keys()]),
        ),
      ),
    fix &&
      h(
        "div.buttons",
        {},
        button("redeal", `↻ ${say("Redeal")}`, { class: "quiet" }),
        fix.inserting &&
          button(`page adjustment insert ${fix.id ?? ""}`.trim(), say("Insert an adjustment instead"), {
            class: "quiet",
          }),
      ),
  );
}

/** @type {(entry: Entry, sheet: Sheet, setting: EntryContext) => Shape} */
function pointsStep(entry, sheet, setting) {
  const { game } = setting;
  const { bidder = 0, bid = 0, dark } = entry.draft;
  const [side, out, calling] = [active(entry, game), outOf(entry), entry.mode === "called"];
  const cells = setting.overtaken ? [] : outlook(entry, game);
  const fault = digitsFault(entry, game);
  const [hint] = bidHints(sheet, bidder, bid, Boolean(dark));
  /** @type {(action: string, label: string, style: string) => Shape} */
  const saves = (action, label, style) =>
    button(action, label, { class: style, disabled: !roundFor(entry, game, action) });
  // Until every number is in, the hand is taken to be in play. Then its place goes to the verdict and to Save.
  const inPlay = lacking(entry, game).length > 0;
  return h(
    "div.step",
    { class: calling && "calling" },
    h("div.in-play", { role: "status" }, inPlay && handInPlay(entry.draft, game)),
    h(
      "div.piles",
      {},
      [...(out !== null && game.rules.talon !== "nothing" ? [out] : []), ...takingPart(game, entry.dealer)].map(
        (each) => pile(entry, sheet, setting.people, each, cells[each]),
      ),
    ),
    h(
      "div.said",
      { role: "status" },
      setting.notice,
      side === null
        ? verdict(entry, sheet, setting.was)
        : fault || hint
          ? notice(fault ?? hint, Boolean(fault))
          : calling &&
            h(
              "p.muted",
              {},
              side === biddersSide(entry, game)
                ? say("For the bidder, enter what they took if it is more than the bid.")
                : sayOfSide(game, N_("Each opponent's score, with marriages included.")),
            ),
    ),
    side !== null && pad(entry, game, side, sidesOf(game, setting.people)[side]),
    h(
      "div.ways",
      {},
      button("concede", say("Concede"), { class: "quiet", "aria-pressed": entry.mode === "conceded" || null }),
      h(
        "div.modes",
        {},
        Object.entries(MODES).map(([mode, label]) =>
          button(`mode ${mode}`, say(label), { "aria-pressed": mode === entry.mode }),
        ),
      ),
    ),
    !inPlay &&
      h(
        "div.actions",
        {},
        calling
          ? [saves("failed", `✗ ${say("Failed")}`, "fails"), saves("made", `✓ ${say("Made")}`, "makes")]
          : saves("save", say("Save round"), "primary"),
        side === null && backKey(entry),
      ),
  );
}

/** @type {(game: Game, round: Deal) => Cell[]} */
const cellsAfter = (game, round) => replay(record(game, round)).rows[game.rounds.length].cells;

/**
 * Each side's result, where it is certain already.
 * @type {(entry: Entry, game: Game) => (Cell | null)[]}
 */
function outlook(entry, game) {
  const round = played(entry, game);
  const calling = entry.mode === "called";
  if (entry.mode === "conceded") return cellsAfter(game, conceded(entry));
  if (!calling && complete(entry, game)) return cardsFault(round.cards, game) ? [] : cellsAfter(game, round);
  const known = entry.cards.map((_, side) => side !== biddersSide(entry, game) && numberAt(entry, game, side) !== null);
  if (!known.includes(true)) return [];
  const taken = known.map((_, side) =>
    side === outOf(entry) ? talonPoints(round.talon, game.rules) : pointsTaken(round, side, game.rules),
  );
  const [made, failed] = [true, false].map((verdict) =>
    cellsAfter(game, called(calling ? entry : { ...entry, scores: taken }, game, verdict)),
  );
  return made.map((cell, side) => (known[side] && cell.change === failed[side].change ? cell : null));
}

/** @type {(entry: Entry, sheet: Sheet, people: Person[], side: number, cell?: Cell | null) => Shape} */
function pile(entry, { game, standing }, people, side, cell) {
  const [person, talon, calling] = [sidesOf(game, people)[side], side === outOf(entry), entry.mode === "called"];
  // A verdict on card points says the same.
  const tags = cell && (calling || active(entry, game) !== null) && notable(cell, game.rules);
  const keys = seatsOf(game, side).map((seat) => {
    const own = marriageKeys(entry, game, people[seat], seat);
    return game.pairs ? own.length > 0 && h("div.partner", {}, badgeOf(people[seat]), own) : own;
  });
  return h(
    "div.pile",
    { class: `player-${person.colour}${side === active(entry, game) ? " open" : ""}` },
    h(
      "p",
      {},
      !game.pairs && badgeOf(person),
      h("b", {}, person.name, talon && h("small", {}, ` ${term("tag.talon")}`)),
      tags && h("em", { class: tone(cell) }, tags),
      h("span.moves", {}, number(standing[side].total), cell && [" → ", h("b", {}, number(cell.standing.total))]),
    ),
    entry.mode !== "conceded" &&
      h("div", {}, slots(entry, game).includes(side) && numberKey(entry, game, person, side), keys),
  );
}

/** @type {(entry: Entry, game: Game, person: Person, side: number) => Shape} */
function numberKey(entry, game, person, side) {
  const [calling, open] = [entry.mode === "called", side === active(entry, game)];
  const { tens, hundreds, digits, counted } = (open && entry.part) || {};
  const typed = numberAt(entry, game, side);
  // A bidder who calls no number has the bid.
  const implied = calling
    ? side === biddersSide(entry, game) && entry.draft.bid
    : side === derived(entry, game) && played(entry, game).cards[side];
  const half = digits ?? (hundreds ? `${hundreds / 100}_` : tens === undefined ? null : tens / 10 || "");
  const label = calling
    ? N_("calls")
    : side === outOf(entry) && game.rules.talon !== "cards"
      ? N_("aces")
      : N_("cards");
  const follows = typed === null && implied !== false && !(open && entry.part);
  return button(
    `pile ${side}`,
    [
      h("span.unseen", {}, `${person.name}: `),
      h("small", {}, say(label)),
      h("b", {}, counted ? sum(counted) : half === null ? (typed ?? implied) : `${half}_`),
    ],
    { class: `number${follows ? " derived" : ""}`, "aria-pressed": open },
  );
}

/** @type {(entry: Entry, game: Game, person: Person, seat: number) => Shape[]} */
function marriageKeys(entry, game, person, seat) {
  const talon = seat === outOf(entry);
  /** @param {string} name */
  const ticked = (name) => (talon ? entry.draft.talon_marriage === name : entry.draft[name] === seat);
  // A called score includes its marriages, so an opponent needs keys only to untick one.
  const all = entry.mode !== "called" || sideOf(game, seat) === biddersSide(entry, game);
  return marriagesInPlay(game.rules)
    .filter(([name]) => (talon ? all && SUITS.includes(name) : all || ticked(name)))
    .map(([name, points]) =>
      button(
        `marriage ${name} ${seat}`,
        [
          h("span.unseen", {}, talon ? term("tag.talon") : person.name, ": ", term(`marriage.${name}`), " "),
          h("span", { class: name, "aria-hidden": true }, symbol(name)),
          h("small", {}, points),
        ],
        { class: "marriage", "aria-pressed": ticked(name) },
      ),
    );
}

/** @type {(title: string, lines: Child, ...choices: Child[]) => Shape} */
export const asking = (title, lines, ...choices) =>
  h("div.asking", {}, h("h2", { id: "asked", tabindex: -1, autofocus: true }, title), lines, choices);

/** @param {string} action */
export function confirming(action) {
  const [question, label] = {
    concede: [say("Card points are typed. Concede all the same?"), say("Concede")],
    redeal: [say("A round is being entered. Drop it, and redeal?"), say("Redeal")],
  }[action] ?? [say("Drop what is typed?"), say("Drop it")];
  return asking(question, null, button(`${action} sure`, label, { class: "danger" }), button("dismiss", say("Cancel")));
}
