// What the scorers of an evening did, worked out from what their phones showed, and checked against the server's games.
import assert from "node:assert/strict";

/** What tells an entry from every other of the evening. Redeals are all alike, so they have none. */
export const mark = ({ kind, bid, cards, scores, note }) =>
  kind === "redeal" ? [] : JSON.stringify([bid, (cards ?? scores)?.filter((each) => each !== null).sort(), note]);

/** What a sheet shows, as a list of facts. */
export const factsOf = ({ rounds, rules, start }) => [
  ...rounds.flatMap(mark),
  ...(rules.round_limit ? [`limit ${rules.round_limit}`] : []),
  ...(start?.[0].falls ? [`falls ${start[0].falls}`] : []),
];

export const isSetting = (fact) => fact[0] !== "[";

/** What the scorers did to each fact, worked out from what their phones showed before and after each tap. */
export class Ledger {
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

/**
 * The facts of which a game has one value. Each round moves the deal on one seat, so `dealer` is how far the deal has
 * been moved beside that.
 */
export function valuesOf({ players, rounds, first_dealer, next_dealer, ended, highest_wins, ...rest }) {
  const deals = rounds.filter(({ kind }) => kind !== "adjustment");
  const last = deals.at(-1);
  const dealer = next_dealer ?? (last ? last.dealer + Number(last.kind !== "redeal") : first_dealer);
  const played = deals.filter(({ kind }) => kind !== "redeal").length;
  return {
    ending: highest_wins ? "highest" : ended ? "no winner" : "none",
    dealer: (dealer + (players.length - 1) * played) % players.length,
    title: rest.title ?? "",
    note: rest.note ?? "",
    date: rest.started_at < "2021" ? rest.started_at : "as begun",
    players: players[0],
    spelling: players[1],
    deleted: Boolean(rest.deleted),
  };
}

/** Each game's values as they were last set. One that was set without knowing of the setting before is unclear. */
export class Values {
  games = new Map();

  of(url) {
    if (!this.games.has(url)) this.games.set(url, new Map());
    return this.games.get(url);
  }

  note(url, before, after) {
    for (const name of Object.keys(after).filter((each) => before[each] !== after[each])) {
      const last = this.of(url).get(name);
      const unclear = last && (last.unclear || last.twice || ![before[name], after[name]].includes(last.value));
      // Two phones have each set this value, so one that changes it again may not know of the other's setting.
      this.of(url).set(name, { value: after[name], unclear, twice: last?.value === after[name] });
    }
  }

  /** An answer may keep these values or set them aside. */
  asked(url, names) {
    for (const name of names) this.of(url).set(name, { unclear: true });
  }

  /** Two addresses have turned out to be one game's. */
  moved(from, to) {
    for (const [name, one] of this.of(from)) {
      const other = this.of(to).get(name) ?? one;
      this.of(to).set(name, { value: one.value, unclear: one.unclear || other.unclear || one.value !== other.value });
    }
    this.games.delete(from);
  }

  /** Returns the names of the values that could be checked. */
  check(url, final) {
    const clear = [...this.of(url)].filter(([, { unclear }]) => !unclear);
    for (const [name, { value }] of clear) assert.equal(final[name], value, `${name} of ${url}`);
    return clear.map(([name]) => name);
  }
}
