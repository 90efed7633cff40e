// Draws the hand in play, as macros/hand.html does for a page with no script.
import { hand } from "../display/hand.js";
import { say } from "../display/reasons.js";
import { symbol } from "../display/wording.js";
import { marriagesIn } from "../sync/entry.js";
import { h } from "./dom.js";

/** @param {string} text */
const boldNumbers = (text) => text.split(/(\d+)/).map((part, at) => (at % 2 ? h("b", {}, part) : part));

/** @type {(draft: Draft, game: Game) => Shape} */
export function handInPlay(draft, game) {
  const { trumps, about, contract, marriages, needs, stop } = hand(draft, marriagesIn(draft), game);
  return h(
    "div.draft",
    {},
    trumps
      ? h(`span.trumps.${trumps}`, { "aria-hidden": true }, symbol(trumps))
      : h("small.trumps", {}, say("no_trumps")),
    h(
      "div",
      {},
      h("p.about", {}, about),
      h("p.contract", {}, contract),
      h("p.needs", {}, boldNumbers(needs)),
      stop && h("p", {}, boldNumbers(stop)),
      marriages && h("p.married", {}, marriages),
    ),
  );
}
