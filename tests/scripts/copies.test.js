// Two copies of a game that have parted: after a restore, on two phones, or through a file.
import assert from "node:assert/strict";
import test from "node:test";
import { table } from "./device.js";
import { withOracle } from "./oracle.js";
import { ANNA, BARTEK, BIG, conceded, concedes, startAt } from "./taps.js";

const bids = (phone) => phone.game.rounds.map(({ bid }) => bid);

const CASES = {
  async "a round that was inserted since the backup comes back in its place"(one, _, ask) {
    await one.tap(concedes(100, 110));
    await one.sync();
    await ask("back_up", "copy");
    await one.tap(`insert ${one.id(0)}, ${concedes(150)}`);
    await one.sync();
    await ask("restore", "copy");
    await one.sync();
    assert.deepEqual([await one.recorded(), one.state.untold], [[150, 100, 110], "went_back"]);
    await one.tap("undo");
    await one.sync();
    assert.deepEqual(await one.recorded(), [100, 110]);
  },

  async "a game that was won since the backup is won again, from any page"(one, _, ask) {
    await one.tap(startAt(800));
    await one.sync();
    await ask("back_up", "copy");
    await one.tap(BIG);
    await one.sync();
    await one.syncAll();
    await ask("restore", "copy");
    await one.restart();
    await one.app.syncAll();
    assert.deepEqual(await one.recorded(), [200]);
  },

  async "a game begun since the backup is kept, and sent again when asked, with its log"(_one, _two, ask) {
    await ask("back_up", "copy");
    const [one, two] = await table(ask);
    await one.tap(`${concedes(100, 110)}, undo`);
    for (const phone of [one, two]) await phone.sync();
    await ask("restore", "copy");
    for (const phone of [one, two]) await phone.syncAll();
    assert.deepEqual([one.state.absent, bids(one), await one.served()], ["lost", [100], {}]);
    await one.tap("send-again");
    for (const phone of [one, two]) await phone.syncAll();
    await two.tap("redo");
    await two.sync();
    assert.deepEqual([two.state.absent, await one.recorded()], [null, [100, 110]]);
  },

  async "an undone round stays undone and its replacement stays, whichever phone finds the restore"(_one, _two, ask) {
    for (const order of [
      [0, 1, 0],
      [1, 0, 1],
    ]) {
      const phones = await table(ask);
      await ask("back_up", "copy");
      await phones[0].tap(concedes(100, 110));
      for (const phone of phones) await phone.sync();
      await phones[0].tap(`undo, ${concedes(120)}`);
      await phones[0].sync();
      await ask("restore", "copy");
      for (const at of order) await phones[at].sync();
      assert.deepEqual([await phones[0].recorded(), ...phones.map(bids)], Array(3).fill([100, 120]));
    }
  },

  async "if another phone scores first after a restore, the lost round is asked about"(one, _, ask) {
    await ask("back_up", "copy");
    await one.tap(concedes(100));
    await one.sync();
    await ask("restore", "copy");
    await one.post("rounds", conceded(150));
    await one.sync();
    assert.deepEqual([one.state.question, bids(one), one.state.untold], ["copies", [100], null]);
    await one.tap("answer both");
    await one.sync();
    assert.deepEqual(await one.recorded(), [150, 100]);
  },

  async "an old page, or a late reply, is not taken for a restore"(one) {
    const old = await one.served();
    const tab = await one.tab();
    await tab.session.dispatch({ type: "sent", request: { stamp: old.copy.stamp } });
    await one.tap(concedes(100));
    await one.sync();
    await tab.session.dispatch({ type: "stored" });
    await tab.session.dispatch({ type: "reply", status: 200, body: old });
    await one.session.dispatch({ type: "loaded", copy: old.copy });
    for (const page of [one, tab])
      assert.deepEqual([page.state.untold, page.state.waiting, bids(page)], [null, [], [100]]);
  },

  async "rounds that both phones entered alike need no question"(one, two) {
    await one.tap(`${ANNA}, ${BARTEK}, ${concedes(110)}`);
    await two.tap(`${ANNA}, ${BARTEK}`);
    for (const phone of [two, one]) await phone.sync();
    assert.deepEqual(await one.recorded(), [140, 100, 110]);
  },

  async "a redeal does not come between two equal rounds, though each phone has it on another side"(one, two) {
    await one.tap(`redeal, ${ANNA}`);
    await two.tap(`${ANNA}, redeal`);
    for (const phone of [two, one]) await phone.sync();
    assert.deepEqual([one.state.question, await one.recorded("kind")], [null, ["redeal", "played", "redeal"]]);
  },

  async "a game stays continued between its own sending and its later part's"(one) {
    const places = ["Anna", "Zosia", "Celina"].map((name, seat) => ({ name, seat, total: 0 }));
    const later = await one.app.continueWith(one.session, { places, dealer: 0 });
    await one.sync();
    assert.deepEqual([one.state.waiting, one.state.confirmed.later?.url], [[], later]);
  },

  async "a game is not reopened past a part with no rounds that has gone on in its turn"(one) {
    const first = one.state.url;
    for (const last of ["Zosia", "Ola"]) {
      const places = ["Anna", "Bartek", last].map((name, seat) => ({ name, seat, total: 0 }));
      await one.go(await one.app.continueWith(one.session, { places, dealer: 0 }));
    }
    await one.go(first);
    await one.tap("reopen");
    assert.deepEqual([one.state.notice, one.game.ended], [["goes_on"], true]);
  },

  async "changes to different entries just apply, each as what it was"(one, two) {
    await one.tap(concedes(100, 110, 120));
    for (const phone of [one, two]) await phone.sync();
    await one.tap(`edit ${one.id(1)}, rebid, bid 115, save, ${concedes(130)}`);
    await two.tap(`insert ${two.id(0)}, ${concedes(150)}, remove ${two.id(2)}`);
    for (const phone of [two, one]) await phone.sync();
    assert.deepEqual(await one.recorded(), [150, 100, 115, 130]);
    assert.deepEqual(
      one.state.confirmed.log.slice(3).map(({ kind }) => kind),
      ["insert", "remove", "edit", "record"],
    );
  },

  async "Undo takes an answer back round by round"(one, two) {
    await one.tap(concedes(120, 100, 130));
    await two.tap(concedes(140, 130));
    for (const phone of [two, one]) await phone.sync();
    await one.tap("answer mine");
    await one.sync();
    for (const expected of [
      [120, 100, 130],
      [120, 130],
      [140, 130],
    ]) {
      assert.deepEqual(await one.recorded(), expected);
      await one.tap("undo");
      await one.sync();
    }
  },

  async "rounds that are kept beside the other phone's arrive one by one, as they were made"(one, two) {
    await one.tap(concedes(100));
    for (const phone of [one, two]) await phone.sync();
    await one.tap(`edit ${one.id(0)}, rebid, bid 105, save, ${concedes(130, 140)}`);
    await one.tap(`edit ${one.id(1)}, rebid, bid 135, save`);
    const made = one.state.waiting.map(({ id, kind }) => [id, kind]);
    await two.tap(concedes(150));
    for (const phone of [two, one]) await phone.sync();
    await one.tap("answer both");
    await one.sync();
    assert.deepEqual(
      one.state.confirmed.log.slice(2).map(({ id, kind }) => [id, kind]),
      made,
    );
    assert.deepEqual(await one.recorded("dealer"), [0, 1, 2, 0]);
    for (const expected of [
      [105, 150, 135, 140],
      [105, 150, 130, 140],
      [105, 150, 130],
      [105, 150],
    ]) {
      assert.deepEqual(await one.recorded(), expected);
      await one.tap("undo");
      await one.sync();
    }
  },

  async "a later part waits for the answer about the earlier one, and starts from what that gives"(_one, _two, ask) {
    const places = ["Anna", "Zosia", "Celina"].map((name, seat) => ({ name, seat, total: 0 }));
    for (const [answer, totals, untold] of [
      ["both", [0, 120, 120], null],
      ["theirs", [0, 60, 60], "own_game"],
    ]) {
      const [one, two] = await table(ask);
      const [earlier, later] = [one.state.url, await one.app.continueWith(one.session, { places, dealer: 0 })];
      await one.go(later);
      await one.tap(concedes(150));
      await two.tap(concedes(120));
      await two.sync();
      await one.syncAll();
      await one.go(earlier);
      await one.tap(`answer ${answer}`);
      await one.syncAll();
      await one.open(later);
      assert.deepEqual([one.totals, one.state.untold, await one.recorded()], [totals, untold, [150]]);
    }
  },

  async "a form that is open does not overwrite what another phone has saved there since"(one, two) {
    await one.tap("page rules");
    await two.tap(startAt(500));
    for (const phone of [two, one]) await phone.sync();
    await one.tap(startAt(200));
    assert.equal(one.state.question, "copies");
  },

  async "a note from one phone and a correction from another both stay"(one, two) {
    await one.tap(concedes(100));
    for (const phone of [one, two]) await phone.sync();
    await one.tap({ kind: "note", entry: one.id(0), note: "Oops" });
    await two.tap(`edit ${two.id(0)}, rebid, bid 110, save`);
    for (const phone of [two, one]) await phone.sync();
    assert.deepEqual([one.state.question, await one.recorded(), await one.recorded("note")], [null, [110], ["Oops"]]);
  },

  async "an Undo that waited takes back its own round, not the one recorded since"(one, two) {
    await one.tap(concedes(100, 110));
    for (const phone of [one, two]) await phone.sync();
    await one.tap("undo");
    await two.tap(concedes(120));
    for (const phone of [two, one]) await phone.sync();
    assert.deepEqual(await one.recorded(), [100, 120]);
  },

  async "a phone's file that only adds rounds is taken, and the phone then has nothing to ask"(one, _, ask) {
    await one.tap(concedes(100));
    await one.sync();
    await one.tap(concedes(110, 120));
    assert.match(await ask("upload", one.app.fileOfHeld([one.session.state])), /gained the file's extra rounds: 1/);
    await one.tap(concedes(130));
    await one.sync();
    assert.deepEqual([one.state.question, await one.recorded()], [null, [100, 110, 120, 130]]);
  },
};

// After a round of 100 that both have: this phone's taps, the other's, and the bids that each answer leaves.
const DISPUTES = [
  [() => concedes(110, 120, 130), () => concedes(150, 110), { both: [150, 110, 120, 130], mine: [110, 120, 130] }],
  [() => concedes(110, 120), () => concedes(115), { theirs: [115, 120], mine: [110, 120], both: [115, 110, 120] }],
  [() => concedes(110), () => concedes(115, 125), { theirs: [115, 125], mine: [110, 125], both: [115, 125, 110] }],
  [() => concedes(110), () => "stop highest", { theirs: [], mine: [110], both: [110] }],
];
const CORRECTIONS = [
  [
    (id) => `edit ${id}, rebid, bid 110, save`,
    (id) => `edit ${id}, rebid, bid 120, save`,
    { theirs: [120], mine: [110] },
  ],
  [(id) => `edit ${id}, rebid, bid 110, save`, (id) => `remove ${id}`, { theirs: [], mine: [110] }],
];
for (const [mine, theirs, answers] of [...DISPUTES, ...CORRECTIONS]) {
  const first = DISPUTES.some(([taps]) => taps === mine) ? [100] : [];
  for (const [answer, expected] of Object.entries(answers)) {
    CASES[`${mine("it")} / ${theirs("it")}: asked once, and ${answer}`] = async (one, two) => {
      await one.tap(concedes(100));
      for (const phone of [one, two]) await phone.sync();
      await one.tap(mine(one.id(0)));
      await two.tap(theirs(two.id(0)));
      for (const phone of [two, one]) await phone.sync();
      assert.equal(one.state.question, "copies");
      await one.tap(`answer ${answer}`);
      await one.sync();
      const all = [...first, ...expected];
      assert.deepEqual([one.state.question, one.state.waiting, await one.recorded()], [null, [], all]);
      assert.deepEqual(
        await one.recorded("dealer"),
        all.map((_, at) => at % 3),
      );
      assert.equal(Boolean(one.game.highest_wins), theirs("") === "stop highest" && answer !== "mine");
    };
  }
}

test("copies", (t) =>
  withOracle(async (ask) => {
    for (const [name, run] of Object.entries(CASES)) await t.test(name, async () => run(...(await table(ask)), ask));
  }));
