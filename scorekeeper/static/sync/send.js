// Brings all the phone's games in step with the server, from whichever page is open.
import { say } from "../i18n.js";
import { isPlaying, shownCopy, withFacts } from "./changes.js";
import { readGame, readGames, updateGame } from "./database.js";
import { fileOf } from "./game-file.js";
import { fetchJson } from "./http.js";
import { origin } from "./rebase.js";
import { openGame } from "./session.js";
import { hasUnsent, lastStamp, newHeld } from "./state.js";
import { groupData, seconds } from "./storage.js";
import { handOver, isStray } from "./strays.js";

/** A game with nothing to send stays for so many seconds after its last change, if it is among so many latest. */
const [KEPT_FOR, MOST_KEPT] = [30 * 24 * 3600, 100];

/**
 * Why a game could not be sent, for as long as this page is open: a question for the scorer, or the server's refusal.
 * @type {Map<string, string>}
 */
export const obstacles = new Map();

/**
 * The games of which the server has been sent something since this page was loaded, and so has drawn out of date.
 * @type {Set<string>}
 */
export const delivered = new Set();

/**
 * Whether the phone has, or may have, the only copy of something. Nobody misses a deleted game that the server has
 * lost, and one that nobody had changed was most likely removed with its import.
 * @param {Held} held
 */
export function isOnlyHere(held) {
  const { absent, scored, confirmed } = held;
  const missed = absent === "lost" ? scored || confirmed.revision > 0 : absent === "locked" && scored;
  return hasUnsent(held) || (missed && !confirmed.deleted);
}

/** Whether any of the phone's games has something to send. False if its storage cannot be read. */
export const anyUnsent = () =>
  readGames().then(
    (games) => games.some(hasUnsent),
    () => false,
  );

/**
 * Send what is waiting, fetch what has changed, and clear old games away. Null if the server stopped answering.
 * It throws if the phone's storage cannot be read.
 * @param {string} [open] The game that this page shows, and keeps in step by itself once the server has it.
 * @returns {Promise<OfflineData | null>}
 */
export async function syncAll(open) {
  const games = (await readGames()).sort((one, other) => began(one) - began(other));
  const offlineData = await fetchOfflineData(games);
  if (!offlineData) return null;
  const { stamps, groups } = offlineData;
  obstacles.clear();
  for (const held of earlierPartsFirst(games)) {
    const stamp = stamps[held.url];
    const missing = !held.absent || (held.absent === "locked" && groups.includes(held.confirmed.group ?? 0));
    const due = stamp ? held.absent || hasUnsent(held) || stamp !== lastStamp(held) : missing;
    if ((held.local || (due && held.url !== open)) && !(await syncGame(held.url, offlineData))) return null;
  }
  for (const url of Object.keys(stamps)) {
    if (url === open || (await readGame(url))) continue;
    const { body } = await fetchJson(`${url}/sync`);
    const session = body && (await openGame(url, { fresh: newHeld(url, body.copy) }));
    await session?.dispatch({ type: "loaded", copy: body.copy });
  }
  await clearOldGames(open);
  return offlineData;
}

/** @param {Held} held */
const began = ({ confirmed }) => Date.parse(confirmed.metadata.started_at);

/**
 * The games in this order, but each after the one that it is the rematch or the later part of.
 * @type {(games: Held[]) => Held[]}
 */
function earlierPartsFirst(games) {
  const [left, ordered] = [new Map(games.map((held) => [held.url, held])), /** @type {Held[]} */ ([])];
  /** @param {string} [url] */
  function add(url = "") {
    const held = left.get(url);
    if (!held || !left.delete(url)) return;
    add(held.local?.after ?? held.confirmed.earlier?.url);
    ordered.push(held);
  }
  for (const { url } of games) add(url);
  return ordered;
}

/** @type {(games: Held[]) => Promise<OfflineData | null>} */
async function fetchOfflineData(games) {
  const { body } = await fetchJson(`/phone?games=${games.map(({ url }) => codeOf(url)).join(".")}`);
  const { server, table, rules, pairs, players } = body ?? {};
  if (body) groupData.set({ server, table, rules, pairs, players });
  return body ?? null;
}

/** @param {string} [url] */
const codeOf = (url) => url?.split("/").pop();

/**
 * False if the server stopped answering.
 * @type {(url: string, offlineData: OfflineData) => Promise<boolean>}
 */
async function syncGame(url, offlineData) {
  const session = await openGame(url, { csrf: offlineData.csrf });
  if (!session) return true;
  const { local } = session.state;
  if (local && !(await startOnServer(session, offlineData))) return false;
  if (session.state.local) return true;
  await session.dispatch({ type: "tap", apply: (state) => ({ ...state, behind: "changed" }) });
  await session.run();
  if (local || session.delivered) delivered.add(url);
  const stray = isStray(session.state) && (await handOver(session));
  if (stray) return syncGame(stray, offlineData);
  if (session.state.question)
    obstacles.set(session.state.url, say("Something here needs your decision. Open the game."));
  return session.state.trouble !== "no_connection";
}

/**
 * Give the server a game as it began. Its changes then follow like any others. False with no reply.
 * @type {(session: Session, offlineData: OfflineData) => Promise<boolean>}
 */
async function startOnServer(session, offlineData) {
  const { url, local, confirmed } = session.state;
  const after = local?.after ? await readGame(local.after) : undefined;
  // Without the game before, the server cannot tell whether it has this one already, or what a later part starts from.
  if (after && !after.absent && (confirmed.metadata.continues ? hasUnsent(after) : after.local)) return true;
  // The group is made by a request of its own. If one lost reply held both, the phone would have no key to the game.
  if (!confirmed.group && !offlineData.table) {
    await fetchJson("/tables/new", { csrf_token: offlineData.csrf });
    offlineData.table = (await fetchOfflineData([]))?.table ?? null;
    if (!offlineData.table) return false;
  }
  const group = confirmed.group ?? offlineData.table;
  if (!confirmed.group)
    await session.dispatch({ type: "tap", apply: (state) => ({ ...state, confirmed: { ...state.confirmed, group } }) });
  const { status, body } = await fetchJson("/games/sync", {
    csrf_token: offlineData.csrf,
    code: codeOf(url),
    table: group,
    after: codeOf(after?.url ?? local?.after),
    place: confirmed.table?.id,
    file: fileOf([{ copy: withFacts(confirmed, origin(confirmed)), changes: [] }]),
    at: local?.at,
    clock: seconds(),
  });
  if (status === 404) await session.dispatch({ type: "tap", apply: (state) => ({ ...state, absent: "locked" }) });
  if (body?.error) obstacles.set(url, body.error);
  if (body?.rival && isEmptyBesideEnded(shownCopy(session.state), body.copy)) {
    await session.dispatch({
      type: "tap",
      apply: (state) => ({ ...state, local: state.local && { at: state.local.at } }),
    });
    return !session.state.local || startOnServer(session, offlineData);
  }
  // If the server has it under another code, this copy takes that one's place, once the server has all of that.
  const other = body?.url && (await readGame(body.url));
  if (other && other.url !== url) {
    if (!other.local && !(await syncGame(other.url, offlineData))) return false;
    const now = await readGame(other.url);
    if (now && (hasUnsent(now) || now.theirs)) return true;
  }
  if (body?.copy) await session.dispatch({ type: "started", reply: body });
  return Boolean(body) || status === 404;
}

/**
 * Whether two rematches are surely two games.
 * @type {(...both: Copy[]) => boolean}
 */
const isEmptyBesideEnded = (...both) => both.some(({ game }) => !game.rounds.length) && !both.every(isPlaying);

/** @param {string} [open] */
async function clearOldGames(open) {
  const games = (await readGames()).sort((one, other) => other.used - one.used);
  for (const [at, held] of games.entries()) {
    const { url, write, used, absent } = held;
    const old = at >= MOST_KEPT || seconds() - used > KEPT_FOR;
    if (url !== open && !isOnlyHere(held) && (old || absent))
      await updateGame(url, (stored) => (stored?.write === write ? null : undefined));
  }
}
