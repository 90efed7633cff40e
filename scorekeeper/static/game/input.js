// Turns fingers and keys into taps, and shows a question.
import { draw } from "../common/dom.js";

/** Milliseconds within which a second tap in one place is half of a double tap. */
const DOUBLE_TAP = 500;
/** The keys that record a round. The sheet's Redeal then lies under the finger, so these wait twice as long. */
const RECORDS = ["save", "made", "failed", "redeal"];
/**
 * The keys that people do tap quickly in one place, as for the called scores 30 and 30, each with the milliseconds
 * after which a second tap counts.
 * @type {Record<string, number>}
 */
const REPEATS = { number: 250, digit: 250, card: 0, back: 0 };
/** @type {Record<string, string>} */
const MARRIAGE_KEYS = { KeyH: "hearts", KeyD: "diamonds", KeyC: "clubs", KeyS: "spades", KeyA: "aces" };
/** @type {Record<string, string>} */
const KEYS = { KeyX: "concede", KeyM: "made", KeyF: "failed", Backspace: "back", Escape: "clear" };

/** The last tap. `repeats` is its kind, if another of that kind may follow it quickly. */
let guard = { x: 0, y: 0, radius: 0, time: 0, lasts: 0, repeats: "" };
const dialog = document.createElement("dialog");

/**
 * @param {(tap: Tap) => void} tapped
 * @param {() => Entry | undefined} entry The one that a keyboard types into.
 */
export function listen(tapped, entry) {
  dialog.setAttribute("aria-labelledby", "asked");
  dialog.addEventListener("cancel", (event) => {
    event.preventDefault();
    tapped(["dismiss"]);
  });
  document.body.append(dialog);

  addEventListener(
    "click",
    (event) => {
      const { clientX: x, clientY: y, timeStamp, detail } = event;
      const control = /** @type {Element} */ (event.target).closest("[data-tap], #options");
      const tap = /** @type {Tap} */ ((control?.getAttribute("data-tap") ?? (control ? "page menu" : "")).split(" "));
      const [kind] = tap;
      const soon = timeStamp - guard.time < ((kind === guard.repeats ? REPEATS[kind] : null) ?? guard.lasts);
      if (detail && soon && Math.hypot(x - guard.x, y - guard.y) < guard.radius) {
        event.preventDefault();
        return event.stopPropagation();
      }
      // A label passes its click on to its control, as a second event.
      if (/** @type {Element} */ (event.target).matches("label, label :not(input, select)")) return;
      guard = {
        x,
        y,
        radius: 20,
        time: timeStamp,
        lasts: RECORDS.includes(kind) ? 2 * DOUBLE_TAP : DOUBLE_TAP,
        repeats: kind,
      };
      if (!control) return;
      event.preventDefault();
      // Enter must go on to save, and not press what was clicked last.
      if (detail && control instanceof HTMLElement) control.blur();
      tapped(tap);
    },
    true,
  );

  let afterDigit = false;
  addEventListener("keydown", (event) => {
    const typing = entry();
    if (!typing || dialog.open || event.ctrlKey || event.metaKey || event.altKey) return;
    const tap = tapFor(event, typing, afterDigit);
    afterDigit = tap?.[0] === "digit";
    if (!tap || (event.repeat && tap[0] !== "back")) return;
    event.preventDefault();
    if (tap[0] === "digit") /** @type {HTMLElement} */ (event.target).blur();
    tapped(tap);
  });
}

/** @type {(event: KeyboardEvent, entry: Entry, afterDigit: boolean) => Tap | null} */
function tapFor({ key, code, target }, { draft, part }, afterDigit) {
  const onControl = target instanceof Element && target.matches("a, button, summary, input");
  if (/^\d$/.test(key)) return ["digit", key];
  if (part?.digits && ["Tab", " ", "Enter"].includes(key)) return ["end"];
  if (key === "Enter") return onControl ? null : [part ? "end" : "save"];
  // After a number that has ended by itself, the habitual space or Tab does nothing.
  if (key === "Tab" && afterDigit) return ["end"];
  if (key === " ") return onControl || draft.bidder === undefined ? null : ["end"];
  if (draft.bidder === undefined) return null;
  return MARRIAGE_KEYS[code]
    ? ["marriage", MARRIAGE_KEYS[code], String(draft.bidder)]
    : KEYS[code]
      ? [KEYS[code]]
      : null;
}

/**
 * A question may come up under a finger that was on its way to a key.
 * @param {Shape | null} [shape]
 */
export function drawDialog(shape) {
  draw(dialog, shape);
  if (!shape) return dialog.close();
  if (dialog.open) return;
  dialog.showModal();
  ignoreTaps(DOUBLE_TAP);
}

/** @param {number} milliseconds */
export function ignoreTaps(milliseconds) {
  guard = { ...guard, radius: Infinity, time: performance.now(), lasts: milliseconds, repeats: "" };
}

/** Wait while something is being pressed, for a second at most. Replacing it would lose the tap. */
export async function released() {
  const until = performance.now() + 1000;
  while (document.body.matches(":active") && performance.now() < until) await new Promise(requestAnimationFrame);
}

/** Give a keyboard or a screen reader a place to go on from. */
export function refocus() {
  const quietly = { preventScroll: true, focusVisible: false };
  const places = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".entry, .over, .scroll"));
  if (!dialog.open) [...places].findLast((each) => each.offsetParent)?.focus(quietly);
}
