// The game page: turns taps and polls into events, and draws the state. It goes on to a rematch without a page load.

import { syncInBackground } from "../common/background.js";
import { poll, stayAwake } from "../common/browser.js";
import { byId, draw, keepingScroll } from "../common/dom.js";
import { saveGames } from "../common/save-file.js";
import { confirming, entryScreen } from "../entry/draw-entry.js";
import { say } from "../i18n.js";
import { awaitsMenu, choosePreset, pageOf } from "../menu/draw-menu.js";
import { submitted } from "../menu/forms.js";
import { fetchMenu } from "../menu/markup.js";
import { drawBoard, offer, overtaken, warning } from "../sheet/draw-board.js";
import { newsOf } from "../sheet/draw-news.js";
import { drawSummary } from "../sheet/summary.js";
import { isPlaying, positionOf, shownCopy } from "../sync/changes.js";
import { gameIfHeld, onStored } from "../sync/database.js";
import { continueWith, splitOff, startRematch } from "../sync/local-games.js";
import { openGame } from "../sync/session.js";
import { hasUnsent, newHeld } from "../sync/state.js";
import { enterGroup, persistStorage, randomId } from "../sync/storage.js";
import { takeOver } from "../upgrade/take-over.js";
import { peopleOf } from "../wording/people.js";
import { questionOf } from "./draw-questions.js";
import { drawDialog, ignoreTaps, keepInView, listen, released } from "./input.js";
import { guardLeaving, keepAddress, moveTo, onHistoryMove } from "./navigation.js";
import { act, entering } from "./taps.js";

/** As in board.css: such a screen shows the sheet beside the entry. */
const wide = matchMedia("(min-width: 56rem)");

/** The game that is open, and its state as it was last drawn. */
let session = /** @type {Session} */ (/** @type {unknown} */ (null));
let drawn = /** @type {State | null} */ (null);
let retry = 0;

/** Whether anything has been typed in the plain form, which the script must then leave in place. */
const typedIn = () =>
  [...document.querySelectorAll("input")].some(
    (each) => each.inputMode === "numeric" && each.value !== each.defaultValue,
  );

/**
 * False if the phone does not hold that game. The offline page has no `copy` of it to give.
 * @type {(data: PageData, query?: string) => Promise<boolean>}
 */
export async function start({ url, copy, csrf }, query = location.search) {
  if (typedIn()) return true;
  await takeOver();
  const asked = [...new URLSearchParams(query)];
  // The rules page leads back with `resume`, if it was opened from the entry.
  const wasOver = history.state?.over || query.endsWith("resume");
  if (!(await open(url, csrf, copy))) return false;
  listen(tapped, () => (session.state.screen === "page" ? undefined : entering(session.state)?.[0]));
  if (wasOver || session.state.fix?.entry.past.length) await tapped(["resume"]);
  else if (session.state.fix) await tapped(["close"]);
  // A bidder in the address is the next round's, so it must not go into a correction that was left open.
  const [first] = asked.filter(([name]) => ["edit", "insert", !session.state.fix && "bidder"].includes(name));
  if (first) await tapped(first);
  await released();
  keepingScroll(show);

  onHistoryMove(async ({ url, over }, byUser) => {
    if (!byUser) return keepAddress(session.state);
    if (url === session.state.url) return tapped([over ? "resume" : "close"]);
    if (url && (await open(url))) show();
    else location.reload();
  });
  guardLeaving(
    () => session.state,
    go,
    () => tapped(["notice", "no_answer"]),
  );
  addEventListener("submit", onSubmit);
  addEventListener("beforeunload", (event) => !session.stores && hasUnsent(session.state) && event.preventDefault());
  poll(
    () => ({ url: session.state.url, finished: !isPlaying(session.state.confirmed) }),
    async (status, stamp) => {
      await session.dispatch({ type: "polled", status, stamp });
      return true;
    },
  );
  wide.addEventListener("change", show);
  addEventListener("online", () => session.dispatch({ type: "retry" }));
  onStored(() => session.dispatch({ type: "stored" }));
  stayAwake();
  setTimeout(() => fetchMenu().then(syncOthers), copy ? 1200 : 0);
  return true;
}

/** The addresses of the games that wait for the scorer's answer. */
let undecided = /** @type {string[]} */ ([]);

function syncOthers() {
  syncInBackground(
    () => session.state.url,
    (_, obstacles) => {
      undecided = obstacles;
      if (drawn) show();
    },
  );
}

/** @type {(url: string, csrf?: string, copy?: Copy) => Promise<boolean>} */
async function open(url, csrf = session?.state.csrf, copy = undefined) {
  const changed = () => opened === session && drawn && show();
  /** @type {Session | null} */
  let opened = null;
  opened = await openGame(url, { csrf, changed, fresh: copy && newHeld(url, copy) }).catch(() => null);
  if (!opened) return false;
  enterGroup(copy ?? opened.state.confirmed);
  if (copy) await opened.dispatch({ type: "loaded", copy });
  if (session?.state.trouble) await opened.dispatch({ type: "polled", status: 0 });
  [session, drawn] = [opened, null];
  return true;
}

/**
 * Go on to another game that the phone holds. False if it does not.
 * @param {string} url
 */
async function go(url) {
  if (!(await gameIfHeld(url))) return false;
  await moveTo(url);
  await open(url);
  show();
  syncOthers();
  return true;
}

/** @param {Tap} tap */
async function tapped(tap) {
  const [action, value] = tap;
  const { state } = session;
  if (action === "rematch") return started(await startRematch(state, value === "next-pairs").catch(() => null));
  if (action === "two-games") return started(await splitOff(session));
  if (action === "save-file") return saveGames([state]);
  if (action === "play-by") return state.dialog?.kind === "rules" && act(session, state.dialog);
  await act(session, tap);
  if (action === "send-again") syncOthers();
}

/** @param {string | null} [url] */
const started = async (url) => (url && (await go(url))) || act(session, ["notice", "cannot_start"]);

let fetchingMenu = false;

/** Fetch the markup that the open page lacks. A failure is said until the server answers a poll, and then tried again. */
async function completePage() {
  if (fetchingMenu || session.state.notice) return;
  fetchingMenu = true;
  await fetchMenu();
  fetchingMenu = false;
  if (awaitsMenu(session.state)) await act(session, ["notice", "no_answer"]);
  else show();
}

let submitting = false;

/** @param {SubmitEvent} event */
async function onSubmit(event) {
  const [form, id] = [/** @type {HTMLFormElement} */ (event.target), randomId()];
  if (!form.dataset.form) return;
  event.preventDefault();
  if (submitting) return;
  submitting = true;
  const read = await submitted(form, session.state, id);
  if (Array.isArray(read)) await started(await continueWith(session, read));
  else if (read?.kind === "rules")
    await session.dispatch({ type: "tap", apply: (state) => ({ ...state, dialog: read }) });
  else if (read) await act(session, read, id);
  submitting = false;
}

/** Draw the state, and then make whatever request it calls for. */
function show() {
  const [{ state, version }, before] = [session, drawn];
  const { screen, waiting, confirmed } = state;
  // Everything is stored by now, so the page starts afresh at a quiet moment.
  // Only the server draws a game that has become a result.
  const outdated = confirmed.game.totals || (version && !import.meta.url.includes(version));
  const quiet = screen === "sheet" && !waiting.length && !state.theirs;
  if (outdated && !state.trouble && quiet) return location.replace(state.url);
  drawn = state;
  const rules = `/rules?game=${state.url.split("/").pop()}`;
  byId("rules").setAttribute("href", rules);
  byId("options").setAttribute("href", `${state.url}/options`);
  byId("game").classList.toggle("entering", screen !== "sheet");
  byId("game").classList.toggle("locked", state.absent === "locked");
  if (waiting.length || (before && before.confirmed.revision !== confirmed.revision)) draw(byId("messages"));
  if (screen === "sheet" || wide.matches || !before) drawBoard(session, newsOf(state, undecided));
  if (screen !== "sheet" || wide.matches || before?.screen === "page")
    draw(byId("panel"), screen === "page" ? pageOf(state) : entryOf(state, `${rules}&next=${state.url}?resume`));
  drawDialog(state.dialog?.kind === "confirm" ? confirming(state.dialog.tap) : questionOf(state));
  drawSummary(session);
  if (awaitsMenu(state)) completePage();
  else if (screen === "page") choosePreset(state);
  if (before) moveFocus(before, state);
  keepAddress(state);
  if (state.trouble && hasUnsent(state)) persistStorage();
  if (state.resting && !retry) retry = setTimeout(tryAgain, 2000);
  // A request takes a slow phone as long as a drawing does, so it waits until a tap has been painted.
  setTimeout(session.run, 50);
}

function tryAgain() {
  retry = 0;
  session.dispatch({ type: "retry" });
}

/** @type {(before: State, state: State) => void} */
function moveFocus(before, state) {
  const moved = state.screen !== before.screen || state.page !== before.page;
  if (state.done !== before.done)
    document.querySelector(`.sheet [data-tap$=" ${state.done}"]`)?.scrollIntoView({ block: "center" });
  if (before.question && !state.question) document.querySelector(".scroll")?.scrollTo(0, 0);
  if (moved || state.entry?.past.length !== before.entry?.past.length) keepInView(moved);
  // Another phone has closed the entry, and a finger on its way to Concede would land on Undo.
  if (before.entry && !state.entry && before.screen === "entry" && !state.done && state.confirmed !== before.confirmed)
    ignoreTaps(1000);
}

/** @type {(state: State, rules: string) => Child} */
function entryOf(state, rules) {
  const [open, copy, { fix }] = [entering(state), shownCopy(state), state];
  const newer = state.question ? null : state.theirs;
  const warned = state.screen === "entry" && state.notice && warning(state.notice);
  const notice = warned || (newer && offer(overtaken(newer), "clear", say("Clear")));
  const old = fix && !fix.inserting ? copy.game.rounds[positionOf(copy.game, fix.id)] : null;
  const was = old?.kind === "called" ? old.made : undefined;
  return (
    open &&
    entryScreen(open[0], { game: open[1], people: peopleOf(copy), rules, notice, overtaken: Boolean(newer), fix, was })
  );
}
