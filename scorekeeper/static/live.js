// Keeps the page in step with the server.
import { all, one } from "./page.js";

export const game = one("#game");
let updates = 0;

export function request(url, options = {}, seconds = 8) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), seconds * 1000);
  return fetch(url, { ...options, signal: timeout.signal });
}

/** The game page in a response, or null if it holds another page. */
export async function parse(response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return one("#game", page) ? page : null;
}

/** Replace the parts that only the server writes, keeping the focus and the scroll. */
export function update(page) {
  updates++;
  const focused = document.activeElement.id;
  for (const part of all("[data-live]", page)) {
    const old = document.getElementById(part.id);
    if (old.innerHTML !== part.innerHTML) old.innerHTML = part.innerHTML;
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  const result = one("#announcer", page).textContent;
  if (one("#announcer").textContent !== result) one("#announcer").textContent = result;
  game.dataset.stamp = one("#game", page).dataset.stamp;
  document.title = page.title;
}

/** Poll for ever. `changed` gets each new page, unless a newer one arrived while it was on its way. */
export function follow(changed) {
  let timer;
  let polling = false;
  let failures = 0;

  async function poll() {
    if (polling) return;
    polling = true;
    clearTimeout(timer);
    let status = 0;
    try {
      const before = updates;
      const response = await request(`${game.dataset.url}/poll`);
      status = response.status;
      const outdated = response.ok && (await response.text()) !== game.dataset.stamp;
      const page = outdated && (await parse(await request(game.dataset.url)));
      if (page && before === updates) changed(page);
    } catch {
      status = 0;
    }
    polling = false;
    const lockedOut = status === 404 || status === 429;
    failures = lockedOut || status === 200 ? 0 : failures + 1;
    one("#offline").hidden = failures < 2 || one("#waiting")?.hidden === false;
    one("#locked-out").hidden = !lockedOut;
    if (!lockedOut) timer = setTimeout(poll, document.hidden ? 20000 : 1800);
  }

  function wake() {
    if (document.hidden) return;
    navigator.wakeLock?.request("screen").catch(() => {});
    poll();
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("online", poll);
  wake();
}
