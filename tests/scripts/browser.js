// As much of a browser as the sync modules use. Each page runs the real modules afresh, in a context of its own.
import { readFileSync } from "node:fs";
import vm from "node:vm";

const STATIC = new URL("../../scorekeeper/static/", import.meta.url);

/**
 * The part of IndexedDB that database.js uses, over a Map. A transaction runs whole before the next.
 * While it is `lost`, as Safari's can be, its connections are closed and no other opens.
 */
export function indexedDbOver(rows) {
  let last = Promise.resolve();
  function transaction() {
    if (indexedDB.lost) throw new Error("The connection is closed.");
    const steps = [];
    function request(read) {
      const asked = {};
      steps.push(() => {
        asked.result = structuredClone(read());
        asked.onsuccess?.();
      });
      return asked;
    }
    const store = {
      get: (url) => request(() => rows.get(url)),
      getAll: () => request(() => [...rows.values()]),
      put: (row) => rows.set(row.url, structuredClone(row)),
      delete: (url) => rows.delete(url),
      transaction: { commit() {} },
    };
    const opened = { objectStore: () => store };
    last = last.then(() => {
      while (steps.length) steps.shift()();
      opened.oncomplete();
    });
    return opened;
  }
  const indexedDB = {
    lost: false,
    open() {
      const request = { result: { transaction }, error: new Error("The connection is lost.") };
      queueMicrotask(() => (indexedDB.lost ? request.onerror() : request.onsuccess()));
      return request;
    },
  };
  return indexedDB;
}

/** Its keys are its own properties, as a browser's are. */
export class Storage {
  getItem(name) {
    return Object.hasOwn(this, name) ? this[name] : null;
  }
  setItem(name, value) {
    this[name] = value;
  }
  removeItem(name) {
    delete this[name];
  }
}

/** Everything that these modules export, in a new context with these globals. */
export async function loadModules(names, globals) {
  const quiet = class BroadcastChannel {
    postMessage() {}
  };
  const usual = { URLSearchParams, AbortController, setTimeout, clearTimeout, BroadcastChannel: quiet };
  const neverLeft = { addEventListener() {}, removeEventListener() {} };
  const context = vm.createContext({ ...usual, ...neverLeft, ...globals, window: globals });
  const loaded = new Map();
  function link(name, { identifier: base }) {
    const identifier = String(new URL(name, base));
    if (!loaded.has(identifier))
      loaded.set(
        identifier,
        new vm.SourceTextModule(readFileSync(new URL(identifier), "utf8"), {
          context,
          identifier,
          importModuleDynamically: link,
        }),
      );
    return loaded.get(identifier);
  }
  const source = names.map((name) => `export * from "./${name}.js";`).join("");
  const all = new vm.SourceTextModule(source, { context, identifier: String(STATIC) });
  await all.link(link);
  await all.evaluate();
  return all.namespace;
}
