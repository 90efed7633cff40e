// Draws what the sheet does not show of the last change, with the way back from it, and a way to any other game that
// needs the scorer.

import { h } from "../common/dom.js";
import { say } from "../i18n.js";
import { isPlaying, shownCopy, takeBack, takenBackBy } from "../sync/changes.js";
import { news } from "../wording/revisions.js";
import { offer } from "./draw-board.js";

/**
 * `undecided` has the addresses of the phone's games that wait for an answer.
 * @type {(state: State, undecided: string[]) => Child}
 */
export function newsOf(state, undecided) {
  const href = undecided.find((url) => url !== state.url);
  const elsewhere =
    href &&
    h(
      "div.notice.wrong.offer",
      {},
      h("p", {}, say("Another game on this phone needs your decision.")),
      h("a.button", { href }, say("Check it")),
    );
  return [elsewhere, lastChange(state)];
}

/**
 * What the last tap did, for as long as that is the last change.
 * @type {(state: State) => Child}
 */
function lastChange(state) {
  const copy = shownCopy(state);
  const last = copy.log.at(-1);
  if (!last || last.id !== state.done) return null;
  const earlier = { ...copy, undo: last.undo, redo: last.redo };
  const takenBack = last.kind === "undo" || last.kind === "redo" ? takenBackBy(earlier, last.kind) : undefined;
  return news(takeBack(last.patch, copy.game), copy, isPlaying(copy), takenBack).map(([kind, text]) => {
    if (kind === "undo") return offer(text, "put-back", say("Put it back"), "done");
    if (kind === "dealer") return offer(text, "page players", say("Change"), "done");
    return h("p.notice", { class: kind !== "hint" && "done" }, text);
  });
}
