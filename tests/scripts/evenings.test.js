// Seeded evenings of taps, lost requests and replies, reloads, a second tab and a second phone, on the real app.
import assert from "node:assert/strict";
import test from "node:test";
import { entering } from "../../scorekeeper/static/game/taps.js";
import { active } from "../../scorekeeper/static/sync/entry.js";
import { withOracle } from "./oracle.js";
import { Page, table } from "./phone.js";
import { seeded } from "./seeded.js";

const EVENINGS = Number(process.env.EVENINGS ?? 6);
const STEPS = 110;

/** What tells one saved round from every other of the evening. */
const mark = (round) => JSON.stringify([round.bidder, round.bid, round.cards ?? round.scores]);

async function evening(ask, seed) {
  const pick = seeded(seed);
  const [one, two] = await table(ask, pick([3, 3, 4]));
  const pages = [one, one, one, ...pick([[], [two], [two, two], [await new Page(ask, one.url, one.storage).load()]])];
  const wanted = new Set(); // Saved, and neither undone, discarded nor replaced by its scorer's choice.
  const replaced = new Set();
  let [points, questions] = [1, 0];

  function answer(page) {
    const { question, waiting, clash } = page.state;
    if (clash.length) page.tap(`settle ${pick(["mine", "theirs"])}`);
    if (!question) return;
    questions++;
    const choice = pick(question.overlooked ? ["mine", "theirs"] : ["both", "both", "replace", "discard"]);
    if (choice === "discard") wanted.delete(mark(waiting[0].round));
    page.tap(`answer ${choice}`);
  }

  // Bids are too high to be made, so nobody wins.
  function enter(page) {
    const [entry, game] = entering(page.state);
    const seat = pick([...game.players.keys()]);
    if (entry.draft.bidder === undefined) return page.tap(`bidder ${seat}`);
    if (!entry.draft.bid || entry.bidding) return page.tap(`bid ${pick([390, 395, 400])}`);
    if (pick([0, 0, 0, 1]))
      return page.tap(pick(["back", "mode called", "mode cards", `marriage spades ${seat}`, `marriage clubs ${seat}`]));
    if (active(entry, game) !== null) return page.tap(`number ${2 + (points++ % 57)}`);
    const before = page.state.waiting.length;
    page.tap(entry.mode === "called" ? "failed" : "save");
    const saved = page.state.waiting[before];
    if (saved) wanted.add(mark(saved.round));
  }

  function undo(page) {
    const last = page.state.waiting.findLast((item) => !item.withdrawn);
    if (!last || page.state.entry) return;
    page.tap("undo");
    if (!page.state.notice) wanted.delete(mark(last.round));
  }

  // A replacement takes its rival away when the server applies it.
  for (const page of new Set(pages)) {
    const request = page.request.bind(page);
    page.request = async (path, body) => {
      const [, entry] = path.match(/(\d+)\/edit/) ?? [];
      const rival = entry && (await page.server()).game.rounds[entry - 1];
      const reply = await request(path, body);
      if (rival && !reply.body.known.game.rounds.map(mark).includes(mark(rival))) replaced.add(mark(rival));
      return reply;
    };
  }

  const burst = (page) => {
    for (let taps = pick([1, 3, 6]); taps; taps--) enter(page);
  };
  const network = (page) =>
    page.flight ? page.receive(pick([true, true, false])) : page.send(pick([true, true, true, false]));
  const poll = async (page) => page.dispatch({ type: "polled", status: 200, stamp: (await page.server()).stamp });
  const acts = [
    burst,
    burst,
    burst,
    burst,
    network,
    network,
    network,
    network,
    network,
    answer,
    answer,
    undo,
    poll,
    (page) => page.load(),
  ];
  for (let step = 0; step < STEPS; step++) {
    const page = pick(pages);
    page.dispatch({ type: "retry" }); // It sees what its other tab has stored.
    await pick(acts)(page);
  }
  for (const page of new Set(pages)) {
    for (await page.sync(); page.state.question; await page.sync()) answer(page);
    assert.deepEqual(page.state.waiting, []);
  }

  const { rounds } = (await one.server()).game;
  const expected = [...wanted].filter((each) => !replaced.has(each));
  assert.deepEqual(rounds.map(mark).sort(), [...expected].sort());
  if (new Set(pages).size === 1) {
    assert.equal(questions, 0, "a lone phone has nobody to disagree with");
    assert.deepEqual(rounds.map(mark), expected);
    assert.deepEqual(
      rounds.map(({ dealer }) => dealer),
      rounds.map((_, at) => at % one.totals.length),
    );
  }
  return { rounds: rounds.length, questions };
}

test("no round is lost or doubled", (t) =>
  withOracle(async (ask) => {
    const all = { rounds: 0, questions: 0 };
    for (let seed = 1; seed <= EVENINGS; seed++) {
      await t.test(`evening ${seed}`, async () => {
        for (const [name, count] of Object.entries(await evening(ask, seed))) all[name] += count;
      });
    }
    t.diagnostic(JSON.stringify(all));
    assert.ok(all.rounds > 3 * EVENINGS && all.questions > EVENINGS / 2);
  }));
