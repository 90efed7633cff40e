// Sends what is waiting, game by game, from whichever page is open.

import { query } from "./draft.js";
import { fileOf } from "./game-file.js";
import { ask, exchange } from "./http.js";
import { sameRound } from "./queue.js";
import { openGame, storesOf } from "./session.js";
import { NOTHING_KEPT } from "./state.js";
import { kept } from "./storage.js";
import { forget, held, restock, unsent } from "./stored-games.js";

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
export async function fetchShelf(open) {
  const before = held().filter(({ url }) => url !== open);
  const shelf = /** @type {Shelf | null} */ (await json("/shelf"));
  if (shelf) restock(shelf, before);
  return shelf;
}

/** @type {(path: string, fields?: Record<string, DraftValue>) => Promise<any>} */
async function json(path, fields) {
  const post = fields && { method: "POST", body: new URLSearchParams(query(fields)) };
  const { status, text } = await ask(path, { ...post, headers: { Accept: "application/json" } });
  try {
    return JSON.parse(text);
  } catch {
    return fields && status === 404 ? { locked: true } : null;
  }
}

/**
 * False if the server stopped answering. The game at `open` is only started: its own page sends its rounds.
 * @type {(shelf: Shelf, open?: string) => Promise<boolean>}
 */
export async function deliver(shelf, open) {
  for (let url of unsent()) {
    const known = storesOf(url).known.get();
    if (known?.local) {
      const started = await startOnServer(url, known, shelf);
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
  const { status, body } = await exchange(url);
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
 * Returns the game's address, which is another if the server had it already, or null with no reply.
 * @type {(url: string, known: Known, shelf: Shelf) => Promise<string | null>}
 */
async function startOnServer(url, known, shelf) {
  // A step of its own: were its reply lost with the game in it, the phone would have no key to that game.
  if (!known.table && !shelf.table) {
    await json("/tables/new", { csrf_token: shelf.csrf });
    shelf.table = (await fetchShelf(url))?.table ?? null;
    if (!shelf.table) return null;
  }
  const table = known.table ?? shelf.table ?? undefined;
  const store = storesOf(url).known;
  if (store.get()?.local) store.set({ ...known, table: table ?? null });
  const reply = await json("/games/begun", {
    csrf_token: shelf.csrf,
    code: url.split("/").pop(),
    table,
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
 * A game that came by a file has rounds that no revision made, so the server cannot tell that they are the same.
 * @type {(from: string, to: string, known: Known) => void}
 */
function arrive(from, to, known) {
  const own = storesOf(from).own.get() ?? NOTHING_KEPT;
  const target = storesOf(to);
  if (to !== from) {
    const imported = known.about.id === `phone-${from.split("/").pop()}` ? known.game.rounds : [];
    const differs = own.waiting.findIndex((item, at) => !imported[at] || !sameRound(item.round, imported[at]));
    const rest = differs < 0 ? [] : own.waiting.slice(differs);
    // With no revision, the server asks before it takes the round.
    const waiting = rest.map((item) => (differs < imported.length ? { ...item, revision: -1 } : item));
    target.own.set({ ...own, waiting: [...(target.own.get()?.waiting ?? []), ...waiting] });
    if (!target.own.works) return;
    kept(`moved ${from}`).set(to);
    forget(from);
  }
  target.known.set(known);
  dispatchEvent(new Event("storage"));
}
