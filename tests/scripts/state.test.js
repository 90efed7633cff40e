// The page's state against the real app. The totals are from the rules.
import assert from "node:assert/strict";
import test from "node:test";
import { withOldRounds } from "../../scorekeeper/static/compat/format-1-2.js";
import { query } from "../../scorekeeper/static/sync/draft.js";
import { NOTHING_PENDING } from "../../scorekeeper/static/sync/state.js";
import { withOracle } from "./oracle.js";
import { Page, table } from "./phone.js";

const TYPED = "bidder 0, bid 140, marriage hearts 0, number 31, number 23";
const ANNA = `${TYPED}, save`; // 140, 30, 25
const BARTEK = "bidder 1, bid 100, number 10, number 10, save"; // 10, 100, 10
const concedes = (bid) => `bidder 2, bid ${bid}, concede`; // 60, 60, 0

const CASES = {
  async "a saved round counts at once, and is recorded in one request"(one) {
    one.tap(ANNA);
    assert.deepEqual([one.totals, one.state.screen], [[140, 30, 25], "sheet"]);
    assert.deepEqual(await one.sync(), ["round"]);
    assert.deepEqual([one.totals, one.storage.pending], [[140, 30, 25], "null"]);
  },

  async "closing a dialog leaves the sheet in view"(one) {
    one.tap(`${TYPED}, close, redeal, dismiss`);
    assert.deepEqual([one.state.screen, one.state.dialog, one.state.entry.cards], ["sheet", null, [null, 31, 23]]);
  },

  async "rounds that both phones entered alike need no question"(one, two) {
    one.tap(`${ANNA}, ${BARTEK}, ${concedes(110)}`);
    two.tap(`${ANNA}, ${BARTEK}`);
    await two.sync();
    await one.sync();
    assert.deepEqual(await one.recorded(), [140, 100, 110]);
  },

  async "a waiting round can be corrected, whether or not it has arrived"(one) {
    for (const lost of ["request", "reply"]) {
      one.tap(`${ANNA}, ${BARTEK}`);
      await one.lose(lost);
      one.tap(`fix ${one.state.waiting[0].id}, rebid, bid 150`);
      assert.deepEqual(await one.sync(), lost === "reply" ? ["look", "round"] : []);
      if (lost === "reply") return assert.deepEqual(one.state.notice, ["sent_meanwhile"]);
      one.tap("save");
      await one.sync();
      assert.deepEqual(await one.recorded(), [150, 100]);
    }
  },

  async "an undone round that did arrive no longer counts, nor moves the deal"(one) {
    one.tap(ANNA);
    await one.lose("reply");
    one.tap("undo");
    await one.load();
    one.tap("bidder 1");
    assert.deepEqual([one.totals, one.state.entry.dealer], [[0, 0, 0], 0]);
  },

  async "a correction replaces a round whose reply was lost"(one) {
    one.tap(`${ANNA}, ${BARTEK}`);
    await one.lose("reply");
    one.tap(`fix ${one.state.waiting[0].id}, rebid, bid 150, save`);
    await one.sync();
    assert.deepEqual([await one.recorded(), one.state.question], [[150, 100], null]);
  },

  async "rounds that both phones may have entered are not counted twice during the question"(one, two) {
    one.tap(`${BARTEK}, ${ANNA}, ${concedes(100)}`);
    two.tap(`${ANNA}, ${BARTEK}`);
    await two.sync();
    await one.sync();
    assert.deepEqual([one.state.status, one.totals], ["asking", [210, 190, 35]]);
  },

  async "a round whose reply was lost counts once after a reload"(one) {
    one.tap(ANNA);
    await one.lose("reply");
    assert.equal(one.state.status, "waiting");
    await one.load();
    assert.deepEqual([one.totals, one.state.waiting], [[140, 30, 25], []]);
  },

  async "Undo and Redo work on waiting rounds"(one) {
    one.tap(`${ANNA}, ${BARTEK}, undo, undo`);
    assert.deepEqual(one.totals, [0, 0, 0]);
    one.tap("redo");
    await one.sync();
    assert.deepEqual(await one.recorded(), [140]);
  },

  async "Undo takes back a round that may have arrived, whether it did or not"(one) {
    for (const lost of ["request", "reply"]) {
      one.tap("bidder 0, bid 140, marriage hearts 0");
      await one.sync();
      one.tap("number 31, number 23, save");
      await one.lose(lost);
      one.tap(`undo, ${BARTEK}`);
      await one.sync();
      assert.equal(one.state.question, null);
    }
    assert.deepEqual(await one.recorded(), [100, 100]);
  },

  async "Undo of an unanswered round leaves the other phone's later round alone"(one, two) {
    one.tap(ANNA);
    await one.lose("reply");
    await two.sync();
    two.tap(BARTEK);
    await two.sync();
    one.tap("undo");
    await one.sync();
    assert.deepEqual(await one.recorded(), [100]);
  },

  async "a second Undo after a lost reply takes nothing more back"(one) {
    one.tap(`${ANNA}, ${BARTEK}`);
    await one.sync();
    one.tap("undo");
    await one.lose("reply");
    assert.deepEqual(one.state.notice, ["not_confirmed"]);
    one.tap("undo");
    await one.sync();
    assert.deepEqual(await one.recorded(), [140]);
  },

  async "what is typed is dropped only after a question"(one) {
    for (const action of ["redeal", "concede", "undo"]) {
      one.tap(`${TYPED}, ${action}`);
      assert.deepEqual([one.state.dialog.kind, one.state.entry.cards], ["confirm", [null, 31, 23]]);
      one.tap(`${one.state.dialog.tap} sure`);
      assert.equal(one.state.entry, null);
    }
    await one.sync();
    assert.deepEqual(await one.recorded("kind"), ["redeal", "conceded"]);
  },

  async "a correction and a change of rules with points typed are no conflict"(one) {
    one.tap(`${concedes(100)}, ${TYPED}`);
    await one.sync();
    await one.post("/rounds/1/edit", { kind: "conceded", bidder: 1, bid: 110 });
    await one.post("/rules", { rounding: "10-up", confirm: 1 });
    await one.post("/rounds/2/insert", { kind: "conceded", bidder: 1, bid: 120, once: "one-inserted" });
    await one.load();
    assert.equal(one.state.overtaken, false);
    one.tap("save");
    await one.sync();
    assert.deepEqual([one.state.question, one.totals], [null, [260, 30, 140]]);
  },

  async "marriages ticked on two phones are both kept"(one, two) {
    one.tap("bidder 0, bid 140");
    for (const page of [one, two]) await page.sync();
    one.tap("marriage hearts 0");
    two.tap("marriage spades 1");
    for (const page of [one, two, one]) await page.sync();
    const draft = { bidder: 0, bid: 140, hearts: 0, spades: 1 };
    assert.deepEqual([one.state.entry.draft, two.state.entry.draft], [draft, draft]);
  },

  async "one marriage given to two players is a clash, until it is settled"(one, two) {
    one.tap("bidder 0, bid 140, marriage hearts 0");
    two.tap("bidder 0, bid 140, marriage hearts 1");
    for (const page of [one, two]) await page.sync();
    assert.deepEqual(two.state.clash, ["hearts"]);
    two.tap("settle mine");
    for (const page of [two, one]) await page.sync();
    assert.deepEqual([one.state.entry.draft.hearts, one.state.clash, two.state.clash], [1, [], []]);
  },

  async "a round saved without the other phone's marriage is asked about"(one, two) {
    two.tap("bidder 0, bid 140, marriage spades 1");
    await two.sync();
    one.tap(ANNA);
    await one.sync();
    assert.deepEqual(one.state.question.overlooked, ["spades"]);
    one.tap("answer theirs");
    await one.sync();
    assert.deepEqual([one.totals, one.state.waiting], [[140, 70, 25], []]);
  },

  async "a marriage that was taken back does not return with its lost reply"(one) {
    for (const finish of ["", ", number 31, number 23, save"]) {
      one.tap("bidder 0, bid 140, marriage clubs 1");
      await one.lose("reply");
      one.tap(`back${finish}`);
      await one.sync();
      assert.deepEqual([one.state.entry?.draft.clubs, one.state.question], [undefined, null]);
      assert.ok(!(await one.server()).draft.flat().includes("clubs"));
    }
    assert.deepEqual(one.totals, [-140, 30, 25]);
  },

  async "an idle phone follows the other to the next round, and one with points typed is told"(one, two) {
    one.tap("bidder 0, bid 140");
    for (const page of [one, two]) await page.sync();
    one.tap("concede");
    for (const page of [one, two]) await page.sync();
    assert.equal(two.state.entry, null);
    two.tap(TYPED);
    one.tap(BARTEK);
    for (const page of [one, two]) await page.sync();
    assert.deepEqual([two.state.overtaken, two.state.entry.cards], [true, [null, 31, 23]]);
    two.tap("save");
    await two.sync();
    assert.deepEqual([two.state.status, two.state.question.conflict.rival], ["asking", 1]);
  },

  async "two tabs share one queue"(one) {
    const tab = await new Page(one.ask, one.url, one.storage).load();
    one.tap(ANNA);
    await one.send();
    tab.tap(BARTEK);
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

  async "a round that the rules have come to forbid can be put right in its place"(one) {
    await one.post("/rules", { ace_marriage: true, confirm: 1 });
    await one.sync();
    one.tap(`bidder 0, bid 140, marriage aces 0, number 31, number 23, save, ${BARTEK}`);
    await one.post("/rules", { ace_marriage: false, confirm: 1 });
    await one.sync();
    assert.match(one.state.question.error, /no ace marriage/);
    one.tap("fix, marriage hearts 0, save");
    await one.sync();
    assert.deepEqual(
      [await one.recorded(), one.totals],
      [
        [140, 100],
        [150, 130, 35],
      ],
    );
  },

  async "an expired session is renewed"(one) {
    one.state.known.csrf = "expired";
    one.tap(ANNA);
    assert.deepEqual(await one.sync(), ["round", "look", "round"]);
    assert.deepEqual(await one.recorded(), [140]);
  },

  async "a released page's queue is delivered once, and its typing goes on"(one) {
    const { csrf, game } = one.state.known;
    const forms = [
      "bidder=0&bid=140&other_bid=&hearts=0&cards-0=&cards-1=31&cards-2=23&kind=played",
      "kind=redeal",
      "bidder=2&other_bid=135&cards-0=&kind=conceded",
    ];
    const outbox = forms.map((fields, at) => {
      const token = `1-2-3-${at}`;
      return {
        url: `${one.url}/rounds`,
        token,
        revision: 0,
        body: `${query({ csrf_token: csrf, token, revision: 0 })}&${fields}`,
      };
    });
    await one.request("/rounds", outbox[0].body, "*/*"); // Its reply was lost.
    const typed = {
      fields: Object.entries({ revision: "0", bidder: "1", bid: "100", "cards-0": "10", "cards-2": "" }),
    };
    one.storage.pending = JSON.stringify(withOldRounds(NOTHING_PENDING, game, outbox, typed));
    await one.load();
    await one.sync();
    one.tap("number 10, save");
    await one.sync();
    assert.deepEqual(
      [await one.recorded(), one.totals],
      [
        [140, undefined, 135, 100],
        [210, 190, 35],
      ],
    );
  },
};

const QUEUES = [
  [["/rounds/1/edit"], [], [105, 140, 100]],
  [["/rounds"], ["both"], [100, 105, 140, 100]],
  [["/rounds"], ["replace"], [100, 140, 100]],
  [["/rounds/1/edit", "/rounds"], ["discard"], [105, 110, 100]],
  [
    ["/rounds", "/rounds"],
    ["replace", "discard"],
    [100, 140, 110],
  ],
  [
    ["/rounds", "/rounds"],
    ["discard", "replace"],
    [100, 105, 100],
  ],
];

test("the state", (t) =>
  withOracle(async (ask) => {
    for (const [name, run] of Object.entries(CASES)) await t.test(name, async () => run(...(await table(ask))));

    for (const [meanwhile, answers, bids] of QUEUES) {
      await t.test(`each queued round meets its own rival alone: ${meanwhile}; ${answers}`, async () => {
        const [one, two] = await table(ask);
        one.tap(concedes(100));
        await one.sync();
        one.tap(`${ANNA}, ${BARTEK}`);
        for (const [at, path] of meanwhile.entries())
          await two.post(path, { kind: "conceded", bidder: 2, bid: 105 + 5 * at });
        for (const answer of answers) {
          await one.sync();
          assert.equal(one.state.status, "asking");
          one.tap(`answer ${answer}`);
        }
        await one.sync();
        one.tap(concedes(120));
        await one.sync();
        assert.deepEqual(await one.recorded(), [...bids, 120]);
        assert.deepEqual(
          await one.recorded("dealer"),
          [...bids, 120].map((_, at) => at % 3),
        );
      });
    }

    await t.test("with four players, the deal and the talon go on through a reload with no network", async () => {
      const [one, two] = await table(ask, 4, { talon: "aces-50" });
      one.tap("bidder 1, bid 100, number 1, marriage clubs 0");
      for (const page of [one, two]) await page.sync();
      assert.deepEqual(two.state.entry.draft, { bidder: 1, bid: 100, talon_aces: 1, talon_marriage: "clubs" });
      one.tap("number 10, number 10, save");
      await one.load();
      one.tap("bidder 0, bid 100, number 0, number 10, number 10, save");
      assert.deepEqual(one.totals, [210, 100, 20, 20]);
      await one.sync();
      assert.deepEqual(
        [await one.recorded("dealer"), one.totals],
        [
          [0, 1],
          [210, 100, 20, 20],
        ],
      );
    });
  }));
