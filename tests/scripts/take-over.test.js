// What older releases left in a phone's localStorage is taken over, and delivered once.
import assert from "node:assert/strict";
import test from "node:test";
import { table } from "./device.js";
import { withOracle } from "./oracle.js";
import { conceded } from "./taps.js";

const query = (fields) => String(new URLSearchParams(fields));

/** As a page of format 3 asks. Without `fields` it only looks. */
async function format3(phone, path = "", fields = null) {
  const body = fields && query({ ...fields, csrf_token: phone.state.csrf });
  return JSON.parse((await phone.ask("ask", phone.state.url + path, body, "application/json")).text).known;
}

/** Upgrade a phone that holds only these keys. */
async function upgrade(phone, keys) {
  phone.rows.clear();
  for (const [name, value] of Object.entries(keys))
    phone.localStorage[`${name} ${phone.state.url}`] = JSON.stringify(value);
  await phone.open(undefined, true);
  assert.deepEqual(Object.keys(phone.localStorage), []);
}

const waiting = (bid, dealer, revision, more) => ({
  id: `phone-${bid}`,
  round: { ...conceded(bid), dealer },
  revision,
  seen: {},
  offered: [],
  ...more,
});
const pending = (...items) => ({ waiting: items, entry: null, since: 0, seen: {}, offered: [] });

const CASES = {
  async "format 3: a round whose reply was lost, one that was withdrawn, and one more"(one) {
    const known = await format3(one, "/rounds", { ...conceded(100), once: "phone-100", revision: 0 });
    await format3(one, "/rounds", { ...conceded(110), once: "phone-110", revision: 1 });
    const game = pending(waiting(110, 1, 1, { withdrawn: true }), waiting(120, 1, 1));
    await upgrade(one, { known, game });
    assert.deepEqual(one.totals, [0, 120, 120]);
    await one.tap(`edit ${one.id(0)}, rebid, bid 105, concede`);
    await one.sync();
    assert.deepEqual([one.state.question, await one.recorded()], [null, [105, 120]]);
  },

  async "format 3: a question that was open is asked again"(one) {
    await one.post("rounds", conceded(150));
    await upgrade(one, { known: await format3(one), game: pending(waiting(110, 0, 0)) });
    await one.sync();
    await one.tap("answer both");
    await one.sync();
    assert.deepEqual(await one.recorded(), [150, 110]);
  },

  async "format 3: a correction made elsewhere since stays, with no question"(one) {
    await one.post("rounds", conceded(100));
    const known = await format3(one);
    await one.post("rounds/1/edit", conceded(105));
    await upgrade(one, { known, game: pending(waiting(110, 1, 1)) });
    await one.sync();
    assert.deepEqual([one.state.question, await one.recorded()], [null, [105, 110]]);
  },

  async "formats 1 and 2: the queue is delivered once, and the typing goes on"(one, _, ask) {
    const { csrf, url } = one.state;
    const forms = [
      "bidder=0&bid=140&other_bid=&hearts=0&cards-0=&cards-1=31&cards-2=23&kind=played",
      "kind=redeal",
      "bidder=2&other_bid=135&cards-0=&kind=conceded",
    ];
    const outbox = forms.map((fields, at) => {
      const token = `1-2-3-${at}`;
      return {
        url: `${url}/rounds`,
        token,
        revision: 0,
        body: `${query({ csrf_token: csrf, token, revision: 0 })}&${fields}`,
      };
    });
    await ask("ask", `${url}/rounds`, outbox[0].body); // Its reply was lost.
    const typed = {
      fields: Object.entries({ revision: "0", bidder: "1", bid: "100", "cards-0": "10", "cards-2": "" }),
    };
    await upgrade(one, { outbox, typed });
    await one.sync();
    await one.tap("number 10, save");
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

test("older phones", (t) =>
  withOracle(async (ask) => {
    for (const [name, run] of Object.entries(CASES)) await t.test(name, async () => run(...(await table(ask)), ask));
  }));
