// Links and posts that leave the game page. With no connection they would lead to the browser's error page, and no way back.
import { fetchText } from "../sync/http.js";

/** Loaded when first needed, so that the game can be played sooner. Null if it cannot be fetched. */
export const background = () => import("./background.js").catch(() => null);

/**
 * @param {() => State} stateNow
 * @param {(url: string) => Promise<boolean>} openHeld Shows another game on this page, if the phone holds it.
 * @param {() => void} unreachable
 */
export function guardLeaving(stateNow, openHeld, unreachable) {
  const reached = async () => !stateNow().local && (await fetchText(`${stateNow().url}/poll`, {}, 2)).status === 200;
  addEventListener("click", async (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    const { trouble, local, absent } = stateNow();
    const [path, aboutThisGame] = [link.pathname + link.search, link.href.includes(stateNow().url.slice(-12))];
    const cutOff = !navigator.onLine || trouble || ((local || absent === "lost") && aboutThisGame);
    const toGame = /^\/games\/[0-9a-f]+$/.test(path);
    if (!cutOff && !toGame) return;
    event.preventDefault();
    if (toGame && (await openHeld(path))) return;
    if (cutOff && (await (await background())?.goOffline(path))) return;
    if (!cutOff || (await reached())) location.assign(link.href);
    else unreachable();
  });
  // The poll may not have noticed yet, so a post asks first.
  addEventListener("submit", async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.method !== "post") return;
    event.preventDefault();
    if (await reached()) form.submit();
    else unreachable();
  });
}
