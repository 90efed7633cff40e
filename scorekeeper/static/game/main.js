// The game page: keeps the state, stores it, runs its errands, and draws it.
import { learn, say } from "../display/reasons.js";
import { ask, capable, exchange, kept, phones, poll, randomId, stayAwake, thisPhone, wordsAt } from "./browser.js";
import { byId, draw, h, partsOf } from "./dom.js";
import { query } from "./draft.js";
import { dialogOf, drawBoard, offer } from "./draw-board.js";
import { entryScreen } from "./draw-entry.js";
import { drawDialog, ignoreTaps, keepInView, listen } from "./input.js";
import { begin, entering, errand, keptOf, NOTHING_KEPT, next } from "./state.js";

/** As in board.css: such a screen shows the sheet beside the entry. */
const wide = matchMedia("(min-width: 56rem)");

/** @param {PageData} data */
async function start({ known, url, rules, words }) {
  /** @type {ReturnType<typeof kept<Kept>>} */
  const store = kept(`game ${url}`);
  const catalog = await wordsAt(words);
  if (!catalog) return;
  learn(catalog);
  await takeOverReleased(store, url, known.game);
  let state = begin(known, thisPhone(), store.get());
  let parts = partsOf(document);
  let [retry, goingBack] = [0, false];
  store.set(keptOf(state));

  /** @param {Happening} event */
  function dispatch(event) {
    const before = state;
    // Whatever another tab has stored comes first.
    state = next({ ...state, ...NOTHING_KEPT, ...store.get() }, event);
    store.set(keptOf(state));
    if (state.phone !== before.phone) phones.set(state.phone);
    if (event.type !== "sent") show(before);
    // Another phone has closed the entry, and a finger on its way to Concede would land on Undo.
    if (event.type !== "tap" && state.screen !== before.screen) ignoreTaps(1000);
    // A request takes a slow phone as long as a drawing does, so it waits until the tap has been painted.
    if (event.type === "tap") setTimeout(run, 50);
    else run();
  }

  async function run() {
    const wanted = errand(state);
    if (!wanted) return state.known.version !== known.version && !keptOf(state) && location.reload();
    clearTimeout(retry);
    dispatch({ type: "sent", errand: wanted });
    const { status, body } = await exchange(
      url + wanted.path,
      wanted.fields && query({ ...wanted.fields, csrf_token: state.known.csrf }),
    );
    if (body?.page) parts = partsOf(body.page);
    if (!body) retry = setTimeout(dispatch, 2000, { type: "retry" });
    dispatch({ type: "reply", status, body });
  }

  /** @param {Tap} tap */
  const tapped = (tap) => dispatch({ type: "tap", tap, id: `${state.phone.id}-${randomId()}` });

  /** @param {State} before */
  function show(before) {
    const open = entering(state);
    const overtaken = state.overtaken && !state.fix;
    const warning = state.screen === "entry" && state.notice && h("p.notice.wrong", {}, say(...state.notice));
    const notice = warning || (overtaken && offer(say("overtaken"), "clear"));
    byId("game").classList.toggle("entering", state.screen === "entry");
    if (state.screen === "sheet" || wide.matches) drawBoard(state, parts, url, store.works);
    const screen = () =>
      open && entryScreen(open[0], { game: open[1], people: state.known.people, rules, notice, overtaken });
    if (state.screen === "entry" || wide.matches) draw(byId("panel"), screen());
    drawDialog(dialogOf(state));
    if (state.waiting.length > before.waiting.length) byId("unsaved").scrollIntoView({ block: "end" });
    if (state.screen !== before.screen || state.entry?.past.length !== before.entry?.past.length)
      keepInView(state.screen !== before.screen);
    keepHistory();
  }

  /** The entry is one step in the history, so that Back leads from it to the sheet, and from there away. */
  function keepHistory() {
    if (goingBack || (state.screen === "entry") === (history.state === "entry")) return;
    goingBack = state.screen === "sheet";
    if (goingBack) history.back();
    else history.pushState("entry", "");
  }

  addEventListener("popstate", () => {
    const ours = goingBack;
    goingBack = false;
    if (ours) keepHistory();
    else tapped([history.state === "entry" && state.entry ? "check" : "close"]);
  });

  // With no connection, a link would lead to the browser's error page and no way back.
  addEventListener("click", async (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link || (navigator.onLine && !state.trouble)) return;
    event.preventDefault();
    if ((await ask(`${url}/poll`, {}, 3)).status) location.assign(link.href);
    else tapped(["unreachable"]);
  });

  const bidder = new URLSearchParams(location.search).get("bidder");
  history.replaceState(history.state, "", url);
  if (history.state === "entry" && state.entry) state = { ...state, screen: "entry" };
  listen(tapped, () => entering(state)?.[0]);
  tapped(bidder ? ["bidder", bidder] : ["dismiss"]);
  const pollNow = poll(url, (status, stamp) => dispatch({ type: "polled", status, stamp }));
  wide.addEventListener("change", () => show(state));
  addEventListener("online", () => dispatch({ type: "retry" }));
  addEventListener("storage", pollNow);
  stayAwake();
}

/** @type {(store: ReturnType<typeof kept<Kept>>, url: string, game: Game) => Promise<void>} */
async function takeOverReleased(store, url, game) {
  const [outbox, typed] = [kept(`outbox ${url}`), kept(`typed ${url}`)];
  if (!outbox.get() && !typed.get()) return;
  const { withReleased } = await import("./released.js");
  store.set(withReleased(store.get() ?? NOTHING_KEPT, game, outbox.get() ?? [], typed.get()));
  if (store.works) for (const old of [outbox, typed]) old.set(null);
}

const data = document.getElementById("data");
if (capable && data) start(JSON.parse(data.textContent));
