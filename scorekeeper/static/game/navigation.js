// The game page's address and history, and the links and posts that leave it.
import { goOffline } from "../common/go-offline.js";
import { fetchText } from "../sync/http.js";

let goingBack = false;

/**
 * Only the offline page can be reloaded for a game that the server lacks, or on plain http with no connection.
 * @param {State} state
 */
const addressOf = ({ url, local, absent, trouble }) =>
  local || absent === "lost" || (trouble && !isSecureContext) ? `/offline/game#${url}` : url;

/**
 * The entry, or a page over the sheet, is one step in the history, so that Back leads to the sheet, and from there away.
 * @param {State} state
 */
export function keepAddress(state) {
  if (goingBack) return;
  const [over, address] = [state.screen !== "sheet", addressOf(state)];
  const place = { url: state.url, over };
  if (!over && history.state?.over) {
    goingBack = true;
    history.back();
  } else if (over && !history.state?.over) {
    history.replaceState({ ...place, over: false }, "", address);
    history.pushState(place, "", address);
  } else if (history.state?.url !== state.url || location.href !== location.origin + address)
    history.replaceState(place, "", address);
}

/**
 * Make room in the history for another game. It takes the place of a page over the sheet.
 * @param {string} url
 */
export async function moveTo(url) {
  if (goingBack) await new Promise((arrived) => addEventListener("popstate", arrived, { once: true }));
  history[history.state?.over ? "replaceState" : "pushState"]({ url, over: false }, "");
}

/** @param {(place: { url?: string, over?: boolean }, byUser: boolean) => void} moved */
export function onHistoryMove(moved) {
  addEventListener("popstate", () => {
    const byUser = !goingBack;
    goingBack = false;
    moved(history.state ?? {}, byUser);
  });
}

/**
 * With no connection, a link or a post would lead to the browser's error page, and no way back.
 * @param {() => State} stateNow
 * @param {(url: string) => Promise<boolean>} openHeld Shows another game on this page, if the phone holds it.
 * @param {() => void} unreachable
 */
export function guardLeaving(stateNow, openHeld, unreachable) {
  const reached = async () => !stateNow().local && (await fetchText(`${stateNow().url}/poll`, {}, 2)).status === 200;
  addEventListener("click", async (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link || link.target || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    const { trouble, local, absent } = stateNow();
    const [path, aboutThisGame] = [link.pathname + link.search, link.href.includes(stateNow().url.slice(-12))];
    const known = !navigator.onLine || trouble || ((local || absent === "lost") && aboutThisGame);
    const toGame = /^\/games\/[0-9a-f]+$/.test(path);
    // Over https the service worker catches a link that fails. On plain http nothing does, so the link asks first.
    if (!known && !toGame && isSecureContext) return;
    event.preventDefault();
    if (toGame && (await openHeld(path))) return;
    const cutOff = known || (await fetchText("/healthz", {}, 2)).status === 0;
    if (cutOff && (await goOffline(path))) return;
    if (!cutOff || (await reached())) location.assign(link.href);
    else unreachable();
  });
  // The poll may not have noticed yet, so a post asks first.
  addEventListener("submit", async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.method !== "post" || form.dataset.form) return;
    event.preventDefault();
    if (await reached()) form.submit();
    else unreachable();
  });
}
