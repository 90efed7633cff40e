// Seeded evenings on the real sync modules and the real app. Two phones make every kind of change, among outages, lost
// replies, reloads and restores. At rest all three agree, and nothing that a phone showed is lost, doubled or back.
import assert from "node:assert/strict";
import test from "node:test";
import { sameGame } from "../../scorekeeper/static/sync/changes.js";
import { NAMES, table } from "./device.js";
import { withOracle } from "./oracle.js";
import { seeded } from "./seeded.js";

const [FIRST, EVENINGS] = [Number(process.env.FIRST_EVENING ?? 1), Number(process.env.EVENINGS ?? 25)];
const STEPS = 60;

/** What tells an entry from every other of the evening. Redeals are all alike, so they have none. */
const mark = ({ kind, bid, cards, scores, note }) =>
  kind === "redeal" ? [] : JSON.stringify([bid, (cards ?? scores)?.filter((each) => each !== null).sort(), note]);

/** What a sheet shows, as a list of facts. */
const factsOf = ({ rounds, rules, start }) => [
  ...rounds.flatMap(mark),
  ...(rules.round_limit ? [`limit ${rules.round_limit}`] : []),
  ...(start?.[0].falls ? [`falls ${start[0].falls}`] : []),
];

const isSetting = (fact) => fact[0] !== "[";

/** What the scorers did to each fact, worked out from what their phones showed before and after each tap. */
class Ledger {
  facts = new Map();

  entry(fact) {
    if (!this.facts.has(fact)) this.facts.set(fact, { present: false, takenOffBy: new Set(), putBy: new Set() });
    return this.facts.get(fact);
  }

  note(phone, before, after) {
    for (const fact of after.filter((each) => !before.includes(each))) {
      Object.assign(this.entry(fact), { present: true }).putBy.add(phone);
    }
    for (const fact of before.filter((each) => !after.includes(each))) {
      Object.assign(this.entry(fact), { present: false }).takenOffBy.add(phone);
    }
  }

  /** An answer may keep these facts or set them aside. */
  asked(facts) {
    for (const fact of facts) this.entry(fact).asked = true;
  }

  /** An answer has put these facts in other rounds' places, so another phone's entry of them is a round of its own. */
  moved(facts) {
    for (const fact of facts) this.entry(fact).moved = true;
  }

  check(final) {
    let checked = 0;
    for (const [fact, { present, putBy, takenOffBy, asked, moved }] of this.facts) {
      const count = final.filter((each) => each === fact).length;
      // Where two phones each took it off or put it back, the order of their taps does not say which counts.
      const unclear = asked || (takenOffBy.size && (putBy.size > 1 || (present && takenOffBy.size > 1)));
      if (unclear) assert.ok(count <= (moved ? putBy.size : 1), `${fact} is there ${count} times`);
      else assert.equal(count, Number(present), `${fact} is there ${count} times`);
      checked += !unclear;
    }
    assert.deepEqual(
      final.filter((fact) => !this.facts.has(fact)),
      [],
    );
    return checked;
  }
}

async function evening(ask, seed, tally) {
  const pick = seeded(seed);
  await ask("restore", "empty");
  const phones = await table(ask, pick([2, 3, 3, 4]), { pairs: seed % 2 === 0 }, seed);
  const scorers = pick([phones, phones, phones, [phones[0]]]);
  await ask("back_up", "last");
  const ledger = new Ledger();
  const count = (name) => tally.set(name, (tally.get(name) ?? 0) + 1);
  let unique = 0;

  // A game's id changes if the server has it already, so its set-up is known by its values, which are unique.
  const shown = (phone) => factsOf(phone.game);
  const endings = new Map();
  async function tap(phone, taps) {
    const [before, { ended, highest_wins }] = [shown(phone), phone.game];
    await phone.tap(taps);
    ledger.note(phone, before, shown(phone));
    const now = phone.game;
    if (Boolean(now.ended || now.highest_wins) !== Boolean(ended || highest_wins)) noteEnding(phone);
  }
  function noteEnding(phone) {
    const { url } = phone.state;
    endings.set(url, {
      by: new Set(endings.get(url)?.by).add(phone),
      ended: Boolean(phone.game.ended || phone.game.highest_wins),
      asked: endings.get(url)?.asked,
    });
  }

  /** Bids are too high to be made, so nobody wins by a round. Each deal's points are its own. */
  function newDeal() {
    const number = unique++;
    return { bid: 400 - 5 * Math.floor(number / 25), points: 2 + (number % 25), called: pick([0, 0, 1]) };
  }
  async function enter(phone, { bid, points, called, quickly }) {
    const [entry, game] = phone.app.entering(phone.session.state) ?? [];
    if (!entry || phone.state.clash.length) return;
    const bidder = (entry.dealer + 1) % game.players.length;
    const sides = [...entry.cards.keys()];
    const piles = sides.filter((side) => side !== bidder % sides.length && (sides.length < 4 || side !== entry.dealer));
    const numbers = piles.map((seat, at) => `pile ${seat}, number ${at ? 30 : points}`);
    await tap(phone, `bidder ${bidder}, bid ${bid}, mode ${called ? "called" : "cards"}, ${numbers.join(", ")}`);
    if (!quickly && pick([0, 0, 0, 1])) await phone.sync(); // Another phone's round may come in while this one is typed.
    await tap(phone, called ? "failed" : "save");
    if (phone.state.fix) await phone.tap("close sure");
  }
  const playing = (phone) => phone.app.isPlaying(phone.app.shownCopy(phone.session.state));
  const isLaterPart = (phone) => phone.state.confirmed.metadata.continues;
  const some = (phone) => pick(phone.game.rounds)?.id;
  const adjustment = () => ({ kind: "adjustment", seat: 0, points: -5, note: `note ${unique}`, id: `a${unique++}` });

  const changes = {
    record: (phone) => enter(phone, newDeal()),
    // Both phones score one deal, neither knowing of the other's.
    async sameRound() {
      const [one, two] = scorers.map((phone) => phone.app.entering(phone.session.state)?.[0]);
      const atOneTable = two && one?.dealer === two.dealer && phones[0].state.url === phones[1].state.url;
      if (!atOneTable || phones.some((phone) => phone.state.entry || phone.state.fix)) return;
      const deal = { ...newDeal(), quickly: true };
      for (const phone of phones) await enter(phone, deal);
      count("scored on both");
    },
    async correct(phone) {
      const round = pick(phone.game.rounds);
      if (round?.kind === "adjustment") return tap(phone, { kind: "edit", round: { ...adjustment(), id: round.id } });
      if (round) await phone.tap(`edit ${round.id}`).then(() => enter(phone, newDeal()));
    },
    insert: (phone) => some(phone) && phone.tap(`insert ${some(phone)}`).then(() => enter(phone, newDeal())),
    remove: (phone) => some(phone) && tap(phone, `remove ${some(phone)}`),
    async undo(phone) {
      for (const each of pick([["undo"], ["undo", "undo"], ["undo", "redo"]])) await tap(phone, each);
    },
    redo: (phone) => tap(phone, "redo"),
    redeal: (phone) => tap(phone, "redeal"),
    bid: (phone) => phone.tap(`bidder ${pick([0, 1])}, bid 400, close`),
    adjust: (phone) => playing(phone) && tap(phone, { kind: "record", round: adjustment() }),
    dealer: (phone) => playing(phone) && tap(phone, { kind: "dealer", dealer: pick([0, 1]) }),
    rules: (phone) =>
      !isLaterPart(phone) &&
      tap(phone, { kind: "rules", rules: { ...phone.game.rules, round_limit: 40 + (unique++ % 60) } }),
    async start(phone) {
      if (isLaterPart(phone)) return;
      const counts = { total: 0, zeros: 0, barrel_rounds: 0, falls: 1 + unique++, concessions: 0 };
      await tap(phone, { kind: "start", start: phone.game.players.slice(phone.game.pairs ? 2 : 0).map(() => counts) });
    },
    async end(phone) {
      if (!playing(phone)) return tap(phone, "reopen");
      await tap(phone, `stop ${pick(["highest", "none"])}`);
    },
    async rematch(phone) {
      if (playing(phone)) await tap(phone, "stop highest");
      if (playing(phone) || phone.app.shownCopy(phone.session.state).later) return;
      await goOn(phone, await phone.app.startRematch(phone.session.state));
    },
    async goOnWithOthers(phone) {
      if (!playing(phone) || phone.state.entry) return;
      const places = phone.game.players.map((name, seat) => ({
        name: seat ? name : name === "Zosia" ? NAMES[0] : "Zosia",
        seat,
        total: 0,
      }));
      const url = await phone.app.continueWith(phone.session, places);
      noteEnding(phone);
      await goOn(phone, url);
    },
  };
  /** A new game takes its set-up from the last, so that is no longer one game's alone. */
  async function goOn(phone, url) {
    ledger.asked(shown(phone).filter((fact) => isSetting(fact)));
    await phone.go(url);
  }

  async function answer(phone) {
    const { question, clash, theirs, absent, url } = phone.state;
    if (absent === "lost") return phone.tap("send-again").then(() => count("sent again"));
    if (clash.length) return phone.tap(`settle ${pick(["mine", "theirs"])}`);
    if (!question) return theirs && phone.tap(phone.state.fix ? "close sure" : "clear sure");
    count(`question: ${question}`);
    assert.ok(scorers.length > 1 || tally.restored, "a lone scorer has nobody to disagree with");
    const [before, choice] = [
      shown(phone),
      question === "refusal" ? "theirs" : pick(["theirs", "mine", "both", "both"]),
    ];
    if (question === "copies") {
      const { lines, settings } = phone.app.rebase(phone.session.state, phone.session.state.theirs);
      const disputed = lines.filter((line) => line.disputed).flatMap(({ mine, theirs }) => [mine, theirs]);
      ledger.asked(disputed.filter(Boolean).flatMap(mark));
      const replacing = lines.filter((line) => choice === "mine" && line.disputed && line.mine && line.theirs);
      ledger.moved(replacing.flatMap(({ mine }) => mark(mine)).filter((fact) => !factsOf(theirs.game).includes(fact)));
      if (settings.includes("rules") || settings.includes("start"))
        ledger.asked([...before, ...factsOf(theirs.game)].filter((fact) => isSetting(fact)));
      if (settings.includes("ending")) endings.set(url, { ...endings.get(url), asked: true });
    }
    await phone.tap(`answer ${choice}`);
    if (question !== "refusal") return;
    const after = shown(phone);
    ledger.asked([...before, ...after].filter((fact) => before.includes(fact) !== after.includes(fact)));
    endings.set(url, { ...endings.get(url), asked: true });
  }

  const NETWORKS = [["answered"], ["answered"], ["request"], ["answered", "answered", "reply", "request"]];
  const events = {
    sync: (phone) => phone.sync(),
    background: (phone) => phone.syncAll(),
    answer,
    network(phone) {
      const fates = pick(NETWORKS);
      phone.fate = () => pick(fates);
    },
    async crossing(phone) {
      phone.meanwhile = async () => {
        phone.meanwhile = () => {};
        await pick([() => changes.adjust(phone), () => phones.find((other) => other !== phone).sync()])();
      };
      await phone.sync();
      phone.meanwhile = () => {};
    },
    reload: (phone) => phone.open(phone.state.url, phone.fate() !== "answered"),
    async otherGame(phone) {
      await phone.go(pick(await phone.app.readGames()).url);
    },
    backUp: () => ask("back_up", "last"),
    restore: () => ask("restore", "last"),
  };
  const often = [
    "sameRound",
    "record",
    "record",
    "record",
    "record",
    "sync",
    "sync",
    "sync",
    "sync",
    "answer",
    "answer",
    "network",
    "background",
  ];
  const acts = [...often, ...often, ...Object.keys(changes), ...Object.keys(events)];

  for (let step = 0; step < STEPS; step++) {
    const name = pick(acts);
    const phone = pick(name in changes || name === "crossing" ? scorers : phones);
    if (name === "restore") tally.restored = true;
    await (changes[name] ?? events[name])(phone);
    count(name);
  }

  for (const phone of phones) phone.fate = () => "answered";
  const unsettled = (held) => held.waiting.length || held.local || held.theirs || held.absent || held.clash.length;
  for (let [passes, calm] = [0, 0]; calm < 2; passes++) {
    assert.ok(passes < 30, "the phones never come to rest");
    calm++;
    for (const phone of phones) {
      await phone.syncAll();
      if (phone.app.delivered.size) calm = 0;
      phone.app.delivered.clear();
      for (const { url } of (await phone.app.readGames()).filter(unsettled)) {
        calm = 0;
        await phone.go(url);
        await phone.sync();
        await answer(phone);
      }
    }
  }

  const games = await ask("export");
  for (const phone of phones) {
    for (const { url, confirmed } of await phone.app.readGames()) {
      const { copy } = await phone.served(url);
      assert.ok(sameGame(confirmed.game, copy.game), `${url} differs from the server's`);
      const { by, ended, asked } = endings.get(url) ?? {};
      if (by?.size === 1 && !asked && scorers.length === 1)
        assert.equal(Boolean(copy.game.ended || copy.game.highest_wins), ended);
    }
  }
  const final = games.flatMap((game) => factsOf(game));
  const facts = [...final.filter((fact) => !isSetting(fact)), ...new Set(final.filter((fact) => isSetting(fact)))];
  tally.set("facts checked", (tally.get("facts checked") ?? 0) + ledger.check(facts));
  tally.restored = false;
}

test("nothing that a phone showed is lost, doubled or brought back", (t) =>
  withOracle(async (ask) => {
    await ask("start", NAMES, {});
    await ask("back_up", "empty");
    const tally = new Map();
    for (let seed = FIRST; seed < FIRST + EVENINGS; seed++)
      await t.test(`evening ${seed}`, () => evening(ask, seed, tally));
    t.diagnostic(JSON.stringify(Object.fromEntries(tally)));
    assert.ok(tally.get("facts checked") > 5 * EVENINGS && tally.get("question: copies") > EVENINGS / 2);
  }));
