// A game's state on the phone, against the real app. The totals are from the rules.
import assert from "node:assert/strict";
import test from "node:test";
import { canonical } from "../../scorekeeper/static/scoring/rounds.js";
import { table } from "./device.js";
import { withOracle } from "./oracle.js";
import { ANNA, BARTEK, BIG, conceded, concedes, startAt, TYPED } from "./taps.js";

const CASES = {
  async "a saved round counts at once, and is recorded in one request"(one) {
    await one.tap(ANNA);
    assert.deepEqual([one.totals, one.state.screen], [[140, 30, 25], "sheet"]);
    assert.deepEqual(await one.sync(), ["changes"]);
    assert.deepEqual([one.totals, one.state.waiting], [[140, 30, 25], []]);
  },

  async "every kind of change shows with no network, outlives the page, and arrives with its time"(one) {
    await one.tap(concedes(100, 110));
    await one.sync();
    one.skew = -3600;
    const adjustment = { kind: "adjustment", seat: 2, points: -120, note: "misdeal", id: "a" };
    const steps = [
      [`edit ${one.id(0)}, bidder 1, bid 120, save`, [60, 60, 120]],
      [`insert ${one.id(1)}, ${BARTEK}`, [70, 160, 130]],
      [`remove ${one.id(1)}`, [70, 100, 70]],
      ["undo", [70, 160, 130]],
      ["redo", [70, 100, 70]],
      [{ kind: "record", round: adjustment }, [70, 100, -50]],
      [{ kind: "dealer", dealer: 1 }, [70, 100, -50]],
      [{ kind: "rules", rules: { ...one.game.rules, concession_cost: "bid" } }, [70, -20, -50]],
      [startAt(500), [570, -20, -50]],
      ["stop none", [570, -20, -50]],
      ["reopen", [570, -20, -50]],
      ["stop highest", [570, -20, -50]],
    ];
    for (const [tap, totals] of steps) {
      await one.tap(tap);
      await one.open(undefined, true);
      assert.deepEqual(one.totals, totals, JSON.stringify(tap));
    }
    const shown = one.game;
    one.skew = 0;
    await one.sync();
    const { game, log } = (await one.served()).copy;
    assert.equal(canonical(game), canonical(shown));
    const kinds = "edit insert remove undo redo record dealer rules start end reopen end";
    assert.equal(
      log
        .slice(2)
        .map(({ kind }) => kind)
        .join(" "),
      kinds,
    );
    for (const { made_at } of log.slice(2)) assert.ok(Math.abs(Date.now() / 1000 - made_at - 3600) < 60);
  },

  async "a correction that wins the game earlier leaves the later rounds, not counted"(one) {
    await one.tap(startAt(800));
    await one.tap(`${concedes(100, 110)}`);
    await one.tap(`edit ${one.id(0)}, rebid, bid 200, mode cards, marriage hearts 0, number 10, number 10, save`);
    await one.sync();
    assert.deepEqual([one.totals, await one.recorded(), one.state.question], [[1000, 10, 10], [200, 110], null]);
  },

  async "so does another phone's, without a question"(one, two) {
    await one.tap(startAt(800));
    await one.tap(concedes(100));
    for (const phone of [one, two]) await phone.sync();
    await one.tap(concedes(110));
    await two.tap(`edit ${two.id(0)}, rebid, bid 200, mode cards, marriage hearts 0, number 10, number 10, save`);
    for (const phone of [two, one]) await phone.sync();
    assert.deepEqual([one.totals, await one.recorded(), one.state.question], [[1000, 10, 10], [200, 110], null]);
  },

  async "the game is not ended over a round that is being entered"(one) {
    await one.tap(`${TYPED}, close, stop highest`);
    assert.deepEqual([one.state.waiting, one.game.highest_wins], [[], undefined]);
  },

  async "a later part starts from the earlier one's totals, also after a correction of those"(one, _, ask) {
    await one.tap(ANNA);
    const [first, places] = [
      one.state.url,
      [
        { name: "Anna", seat: 0, total: 0 },
        { name: "Zosia", seat: 2, total: 0 },
      ],
    ];
    const later = await one.app.continueWith(one.session, { places, dealer: 0 });
    await one.tap(`edit ${one.id(0)}, rebid, bid 150, save`);
    await one.go(later);
    await one.tap(concedes(100));
    assert.deepEqual(one.totals, [150, 85]);
    await one.go(first);
    await one.tap("reopen");
    assert.deepEqual(one.state.notice, ["goes_on"]);
    await one.syncAll();
    const [earlier, last] = (await ask("export")).slice(-2);
    assert.deepEqual([earlier.ended, last.continues, last.rounds_before], [true, { id: earlier.id, seats: [0, 2] }, 1]);
    await one.open(later);
    assert.deepEqual([one.totals, one.state.waiting], [[150, 85], []]);
  },

  async "two phones that each score the same rematches to their end have them stored once"(one, two, ask) {
    await one.tap("stop none");
    for (const phone of [one, two]) await phone.sync();
    const before = (await ask("export")).length;
    for (const phone of [one, two]) {
      for (const rounds of [`${BIG}, `.repeat(5), `${ANNA}, stop highest, `]) {
        await phone.go(await phone.app.startRematch(phone.session.state));
        await phone.tap(`${rounds}dismiss`);
      }
    }
    for (const phone of [one, two]) await phone.syncAll();
    assert.deepEqual(
      (await ask("export")).slice(before).map(({ rounds }) => rounds.length),
      [5, 1],
    );
    assert.deepEqual([two.state.url, two.state.waiting], [one.state.url, []]);
  },

  async "a second tap on Rematch leads to the same game"(one) {
    await one.tap("stop none");
    assert.equal(await one.app.startRematch(one.session.state), await one.app.startRematch(one.session.state));
  },

  async "closing a dialog leaves the sheet in view"(one) {
    await one.tap(`${TYPED}, close, redeal, dismiss`);
    assert.deepEqual([one.state.screen, one.state.dialog, one.state.entry.cards], ["sheet", null, [null, 31, 23]]);
  },

  async "a round whose reply was lost counts once after a reload"(one) {
    await one.tap(ANNA);
    await one.lose("reply");
    assert.equal(one.state.trouble, "no_connection");
    await one.open();
    assert.deepEqual([one.totals, one.state.waiting], [[140, 30, 25], []]);
  },

  async "Undo and Redo work on waiting rounds"(one) {
    await one.tap(`${ANNA}, ${BARTEK}, undo, undo`);
    assert.deepEqual(one.totals, [0, 0, 0]);
    await one.tap("redo");
    await one.sync();
    assert.deepEqual(await one.recorded(), [140]);
  },

  async "Undo takes back a round that may have arrived, whether it did or not"(one) {
    for (const lost of ["request", "reply"]) {
      await one.tap("bidder 0, bid 140, marriage hearts 0");
      await one.sync();
      await one.tap("number 31, number 23, save");
      await one.lose(lost);
      await one.tap(`undo, ${BARTEK}`);
      await one.sync();
      assert.equal(one.state.question, null);
    }
    assert.deepEqual(await one.recorded(), [100, 100]);
  },

  async "Undo of an unanswered round leaves the other phone's later round alone"(one, two) {
    await one.tap(ANNA);
    await one.lose("reply");
    await two.sync();
    await two.tap(BARTEK);
    await two.sync();
    await one.tap("undo");
    await one.sync();
    assert.deepEqual(await one.recorded(), [100]);
  },

  async "what is typed is dropped only after a question"(one) {
    for (const action of ["redeal", "undo"]) {
      await one.tap(`${TYPED}, ${action}`);
      assert.deepEqual([one.state.dialog.kind, one.state.entry.cards], ["confirm", [null, 31, 23]]);
      await one.tap(`${one.state.dialog.tap} sure`);
      assert.equal(one.state.entry, null);
    }
    await one.sync();
    assert.deepEqual(await one.recorded("kind"), ["redeal"]);
  },

  async "a concession waits for Save, and taking it back leaves what was typed"(one) {
    await one.tap(`${TYPED}, concede`);
    await one.sync();
    assert.deepEqual([await one.recorded(), one.totals], [[], [0, 0, 0]]);
    await one.tap("concede, save");
    await one.sync();
    assert.deepEqual(await one.recorded("cards"), [[66, 31, 23]]);
  },

  async "marriages ticked on two phones are both kept"(one, two) {
    await one.tap("bidder 0, bid 140");
    for (const page of [one, two]) await page.sync();
    await one.tap("marriage hearts 0");
    await two.tap("marriage spades 1");
    for (const page of [one, two, one]) await page.sync();
    const draft = { bidder: 0, bid: 140, hearts: 0, spades: 1 };
    assert.deepEqual([one.state.entry.draft, two.state.entry.draft], [draft, draft]);
  },

  async "one marriage given to two players is a clash, until it is settled"(one, two) {
    await one.tap("bidder 0, bid 140, marriage hearts 0");
    await two.tap("bidder 0, bid 140, marriage hearts 1");
    for (const page of [one, two]) await page.sync();
    assert.deepEqual(two.state.clash, ["hearts"]);
    await two.tap("settle mine");
    for (const page of [two, one]) await page.sync();
    assert.deepEqual([one.state.entry.draft.hearts, one.state.clash, two.state.clash], [1, [], []]);
  },

  async "a marriage that was taken back does not return with its lost reply"(one) {
    for (const finish of ["", ", number 31, number 23, save"]) {
      await one.tap("bidder 0, bid 140, marriage clubs 1");
      await one.lose("reply");
      await one.tap(`back${finish}`);
      await one.sync();
      assert.deepEqual([one.state.entry?.draft.clubs, one.state.question], [undefined, null]);
      assert.ok(!(await one.served()).copy.draft.flat().includes("clubs"));
    }
    assert.deepEqual(one.totals, [-140, 30, 25]);
  },

  async "two tabs share one queue"(one) {
    const tab = await one.tab();
    await one.tap(ANNA);
    await one.lose("reply");
    await tab.tap(BARTEK);
    for (const page of [tab, one]) await page.sync();
    assert.deepEqual(
      [await one.recorded(), one.totals, tab.totals],
      [
        [140, 100],
        [150, 130, 35],
        [150, 130, 35],
      ],
    );
  },

  async "a second Undo, after the first one's reply was lost, takes back one more round"(one) {
    await one.tap(`${concedes(100, 110, 120)}, undo`);
    await one.lose("reply");
    await one.tap("undo");
    await one.sync();
    assert.deepEqual(await one.recorded(), [100]);
  },

  async "a correction replaces a round whose reply was lost"(one) {
    await one.tap(`${ANNA}, ${BARTEK}`);
    await one.lose("reply");
    await one.tap(`edit ${one.id(0)}, rebid, bid 150, save`);
    await one.sync();
    assert.deepEqual([await one.recorded(), one.state.question], [[150, 100], null]);
  },

  async "a correction and a change of rules with points typed are no conflict"(one) {
    await one.tap(`${concedes(100)}, ${TYPED}`);
    await one.sync();
    await one.post("rounds/1/edit", conceded(110, 1));
    await one.post("rules", { rounding: "10-up", confirm: 1 });
    await one.post("rounds/1/insert", conceded(120, 1));
    await one.sync();
    assert.equal(one.state.theirs, null);
    await one.tap("save");
    await one.sync();
    assert.deepEqual([one.state.question, one.totals], [null, [260, 30, 140]]);
  },

  async "a round saved without the other phone's marriage is asked about"(one, two) {
    await two.tap("bidder 0, bid 140, marriage spades 1");
    await two.sync();
    await one.tap(ANNA);
    await one.sync();
    assert.equal(one.state.question, "marriage");
    await one.tap("answer theirs");
    await one.sync();
    assert.deepEqual([one.totals, one.state.waiting], [[140, 70, 25], []]);
  },

  async "an idle phone follows the other to the next round, and one with points typed is told"(one, two) {
    await one.tap("bidder 0, bid 140");
    for (const phone of [one, two]) await phone.sync();
    await one.tap("concede, save");
    for (const phone of [one, two]) await phone.sync();
    assert.equal(two.state.entry, null);
    await two.tap(TYPED);
    await one.tap(BARTEK);
    for (const phone of [one, two]) await phone.sync();
    assert.deepEqual(
      [Boolean(two.state.theirs), two.state.question, two.state.entry.cards],
      [true, null, [null, 31, 23]],
    );
    await two.tap("save");
    assert.equal(two.state.question, "copies");
  },

  async "a round that the rules have come to forbid can be put right in its place, or discarded"(one) {
    for (const [answer, bids] of [
      ["edit", [140, 100]],
      ["discard", [140, 100, 100]],
    ]) {
      await one.post("rules", { ace_marriage: true, confirm: 1 });
      await one.sync();
      await one.tap(`bidder 0, bid 140, marriage aces 0, number 31, number 23, save, ${BARTEK}`);
      await one.post("rules", { ace_marriage: false, confirm: 1 });
      await one.sync();
      assert.match(one.state.refused.error, /no ace marriage/);
      await one.tap(answer === "edit" ? `edit ${one.id(-2)}, marriage hearts 0, save` : "answer theirs");
      await one.sync();
      assert.deepEqual([await one.recorded(), one.state.waiting], [bids, []]);
    }
  },

  async "rounds for a deleted game wait until it is restored"(one) {
    await one.tap(ANNA);
    await one.post("delete");
    await one.sync();
    assert.match(one.state.refused.error, /deleted/);
    await one.post("restore");
    await one.sync();
    assert.deepEqual(await one.recorded(), [140]);
  },

  async "an expired session is renewed"(one) {
    one.session.state.csrf = "expired";
    await one.tap(ANNA);
    assert.deepEqual(await one.sync(), ["changes", "look", "changes"]);
    assert.deepEqual([await one.recorded(), one.state.trouble], [[140], null]);
  },

  async "what needed a connection is no longer said once there is one"(one) {
    await one.tap("notice no_answer");
    await one.sync();
    assert.equal(one.state.notice, null);
  },

  async "with four players, the deal and the talon go on through a reload with no network"(_one, _two, ask) {
    const [one, two] = await table(ask, 4, { talon: "aces-50" });
    await one.tap("bidder 1, bid 100, number 1, marriage clubs 0");
    for (const phone of [one, two]) await phone.sync();
    assert.deepEqual(two.state.entry.draft, { bidder: 1, bid: 100, talon_aces: 1, talon_marriage: "clubs" });
    await one.tap("number 10, number 10, save");
    await one.open(undefined, true);
    await one.tap("bidder 0, bid 100, number 0, number 10, number 10, save");
    await one.sync();
    assert.deepEqual(
      [await one.recorded("dealer"), one.totals],
      [
        [0, 1],
        [210, 100, 20, 20],
      ],
    );
  },

  async "a finished game is kept for 30 days, among the latest 100, and one with something to send for ever"(one) {
    await one.tap("stop none");
    await one.sync();
    const [stored, day] = [one.rows.get(one.state.url), 24 * 3600];
    const has = async () => one.syncAll().then(() => one.rows.has(stored.url));
    one.session = null;
    one.skew = 29 * day;
    assert.ok(await has());
    one.skew = 31 * day;
    assert.ok(!(await has()));
    one.skew = 0;
    for (let at = 0; at < 100; at++) {
      const url = `/games/${String(at).padStart(12, "0")}`;
      one.rows.set(url, { ...stored, url, absent: "lost", used: stored.used + 1 });
    }
    one.rows.set(stored.url, stored);
    assert.deepEqual([await has(), one.rows.has("/games/000000000099")], [false, true]);
  },
};

test("the state", (t) =>
  withOracle(async (ask) => {
    for (const [name, run] of Object.entries(CASES)) await t.test(name, async () => run(...(await table(ask)), ask));
  }));
