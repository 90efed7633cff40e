// The hints that the pad gives while a round is entered. Only the script has them.
import assert from "node:assert/strict";
import test from "node:test";
import { learn } from "../../scorekeeper/static/i18n.js";
import { bidHints, countHints } from "../../scorekeeper/static/scoring/checks.js";
import { replay } from "../../scorekeeper/static/scoring/engine.js";
import { withOracle } from "./oracle.js";

const CLOSE = "It is close: count the bidder's pile.";
const NAMES = ["Anna", "Bartek", "Celina", "Darek"];

test("hints", (t) =>
  withOracle(async (ask) => {
    const { words, classic } = await ask("vocabulary");
    learn(words.en);
    const game = (players, rules, more) => ({
      players: NAMES.slice(0, players),
      rules: { ...classic, ...rules },
      first_dealer: 0,
      rounds: [],
      ...more,
    });
    const played = (bid, cards, more) => ({ kind: "played", dealer: 0, bidder: 1, bid, cards, ...more });

    await t.test("name the likely slips in counting", () => {
      const hearts = { marriages: { hearts: 1 } };
      const talon = (cards) => played(100, [null, 20, 49, 51], { talon: { cards } });
      for (const [round, derived, hints] of [
        [played(130, [20, 100, 0]), null, ["A bid over 120 needs a marriage. Was one scored?"]],
        [played(100, [10, 105, 5]), 1, [CLOSE]],
        [played(100, [10, 106, 4]), 1, []],
        [played(100, [10, 105, 5]), null, []],
        [talon(20), 1, ["The talon has the same points as the bidder's pile. Is that right?"]],
        [talon(21), 1, []],
        [played(120, [90, 10, 20], hearts), 1, ["Do these include marriages? Then record the round as called."]],
        [played(120, [88, 12, 20], hearts), 1, []],
        [played(120, [30, 60, 30], hearts), 1, []],
      ])
        assert.deepEqual(countHints(round, game(round.cards.length), derived), hints);
    });

    await t.test("go by the pair, and by the game's values", () => {
      const round = played(160, [58, 62], { marriages: { clubs: 3 } });
      assert.deepEqual(countHints(round, game(4, { marriage_values: "clubs-high" }, { pairs: true }), 1), [CLOSE]);
    });

    await t.test("say when a bid is too low to win from the barrel", () => {
      const start = [880, 0, 0].map((total) => ({ total, zeros: 0, barrel_rounds: 0, falls: 0, concessions: 0 }));
      const said = (bid, rules) => bidHints(replay(game(3, rules, { start })), 0, bid, false);
      assert.deepEqual(said(115), ["115 is too low to win from the barrel. It takes 120."]);
      assert.deepEqual([said(120), said(100, { bidder_scores: "taken" })], [[], []]);
    });
  }));
