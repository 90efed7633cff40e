// A correction, or an inserted round, on the same screens as the next round.
import { learn, say } from "../display/reasons.js";
import { dealerOf } from "../scoring/engine.js";
import { query } from "../sync/draft.js";
import { blank, hasPoints, reopened } from "../sync/entry.js";
import { fetchGame } from "../sync/http.js";
import { fieldsOf } from "../sync/queue.js";
import { randomId, storedValue, thisPhone } from "../sync/storage.js";
import { capable, fetchWords } from "./browser.js";
import { draw, h } from "./dom.js";
import { confirming, entryScreen } from "./draw-entry.js";
import { drawDialog, keepInView, listen } from "./input.js";
import { press, roundFor } from "./pad.js";

/** @type {(game: Game, position: number) => Game} */
function before(game, position) {
  if (position >= game.rounds.length) return game;
  return { ...game, rounds: game.rounds.slice(0, position), next_dealer: undefined, highest_wins: false };
}

/** @param {PageData} data */
async function start({ known, place, url, rules, words }) {
  const catalog = await fetchWords(words);
  if (!catalog) return;
  learn(catalog);
  const phone = thisPhone();
  /** @type {Store<{ revision: number, entry: Entry }>} */
  const store = storedValue(place.action, "sessionStorage");
  const saved = store.get();
  const root = document.createElement("main");
  let game = before(known.game, place.position);
  const round = /** @type {Deal} */ (known.game.rounds[place.position]);
  let entry = place.inserting ? blank(game, dealerOf(game), phone.called) : reopened(round, game);
  if (saved?.revision === known.revision) entry = saved.entry;
  let [error, sending] = [entry.past.length ? say("unsaved") : "", false];
  const was = !place.inserting && round.kind === "called" ? round.made : undefined;
  // The same round has the same id, so a second try after a lost reply is a repeat.
  /** @type {Record<string, string>} */
  const ids = {};

  function show(asked = "") {
    const notice = error && h("p.notice.wrong", {}, error);
    draw(root, entryScreen(entry, { game, people: known.people, rules, place, notice, was }));
    drawDialog(asked ? confirming(asked) : null);
    keepInView();
  }

  function leave() {
    store.set(null);
    location.replace(url);
  }

  /** @param {Deal} deal */
  async function save(deal) {
    const fields = query(fieldsOf(deal));
    ids[fields] ??= `${phone.id}-${randomId()}`;
    const ticket = query({ once: ids[fields], revision: known.revision, csrf_token: known.csrf });
    sending = true;
    const { status, body } = await fetchGame(place.action, `${fields}&${ticket}`, { Prefer: "return=minimal" });
    if (status === 204) return leave();
    if (status === 400) known.csrf = (await fetchGame(url)).body?.known.csrf ?? known.csrf;
    [sending, known, place] = [false, body?.known ?? known, body?.place ?? place];
    game = before(known.game, place.position);
    error = body?.error ?? say(status === 404 ? "locked" : status ? "server_fails" : "not_sent");
    show();
  }

  /** @param {Tap} tap */
  function tapped(tap) {
    const [action, sure] = tap;
    if (sending) return;
    const deal = roundFor(entry, game, action);
    const leaves = action === "close" || action === "clear";
    const drops = leaves
      ? entry.past.length
      : (deal?.kind === "conceded" || deal?.kind === "redeal") && hasPoints(entry);
    if (drops && !sure) return show(action);
    if (leaves) return leave();
    if (deal) save(deal);
    [entry, error] = [press(entry, game, tap), ""];
    store.set({ revision: known.revision, entry });
    show();
  }

  root.className = "correcting";
  document.body.replaceChildren(root);
  listen(tapped, () => entry);
  show();
  setTimeout(async () => (await import("./background.js")).startBackgroundSync(), 3000);
}

const data = document.getElementById("data");
if (capable && data) start(JSON.parse(data.textContent));
