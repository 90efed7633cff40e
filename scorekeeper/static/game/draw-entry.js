// The entry's two screens: the bid, and the points.
import { number, say, tone } from "../display/reasons.js";
import { draftTitle, duty, headline, notable, symbol } from "../display/wording.js";
import { bidHints, cardsFault, countHints } from "../scoring/checks.js";
import { record } from "../scoring/edits.js";
import { replay } from "../scoring/engine.js";
import {
  biddersPoints,
  bidMade,
  highestBid,
  MARRIAGES,
  pointsTaken,
  SUITS,
  sum,
  talonPoints,
} from "../scoring/rounds.js";
import {
  active,
  called,
  complete,
  derived,
  marriagesIn,
  mostAt,
  numberAt,
  onBid,
  outOf,
  played,
  slots,
} from "../sync/entry.js";
import { badgeOf, button, h, nameOf } from "./dom.js";
import { digitsFault, roundFor } from "./pad.js";

/** @type {(first: number, last: number, step?: number) => number[]} */
const range = (first, last, step = 1) =>
  Array.from({ length: (last - first) / step + 1 }, (_, at) => first + at * step);

/** @type {(text: Child, wrong?: boolean) => Child} */
const notice = (text, wrong) => text && h("p.notice", { class: wrong && "wrong" }, text);

/** @param {Entry} entry */
const backKey = (entry) =>
  button("back", "⌫", { class: "erase", "aria-label": say("back"), disabled: !entry.past.length });

/** @type {(entry: Entry, setting: EntryContext) => Shape} */
export function entryScreen(entry, setting) {
  const { draft } = entry;
  const sheet = replay(setting.game);
  const own = Object.keys(marriagesIn(draft)).filter((name) => draft[name] === draft.bidder);
  const title = draft.bidder === undefined ? say("who_won") : draftTitle(draft, setting.game.players);
  const edit = h("span", { role: "img", "aria-label": say("change_bid") }, "\u00a0✎");
  const { fix } = setting;
  const which =
    fix && h("small", {}, `${say(fix.inserting ? "insert" : "correct")} · ${say("round", { number: sheet.number })} `);
  return h(
    "section.entry",
    { tabindex: -1 },
    h(
      "div.bar",
      {},
      button("close", `‹ ${say("sheet")}`),
      h(
        "h1",
        {},
        onBid(entry)
          ? [which, title]
          : button("rebid", h("span", {}, which, [title, ...own.map(symbol)].join(" "), edit)),
      ),
      h("a", { href: setting.rules }, say("rules")),
    ),
    onBid(entry) ? bidStep(entry, sheet, setting) : pointsStep(entry, sheet, setting),
    h("p.keys", {}, say("keys")),
  );
}

/** @type {(entry: Entry, sheet: Sheet, setting: EntryContext) => Shape} */
function bidStep(entry, sheet, setting) {
  const { game, people, fix } = setting;
  const { bidder, bid, dark } = entry.draft;
  const usual = game.rules.bid_step === 5 ? [...range(100, 200, 5), 220] : range(100, 270, 10);
  const all = entry.bidding === "all";
  const fault = digitsFault(entry, game);
  /** @type {(action: string, chosen: number | undefined, out: number | null) => Child} */
  const choice = (action, chosen, out) =>
    people.map(
      (person, seat) =>
        seat !== out &&
        button(`${action} ${seat}`, nameOf(person), {
          class: `player-${person.colour}`,
          "aria-pressed": seat === chosen,
        }),
    );
  /** @param {number} each */
  const key = (each) =>
    button(`bid ${each}`, each, {
      class: bidder !== undefined && bidHints(sheet, bidder, each, Boolean(dark)).length > 0 && "low",
      "aria-pressed": each === bid,
      disabled: bidder === undefined,
    });
  return h(
    "div.step",
    {},
    h("div.who", { role: "group", "aria-label": say("who_won") }, choice("bidder", bidder, outOf(entry))),
    h(
      "div.said",
      { role: "status" },
      setting.notice,
      notice(
        fault
          ? say(...fault)
          : entry.part?.digits
            ? `${say("bid")}: ${entry.part.digits}_`
            : bidder !== undefined && duty(sheet, bidder),
        Boolean(fault),
      ),
    ),
    h(
      "div.bids",
      { class: all && "all", role: "group", "aria-label": say("bid") },
      (all ? range(100, highestBid(game.rules), 5) : usual).map(key),
      !all && button("rebid all", `${say("other")}…`, { class: "quiet", disabled: bidder === undefined }),
      backKey(entry),
    ),
    game.rules.dark_bid &&
      button("dark", say("dark"), { "aria-pressed": Boolean(dark), disabled: bidder === undefined }),
    fix &&
      h(
        "details",
        {},
        h("summary", {}, `${say("dealer")}: ${people[entry.dealer].name}`),
        h("div.who", { role: "group", "aria-label": say("dealer") }, choice("dealer", entry.dealer, null)),
      ),
    fix &&
      h(
        "div.buttons",
        {},
        button("redeal", `↻ ${say("redeal")}`, { class: "quiet" }),
        fix.inserting &&
          button(`page adjustment insert ${fix.id ?? ""}`.trim(), say("adjust_instead"), { class: "quiet" }),
      ),
  );
}

/** @type {(entry: Entry, sheet: Sheet, setting: EntryContext) => Shape} */
function pointsStep(entry, sheet, setting) {
  const { game } = setting;
  const { bidder = 0, bid = 0, dark } = entry.draft;
  const [seat, out, calling] = [active(entry, game), outOf(entry), entry.mode === "called"];
  const cells = setting.overtaken ? [] : outlook(entry, game);
  const players = [...game.players.keys()].filter((each) => each !== out);
  const fault = digitsFault(entry, game);
  const [hint] = bidHints(sheet, bidder, bid, Boolean(dark));
  /** @type {(action: string, label: string, style: string) => Shape} */
  const saves = (action, label, style) =>
    button(action, label, { class: style, disabled: !roundFor(entry, game, action) });
  return h(
    "div.step",
    { class: calling && "calling" },
    h(
      "div.modes",
      {},
      ["cards", "count", "called"].map((mode) =>
        button(`mode ${mode}`, say(`mode.${mode}`), { "aria-pressed": mode === entry.mode }),
      ),
    ),
    h(
      "div.piles",
      {},
      [...(out !== null && game.rules.talon !== "nothing" ? [out] : []), ...players].map((each) =>
        pile(entry, sheet, setting.people[each], each, cells[each]),
      ),
    ),
    h(
      "div.said",
      { role: "status" },
      setting.notice,
      seat === null
        ? verdict(entry, sheet, setting.was)
        : fault || hint
          ? notice(say(...(fault ?? hint)), Boolean(fault))
          : calling && h("p.muted", {}, say("with_marriages")),
    ),
    seat !== null && pad(entry, game, seat, setting.people[seat]),
    h(
      "div.actions",
      {},
      button("concede", say("concede"), { class: "quiet" }),
      calling
        ? [saves("failed", `✗ ${say("failed")}`, "fails"), saves("made", `✓ ${say("made")}`, "makes")]
        : saves("save", say("save"), "primary"),
    ),
  );
}

/** @type {(game: Game, round: Deal) => Cell[]} */
const cellsAfter = (game, round) => replay(record(game, round)).rows[game.rounds.length].cells;

/**
 * Each seat's result, where it is certain already.
 * @type {(entry: Entry, game: Game) => (Cell | null)[]}
 */
function outlook(entry, game) {
  const round = played(entry, game);
  const calling = entry.mode === "called";
  if (!calling && complete(entry, game)) return cardsFault(round.cards, game) ? [] : cellsAfter(game, round);
  const known = game.players.map((_, seat) => seat !== round.bidder && numberAt(entry, game, seat) !== null);
  if (!known.includes(true)) return [];
  const taken = known.map((_, seat) =>
    seat === outOf(entry) ? talonPoints(round.talon, game.rules) : pointsTaken(round, seat),
  );
  const [made, failed] = [true, false].map((verdict) =>
    cellsAfter(game, called(calling ? entry : { ...entry, scores: taken }, verdict)),
  );
  return made.map((cell, seat) => (known[seat] && cell.change === failed[seat].change ? cell : null));
}

/** @type {(entry: Entry, sheet: Sheet, person: Person, seat: number, cell?: Cell | null) => Shape} */
function pile(entry, { game, standing }, person, seat, cell) {
  const [talon, calling, open] = [seat === outOf(entry), entry.mode === "called", seat === active(entry, game)];
  const { tens, hundreds, digits, counted } = (open && entry.part) || {};
  const follows = seat === derived(entry, game);
  const typed = follows ? played(entry, game).cards[seat] : numberAt(entry, game, seat);
  const half = digits ?? (hundreds ? `${hundreds / 100}_` : tens === undefined ? null : tens / 10 || "");
  const label = calling ? "calls" : talon && game.rules.talon !== "cards" ? "aces" : "cards";
  /** @param {string} name */
  const ticked = (name) => (talon ? entry.draft.talon_marriage === name : entry.draft[name] === seat);
  // A called score includes its marriages, so an opponent needs keys only to untick one.
  const marriages = Object.entries(talon || !game.rules.ace_marriage ? SUITS : MARRIAGES).filter(
    ([name]) => !calling || seat === entry.draft.bidder || (!talon && ticked(name)),
  );
  const tags = cell && notable(cell, game.rules);
  return h(
    "div.pile",
    { class: `player-${person.colour}${open ? " open" : ""}` },
    h(
      "p",
      {},
      badgeOf(person),
      h("b", {}, person.name, talon && h("small", {}, ` ${say("tag.talon")}`)),
      tags && h("em", { class: tone(cell) }, tags),
      h("span.moves", {}, number(standing[seat].total), cell && [" → ", h("b", {}, number(cell.standing.total))]),
    ),
    h(
      "div",
      {},
      slots(entry, game).includes(seat) &&
        button(
          `pile ${seat}`,
          [
            h("span.unseen", {}, `${person.name}: `),
            h("small", {}, say(label)),
            h("b", {}, counted ? sum(counted) : half === null ? typed : `${half}_`),
          ],
          { class: `number${follows && !(open && entry.part) ? " derived" : ""}`, "aria-pressed": open },
        ),
      marriages.map(([name, points]) =>
        button(
          `marriage ${name} ${seat}`,
          [
            h("span.unseen", {}, talon ? say("tag.talon") : person.name, ": ", say(`marriage.${name}`), " "),
            h("span", { class: name, "aria-hidden": true }, symbol(name)),
            h("small", {}, points),
          ],
          {
            class: "marriage",
            "aria-pressed": ticked(name),
          },
        ),
      ),
    ),
  );
}

/** @type {(entry: Entry, game: Game, seat: number, person: Person) => Shape} */
function pad(entry, game, seat, person) {
  const { tens, hundreds = 0, counted = [] } = entry.part ?? {};
  const most = mostAt(entry, game, seat);
  /** @type {(action: string, values: number[]) => Shape[]} */
  const keys = (action, values) =>
    values.filter((each) => each <= most).map((each) => button(`${action} ${each}`, each));
  /** @type {(kind: string, ...children: Child[]) => Shape} */
  const grid = (kind, ...children) =>
    h(
      "div.pad",
      { class: `${kind} player-${person.colour}`, role: "group", "aria-label": person.name },
      children,
      backKey(entry),
    );
  if (entry.mode === "called") {
    const more = button(`hundreds ${hundreds + 100}`, "+100", { class: "more", disabled: hundreds + 125 >= most });
    return grid("sevens", keys("number", range(hundreds, hundreds + 125, 5)), more);
  }
  if (most === 3) return grid("fives tall", keys("number", range(0, 3)));
  if (entry.mode === "count") {
    /** @param {number} points */
    const card = (points) => {
      const times = counted.filter((each) => each === points).length;
      const label = [say(`card.${points}`), h("small", {}, times ? `${points} × ${times}` : `+${points}`)];
      return button(`card ${points}`, label, {
        class: "card-key",
        disabled: times === 4 || sum(counted) + points > most,
      });
    };
    const done = counted.length ? say("counted", { points: sum(counted) }) : say("empty_pile");
    return grid("fives", [11, 10, 4, 3, 2].map(card), button(`number ${sum(counted)}`, done, { class: "ends" }));
  }
  // The first place is no key, so that a quick 0 and 0 is not taken for a double tap.
  if (tens !== undefined) return grid("sixes units", badgeOf(person), keys("number", range(tens, tens + 9)));
  return grid("sevens", keys("tens", range(0, 120, 10)));
}

/** @type {(entry: Entry, sheet: Sheet, was?: boolean) => Shape} */
function verdict(entry, sheet, was) {
  const { game } = sheet;
  const round = played(entry, game);
  const { bidder, bid, dark = false } = round;
  /** @param {Sheet} after */
  const ends = (after) =>
    after.winners.length > 0 && !sheet.winners.length && ` ${say("ends_the_game", { result: headline(after) })}`;
  /** @type {(style: string, ...children: Child[]) => Shape} */
  const box = (style, ...children) => h("div.verdict", { class: style }, h("div", {}, children), backKey(entry));
  if (entry.mode === "called") {
    /** @param {boolean} made */
    const outcome = (made) => {
      const after = replay(record(game, called(entry, made)));
      const moves = [sheet, after].map(({ standing }) => number(standing[bidder].total)).join(" → ");
      return h("p", {}, made ? "✓ " : "✗ ", `${say(made ? "made" : "failed")}: ${moves}.`, ends(after));
    };
    const recorded = was !== undefined && h("p.hint", {}, `${say("recorded")} ${say(was ? "made" : "failed")}`);
    return box("", h("b", {}, say("was_it_made")), outcome(true), outcome(false), recorded);
  }
  const fault = cardsFault(round.cards, game);
  if (fault) return box("wrong", h("p", {}, say(...fault)));
  const made = bidMade(round, game.rules);
  const hints = [...bidHints(sheet, bidder, bid, dark), ...countHints(round, game.rules, derived(entry, game))];
  return box(
    made ? "made" : "loss",
    h("b", {}, made ? "✓ " : "✗ ", say(made ? "makes" : "fails", { name: game.players[bidder], bid })),
    h("p", {}, say("taken", { points: biddersPoints(round, game.rules) }), ends(replay(record(game, round)))),
    hints.map((hint) => h("p.hint", {}, say(...hint))),
  );
}

/** @type {(title: string, lines: Child, ...choices: Child[]) => Shape} */
export const asking = (title, lines, ...choices) =>
  h("div.asking", {}, h("h2", { id: "asked", tabindex: -1, autofocus: true }, title), lines, choices);

/** @param {string} action */
export function confirming(action) {
  const label = say(action === "clear" || action === "close" ? "drop" : action);
  return asking(
    say(`ask.${action === "close" ? "clear" : action}`),
    null,
    button(`${action} sure`, label, { class: "danger" }),
    button("dismiss", say("cancel")),
  );
}
