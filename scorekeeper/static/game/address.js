// Keeps the browser's address and history in step with the game page.
// The entry, or a page over the sheet, is one step in the history, so that Back leads to the sheet, and from there away.

let goingBack = false;

/**
 * Only the offline page can be reloaded for a game that the server lacks, or on plain http with no connection.
 * @param {State} state
 */
const addressOf = ({ url, local, absent, trouble }) =>
  local || absent === "lost" || (trouble && !isSecureContext) ? `/offline/game#${url}` : url;

/** @param {State} state */
export function keepAddress(state) {
  if (goingBack) return;
  const [over, address] = [state.screen !== "sheet", addressOf(state)];
  const place = { url: state.url, over };
  if (!over && history.state?.over) {
    goingBack = true;
    history.back();
  } else if (over && !history.state?.over) history.pushState(place, "", address);
  else if (history.state?.url !== state.url || location.href !== location.origin + address)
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
