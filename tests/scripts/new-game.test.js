// A game that the phone starts by itself is one that the server's form would have started.
import assert from "node:assert/strict";
import test from "node:test";
import { readForm } from "../../scorekeeper/static/offline/read-form.js";
import { filled } from "../../scorekeeper/static/setup/read-setup.js";
import { badges, nameClass } from "../../scorekeeper/static/wording/people.js";
import { withOracle } from "./oracle.js";
import { seeded } from "./seeded.js";

const NAMES = [
  "Anna",
  "ANNA",
  "Ania",
  " Ola  Z ",
  "Olaf",
  "Олександра",
  "Straße",
  "STRASSE",
  "x".repeat(41),
  "",
  "",
  "",
];
const COUNTS = {
  total: ["880", "−20", "900", "33", "1000", "x"],
  zeros: ["2", "4"],
  barrel_rounds: ["1", "3"],
  falls: ["2", "-1"],
};

test("the phone's form accepts what the server's does, and starts the same game", () =>
  withOracle(async (ask) => {
    const { classic, settings } = await ask("vocabulary");
    const pick = seeded(1);
    let accepted = 0;
    for (let tries = 0; tries < 150; tries++) {
      const rules = Object.fromEntries(Object.entries(settings).map(([name, values]) => [name, pick(values)]));
      const fields = { ...filled(rules), first_dealer: pick(["0", "0", "1", "3"]), pairs: pick(["false", "true"]) };
      if (!pick([1, 1, 1, 1, 1, 0])) fields.round_limit = pick(["", "100", "x", "07"]);
      for (const seat of [0, 1, 2, 3]) fields[`players-${seat}`] = tries % 4 ? pick(NAMES) : `Player ${seat}`;
      for (const name of pick([[], [], ["total"], ["zeros"], ["total", "barrel_rounds"], ["falls"]]))
        fields[`start-${pick([0, 0, 2])}-${name}`] = pick(COUNTS[name]);
      const [game, expected] = [readForm(new URLSearchParams(fields), classic, []), await ask("new_game", fields)];
      assert.equal(!game.fault, Boolean(expected), JSON.stringify(fields));
      if (game.fault) continue;
      accepted++;
      const essence = ({ players, pairs, rules, first_dealer, start }) => [
        players.length,
        pairs,
        { ...classic, ...rules },
        first_dealer,
        start,
      ];
      assert.deepEqual(essence(game), essence(expected));
      assert.deepEqual(
        { badges: badges(game.players), sizes: game.players.map(nameClass) },
        await ask("people", game.players),
      );
    }
    assert.ok(accepted > 20 && accepted < 130);
  }));
