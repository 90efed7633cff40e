// What older releases left on a phone is taken over, and delivered once. The phones and their servers are fixtures.
import assert from "node:assert/strict";
import test from "node:test";
import { Device } from "./device.js";
import { withOracle } from "./oracle.js";
import { conceded } from "./taps.js";

/** A phone of format 3. The server has a concession of 100, and on the phone a played 140 waits. */
async function format3(ask) {
  const { links, localStorage } = await ask("open_fixture", "format-3");
  const [url, phone] = [links.game, new Device(ask, 1)];
  const [known, game] = ["known", "game"].map((name) => JSON.parse(localStorage[`${name} ${url}`]));
  /** Upgrade it, with these keys for the game. */
  async function upgrade(keys) {
    for (const [name, value] of Object.entries(keys)) phone.localStorage[`${name} ${url}`] = JSON.stringify(value);
    await phone.open(url, true);
    assert.deepEqual(
      Object.keys(phone.localStorage).filter((key) => key.includes(url)),
      [],
    );
    await phone.sync();
  }
  return { phone, url, known, game, upgrade };
}

const CASES = {
  async "format 3: a round whose reply was lost, one that was withdrawn, and one more"(ask) {
    const { phone, url, known, game, upgrade } = await format3(ask);
    const [sent] = game.waiting;
    const other = await new Device(ask, 2).open(url);
    await other.app.act(other.session, { kind: "record", round: { ...sent.round, id: "its-own" } }, sent.id);
    await other.sync();
    const next = (bid, more) => ({ ...sent, id: `phone-${bid}`, round: { ...conceded(bid), dealer: 2 }, ...more });
    await upgrade({ known, game: { ...game, waiting: [sent, next(110, { withdrawn: true }), next(120)] } });
    assert.deepEqual([phone.state.question, await phone.recorded()], [null, [100, 140, 120]]);
  },

  async "format 3: a correction made elsewhere since stays, with no question"(ask) {
    const { phone, url, known, game, upgrade } = await format3(ask);
    await ask("post", url, "rounds/1/edit", conceded(105));
    await upgrade({ known, game });
    assert.deepEqual([phone.state.question, await phone.recorded()], [null, [105, 140]]);
  },

  async "format 3: a round recorded elsewhere since is asked about, also if only the waiting round was stored"(ask) {
    for (const withKnown of [true, false]) {
      const { phone, url, known, game, upgrade } = await format3(ask);
      await ask("post", url, "rounds", conceded(150));
      await upgrade(withKnown ? { known, game } : { game });
      assert.equal(phone.state.question, "copies");
      await phone.tap("answer both");
      await phone.sync();
      assert.deepEqual(await phone.recorded(), [100, 140, 150]); // The phone's was played in 2025.
    }
  },

  async "format 1: the queue is delivered once, and the typing goes on"(ask) {
    const { games, forms } = await ask("open_fixture", "format-1", "scorer");
    const [url, phone] = [games.playing, new Device(ask, 1)];
    const queued = (fields) => ({
      ...fields,
      revision: Number(fields.revision),
      body: String(new URLSearchParams(fields)),
    });
    const redeal = { token: "1-2-3-0", revision: forms.open.revision, kind: "redeal" };
    await ask("ask", `${url}/rounds`, String(new URLSearchParams({ ...forms.open, ...redeal }))); // Its reply was lost.
    phone.localStorage[`outbox ${url}`] = JSON.stringify(
      [redeal, { ...redeal, token: "1-2-3-1", ...conceded(135, 1) }].map(queued),
    );
    phone.localStorage[`typed ${url}`] = JSON.stringify({ fields: Object.entries(forms.open) });
    await phone.open(url, true);
    await phone.sync();
    await phone.tap("number 30, number 20, save");
    await phone.sync();
    // From 220, 190 and 35: the concession gives 60, 0 and 60, and Celina's 130 gives 70, 20 and 130.
    assert.deepEqual(
      [(await phone.recorded()).slice(3), phone.totals],
      [
        [undefined, 135, 130],
        [350, 210, 225],
      ],
    );
  },

  async "format 4: its games go into a file and to the server, and each counts once"(ask) {
    const { indexedDB } = await ask("open_fixture", "format-4");
    const phone = new Device(ask, 1, { rows: new Map(indexedDB.map((held) => [held.url, held])) });
    const rounds = async () => (await ask("export")).flatMap((game) => game.rounds ?? []).length;
    const before = await rounds();
    await phone.restart();
    await ask("upload", phone.app.fileOfHeld((await phone.app.readGames()).filter(phone.app.isOnlyHere)));
    await phone.syncAll();
    assert.deepEqual([await rounds(), (await phone.app.readGames()).some(phone.app.isOnlyHere)], [before + 2, false]);
  },
};

test("older phones", (t) =>
  withOracle(async (ask) => {
    for (const [name, run] of Object.entries(CASES)) await t.test(name, () => run(ask));
  }));
