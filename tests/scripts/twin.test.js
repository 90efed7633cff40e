// The twin against the Python engine: scores, reasons, words, hints and errors.
import assert from "node:assert/strict";
import test from "node:test";
import { learn } from "../../scorekeeper/static/i18n.js";
import { dayOf, readDetails } from "../../scorekeeper/static/menu/read-details.js";
import { bidFault, calledHints, cardsFault } from "../../scorekeeper/static/scoring/checks.js";
import { continued } from "../../scorekeeper/static/scoring/continuation.js";
import * as edits from "../../scorekeeper/static/scoring/edits.js";
import { dealerOf, replay } from "../../scorekeeper/static/scoring/engine.js";
import { canonical, sideNames } from "../../scorekeeper/static/scoring/rounds.js";
import { rulesFault, rulesHints } from "../../scorekeeper/static/scoring/setup-checks.js";
import { whole } from "../../scorekeeper/static/setup/read-forms.js";
import { filled, readRules } from "../../scorekeeper/static/setup/read-setup.js";
import { merge } from "../../scorekeeper/static/sync/merge.js";
import { hand } from "../../scorekeeper/static/wording/hand.js";
import { arithmetic, countedBefore, scoreLabel, tags, tone } from "../../scorekeeper/static/wording/reasons.js";
import {
  announcement,
  duties,
  earlyFinish,
  headline,
  rulesLabel,
  spoken,
  tile,
  winLine,
  withNote,
} from "../../scorekeeper/static/wording/sentences.js";
import { withOracle } from "./oracle.js";

const EDITS = { ...edits, set_dealer: edits.setDealer, set_note: edits.setNote };
const GAMES_A_LANGUAGE = 500;

function agree({ game, rows, standing, winners, dealer }) {
  const sheet = replay(game);
  const mine = sheet.rows.map(({ number, counted, cells }) => ({ number, counted, cells }));
  assert.deepEqual([mine, sheet.standing, sheet.winners, dealerOf(game)], [rows, standing, winners, dealer]);
  return sheet;
}

function worded(sheet) {
  const { rules, players } = sheet.game;
  const sides = sideNames(sheet.game);
  const tiles = sides.map((_, side) => tile(sheet, side, !sheet.winners.length));
  const said = {
    headline: headline(sheet),
    duties: sheet.winners.length ? null : duties(sheet),
    tiles,
    win: sheet.winners.length ? winLine(sheet) : null,
    finish: earlyFinish(sheet),
    rules: rulesLabel(rules),
  };
  const row = sheet.rows.at(-1);
  if (!row) return said;
  const cells = row.cells
    .slice(0, sides.length)
    .map((cell) => [scoreLabel(cell), tone(cell), tags(cell, rules), arithmetic(cell, rules)]);
  const hints = calledHints(row.round, sheet.game);
  const counts = sides
    .flatMap((_, side) => countedBefore(sheet.rows, side))
    .map(([label, earlier, elsewhere]) => [label, earlier.map(({ number }) => number), elsewhere]);
  const story = withNote(row.round, players);
  return { ...said, hints, cells, counts, story, spoken: spoken(sheet), announcement: announcement(sheet) };
}

function checked(sheet, { round, ticked }) {
  const { game } = sheet;
  const fault = bidFault(round.bid, game.rules) ?? cardsFault(round.cards, game);
  return { fault, round, ticked, hand: hand(round, Object.fromEntries(ticked), sheet) };
}

test("the twin", (t) =>
  withOracle(async (ask) => {
    const { words, whys, settings, classic } = await ask("vocabulary");

    await t.test("gives every worked case its totals, and the engine's reasons", async () => {
      const cases = await ask("cases");
      assert.ok(cases.length > 70);
      for (const each of cases) {
        assert.deepEqual(
          agree(each).rows.map((row) => row.cells.map((cell) => cell.standing.total)),
          each.totals,
          each.name,
        );
      }
    });

    const games = [];
    for (const language of Object.keys(words)) {
      await t.test(`agrees on ${GAMES_A_LANGUAGE} seeded games, worded in ${language}`, async () => {
        learn(words[language]);
        for (const each of await ask("games", GAMES_A_LANGUAGE, language)) {
          games.push(agree(each));
          const early = replay({ ...each.game, rounds: each.game.rounds.slice(0, each.length), highest_wins: false });
          assert.deepEqual(worded(early), each.said);
          if (each.check) assert.deepEqual(checked(early, each.check), each.check);
        }
      });
    }

    await t.test("has been tried on every reason and every value of every setting", () => {
      assert.ok(games.length >= 2000);
      assert.ok(games.filter(({ game }) => game.pairs).length > 400);
      const fired = games.flatMap(({ rows }) =>
        rows.flatMap(({ cells }) => cells.flatMap(({ reasons }) => reasons.map(([why]) => why))),
      );
      assert.deepEqual(new Set(fired), new Set(whys));
      for (const [name, values] of Object.entries(settings)) {
        const tried = new Set(games.map(({ game }) => game.rules[name]));
        assert.ok(tried.size >= Math.min(values.length, 50), name);
      }
    });

    await t.test("makes the same corrections, later parts and changes of rules", async () => {
      learn(words.en);
      const cases = await ask("edits", 600);
      for (const { game, steps, rules, said, places, later, rematch } of cases) {
        let mine = game;
        for (const [name, values, expected] of steps) {
          mine = EDITS[name](mine, ...values);
          assert.equal(canonical(mine), canonical(expected), name);
        }
        assert.equal(canonical(edits.rematch(mine)), canonical(rematch));
        if (later) assert.equal(canonical(continued(replay(mine), places, 1)), canonical(later));
        assert.deepEqual(rulesFault({ ...game, rules }) ? null : rulesHints(game, rules), said);
      }
      for (const kind of [({ said }) => !said, ({ said }) => said?.length, ({ later }) => later])
        assert.ok(cases.some(kind));
    });

    await t.test("reads a typed number as the server does", async () => {
      const digits = [
        "85",
        "0",
        "07",
        "1000",
        "1 000",
        "1\u00a0020",
        "1.000",
        "10,000",
        "11 000",
        "1 00",
        "85.0",
        "8.5",
        "８５",
      ];
      const shapes = [
        "#",
        "−#",
        "– #",
        "+#",
        "(#)",
        "(-#)",
        " # ",
        "'#",
        '="#"',
        "#-",
        "--#",
        "#x",
        "\u200e#",
        "#E+03",
      ];
      const texts = [
        "",
        "-",
        "1234567890",
        ...shapes.flatMap((shape) => digits.map((each) => shape.replace("#", each))),
      ];
      const expected = await ask("wholes", texts);
      assert.deepEqual(
        texts.map((text) => [text, whole(text)]),
        texts.map((text, at) => [text, expected[at] ?? NaN]),
      );
    });

    await t.test("gives a game its evening's date, and moves it by whole evenings", () => {
      const began = new Date(2026, 0, 1, 0, 30).toISOString();
      const saved = (copy, date, shown = dayOf(began, copy.dated)) =>
        readDetails(new URLSearchParams({ date, shown }), { metadata: { started_at: began }, ...copy })[0].started_at;
      assert.deepEqual([dayOf(began), dayOf("2026-01-01")], ["2025-12-31", "2026-01-01"]);
      assert.equal(+new Date(saved({}, "2025-07-14")), +new Date(2025, 6, 15, 0, 30));
      // The server's date is that of an earlier part, or of another zone.
      const dated = [began, "2025-12-24"];
      assert.equal(saved({ dated }, "2025-12-24"), began);
      assert.equal(dayOf(saved({ dated }, "2025-12-20"), dated), "2025-12-20");
    });

    await t.test("takes rules that a phone stored before a setting was added for those with its first value", () => {
      const { bidder_scores, marriage_values, dark_doubles, ...old } = classic;
      const [base, mine, theirs] = [old, { ...old, target: 1001 }, classic].map((rules) => ({
        ...{ players: ["Anna", "Bartek"], first_dealer: 0, rounds: [] },
        rules,
      }));
      const { game, settings: disputed } = merge(base, mine, theirs, "theirs");
      assert.deepEqual([game.rules.target, disputed, rulesLabel(old)], [1001, [], "Barrel at 880"]);
      assert.deepEqual(filled(old), filled(classic));
      assert.equal(readRules(new URLSearchParams("marriage_values=clubs-high"), old).marriage_values, "clubs-high");
    });
  }));
