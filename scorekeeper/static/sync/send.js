// Sends what is waiting, game by game, from whichever page is open.

import { query } from "./draft.js";
import { fileOf } from "./game-file.js";
import { fetchGame, fetchText } from "./http.js";
import { sameRound } from "./queue.js";
import { openGame, storesOf } from "./session.js";
import { NOTHING_PENDING } from "./state.js";
import { storedValue } from "./storage.js";
import { forget, storedGames, storeOfflineData, unsentUrls } from "./stored-games.js";

/**
 * Why a game could not be sent, for as long as this page is open: a question for the scorer, or the server's refusal.
 * @type {Map<string, Phrase>}
 */
export const obstacles = new Map();

/** @type {Map<string, State["question"]>} */
export const questions = new Map();

/**
 * Null if the server is out of reach.
 * @param {string} [open] This page's game, which stays on the phone even if it is finished.
 */
export async function fetchOfflineData(open) {
  const before = storedGames().filter(({ url }) => url !== open);
  const offlineData = /** @type {OfflineData | null} */ (await json("/shelf"));
  if (offlineData) storeOfflineData(offlineData, before);
  return offlineData;
}

/** @type {(path: string, fields?: Record<string, DraftValue>) => Promise<any>} */
async function json(path, fields) {
  const post = fields && { method: "POST", body: new URLSearchParams(query(fields)) };
  const { status, text } = await fetchText(path, { ...post, headers: { Accept: "application/json" } });
  try {
    return JSON.parse(text);
  } catch {
    return fields && status === 404 ? { locked: true } : null;
  }
}

/**
 * False if the server stopped answering. The game at `open` is only started: its own page sends its rounds.
 * @type {(offlineData: OfflineData, open?: string) => Promise<boolean>}
 */
export async function deliver(offlineData, open) {
  for (let url of unsentUrls()) {
    const known = storesOf(url).known.get();
    if (known?.local) {
      const started = await startOnServer(url, known, offlineData);
      if (!started) return false;
      if (storesOf(started).known.get()?.local) continue;
      url = started;
    }
    if (url !== open && !(await sendRounds(url))) return false;
  }
  return true;
}

/** @param {string} url */
async function sendRounds(url) {
  const { status, body } = await fetchGame(url);
  const store = storesOf(url).known;
  const known = store.get();
  if (status === 404 && known) store.set({ ...known, locked: true });
  if (!body) return status === 404;
  const session = openGame(url, body.known);
  await session.run();
  questions.set(url, session.state.question);
  if (session.state.question) obstacles.set(url, ["needs_answer"]);
  else obstacles.delete(url);
  return session.state.status !== "waiting";
}

/**
 * Send a game that was started on the phone, without its rounds.
 * Returns its address, which is another if the server had it already, or null with no reply.
 * @type {(url: string, known: Known, offlineData: OfflineData) => Promise<string | null>}
 */
async function startOnServer(url, known, offlineData) {
  // The group is made by a request of its own. If one lost reply held both, the phone would have no key to the game.
  if (!known.table && !offlineData.table) {
    await json("/tables/new", { csrf_token: offlineData.csrf });
    offlineData.table = (await fetchOfflineData(url))?.table ?? null;
    if (!offlineData.table) return null;
  }
  const groupId = known.table ?? offlineData.table ?? undefined;
  const store = storesOf(url).known;
  if (store.get()?.local) store.set({ ...known, table: groupId ?? null });
  const reply = await json("/games/begun", {
    csrf_token: offlineData.csrf,
    code: url.split("/").pop(),
    table: groupId,
    after: known.local?.after?.split("/").pop(),
    file: fileOf([{ url, known, own: null }]),
    at: known.local?.at,
    clock: Math.round(Date.now() / 1000),
  });
  if (!reply) return null;
  if (reply.error) obstacles.set(url, ["text", { text: reply.error }]);
  if (!store.get()?.local) return reply.url ?? url; // Another tab was quicker.
  if (reply.locked) store.set({ ...known, locked: true });
  if (reply.known) arrive(url, reply.url, reply.known);
  return reply.url ?? url;
}

/**
 * Store the server's version of a local game, and move its waiting rounds if the server has it at another address.
 * If it was imported from this phone's file, the rounds that the file brought are dropped from the queue.
 * @type {(from: string, to: string, known: Known) => void}
 */
function arrive(from, to, known) {
  const own = storesOf(from).own.get() ?? NOTHING_PENDING;
  const target = storesOf(to);
  if (to !== from) {
    const imported = known.about.id === `phone-${from.split("/").pop()}` ? known.game.rounds : [];
    const differs = own.waiting.findIndex((item, at) => !imported[at] || !sameRound(item.round, imported[at]));
    const rest = differs < 0 ? [] : own.waiting.slice(differs);
    // With no revision, the server asks before it takes the round.
    const waiting = rest.map((item) => (differs < imported.length ? { ...item, revision: -1 } : item));
    target.own.set({ ...own, waiting: [...(target.own.get()?.waiting ?? []), ...waiting] });
    if (!target.own.works) return;
    storedValue(`moved ${from}`).set(to);
    forget(from);
  }
  target.known.set(known);
  dispatchEvent(new Event("storage"));
}
