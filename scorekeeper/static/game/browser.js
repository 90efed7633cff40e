// What the pages ask of the browser: requests, storage, polling, and a screen that stays on.

/** An older browser keeps the plain forms. */
export const capable = CSS.supports("selector(:has(a))") && "findLast" in [] && "HTMLDialogElement" in window;

/**
 * The status is 0 if no whole reply came.
 * @type {(url: string, options?: RequestInit, seconds?: number) => Promise<{ status: number, text: string }>}
 */
export async function ask(url, options = {}, seconds = 8) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), seconds * 1000);
  try {
    const response = await fetch(url, { ...options, signal: timeout.signal });
    return { status: response.status, text: await response.text() };
  } catch {
    return { status: 0, text: "" };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * The scripts' words, however many tries they take. Null if a plain form to be `replaced` has been typed in meanwhile.
 * @param {string} url
 */
export async function wordsAt(url, replaced = true) {
  let reply = await ask(url);
  while (reply.status !== 200) {
    await new Promise((later) => setTimeout(later, 2000));
    reply = await ask(url);
  }
  const typed = [...document.querySelectorAll("input")].some(
    (each) => each.inputMode === "numeric" && each.value !== each.defaultValue,
  );
  return replaced && typed ? null : JSON.parse(reply.text);
}

/** @type {(url: string, body?: string, headers?: Record<string, string>) => Promise<{ status: number, body?: Reply }>} */
export async function exchange(url, body, headers) {
  const post = body ? { method: "POST", body: new URLSearchParams(body) } : {};
  const { status, text } = await ask(url, { ...post, headers: { Accept: "application/json", ...headers } });
  try {
    const reply = JSON.parse(text);
    return { status, body: reply.known && reply };
  } catch {
    return { status }; // An error page, or a hotel's login page.
  }
}

/**
 * A value that outlives the page. Where the browser refuses storage, it lasts as long as the page does.
 * @template T
 * @param {string} name
 * @param {"localStorage" | "sessionStorage"} where
 * @returns {Store<T>}
 */
export function kept(name, where = "localStorage") {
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

/** @type {Store<Phone>} */
export const phones = kept("phone");

export function thisPhone() {
  const phone = phones.get() ?? { id: randomId(), called: false };
  phones.set(phone);
  return phone;
}

/**
 * Ask for the game's stamp for ever, and at once on coming back to the page. A phone that has just woken fails once,
 * and at once, which is not reported. A 404 ends it, unless `heard` returns something.
 * @type {(url: string, heard: (status: number, stamp: string) => unknown) => void}
 */
export function poll(url, heard) {
  let [timer, busy, failed] = [0, false, false];
  async function once() {
    if (busy) return;
    busy = true;
    clearTimeout(timer);
    const asked = Date.now();
    // The longer wait lets a slow link through.
    const { status, text } = await ask(`${url}/poll`, {}, failed ? 8 : 2);
    const answered = [200, 404, 410, 429].includes(status);
    const goesOn = (answered || failed || Date.now() - asked > 1500) && (await heard(status, text));
    [busy, failed] = [false, !answered];
    if (goesOn || (status !== 404 && status !== 429)) timer = setTimeout(once, document.hidden ? 20000 : 1800);
  }
  for (const type of ["online", "pageshow", "visibilitychange"]) addEventListener(type, once);
  once();
}

/** Safari grants the lock only from a tap, and every browser takes it away when the page is hidden. */
export function stayAwake() {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  async function request() {
    if (!document.hidden && lock?.released !== false)
      lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  }
  for (const type of ["click", "visibilitychange"]) addEventListener(type, request, true);
  request();
}
