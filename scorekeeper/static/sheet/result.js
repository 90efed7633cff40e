// The result screen. The server draws its verdict, tally, chart and moments, and the script puts them in place.

import { byId } from "../common/dom.js";
import { isOver, replay } from "../scoring/engine.js";
import { sideNames } from "../scoring/rounds.js";
import { fetchText } from "../sync/http.js";
import { number } from "../wording/reasons.js";
import { headline } from "../wording/sentences.js";

/** @type {(copy: Copy, sheet: Sheet) => boolean} */
export const hasResult = ({ later, deleted }, sheet) => isOver(sheet) && !later && !deleted;

/**
 * The text for a group chat, while the server's is not at hand.
 * @type {(copy: Copy, sheet: Sheet) => string}
 */
export function resultText({ game, metadata }, sheet) {
  const sides = sideNames(game).map((name, side) => ({ name, total: sheet.standing[side].total }));
  const totals = sides
    .sort((one, other) => other.total - one.total)
    .map(({ name, total }) => `${name}: ${number(total)}`);
  return [metadata.title ? `1000 · ${metadata.title}` : "1000", headline(sheet), ...totals].join("\n");
}

/** The copy of which the page has the server's result, and the address and stamp that were last looked into. */
let [shown, asked] = [/** @type {Copy | null} */ (null), ""];

/** @param {Copy} copy The game as the server drew it on this page. */
export function beginWith(copy) {
  if (byId("summary").firstElementChild) shown = copy;
}

/**
 * Whether the server's result still holds. Once it does not, the script draws over it.
 * @param {State} state
 */
export function showsResult({ confirmed, waiting, absent }) {
  const same = shown?.metadata.id === confirmed.metadata.id && shown?.revision === confirmed.revision;
  if (shown && (!same || waiting.length || absent === "locked")) [shown, asked] = [null, ""];
  return Boolean(shown);
}

/**
 * Fetch the result once the server has the whole game. With no connection, the phone may have kept it.
 * @type {(session: Session, arrived: () => void) => Promise<void>}
 */
export async function fetchResult(session, arrived) {
  const { url, confirmed, waiting, trouble, local } = session.state;
  const address = trouble ? `/offline/kept${url}` : url;
  if (waiting.length || local || shown?.stamp === confirmed.stamp || asked === address + confirmed.stamp) return;
  asked = address + confirmed.stamp;
  if (!hasResult(confirmed, replay(confirmed.game))) return;
  const page = new DOMParser().parseFromString((await fetchText(address)).text, "text/html");
  if (page.getElementById("game")?.dataset.stamp !== confirmed.stamp || !(await hasStyles(page))) return;
  if (session.state.confirmed.stamp !== confirmed.stamp || session.state.waiting.length) return;
  keepTyping(page);
  for (const id of ["headline", "tiles", "summary"]) byId(id).replaceWith(page.getElementById(id) ?? "");
  shown = confirmed;
  arrived();
}

/** @type {Promise<boolean> | undefined} */
let styled;

/**
 * Load the style sheet that a result adds to the game page's.
 * @param {Document} page
 */
function hasStyles(page) {
  const selector = "link[href*='/pages.css']";
  styled ??= new Promise((done) => {
    if (document.querySelector(selector)) return done(true);
    const link = document.head.appendChild(/** @type {HTMLLinkElement} */ (page.querySelector(selector)));
    link.onload = () => done(true);
    link.onerror = () => {
      link.remove();
      styled = undefined;
      done(false);
    };
  });
  return styled;
}

/**
 * Carry what is being typed for the title, date and note over to a newer page of the same game.
 * @param {Document} page
 */
function keepTyping(page) {
  const [old, fresh] = [document, page].map((each) => each.querySelector("#details form"));
  if (!old?.closest("[open]") || old.getAttribute("action") !== fresh?.getAttribute("action")) return;
  fresh.parentElement?.toggleAttribute("open");
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (old.querySelectorAll("[name]"))) {
    if (field.value !== field.defaultValue) fresh.querySelector(`[name=${field.name}]`)?.replaceWith(field);
  }
}
