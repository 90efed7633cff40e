// What a phone keeps, and sends again: after a restore, through a file, in two groups, and with its storage lost.
import assert from "node:assert/strict";
import test from "node:test";
import { table } from "./device.js";
import { withOracle } from "./oracle.js";
import { conceded, concedes } from "./taps.js";

const MONTH = 31 * 24 * 3600;
const DETAILS = [
  { kind: "title", title: "Easter" },
  { kind: "details", started_at: "2020-04-12T18:00:00Z", note: "By the lake" },
  { kind: "seat", seat: 0, name: "Zosia" },
  { kind: "spelling", seat: 1, name: "Bartosz" },
];

/** The server's title, start, note, players and deletion. */
async function details(phone) {
  const { metadata, game, deleted } = (await phone.served()).copy;
  return [metadata.title, metadata.started_at, metadata.note, game.players, deleted];
}

/** So many changes that leave the game as it was. */
async function churn(phone, count) {
  for (let made = 0; made < count; made += 2) await phone.tap("redeal, undo");
  await phone.sync();
}

const CASES = {
  async "a title, date, note, names and a deletion wait on the phone, come back after a restore, and are undone"(
    one,
    _,
    ask,
  ) {
    const [before, after] = [
      await details(one),
      ["Easter", DETAILS[1].started_at, "By the lake", ["Zosia", "Bartosz", "Celina"], true],
    ];
    await ask("back_up", "copy");
    for (const edit of [...DETAILS, "delete"]) await one.tap(edit);
    await one.open(undefined, true);
    await one.sync();
    assert.deepEqual(await details(one), after);
    await ask("restore", "copy");
    await one.sync();
    assert.deepEqual([one.state.question, await details(one)], [null, after]);
    await one.tap("undo, undo, undo, undo, undo");
    await one.sync();
    assert.deepEqual(await details(one), before);
  },

  async "two notes are asked about"(one, two) {
    await one.tap(DETAILS[1]);
    await two.tap({ ...DETAILS[1], note: "In town" });
    for (const phone of [two, one]) await phone.sync();
    assert.equal(one.state.question, "copies");
    await one.tap("answer theirs");
    await one.sync();
    assert.equal(one.facts.note, "In town");
  },

  async "two dates are asked about"(one, two) {
    await one.tap(DETAILS[1]);
    await two.tap({ ...DETAILS[1], started_at: "2020-04-13T18:00:00Z" });
    for (const phone of [two, one]) await phone.sync();
    assert.equal(one.state.question, "copies");
    await one.tap("answer theirs");
    await one.sync();
    assert.equal((await details(one))[1], "2020-04-13T18:00:00Z");
  },

  async "a deletion that waited is asked about if the game was played on"(one, two) {
    await one.tap("delete");
    await two.tap(concedes(100));
    for (const phone of [two, one]) await phone.sync();
    assert.deepEqual([one.state.question, (await details(one))[4]], ["copies", false]);
  },

  async "rounds that wait for a deleted game follow its restoring"(one, two) {
    await one.tap(concedes(100));
    await two.tap("delete");
    for (const phone of [two, one]) await phone.sync();
    assert.equal(one.state.question, "refusal");
    await one.tap("restore");
    await one.sync();
    assert.deepEqual([one.state.question, await one.recorded(), one.facts.deleted], [null, [100], false]);
  },

  async "a round in dispute after a restore is marked, in the file, and kept for good"(one, _, ask) {
    await ask("back_up", "copy");
    await one.tap(concedes(100));
    await one.sync();
    await ask("restore", "copy");
    await one.post("rounds", conceded(150));
    await one.syncAll();
    await ask.wait(MONTH);
    await one.syncAll();
    const kept = (await one.app.readGames()).filter(one.app.isOnlyHere);
    assert.deepEqual([kept.length, one.app.unconfirmed(kept[0]).length, one.app.obstacles.size], [1, 1, 1]);
    assert.deepEqual(
      JSON.parse(one.app.fileOfHeld(kept)).games[0].rounds.map(({ bid }) => bid),
      [100],
    );
  },

  async "a phone more than 100 revisions ahead sends back all that a restore lost, once"(one, two, ask) {
    await one.tap(concedes(100, 110));
    await one.sync();
    await ask("back_up", "copy");
    await one.tap(`remove ${one.id(0)}, ${concedes(120)}`);
    await one.tap(DETAILS[0]);
    await churn(one, 104);
    await two.sync();
    await churn(one, 4);
    await ask("restore", "copy");
    await one.sync();
    assert.deepEqual([one.state.untold, await one.recorded(), one.facts.title], ["went_back", [110, 120], "Easter"]);
    await one.tap(`remove ${one.id(1)}`);
    for (const phone of [one, two]) await phone.sync();
    assert.deepEqual([two.state.question, await two.recorded()], [null, [110]]);
  },

  async "a phone notices a restore though the server has had more than 100 revisions since"(one, two, ask) {
    await ask("back_up", "copy");
    await one.tap(concedes(100));
    await one.sync();
    await ask("restore", "copy");
    await churn(two, 104);
    await one.sync();
    assert.deepEqual(await one.recorded(), [100]);
  },

  async "a game that was begun and deleted after the backup is not offered back"(_one, _two, ask) {
    await ask("back_up", "copy");
    const [one] = await table(ask);
    await one.tap(`${concedes(100)}, delete`);
    await one.sync();
    await ask("restore", "copy");
    await one.app.syncAll();
    assert.equal(await one.app.readGame(one.state.url), undefined);
  },

  async "a round that came by file and was then removed stays removed"(one, _, ask) {
    for (const begunOffline of [false, true]) {
      if (begunOffline) await one.go(await one.app.startLocalGame({ ...one.game, rounds: [] }, one.state.confirmed));
      await one.tap(concedes(100, 110, 120));
      await ask("upload", one.app.fileOfHeld([one.session.state]));
      const url = begunOffline ? `/games/${(await ask("codes", 1)).at(-1)}` : one.state.url;
      await ask("post", url, "rounds/2/remove", {});
      await one.tap(`remove ${one.id(0)}, ${concedes(130)}`);
      await one.syncAll();
      assert.deepEqual([one.state.url, one.state.question, await one.recorded()], [url, null, [120, 130]]);
    }
  },

  async "rounds whose import was undone are still sent"(one, _, ask) {
    await one.tap(concedes(100));
    await ask("upload", one.app.fileOfHeld([one.session.state]));
    await ask("undo_import");
    await one.sync();
    assert.deepEqual(await one.recorded(), [100]);
  },

  async "with its storage lost, a page keeps its rounds, reads no empty list, and stores them once it can"(one) {
    one.indexedDB.lost = true;
    await one.tap(concedes(100));
    await assert.rejects(one.app.readGames());
    const { games } = JSON.parse(one.app.fileOfHeld([one.session.state]));
    assert.deepEqual([one.session.stores, games[0].rounds.length], [false, 1]);
    one.indexedDB.lost = false;
    await one.lose("request");
    await one.open(undefined, true);
    assert.equal(one.state.waiting.length, 1);
  },

  async "a phone that is locked out takes no round, and keeps what it scored"(one, two, ask) {
    two.browser = "second";
    await ask("invite", "second", 1);
    await (await two.open()).tap(concedes(100));
    await ask("send", "/tables/1/key");
    await two.sync();
    await two.tap(concedes(110));
    await ask.wait(MONTH);
    await two.syncAll();
    assert.deepEqual([two.state.absent, two.state.waiting.length], ["locked", 1]);
    await ask("invite", "second", 1);
    await two.syncAll();
    assert.deepEqual(await one.recorded(), [100]);
  },

  async "a game begun offline, and its file, go to the group of the game that was open"(one, _, ask) {
    await ask("send", "/tables/new");
    await one.syncAll();
    await one.open(undefined, true);
    await one.go(await one.app.startLocalGame(one.game, { group: one.app.groupData.get().table }));
    await one.tap(concedes(100));
    const before = (await ask("codes", 1)).length;
    await ask("upload", one.app.fileOfHeld([one.session.state]));
    await ask("send", "/tables/2/use");
    await one.syncAll();
    assert.deepEqual(
      [(await ask("codes", 1)).length, await ask("codes", 2), await one.recorded()],
      [before + 1, [], [100]],
    );
  },
};

test("keeping", (t) =>
  withOracle(async (ask) => {
    await table(ask);
    await ask("back_up", "first");
    for (const [name, run] of Object.entries(CASES)) {
      await ask("restore", "first");
      await t.test(name, async () => run(...(await table(ask)), ask));
    }
  }));
