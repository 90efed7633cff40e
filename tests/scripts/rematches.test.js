// Two phones that each start a rematch with no network, and the order of rounds that both are kept.
import assert from "node:assert/strict";
import test from "node:test";
import { table } from "./device.js";
import { withOracle } from "./oracle.js";
import { BIG, concedes, startAt } from "./taps.js";

/** End the game. Each phone then starts its rematch and makes its taps, and they are sent in that order. */
async function rematches(phones, ...taps) {
  await phones[0].tap(`${concedes(100)}, stop highest`);
  for (const phone of phones) await phone.sync();
  for (const [at, phone] of phones.entries()) {
    await phone.go(await phone.app.startRematch(phone.session.state));
    if (taps[at]) await phone.tap(taps[at]);
  }
  for (const phone of phones) await phone.syncAll();
}

/** The bids of each game since the first. */
const games = async (ask) => (await ask("export")).slice(2).map(({ rounds }) => rounds.map(({ bid }) => bid));

const CASES = {
  async "a rematch that is given a date before it is sent arrives change by change, with no question"([one]) {
    const started_at = "2020-04-12T18:00:00Z";
    one.skew = 3600;
    await one.tap(`${concedes(100)}, stop highest`);
    await one.go(await one.app.startRematch(one.session.state));
    await one.tap(concedes(110));
    await one.tap({ kind: "details", started_at: one.facts.started_at, note: "By the lake" });
    await one.tap({ kind: "details", started_at, note: "By the lake" });
    await one.syncAll();
    const { metadata, log } = (await one.served()).copy;
    assert.deepEqual(
      [one.state.question, metadata.started_at, log.map(({ kind, patch }) => [kind, ...Object.keys(patch.setup)])],
      [null, started_at, [["record"], ["details", "note"], ["details", "started_at"]]],
    );
  },

  async "rounds that begin with all the other's are one game"(phones, ask) {
    await rematches(phones, concedes(110), concedes(110, 120));
    assert.deepEqual([phones[1].state.question, await games(ask)], [null, [[110, 120]]]);
  },

  async "an empty game joins one that is being played"(phones, ask) {
    await rematches(phones, concedes(110), null);
    assert.deepEqual([phones[1].state.url, await games(ask)], [phones[0].state.url, [[110]]]);
  },

  async "an empty game does not join one that has ended"(phones, ask) {
    await rematches(phones, `${concedes(110)}, stop highest`, null);
    assert.deepEqual([phones[1].state.question, await games(ask)], [null, [[110], []]]);
  },

  async "a game that has ended does not take an empty one's place"(phones, ask) {
    await rematches(phones, null, `${concedes(110)}, stop highest`);
    assert.deepEqual([phones[1].state.question, await games(ask)], [null, [[], [110]]]);
  },

  async "other rounds are asked about, even where a merge would keep them all"(phones, ask) {
    await rematches(phones, concedes(110, 120), concedes(120));
    assert.equal(phones[1].state.question, "copies");
    await phones[1].tap("answer theirs");
    await phones[1].syncAll();
    assert.deepEqual([phones[1].state.question, await games(ask)], [null, [[110, 120]]]);
  },

  async "two games keep their own rounds, endings and later parts"(phones, ask) {
    const [, two] = phones;
    await rematches(phones, `${concedes(110)}, stop highest`, concedes(120));
    const places = ["Anna", "Zosia", "Celina"].map((name, seat) => ({ name, seat, total: 0 }));
    await two.app.continueWith(two.session, { places, dealer: 0 });
    await two.app.splitOff(two.session);
    await two.syncAll();
    const [theirs, ours, later] = (await ask("export")).slice(2);
    assert.deepEqual([await games(ask), theirs.highest_wins, later.continues.id], [[[110], [120], []], true, ours.id]);
    assert.deepEqual([two.state.question, two.game.rounds.map(({ bid }) => bid)], [null, [110]]);
  },

  async "a game that was taken for another while it was still empty can be parted from it"([one, two], ask) {
    await rematches([one, two], null, null);
    await one.tap(concedes(110, 120));
    await two.tap(concedes(130, 140));
    for (const phone of [one, two]) await phone.sync();
    await two.app.splitOff(two.session);
    await two.syncAll();
    assert.deepEqual(await games(ask), [
      [110, 120],
      [130, 140],
    ]);
  },

  async "Keep both orders the rounds by when they were played, whatever a phone's clock says"([one, two], ask) {
    // On the barrel with one round left, Anna wins with her 200. After the concession she would have fallen.
    const start = startAt(880);
    start.start[0].barrel_rounds = 2;
    await one.tap(start);
    for (const phone of [one, two]) await phone.sync();
    one.skew = 3600;
    await one.tap(BIG);
    await ask.wait(300);
    await two.tap("bidder 1, bid 100, concede, save");
    for (const phone of [two, one]) await phone.sync();
    await one.tap("answer both");
    await one.sync();
    assert.deepEqual(
      [await one.recorded(), one.totals],
      [
        [200, 100],
        [1080, 10, 10],
      ],
    );
  },
};

for (const turns of ["010", "101", "0011", "0101", "0110", "1001", "01010"]) {
  CASES[`Keep both gives each round a change of its own, which Undo can name: ${turns}`] = async (phones, ask) => {
    const [one, two] = phones;
    for (const phone of phones) await phone.sync();
    const bids = [...turns].map((_, at) => 110 + 10 * at);
    for (const [at, bid] of bids.entries()) {
      await phones[turns[at]].tap(concedes(bid));
      await ask.wait(300);
    }
    for (const phone of [two, one]) await phone.sync();
    await one.tap("answer both");
    await one.sync();
    const { log } = (await one.served()).copy;
    assert.deepEqual(
      [await one.recorded(), log.map(({ patch }) => [patch.old.length, patch.new.length])],
      [bids, bids.map(() => [0, 1])],
    );
  };
}

test("rematches", (t) =>
  withOracle(async (ask) => {
    await table(ask);
    await ask("back_up", "first");
    for (const [name, run] of Object.entries(CASES)) {
      await ask("restore", "first");
      await ask.wait(60);
      await t.test(name, async () => run(await table(ask), ask));
    }
  }));
