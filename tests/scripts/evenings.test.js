// Seeded evenings on the real sync modules and the real app. Two phones make every kind of change, among outages, lost
// replies, reloads, restores, a second group, a replaced key, lost storage and the passing of a month. At rest all
// three agree, and nothing that a phone showed is lost, doubled or back.
import assert from "node:assert/strict";
import test from "node:test";
import { sameGame } from "../../scorekeeper/static/sync/changes.js";
import { NAMES, table } from "./device.js";
import { factsOf, isSetting, Ledger, mark, Values, valuesOf } from "./ledger.js";
import { withOracle } from "./oracle.js";
import { seeded } from "./seeded.js";

const [FIRST, EVENINGS] = [Number(process.env.FIRST_EVENING ?? 1), Number(process.env.EVENINGS ?? 25)];
const STEPS = 90;
const MONTH = 31 * 24 * 3600;
/** The evening's group, and another whose key the first phone has too. */
const [GROUP, OTHER_GROUP] = [1, 2];

async function evening(ask, seed, tally) {
  const pick = seeded(seed);
  await ask("restore", "empty");
  await ask("send", `/tables/${GROUP}/use`);
  await ask("invite", "second", GROUP);
  const phones = await table(ask, pick([2, 3, 3, 4]), { pairs: seed % 2 === 0 }, seed);
  phones[1].browser = "second";
  await phones[1].open();
  const scorers = pick([phones, phones, phones, [phones[0]]]);
  await ask("back_up", "last");
  const [ledger, values] = [new Ledger(), new Values()];
  /** The first rounds of two rematches that were begun apart. */
  const rivals = [];
  const count = (name) => tally.set(name, (tally.get(name) ?? 0) + 1);
  let unique = 0;

  // A game's id changes if the server has it already, so its set-up is known by its values, which are unique.
  const shown = (phone) => factsOf(phone.game);
  const EVERY_VALUE = Object.keys(valuesOf(phones[0].facts));
  async function noted(phone, change) {
    const [before, was] = [shown(phone), valuesOf(phone.facts)];
    const result = await change();
    ledger.note(phone, before, shown(phone));
    values.note(phone.state.url, was, valuesOf(phone.facts));
    return result;
  }
  const tap = (phone, taps) => noted(phone, () => phone.tap(taps));
  function followMoves() {
    for (const { url, moved } of phones.flatMap(({ rows }) => [...rows.values()])) if (moved) values.moved(url, moved);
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
  /** A title, a date, a note and a deletion hold for all of a game's parts, which `values` does not follow. */
  const alone = (phone) => !isLaterPart(phone) && !phone.app.shownCopy(phone.session.state).later;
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
      await goOn(phone, await phone.app.startRematch(phone.session.state).catch(() => null));
    },
    // Each phone starts a rematch, and plays a round of its own before it hears of the other's.
    async separateRematches() {
      if (scorers.length < 2 || phones[0].state.url !== phones[1].state.url) return;
      const firsts = [];
      for (const phone of phones) {
        await changes.rematch(phone);
        if (!phone.state.local || phone.game.rounds.length) return;
        await enter(phone, { ...newDeal(), quickly: true });
        firsts.push(...phone.game.rounds.flatMap(mark));
      }
      rivals.push(firsts);
    },
    title: (phone) => alone(phone) && tap(phone, { kind: "title", title: `title ${unique++}` }),
    details(phone) {
      const started_at = `2020-03-14T${10 + (unique % 12)}:00:${10 + (unique % 47)}Z`;
      return alone(phone) && tap(phone, { kind: "details", started_at, note: `note ${unique++}` });
    },
    seat: (phone) => tap(phone, { kind: "seat", seat: 0, name: `Guest ${unique++}` }),
    async spelling(phone) {
      // It changes every game of that player's, so a second one would hide the first.
      if (!tally.respelt) await tap(phone, { kind: "spelling", seat: 1, name: "Bartosz" });
      tally.respelt = true;
    },
    async delete(phone) {
      if (!alone(phone)) return;
      for (const each of pick([["delete"], ["delete", "restore"], ["delete", "undo"]])) await tap(phone, each);
    },
    restoreGame: (phone) => tap(phone, "restore"),
    async goOnWithOthers(phone) {
      if (!playing(phone) || phone.state.entry) return;
      const places = phone.game.players.map((name, seat) => ({
        name: seat ? name : name === "Zosia" ? NAMES[0] : "Zosia",
        seat,
        total: 0,
      }));
      await goOn(phone, await noted(phone, () => phone.app.continueWith(phone.session, { places, dealer: 0 })));
    },
  };
  /** A new game takes its set-up from the last, so that is no longer one game's alone. */
  async function goOn(phone, url) {
    if (!url) return assert.ok(phone.indexedDB.lost);
    ledger.asked(shown(phone).filter((fact) => isSetting(fact)));
    await phone.go(url);
  }

  async function answer(phone) {
    const { question, clash, theirs, absent, url } = phone.state;
    if (absent === "locked") return ask("invite", "second", GROUP);
    if (absent === "lost" && phone.state.confirmed.deleted && !phone.state.waiting.length) return;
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
      values.asked(url, settings.includes("players") ? [...settings, "spelling"] : settings);
      // Rounds that an answer sets aside take their deals along.
      if (disputed.length) values.asked(url, ["dealer"]);
      const apart = phone.state.rival || !phone.state.confirmed.game.rounds.length;
      if (apart) ledger.askedIfOneGame = true;
      if (phone.state.rival && pick([0, 1]) && !phone.indexedDB.lost) {
        count("two games");
        values.asked(url, EVERY_VALUE);
        ledger.asked([...before, ...factsOf(theirs.game)].filter((fact) => isSetting(fact)));
        ledger.moved(before);
        return phone.go(await phone.app.splitOff(phone.session));
      }
    }
    await phone.tap(`answer ${choice}`);
    if (question !== "refusal") return;
    const after = shown(phone);
    ledger.asked([...before, ...after].filter((fact) => before.includes(fact) !== after.includes(fact)));
    values.asked(url, EVERY_VALUE);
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
    async reload(phone) {
      await regainStorage(phone);
      const held = await phone.app.readGame(phone.state.url);
      if (held) await phone.open(held.url, phone.fate() !== "answered");
    },
    async otherGame(phone) {
      await regainStorage(phone);
      const held = pick(await phone.app.readGames());
      if (held) await phone.go(held.url);
    },
    backUp: () => ask("back_up", "last"),
    async restore() {
      await ask("restore", "last");
      const codes = await ask("codes", GROUP);
      // A deleted game that the server has lost is let go.
      for (const held of phones.flatMap(({ rows, state }) => [...rows.values(), state])) {
        if (held.confirmed?.deleted && !codes.includes(held.url.split("/").pop()))
          ledger.asked(factsOf(held.confirmed.game));
      }
    },
    otherGroup: () => ask("send", `/tables/${pick([GROUP, OTHER_GROUP])}/use`),
    replaceKey: () => ask("send", `/tables/${GROUP}/key`),
    loseStorage(phone) {
      phone.indexedDB.lost = true;
    },
    regainStorage,
    // The phones then let go of what the server has confirmed, so only a later backup may be restored.
    async month() {
      await ask.wait(MONTH);
      await ask("back_up", "last");
    },
  };
  /** A page whose storage is lost stays open, as it says, until it has stored what it holds. */
  async function regainStorage(phone) {
    phone.indexedDB.lost = false;
    await phone.session.dispatch({ type: "stored" });
  }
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
  const acts = [
    ...often,
    ...often,
    ...often,
    "dealer",
    "dealer",
    "end",
    "separateRematches",
    ...Object.keys(changes),
    ...Object.keys(events),
  ];

  for (let step = 0; step < STEPS; step++) {
    const name = pick(acts);
    const phone = pick(name in changes || name === "crossing" ? scorers : phones);
    if (name === "restore") tally.restored = true;
    await ask.wait(20);
    // A page shows no button for these while it is locked out, and only Restore for a deleted game.
    const blocked = phone.state.absent === "locked" || (phone.facts.deleted && name !== "restoreGame");
    if (name in changes && blocked) continue;
    await (changes[name] ?? events[name])(phone);
    followMoves();
    count(name);
  }

  await ask("invite", "second", GROUP);
  for (const phone of phones) {
    phone.fate = () => "answered";
    await regainStorage(phone);
  }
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
        followMoves();
        await answer(phone);
      }
    }
  }

  followMoves();
  for (const phone of phones) {
    for (const { url, confirmed } of await phone.app.readGames()) {
      const { copy } = await phone.served(url);
      assert.ok(sameGame(phone.app.factsOf(confirmed), phone.app.factsOf(copy)), `${url} differs from the server's`);
    }
  }
  assert.deepEqual(await ask("codes", OTHER_GROUP), []);
  const final = [];
  for (const url of (await ask("codes", GROUP)).map((code) => `/games/${code}`)) {
    const { copy } = await phones[0].served(url);
    for (const name of values.check(url, valuesOf(phones[0].app.factsOf(copy)))) count(`checked: ${name}`);
    // A later part's start is carried from the part before it, and stays as it was once a reopening has dropped it.
    const own = factsOf(copy.log.some(({ kind }) => kind === "carry") ? { ...copy.game, start: undefined } : copy.game);
    const fused = rivals.some((firsts) => firsts.length === 2 && firsts.every((fact) => own.includes(fact)));
    assert.ok(!fused || ledger.askedIfOneGame, "two rematches became one game unasked");
    final.push(...own);
  }
  const facts = [...final.filter((fact) => !isSetting(fact)), ...new Set(final.filter((fact) => isSetting(fact)))];
  tally.set("facts checked", (tally.get("facts checked") ?? 0) + ledger.check(facts));
  Object.assign(tally, { restored: false, respelt: false });
}

test("nothing that a phone showed is lost, doubled or brought back", (t) =>
  withOracle(async (ask) => {
    await ask("start", NAMES, {});
    await ask("send", "/tables/new");
    await ask("back_up", "empty");
    const tally = new Map();
    for (let seed = FIRST; seed < FIRST + EVENINGS; seed++)
      await t.test(`evening ${seed}`, () => evening(ask, seed, tally));
    t.diagnostic(JSON.stringify(Object.fromEntries(tally)));
    assert.ok(tally.get("facts checked") > EVENINGS);
    if (EVENINGS < 25) return; // So few need not meet every kind of event.
    for (const name of ["ending", "dealer"]) assert.ok(tally.get(`checked: ${name}`) > EVENINGS / 4, name);
    assert.ok(tally.get("facts checked") > 5 * EVENINGS && tally.get("question: copies") > EVENINGS / 2);
  }));
