// Values in the browser's storage, and this phone's id. docs/offline.md lists the keys.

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

/**
 * The games' addresses in the storage keys that match.
 * @param {RegExp} kinds
 */
export function storedUrls(kinds) {
  try {
    return [...new Set(Object.keys(localStorage).flatMap((key) => (kinds.test(key) ? key.split(" ")[1] : [])))];
  } catch {
    return [];
  }
}

export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(2)), (each) => each.toString(36)).join("");

/** @type {Store<Phone>} */
export const phones = storedValue("phone");

export function thisPhone() {
  const phone = phones.get() ?? { id: randomId(), called: false };
  phones.set(phone);
  return phone;
}
