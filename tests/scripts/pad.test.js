// What taps and keys enter.
import assert from "node:assert/strict";
import test from "node:test";
import { digitsFault, press, roundFor } from "../../scorekeeper/static/entry/pad.js";
import { active, blank, complete, reopened } from "../../scorekeeper/static/sync/entry.js";

function gameOf(players = 3, rules = {}) {
  const classic = { rounding: "5", talon: "nothing", discards: "counted" };
  return { players: ["A", "B", "C", "D"].slice(0, players), rounds: [], rules: { ...classic, ...rules } };
}
const THREE = gameOf();

const tapped = (taps, game = THREE, entry = blank(game, 3 % game.players.length, false)) =>
  taps.split(", ").reduce((before, tap) => press(before, game, tap.split(" ")), entry);

const KEYS = { " ": "end", "<": "back" };
const typed = (keys, game, entry) =>
  tapped([...keys].map((key) => KEYS[key] ?? `digit ${key}`).join(", "), game, entry);

test("every pile is two taps, and the third follows", () => {
  for (let points = 0; points <= 120; points++) {
    const entry = tapped(`bidder 0, bid 100, tens ${points - (points % 10)}, number ${points}, tens 0, number 0`);
    const possible = points !== 1 && points !== 119;
    assert.deepEqual(roundFor(entry, THREE, "save")?.cards, possible ? [120 - points, points, 0] : undefined);
  }
});

test("any two piles give the third", () => {
  const entry = tapped("bidder 0, bid 100, pile 0, tens 60, number 66, pile 2, tens 20, number 23");
  assert.deepEqual(roundFor(entry, THREE, "save").cards, [66, 31, 23]);
});

for (const [keys, cards] of [
  ["045", [null, 0, 45]],
  ["0 45 ", [null, 0, 45]],
  ["7 35", [null, 7, 35]],
  ["1045 ", [null, 104, 5]],
  ["10 4 ", [null, 10, 4]],
  ["1200", [null, 120, 0]],
  ["1313", [null, 13, 13]],
  ["31<2", [null, 32, null]],
]) {
  test(`the keys "${keys}" enter ${cards.slice(1)}`, () => assert.deepEqual(typed(`1100${keys}`).cards, cards));
}

test("a number that could go on is not complete, and has no error", () => {
  for (const keys of ["1", "110", "1100317", "11003110"]) {
    assert.equal(complete(typed(keys), THREE), false, keys);
    assert.equal(digitsFault(typed(keys), THREE), null, keys);
  }
});

test("digits that are too much stay where they were typed, with an error", () => {
  assert.match(digitsFault(typed("1103"), THREE), /from 100 to 400, so it cannot be 103/);
  const entry = typed("110012531 ");
  assert.deepEqual(entry.cards, [null, null, null]);
  assert.match(digitsFault(entry, THREE), /is too much/);
});

test("Backspace takes back the last digit of a bid", () => {
  const entry = typed("1180<5");
  assert.deepEqual([entry.draft.bid, entry.cards], [185, [null, null, null]]);
});

test("Backspace takes back each tap in turn, whatever it was", () => {
  const taps =
    "bidder 1, bid 120, marriage hearts 1, marriage hearts 2, tens 30, number 31, count, card 11, card 4, number 15, rebid, bid 130, mode called";
  const entries = [blank(THREE, 0, false)];
  for (const tap of taps.split(", ")) entries.push(tapped(tap, THREE, entries.at(-1)));
  let entry = entries.pop();
  for (const before of entries.reverse()) {
    entry = tapped("back", THREE, entry);
    assert.deepEqual(entry, before);
  }
});

test("a bid can be raised after the points, which stay", () => {
  const round = roundFor(tapped("bidder 0, bid 100, number 31, number 23, rebid all, bid 305"), THREE, "save");
  assert.deepEqual([round.bid, round.cards], [305, [66, 31, 23]]);
});

test("counted cards are kept when the pad turns to another pile, and a pile may be empty", () => {
  const entry = tapped("bidder 0, bid 100, count, card 11, card 10, card 2, pile 2, number 0");
  assert.deepEqual(roundFor(entry, THREE, "save").cards, [97, 23, 0]);
});

test("of three piles that do not add up, the one that is tapped follows from the others", () => {
  const wrong = tapped("bidder 0, bid 100, number 30, number 25, pile 0, number 66");
  assert.equal(roundFor(wrong, THREE, "save"), null);
  assert.deepEqual(roundFor(tapped("pile 2", THREE, wrong), THREE, "save").cards, [66, 30, 24]);
});

test("the talon comes first, and the digits after it go to the opponents", () => {
  const game = gameOf(4, { talon: "aces-50" });
  const entry = typed("13123", game, tapped("bidder 0, bid 100, marriage clubs 3", game));
  const { cards, talon, marriages } = roundFor(entry, game, "save");
  assert.deepEqual([cards, talon.aces, talon.marriage, marriages], [[66, 31, 23, null], 1, "clubs", {}]);
});

test("a talon that was passed over is asked for last", () => {
  const game = gameOf(4, { talon: "cards" });
  const entry = tapped("bidder 0, bid 100, pile 1, number 31, number 23", game);
  assert.deepEqual([active(entry, game), entry.cards], [3, [null, 31, 23, null]]);
});

test("two players who lose their discards enter both piles", () => {
  const game = gameOf(2, { discards: "lost" });
  const entry = tapped("bidder 0, bid 100, number 31", game);
  assert.equal(roundFor(entry, game, "save"), null);
  assert.deepEqual(roundFor(tapped("number 70", game, entry), game, "save").cards, [70, 31]);
});

for (const [taps, scores] of [
  ["marriage spades 1, number 31, number 23", [null, 71, 23]],
  ["number 90, number 60", [null, 90, 60]],
  ["number 60, number 20", [null, 60, 20]],
  ["marriage hearts 1, number 31, mode called, number 25", [null, 131, 25]],
  ["number 31, number 23, mode called, mode cards, marriage hearts 1, pile 2, number 43", [null, 131, 43]],
  ["mode called, number 30, number 20, mode cards", [null, 30, 20]],
]) {
  test(`"${taps}" becomes the called scores ${scores.slice(1)}`, () => {
    assert.deepEqual(roundFor(tapped(`bidder 0, bid 120, ${taps}, mode called`), THREE, "failed").scores, scores);
  });
}

test("a correction that is saved untouched is the same round", () => {
  const game = gameOf(4, { talon: "cards" });
  const bid = { dealer: 2, bidder: 1, bid: 140, dark: true, marriages: { hearts: 1 } };
  const played = {
    ...bid,
    kind: "played",
    cards: [31, 66, null, 23],
    talon: { aces: 1, cards: 15, marriage: "clubs" },
  };
  const called = { ...bid, kind: "called", made: true, scores: [30, null, 15, 25] };
  assert.deepEqual(roundFor(reopened(played, game), game, "save"), played);
  assert.deepEqual(roundFor(reopened(called, game), game, "made"), called);
});
