// The games that the phone holds, in IndexedDB, which says when a write is on the disk. docs/offline.md has the format.

const CHANNEL = "games";
const announcer = new BroadcastChannel(CHANNEL);

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((opened, failed) => {
    const request = indexedDB.open("scorekeeper", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("games", { keyPath: "url" });
    request.onsuccess = () => opened(request.result);
    request.onerror = () => failed(request.error);
  });
}

/**
 * Run one transaction. False if the browser refused it.
 * @type {(mode: IDBTransactionMode, use: (games: IDBObjectStore) => void) => Promise<boolean>}
 */
async function transact(mode, use) {
  try {
    connection ??= connect();
    const transaction = (await connection).transaction("games", mode, { durability: "strict" });
    await new Promise((completed, aborted) => {
      [transaction.oncomplete, transaction.onabort] = [completed, aborted];
      use(transaction.objectStore("games"));
    });
    return true;
  } catch {
    connection = undefined; // Safari closes a connection while the page sleeps.
    return false;
  }
}

/**
 * Find a game. One that the server had under another code has left its new address behind.
 * @type {(games: IDBObjectStore, url: string, found: (held?: Stored) => void) => void}
 */
function find(games, url, found) {
  const request = games.get(url);
  request.onsuccess = () => (request.result?.moved ? find(games, request.result.moved, found) : found(request.result));
}

/** @type {(url: string) => Promise<Stored | undefined>} */
export async function readGame(url) {
  let stored;
  await transact("readonly", (games) =>
    find(games, url, (found) => {
      stored = found;
    }),
  );
  return stored;
}

/** @type {() => Promise<Stored[]>} */
export async function readGames() {
  /** @type {IDBRequest | undefined} */
  let request;
  const read = await transact("readonly", (games) => {
    request = games.getAll();
  });
  return read ? request?.result.filter((/** @type {{ moved?: string }} */ each) => !each.moved) : [];
}

/**
 * Replace a game with what `change` makes of it: with null remove it, and with undefined leave it.
 * Tabs take turns. The result is false if nothing could be stored, and otherwise comes once it is on the disk.
 * @type {(url: string, change: (stored?: Stored) => Stored | null | undefined) => Promise<boolean>}
 */
export async function updateGame(url, change) {
  let written = false;
  const done = await transact("readwrite", (games) =>
    find(games, url, (stored) => {
      const [after, address] = [change(stored), stored?.url ?? url];
      written = after !== undefined;
      if (after === null) games.delete(address);
      if (after) games.put(after);
      if (after && after.url !== address) games.put({ url: address, moved: after.url });
    }),
  );
  if (done && written) announcer.postMessage(url);
  return done;
}

/** @param {() => void} listener Called after a write by any tab, this one too. */
export function onStored(listener) {
  new BroadcastChannel(CHANNEL).onmessage = listener;
}
