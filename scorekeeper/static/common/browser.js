// What the game pages ask of the browser: its features, polling, and a screen that stays on.
import { fetchText } from "../sync/http.js";

/** Milliseconds between polls: for a game in progress, for one that is over, and from a page that is out of sight. */
const [PLAYING, FINISHED, HIDDEN] = [1800, 6000, 60000];

/** An older browser keeps the plain forms. */
export const capable = CSS.supports("selector(:has(a))") && "findLast" in [] && "HTMLDialogElement" in window;

/**
 * Ask for the game's stamp for ever, and at once on coming back to the page. A phone that has just woken fails once,
 * and at once, which is not reported. A 404 ends it, unless `heard` returns something.
 * @type {(target: () => { url: string, finished: boolean }, heard: (status: number, stamp: string) => unknown) => void}
 */
export function poll(target, heard) {
  let [timer, busy, failed] = [0, false, false];
  async function once() {
    if (busy) return;
    busy = true;
    clearTimeout(timer);
    const [asked, { url }] = [Date.now(), target()];
    // The longer wait lets a slow link through.
    const { status, text } = await fetchText(`${url}/poll`, {}, failed ? 8 : 2);
    const answered = [200, 404, 410, 429].includes(status);
    const goesOn =
      url !== target().url || ((answered || failed || Date.now() - asked > 1500) && (await heard(status, text)));
    [busy, failed] = [false, !answered];
    const pause = document.hidden ? HIDDEN : target().finished && answered ? FINISHED : PLAYING;
    if (goesOn || (status !== 404 && status !== 429)) timer = setTimeout(once, pause);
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
