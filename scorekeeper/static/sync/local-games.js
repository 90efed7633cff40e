// Games that are started on the phone. It chooses their codes, so their addresses stay once the server has them.

import { carriedAgain, continued } from "../scoring/continuation.js";
import { rematch } from "../scoring/edits.js";
import { replay } from "../scoring/engine.js";
import { seated } from "../wording/people.js";
import { isPlaying, shownCopy } from "./changes.js";
import { readGame, readGames, updateGame } from "./database.js";
import { openGame } from "./session.js";
import { enqueue, heldOf, newHeld } from "./state.js";
import { groupData, randomId, seconds } from "./storage.js";

/** Seconds without a change that end an evening, as in evenings.py. */
const EVENING_GAP = 6 * 3600;

export const newCode = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {Held} held */
const startOf = ({ confirmed }) => Date.parse(confirmed.metadata.started_at);

/** The current group's games that were started here and not sent yet, the latest first. They only give suggestions. */
export async function localGames() {
  const [games, table] = [await readGames().catch(() => []), groupData.get()?.table ?? null];
  return games
    .filter(({ local, absent, confirmed }) => local && !absent && (confirmed.group ?? table) === table)
    .sort((one, other) => startOf(other) - startOf(one));
}

/** Everyone whom the phone knows, the most recent first. */
export async function roster() {
  const people = (await localGames()).flatMap(({ confirmed }) => confirmed.people);
  return [...people.map((each) => ({ ...each, person: each.name })), ...(groupData.get()?.players ?? [])];
}

/**
 * Returns the game's address, or null if the phone cannot store it. `after` is the game whose rematch it is, or with
 * `seats` whose later part.
 * @type {(game: Game, place: { code?: string, group: number | null, after?: Held, seats?: (number | null)[] }) => Promise<string | null>}
 */
export async function startLocalGame(game, { code = newCode(), group, after, seats }) {
  const [url, at] = [`/games/${code}`, seconds()];
  const people = seated(game.players, [...(after?.confirmed.people ?? []), ...(await roster())]);
  const earlier = seats && after && shownCopy(after);
  const { title, note, id = "" } = earlier?.metadata ?? {};
  const link = earlier && { title, note, continues: { id, seats } };
  const confirmed = {
    game: { ...game, players: people.map(({ name }) => name) },
    ...{ revision: 0, undo: null, redo: null, log: [], stamp: "", draft: [], group, people },
    metadata: { id: `phone-${code}`, started_at: new Date(at * 1000).toISOString(), ...link },
    earlier: earlier && { url: after.url, names: earlier.game.players, game: earlier.game },
    table: earlier?.table,
  };
  const held = { ...newHeld(url, confirmed), local: { at, after: after?.url }, scored: true };
  return (await updateGame(url, (stored) => stored ?? { ...held, write: randomId(), used: at })) ? url : null;
}

/**
 * Start the same players' next game. If they are playing a later one already, as after Back, return that.
 * @type {(held: Held) => Promise<string | null>}
 */
export async function startRematch(held) {
  const { game, group } = shownCopy(held);
  const since = (await readGames()).filter(
    (each) =>
      each.url !== held.url &&
      !each.absent &&
      !shownCopy(each).deleted &&
      each.confirmed.group === group &&
      (startOf(each) > startOf(held) || each.local?.after === held.url) &&
      String([...shownCopy(each).game.players].sort()) === String([...game.players].sort()),
  );
  const last = since.sort((one, other) => startOf(one) - startOf(other)).at(-1);
  if (last && isPlaying(shownCopy(last)) && seconds() - last.used < EVENING_GAP) return last.url;
  return startLocalGame(rematch(game), { group, after: last ?? held });
}

/**
 * End a game, and start the part that goes on from it with these places.
 * @type {(session: Session, seating: NewSeats) => Promise<string | null>}
 */
export async function continueWith(session, { places, dealer }) {
  const { game, group } = shownCopy(session.state);
  const seats = places.map(({ seat }) => seat);
  const url = await startLocalGame(continued(replay(game), places, dealer), { group, after: session.state, seats });
  if (!url) return null;
  /** @type {Change} */
  const change = {
    kind: "continue",
    later: { url, names: places.map(({ name }) => name) },
    id: randomId(),
    at: seconds(),
  };
  await session.dispatch({ type: "tap", apply: (state) => ({ ...enqueue(state, change), screen: "sheet" }) });
  return url;
}

/**
 * Make the phone's copy a game of its own, and let the server's copy, which it was taken for, keep the address.
 * Returns the new game's address, or null if the phone cannot store it.
 * @param {Session} session
 */
export async function splitOff(session) {
  const [held, code] = [heldOf(session.state), newCode()];
  const { confirmed, theirs, rival } = held;
  if (!theirs) return null;
  // A rival has its own id already, which a file may have named.
  const [url, id = ""] = [`/games/${code}`, rival ? confirmed.metadata.id : `phone-${code}`];
  const own = {
    ...{ ...held, url, theirs: null, rival: false, local: { at: rival ? startOf(held) / 1000 : undefined } },
    confirmed: { ...confirmed, stamp: "", draft: [], metadata: { ...confirmed.metadata, id } },
  };
  if (!(await updateGame(url, () => ({ ...own, write: randomId(), used: seconds() })))) return null;
  const { later } = shownCopy(held);
  if (later) await updateGame(later.url, (part) => (part?.local ? relinked(part, url, id) : undefined));
  const left = { ...newHeld(held.url, theirs), untold: /** @type {const} */ ("other_game") };
  await session.dispatch({ type: "tap", apply: (state) => ({ ...state, ...left }) });
  return url;
}

/**
 * A later part that has not been sent, as the one that follows the game with this address and id.
 * @type {(part: Stored, url: string, id: string) => Stored}
 */
function relinked(part, url, id) {
  const { metadata, earlier } = part.confirmed;
  const continues = metadata.continues && { ...metadata.continues, id };
  const confirmed = {
    ...part.confirmed,
    metadata: { ...metadata, continues },
    earlier: earlier && { ...earlier, url },
  };
  return { ...part, confirmed, local: { ...part.local, after: url }, write: randomId() };
}

/**
 * Give up a later part so that its earlier one can be reopened. False if it has rounds, or a later part of its own.
 * @param {GameLink} later
 */
export async function dropLaterPart({ url, begun }) {
  const held = await readGame(url);
  const part = held && shownCopy(held);
  if (begun || part?.game.rounds.length || part?.later) return false;
  await updateGame(url, (stored) => (stored?.local ? null : undefined));
  return true;
}

/**
 * Show a correction of one part in the starting totals of the later ones, until the server has done the same.
 * @type {(before: Copy, after: Copy) => Promise<void>}
 */
export async function carryOn(before, after) {
  const session = after.later && (await openGame(after.later.url));
  if (!session) return;
  const later = shownCopy(session.state);
  if (later.game.totals) return;
  const game = carriedAgain(later.game, later.metadata.continues?.seats ?? [], replay(before.game), replay(after.game));
  const id = randomId();
  const earlier = later.earlier && { ...later.earlier, game: after.game };
  /** @param {State} state */
  const apply = (state) =>
    enqueue({ ...state, confirmed: { ...state.confirmed, earlier } }, { kind: "carry", game, id });
  await session.dispatch({ type: "tap", apply });
  if (shownCopy(session.state).revision > later.revision) await carryOn(later, shownCopy(session.state));
}
