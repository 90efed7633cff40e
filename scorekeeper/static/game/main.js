// The game page: turns taps and polls into events, and draws the state. It goes on to a rematch without a page load.

import { syncInBackground } from "../common/background.js";
import { poll, stayAwake } from "../common/browser.js";
import { byId, draw, keepingScroll } from "../common/dom.js";
import { saveGames } from "../common/save-file.js";
import { preparePicture } from "../common/share.js";
import { onVoices, speak } from "../common/speech.js";
import { confirming, entryScreen } from "../entry/draw-entry.js";
import { say } from "../i18n.js";
import { awaitsMenu, completeForm, pageOf } from "../menu/draw-menu.js";
import { submitted } from "../menu/forms.js";
import { fetchMenu } from "../menu/markup.js";
import { replay } from "../scoring/engine.js";
import { drawBoard, offer, overtaken, warning } from "../sheet/draw-board.js";
import { newsOf } from "../sheet/draw-news.js";
import { beginWith, fetchResult } from "../sheet/result.js";
import { isPlaying, positionOf, shownCopy } from "../sync/changes.js";
import { gameIfHeld, onStored } from "../sync/database.js";
import { fetchJson } from "../sync/http.js";
import { continueWith, splitOff, startRematch } from "../sync/local-games.js";
import { openGame } from "../sync/session.js";
import { hasUnsent, newHeld } from "../sync/state.js";
import { announcer, enterGroup, persistStorage, randomId } from "../sync/storage.js";
import { handOver, isStray } from "../sync/strays.js";
import { takeOver } from "../upgrade/take-over.js";
import { peopleOf } from "../wording/people.js";
import { spoken } from "../wording/sentences.js";
import { questionOf } from "./draw-questions.js";
import { drawDialog, ignoreTaps, listen, refocus, released } from "./input.js";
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
  if (copy) beginWith(copy);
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
  onVoices(show);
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
  await forgetFinished(opened);
  [session, drawn] = [opened, null];
  return true;
}

/**
 * The server's copy may lead on to a game that this phone has since finished or deleted.
 * @param {Session} opened
 */
async function forgetFinished(opened) {
  const { following } = opened.state.confirmed;
  const held = following && (await gameIfHeld(following.url));
  if (!held || isPlaying(shownCopy(held))) return;
  /** @param {State} state */
  const apply = (state) => ({ ...state, confirmed: { ...state.confirmed, following: null } });
  await opened.dispatch({ type: "tap", apply });
}

/**
 * Go on to another game. False if the phone does not hold it, and has been given no `copy` of it.
 * @type {(url: string, copy?: Copy) => Promise<boolean>}
 */
async function go(url, copy) {
  if (!copy && !(await gameIfHeld(url))) return false;
  await moveTo(url);
  await open(url, undefined, copy);
  show();
  syncOthers();
  return true;
}

/**
 * Go to the rounds before or after a change of players, as the server has them if it answers.
 * @param {GameLink} part
 */
async function goToPart({ url }) {
  const { trouble, local } = session.state;
  return go(url, trouble || local ? undefined : (await fetchJson(`${url}/sync`)).body?.copy);
}

/**
 * A tap that begins with "earlier" is meant for the part before the last change of players.
 * @param {Tap} tap
 */
async function tapped(tap) {
  const [action, value] = tap;
  const { state } = session;
  if (action === "rematch") return started(await startRematch(state).catch(() => null));
  if (action === "two-games") return started(await splitOff(session));
  if (action === "hand-over") return goToStray();
  if (action === "save-file") return saveGames([state]);
  if (action === "play-by") return state.dialog?.kind === "rules" && act(session, state.dialog);
  if (action === "aloud") return setAloud(value === "on");
  if (action === "earlier" && state.confirmed.earlier) {
    const arrived = await goToPart(state.confirmed.earlier);
    return act(session, arrived ? /** @type {Tap} */ (tap.slice(1)) : ["notice", "no_answer"]);
  }
  await perform(tap);
  if (action === "send-again") syncOthers();
}

/**
 * Run a tap or an edit, and announce a round that it records. iOS speaks only while a tap is fresh, so that does not
 * wait for the disk.
 * @type {(tap: Tap | Edit, id?: string) => Promise<void>}
 */
function perform(tap, id = randomId()) {
  const stored = act(session, tap, id);
  const recorded = session.state.waiting.some((change) => change.id === id && change.kind === "record");
  if (recorded && announcer.get()) speak(spoken(replay(shownCopy(session.state).game)));
  return stored;
}

/** @param {boolean} on */
function setAloud(on) {
  announcer.set(on);
  if (on) speak(say("Read the scores aloud"));
  show();
}

/** @param {string | null} [url] */
const started = async (url) => (url && (await go(url))) || act(session, ["notice", "cannot_start"]);

/** While a stray is being made, the game that it leaves is not drawn. */
let leaving = false;

async function goToStray() {
  leaving = true;
  const url = await handOver(session);
  if (url) await go(url);
  leaving = false;
  await (url ? show() : act(session, ["notice", "cannot_start"]));
}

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
  const edits = await submitted(form, session.state, id);
  if (edits) form.closest("#details")?.removeAttribute("open");
  if (edits?.length === 0) await act(session, ["close"]);
  for (const [at, edit] of edits?.entries() ?? []) {
    if (edit.kind === "seats") await started(await continueWith(session, edit));
    else if (edit.kind === "rules") await session.dispatch({ type: "tap", apply: (now) => ({ ...now, dialog: edit }) });
    else await perform(edit, at ? randomId() : id);
  }
  submitting = false;
}

/** Draw the state, and then make whatever request it calls for. */
function show() {
  const [{ state, version }, before] = [session, drawn];
  const { screen, waiting, confirmed } = state;
  if (leaving) return;
  if (!state.notice && isStray(state)) return void goToStray();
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
  fetchResult(session, show);
  preparePicture();
  // The result and the history are kept at once, since the computer may be turned off next.
  if (before && before.confirmed.stamp !== confirmed.stamp && !isPlaying(confirmed)) syncOthers();
  if (awaitsMenu(state)) completePage();
  else if (screen === "page") completeForm(state);
  if (before) moveFocus(before, state);
  // Another phone has changed the players.
  if (confirmed.later && quiet && before && !before.waiting.length && !before.confirmed.later)
    goToPart(confirmed.later);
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
  if (moved) refocus();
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
