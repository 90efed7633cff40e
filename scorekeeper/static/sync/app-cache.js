// Caches the app's files on the phone: in the service worker's cache, or on plain http in the browser's own.
import { storedValue } from "./storage.js";

/** @type {Store<string>} */
const complete = storedValue("release");
/** The browser's own cache cannot be asked what it has, so it is gone through once for each visit. */
const checked = storedValue("release", "sessionStorage");

/** @param {OfflineData} offlineData */
export async function cacheApp({ release, files, pages }) {
  const worker = await navigator.serviceWorker?.register("/worker.js").catch(() => null);
  const current = complete.get() === release;
  if (current && (worker ? await isFilled(release, pages) : checked.get() === release)) return;
  try {
    // The pages go last. Until then the old ones, and their files, stay in use.
    if (worker) await fillCache(release, files, pages);
    else for (const paths of [files, pages]) await load(paths, paths === pages && !current ? "reload" : "default");
  } catch {
    return; // The next page tries again.
  }
  complete.set(release);
  checked.set(release);
}

/**
 * A cache exists from the moment that it is opened, but gets all its files at once or none.
 * @type {(release: string, pages: string[]) => Promise<boolean>}
 */
const isFilled = async (cacheName, [page]) => Boolean(await caches.match(page, { cacheName, ignoreVary: true }));

/** @type {(paths: string[], cache: RequestCache) => Promise<unknown>} */
function load(paths, cache) {
  return Promise.all(
    paths.map(async (path) => {
      const reply = await fetch(path, { cache });
      if (!reply.ok) throw new Error(`${path} answered ${reply.status}`);
      return reply.blob();
    }),
  );
}

/** @type {(release: string, files: string[], pages: string[]) => Promise<void>} */
async function fillCache(release, files, pages) {
  const cache = await caches.open(release);
  await cache.addAll([...files, ...pages.map((path) => new Request(path, { cache: "reload" }))]);
  for (const name of await caches.keys()) if (name !== release) await caches.delete(name);
}
