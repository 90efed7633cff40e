// Small values in the browser's storage, which can be lost without harm. The games are in database.js.

/**
 * A value that outlives the page. Where the browser refuses storage, it lasts as long as the page does.
 * @template T
 * @param {string} name
 * @param {"localStorage" | "sessionStorage"} where
 * @returns {Store<T>}
 */
export function storedValue(name, where = "localStorage") {
  /** @type {T | null} */
  let copy = null;
  const store = {
    works: true,
    /** @returns {T | null} */
    get() {
      try {
        return store.works ? JSON.parse(window[where].getItem(name) ?? "null") : copy;
      } catch {
        return copy;
      }
    },
    /** @param {T | null} value */
    set(value) {
      copy = value;
      try {
        if (value) window[where].setItem(name, JSON.stringify(value));
        else window[where].removeItem(name);
        store.works = true;
      } catch {
        store.works = false;
      }
    },
  };
  return store;
}

export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(2)), (each) => each.toString(36)).join("");

/** The time by this phone's clock. */
export const seconds = () => Math.round(Date.now() / 1000);

/** @type {Store<{ called: boolean }>} */
export const preferences = storedValue("phone");

/** @type {Store<boolean>} Whether this phone reads the scores aloud. */
export const announcer = storedValue("announcer");

/** @type {Store<GroupData>} */
export const groupData = storedValue("shelf");

/**
 * Opening a game makes its group the phone's current one, as it does on the server. A new game then begins there.
 * @param {Copy} copy
 */
export function enterGroup({ group, guest, game: { rules, pairs }, people }) {
  const players = people.map((each) => ({ ...each, person: each.name }));
  if (group && !guest && group !== groupData.get()?.table)
    groupData.set({ server: groupData.get()?.server, table: group, rules, pairs, players });
}

let asked = false;

/** Ask the browser, once, not to evict our storage. Firefox asks the user, so call it only once something is unsent. */
export async function persistStorage() {
  if (asked) return;
  asked = true;
  if (!(await navigator.storage?.persisted())) await navigator.storage?.persist();
}
