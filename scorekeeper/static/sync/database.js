// The games that the phone holds, in IndexedDB, which says when a write is on the disk. See docs/architecture.md.

const CHANNEL = "games";
/** @type {BroadcastChannel | undefined} */
let announcer;

/** Milliseconds after which an `open` counts as hung, and for which nothing more is then asked of the browser. */
const PATIENCE = 2000;

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

const forgetConnection = () => {
  connection = undefined;
};

/** @returns {Promise<IDBDatabase>} */
function connect() {
  let hung = false;
  connection ??= new Promise((opened, failed) => {
    const request = indexedDB.open("scorekeeper", 1);
    const timer = setTimeout(() => {
      hung = true;
      failed(new Error("IndexedDB does not open"));
    }, PATIENCE);
    request.onupgradeneeded = () => request.result.createObjectStore("games", { keyPath: "url" });
    request.onsuccess = () => {
      clearTimeout(timer);
      request.result.onversionchange = () => request.result.close();
      if (hung) request.result.close();
      else opened(request.result);
    };
    request.onerror = () => {
      clearTimeout(timer);
      failed(request.error);
    };
  }).catch((error) => {
    if (hung) setTimeout(forgetConnection, PATIENCE);
    else forgetConnection();
    throw error;
  });
  return connection;
}

/**
 * Run one transaction. It throws if the browser refuses.
 * @type {(mode: IDBTransactionMode, use: (games: IDBObjectStore) => void) => Promise<void>}
 */
async function transact(mode, use) {
  /** @param {IDBDatabase} database */
  const begin = (database) => database.transaction("games", mode, { durability: "strict" });
  const database = await connect();
  let transaction = /** @type {IDBTransaction} */ ({});
  try {
    transaction = begin(database);
  } catch {
    forgetConnection(); // It is closed: by Safari while the page slept, or for another tab's upgrade.
    transaction = begin(await connect());
  }
  // WebKit freezes a page that is left, and its open transaction would then block every other page's.
  function abort() {
    try {
      transaction.abort();
    } catch {} // It is committing, and needs the page no more.
  }
  addEventListener("pagehide", abort);
  try {
    await new Promise((completed, aborted) => {
      [transaction.oncomplete, transaction.onabort] = [completed, aborted];
      use(transaction.objectStore("games"));
    });
  } catch (error) {
    forgetConnection();
    throw error;
  } finally {
    removeEventListener("pagehide", abort);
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

/**
 * It throws if the storage cannot be read, as `readGames` does.
 * @type {(url: string) => Promise<Stored | undefined>}
 */
export async function readGame(url) {
  let stored;
  await transact("readonly", (games) =>
    find(games, url, (found) => {
      stored = found;
    }),
  );
  return stored;
}

/**
 * As `readGame`, for a caller that has another way to the game if this fails.
 * @param {string} url
 */
export const gameIfHeld = (url) => readGame(url).catch(() => undefined);

/** @type {() => Promise<Stored[]>} */
export async function readGames() {
  /** @type {IDBRequest | undefined} */
  let request;
  await transact("readonly", (games) => {
    request = games.getAll();
  });
  return request?.result.filter((/** @type {{ moved?: string }} */ each) => !each.moved);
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
      games.transaction.commit(); // Leaving the page no longer aborts it.
    }),
  ).then(
    () => true,
    () => false,
  );
  announcer ??= new BroadcastChannel(CHANNEL);
  if (done && written) announcer.postMessage(url);
  return done;
}

/** @param {() => void} listener Called after a write by any tab, this one too. */
export function onStored(listener) {
  new BroadcastChannel(CHANNEL).onmessage = listener;
}
