// The game page: turns taps and polls into events, and draws the state.

import { takeOverGame } from "../compat/format-1-2.js";
import { learn, say } from "../display/reasons.js";
import { fetchText } from "../sync/http.js";
import { openGame } from "../sync/session.js";
import { pendingOf } from "../sync/state.js";
import { randomId } from "../sync/storage.js";
import { capable, fetchWords, poll, stayAwake } from "./browser.js";
import { byId, draw, h, partsOf } from "./dom.js";
import { dialogOf, drawBoard, offer } from "./draw-board.js";
import { entryScreen } from "./draw-entry.js";
import { drawDialog, ignoreTaps, keepInView, listen } from "./input.js";
import { entering, tapEvent } from "./taps.js";

/** As in board.css: such a screen shows the sheet beside the entry. */
const wide = matchMedia("(min-width: 56rem)");

/** Loaded when first needed, so that the game can be played sooner. Null if it cannot be fetched. */
const background = () => import("./background.js").catch(() => null);

/**
 * @param {Omit<PageData, "place">} data
 * @param {boolean} served False on the offline page, which has none of the server's parts.
 */
export async function start({ known, url, rules, words }, served = true) {
  const catalog = await fetchWords(words);
  if (!catalog) return;
  learn(catalog);
  let page = { parts: partsOf(document), stamp: served ? known.stamp : "none" };
  let [retry, goingBack, upgraded] = [0, false, false];
  takeOverGame(url, known.game);
  const session = openGame(url, known, changed);

  /** @type {(event: GameEvent, before: State) => void} */
  function changed(event, before) {
    const { state } = session;
    if (event.type === "reply") {
      const { body } = event;
      if (body?.page) page = { parts: partsOf(body.page), stamp: body.known.stamp };
      if (body) upgraded = !import.meta.url.includes(body.known.version);
      clearTimeout(retry);
      if (!body) retry = setTimeout(session.dispatch, 2000, { type: "retry" });
    }
    if (upgraded && !pendingOf(state)) return served ? location.reload() : location.replace(url);
    show(before);
    // Another phone has closed the entry, and a finger on its way to Concede would land on Undo.
    if (event.type !== "tap" && state.screen !== before.screen) ignoreTaps(1000);
    if (state.trouble !== before.trouble) onConnectionChange();
    // A request takes a slow phone as long as a drawing does, so it waits until a tap has been painted.
    if (event.type === "tap") setTimeout(session.run, 50);
    else if (event.type !== "reply") session.run();
  }

  /** @param {Tap} tap */
  function tapped(tap) {
    if (tap[0] === "rematch") return rematch();
    const id = `${session.state.phone.id}-${randomId()}`;
    session.dispatch(tapEvent(tap, id, Math.round(Date.now() / 1000)));
  }

  const onConnectionChange = async () => (await background())?.onConnectionChange(url, session.state, served);

  async function rematch() {
    if (!(await (await background())?.rematch(url, session.state))) tapped(["unreachable"]);
  }

  /** @param {State} before */
  function show(before) {
    const { state, stores } = session;
    const open = entering(state);
    const overtaken = state.overtaken && !state.fix;
    const warning = state.screen === "entry" && state.notice && h("p.notice.wrong", {}, say(...state.notice));
    const notice = warning || (overtaken && offer(say("overtaken"), "clear"));
    const setting = { people: state.known.people, rules, notice, overtaken, fixing: Boolean(state.fix) };
    const parts = page.stamp === state.known.stamp ? page.parts : null;
    byId("game").classList.toggle("entering", state.screen === "entry");
    byId("game").classList.toggle("locked", state.status === "locked");
    if (state.screen === "sheet" || wide.matches) drawBoard(state, parts, url, stores.own.works && stores.known.works);
    if (state.screen === "entry" || wide.matches)
      draw(byId("panel"), open && entryScreen(open[0], { ...setting, game: open[1] }));
    drawDialog(dialogOf(state));
    if (state.waiting.length > before.waiting.length) byId("unsaved").scrollIntoView({ block: "end" });
    if (state.screen !== before.screen || state.entry?.past.length !== before.entry?.past.length)
      keepInView(state.screen !== before.screen);
    keepHistory();
  }

  /** The entry is one step in the history, so that Back leads from it to the sheet, and from there away. */
  function keepHistory() {
    if (goingBack || (session.state.screen === "entry") === (history.state === "entry")) return;
    goingBack = session.state.screen === "sheet";
    if (goingBack) history.back();
    else history.pushState("entry", "");
  }

  addEventListener("popstate", () => {
    const ours = goingBack;
    goingBack = false;
    if (session.state.trouble || location.hash) onConnectionChange();
    if (ours) keepHistory();
    else tapped([history.state === "entry" && session.state.entry ? "resume" : "close"]);
  });

  // With no connection, a link or a post would lead to the browser's error page and no way back.
  const cutOff = () => !navigator.onLine || session.state.trouble || session.state.known.local;
  const reached = async () => (await fetchText(`${url}/poll`, {}, 2)).status === 200;
  addEventListener("click", async (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link || !cutOff()) return;
    event.preventDefault();
    if (await (await background())?.goOffline(link.pathname + link.search)) return;
    if (!session.state.known.local && (await reached())) location.assign(link.href);
    else tapped(["unreachable"]);
  });
  // The poll may not have noticed yet, so a post asks first.
  let probed = false;
  addEventListener("submit", async (event) => {
    if (probed) return;
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    probed = !cutOff() && (await reached());
    if (probed) form.requestSubmit(event.submitter);
    else tapped([form.action.endsWith("/rematch") ? "rematch" : "unreachable"]);
    probed = false;
  });

  const bidder = new URLSearchParams(location.search).get("bidder");
  if (served) history.replaceState(history.state, "", url);
  listen(tapped, () => entering(session.state)?.[0]);
  tapped(bidder ? ["bidder", bidder] : [history.state === "entry" ? "resume" : "dismiss"]);
  poll(url, (status, stamp) => {
    session.dispatch({ type: "polled", status, stamp });
    if (!served && status === 200 && page.stamp === "none") session.dispatch({ type: "stored", known: null });
    return session.state.known.local;
  });
  wide.addEventListener("change", () => show(session.state));
  addEventListener("online", () => session.dispatch({ type: "retry" }));
  addEventListener("storage", () => session.dispatch({ type: "stored", known: session.stores.known.get() }));
  stayAwake();
  setTimeout(async () => (await background())?.startBackgroundSync(url), served ? 3000 : 0);
}

const data = document.getElementById("data");
if (capable && data) start(JSON.parse(data.textContent));
