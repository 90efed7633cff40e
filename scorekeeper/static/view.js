// Which half of the game page a phone shows, the sheet or the entry, and what its Back button and double taps do.
import { game } from "./live.js";
import { one } from "./page.js";

let tap = { x: 0, y: 0, at: 0, spent: false };

export const entering = () => game.classList.contains("entering");

/** The second half of a double tap would land on whatever has just appeared under the finger. */
export function spendTap() {
  tap.spent = true;
}

/** Every round shares one entry in the history. */
export function view(open) {
  spendTap();
  if (location.pathname !== game.dataset.url && !one(".conflict")) history.replaceState(history.state, "", game.dataset.url);
  if (open === entering()) return;
  game.classList.toggle("entering", open);
  scrollTo(0, 0);
  if (history.state) history.replaceState(open ? "entry" : "sheet", "");
  else if (open) history.pushState("entry", "", game.dataset.url);
}

const wasOpen = () => history.state === "entry" && one("#entry") !== null;

export function restoreView(open) {
  game.classList.toggle("entering", open || entering() || wasOpen());
  // A question that answers a plain post is the only copy of its round, so a reload must send that again.
  if (one(".conflict")) return;
  history.replaceState(entering() ? "entry" : history.state && "sheet", "", game.dataset.url);
}

addEventListener("popstate", () => game.classList.toggle("entering", wasOpen()));

function guardTap(event) {
  if (!event.detail) return;
  const near = Math.hypot(event.clientX - tap.x, event.clientY - tap.y) < 12;
  if (tap.spent && near && event.timeStamp - tap.at < 500) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    tap = { x: event.clientX, y: event.clientY, at: event.timeStamp, spent: false };
  }
}
addEventListener("click", guardTap, true);
