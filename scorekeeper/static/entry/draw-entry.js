// Draws the entry, which shows the bid and then the hand, and the questions that it may ask.

import { button, h } from "../common/dom.js";
import { say } from "../i18n.js";
import { replay } from "../scoring/engine.js";
import { onBid } from "../sync/entry.js";
import { draftTitle } from "../wording/sentences.js";
import { bidStep } from "./draw-bid.js";
import { handStep } from "./draw-hand.js";

/** @type {(entry: Entry, setting: EntryContext) => Shape} */
export function entryScreen(entry, setting) {
  const { draft } = entry;
  const sheet = replay(setting.game);
  const title = draft.bidder === undefined ? say("Who won the bidding?") : draftTitle(draft, setting.game.players);
  const edit = h("span", { role: "img", "aria-label": say("Change the bid") }, "\u00a0✎");
  const { fix } = setting;
  const which =
    fix &&
    h(
      "small",
      {},
      `${fix.inserting ? say("Insert a round") : say("Correct")} · ${say("Round %(number)s", { number: sheet.number })} `,
    );
  return h(
    "section.entry",
    { tabindex: -1 },
    h(
      "div.bar",
      {},
      button("close", `‹ ${say("Sheet")}`),
      h("h1", {}, onBid(entry) ? [which, title] : button("rebid", h("span", {}, which, title, edit))),
      h("a", { href: setting.rules }, say("Rules")),
    ),
    onBid(entry) ? bidStep(entry, sheet, setting) : handStep(entry, sheet, setting),
    h(
      "p.keys",
      {},
      say(
        "From the keyboard: the bidder's seat (1, 2, 3), the bid, H D C S for the bidder's marriages, the points, Enter. Space ends a short number. M and F mean made and failed, X concedes, Esc starts again.",
      ),
    ),
  );
}

/** @type {(title: string, lines: Child, ...choices: Child[]) => Shape} */
export const asking = (title, lines, ...choices) =>
  h("div.asking", {}, h("h2", { id: "asked", tabindex: -1, autofocus: true }, title), lines, choices);

/** @param {string} action */
export function confirming(action) {
  const [question, label] =
    action === "redeal"
      ? [say("A round is being entered. Drop it, and redeal?"), say("Deal again")]
      : [say("Drop what is typed?"), say("Drop it")];
  return asking(question, null, button(`${action} sure`, label, { class: "danger" }), button("dismiss", say("Cancel")));
}
