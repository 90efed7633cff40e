// A scoreboard: it follows the server, and changes nothing.

import { poll, stayAwake } from "../common/browser.js";
import { byId, keepingScroll } from "../common/dom.js";
import { localVoice, onVoices, speak } from "../common/speech.js";
import { fetchText } from "../sync/http.js";

const { url = "" } = byId("game").dataset;
let { stamp } = byId("game").dataset;

/** Whether the totals fill the screen. That lasts from one game to the next. */
let enlarged = false;
const enlarge = () => /** @type {HTMLInputElement | null} */ (document.getElementById("enlarge"));

// One game that is over is asked after less often. A scoreboard has the next game to wait for.
const target = () => ({ url, finished: url.startsWith("/watch/") && byId("game").dataset.playing === "false" });

poll(target, async (status, latest) => {
  const trouble = { 200: "", 404: "locked-out", 410: "deleted", 429: "locked-out" }[status] ?? "offline";
  for (const id of ["offline", "deleted", "locked-out"]) byId(id).hidden = id !== trouble;
  if (status !== 200 || latest === stamp) return;
  const reply = await fetchText(url + location.search);
  if (reply.status !== 200) return;
  // After an upgrade, the page needs the new styles.
  if (!reply.text.includes(new URL(import.meta.url).pathname)) return location.reload();
  // Replacing a button that is being pressed, or a form that is being sent, would lose the tap. The next poll tries again.
  if (document.querySelector("button:active, form.sending")) return;
  keepingScroll(() => show(new DOMParser().parseFromString(reply.text, "text/html")));
  stamp = latest;
  announce();
});
stayAwake();

/** Whether the scores are read aloud. It is not stored, since a browser speaks only on a page that has had a tap. */
let aloud = false;
const heard = new Set();

/** Offer the announcer if the device has a voice, and say what has been recorded since the last look. */
function announce() {
  const speaker = document.getElementById("speaker");
  speaker?.toggleAttribute("hidden", !localVoice());
  speaker?.setAttribute("aria-pressed", String(aloud));
  for (const line of document.querySelectorAll("[data-spoken]")) {
    if (aloud && !heard.has(line.getAttribute("data-spoken"))) speak(line.textContent);
    heard.add(line.getAttribute("data-spoken"));
  }
}

addEventListener("click", ({ target }) => {
  const speaker = /** @type {Element} */ (target).closest("button#speaker");
  if (!speaker) return;
  aloud = !aloud;
  if (aloud) speak(speaker.getAttribute("title") ?? "");
  announce();
});
onVoices(announce);
announce();

const { zone, zoneUrl } = document.getElementById("zone")?.dataset ?? {};
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
if (zone && zone !== timeZone) fetchText(`${zoneUrl}?name=${encodeURIComponent(timeZone)}`, { redirect: "manual" });

/**
 * A reload would let the screen sleep, so even another game takes this one's place within the page.
 * @param {Document} page
 */
function show(page) {
  const game = /** @type {HTMLElement} */ (page.getElementById("game"));
  document.title = page.title;
  if (game.dataset.shows !== byId("game").dataset.shows) {
    enlarged = enlarge()?.checked ?? enlarged;
    game.querySelector("#enlarge")?.toggleAttribute("checked", enlarged);
    byId("game").replaceWith(game);
  }
  byId("game").dataset.playing = game.dataset.playing;
  for (const { id, innerHTML } of page.querySelectorAll("[data-live]")) {
    if (byId(id).innerHTML !== innerHTML) byId(id).innerHTML = innerHTML;
  }
}
