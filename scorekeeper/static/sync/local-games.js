// Games that are started on the phone. It chooses their codes, so their addresses stay once the server has them.
import { badges, nameClass } from "../display/people.js";
import { dealerOf } from "../scoring/engine.js";
import { nameKey } from "../scoring/names.js";
import { persistStorage } from "./app-cache.js";
import { shownGame } from "./queue.js";
import { storesOf } from "./session.js";
import { groupData, storedGames } from "./stored-games.js";

const COLOURS = [0, 1, 2, 3, 4, 5, 6, 7];

export const newCode = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** The games started here and not sent yet, the latest first. */
export const localGames = () =>
  storedGames()
    .filter(({ known }) => known.local && !known.locked)
    .sort((one, other) => Number(other.known.local?.at) - Number(one.known.local?.at));

/** Everyone whom the phone knows, the most recent first. */
export function roster() {
  const newcomers = localGames().flatMap(({ known }) => known.people.map((each) => ({ ...each, person: each.name })));
  return [...newcomers, ...(groupData.get()?.players ?? [])];
}

/** @type {(names: string[]) => Person[]} */
function seated(names) {
  const known = roster();
  const found = names.map((name) => known.find((each) => nameKey(each.name) === nameKey(name)));
  const own = found.map((each) => each?.colour);
  const free = COLOURS.filter((colour) => !own.includes(colour));
  const spelt = names.map((name, seat) => found[seat]?.person ?? name);
  return spelt.map((name, seat) => {
    const colour = own.indexOf(own[seat]) === seat ? own[seat] : undefined;
    return { name, badge: badges(spelt)[seat], colour: colour ?? free.shift() ?? 0, size: nameClass(name) };
  });
}

/**
 * Returns the game's address, or null if the phone cannot store it.
 * @type {(game: Game, place: { code?: string, groupId: number | null, after?: string }) => string | null}
 */
export function startLocalGame(game, { code = newCode(), groupId, after }) {
  const [url, people, at] = [`/games/${code}`, seated(game.players), Math.round(Date.now() / 1000)];
  const store = storesOf(url).known;
  store.set({
    local: { at, after },
    table: groupId,
    about: { id: `phone-${code}`, started_at: new Date(at * 1000).toISOString() },
    game: { ...game, players: people.map(({ name }) => name) },
    people,
    ...{
      revision: 0,
      stamp: "",
      playing: true,
      draft: [],
      recent: [],
      undo: false,
      redo: false,
      csrf: "",
      version: "",
    },
  });
  persistStorage();
  return store.works ? url : null;
}

/**
 * A second tap, or Back and another, leads to the same game.
 * @type {(url: string, state: State) => string | null}
 */
export function startLocalRematch(url, state) {
  const last = shownGame(state);
  const game = { players: last.players, rules: last.rules, first_dealer: dealerOf(last), rounds: [] };
  const earlier = localGames().find(({ known }) => known.local?.after === url);
  return earlier?.url ?? startLocalGame(game, { groupId: state.known.table, after: url });
}
