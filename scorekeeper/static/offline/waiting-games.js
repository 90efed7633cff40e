// On the server's ordinary pages: starts the background sync, and shows the games that still have something to send.
import { takeOverOutboxes } from "../compat/format-1-2.js";
import { say } from "../display/reasons.js";
import { startBackgroundSync } from "../game/background.js";
import { byId, draw, h } from "../game/dom.js";
import { hasUnsent, storedGames, unsentUrls } from "../sync/stored-games.js";
import { guardDownloads } from "./downloads.js";
import { cards, listenToCards } from "./draw-games.js";
import { learnWords } from "./words.js";

const atHome = location.pathname === "/";
/** A page that is left at once is spared the work. */
const PAUSE = 2000;

function show() {
  const games = storedGames().filter(hasUnsent);
  const elsewhere = h("p.notice.calm", {}, h("a", { href: "/" }, say("others_wait")));
  byId("waiting").hidden = !games.length;
  draw(byId("waiting"), atHome ? [h("h2", {}, say("waiting")), cards(games)] : elsewhere);
  // The server's card for such a game is out of date.
  for (const link of atHome ? document.querySelectorAll(".games a") : []) {
    const item = link.closest("li");
    if (item && !item.closest("#waiting")) item.hidden = games.some(({ url }) => link.getAttribute("href") === url);
  }
}

async function start() {
  const rounds = () =>
    storedGames().reduce((sum, { known, own }) => sum + (own?.waiting.length ?? 0) + (known.local ? 1 : 0), 0);
  await takeOverOutboxes();
  if (!unsentUrls().length) return setTimeout(startBackgroundSync, atHome ? 0 : PAUSE);
  await learnWords();
  const [games, before] = [unsentUrls().length, rounds()];
  listenToCards(show);
  if (atHome) show();
  startBackgroundSync(undefined, (online) => {
    if (online && atHome && (unsentUrls().length < games || rounds() < before)) location.reload();
    else show();
  });
}

start();
guardDownloads(async (link, phrase) => {
  await learnWords();
  link.textContent = say(phrase);
});
