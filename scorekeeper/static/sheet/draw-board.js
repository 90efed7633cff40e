// Draws the game's own screen: the headline, the totals, the messages, the sheet, and the buttons under it.

import { button, byId, draw, h, nameOf } from "../common/dom.js";
import { rematch } from "../scoring/edits.js";
import { dealerOf, isEnded, replay } from "../scoring/engine.js";
import { seatsOf, sideNames, takingPart } from "../scoring/rounds.js";
import { isPlaying, shownCopy, takenBackBy } from "../sync/changes.js";
import { marriagesIn } from "../sync/entry.js";
import { unconfirmed } from "../sync/state.js";
import { peopleOf } from "../wording/people.js";
import { say } from "../wording/reasons.js";
import {
  announcement,
  draftLine,
  duties,
  earlyFinish,
  headline,
  rulesLabel,
  symbol,
  waitingLine,
  winLine,
} from "../wording/sentences.js";
import { handInPlay, table, tiles } from "./draw-sheet.js";

/** @type {(session: Session, news: Child) => void} */
export function drawBoard({ state, stores }, news) {
  const copy = shownCopy(state);
  const [sheet, playing] = [replay(copy.game), isPlaying(copy)];
  const unsent = unconfirmed(state);
  const title = copy.deleted ? say("deleted") : headline(sheet, Boolean(copy.later));
  const draft = state.entry?.draft.bid && !state.theirs && state.absent !== "locked" ? state.entry.draft : null;
  const notices = playing
    ? duties(sheet)
    : [sheet.rows.at(-1)?.counted === false && say("after_the_win"), earlyFinish(sheet)];
  const won = sheet.winners.length > 0 && !copy.deleted;
  draw(byId("headline"), won ? h("span.won", {}, title) : title);
  draw(byId("tiles"), tiles(sheet, peopleOf(copy), playing));
  draw(
    byId("standing"),
    notices.map((text) => text && h("p.notice", {}, text)),
  );
  draw(byId("draft"), won ? h("p.win-line", {}, winLine(sheet)) : draft && handInPlay(draft, copy.game));
  draw(byId("status"), status(state, stores, unsent), news);
  draw(
    byId("sheet"),
    captions(copy),
    table(
      sheet,
      new Set(unsent.flatMap(({ patch }) => [...patch.new.map(({ id }) => id), ...Object.keys(patch.setup)])),
    ),
    playing && !sheet.rows.length && state.absent !== "locked" && h("p.empty", {}, say("empty")),
  );
  draw(
    byId("dock"),
    state.absent === "locked"
      ? lockedOut(state)
      : copy.deleted
        ? restoring(copy, state.url)
        : dock(state, copy, playing),
  );
  draw(
    byId("announcer"),
    [announcement(sheet, Boolean(copy.later)), draft && lineOf(draft, copy.game)].filter(Boolean).join(" "),
  );
  byId("summary").hidden = state.waiting.length > 0 || byId("game").dataset.stamp !== copy.stamp;
  document.title = `${title} · 1000`;
}

/** @type {(draft: Draft, game: Game) => string} */
export const lineOf = (draft, { players }) =>
  draftLine(draft, marriagesIn(draft), players) +
  (draft.talon_marriage ? `, ${say("tag.talon")} ${symbol(draft.talon_marriage)}` : "");

/** @type {(copy: Copy) => Child} */
function captions({ metadata: { title, note }, example, game, scoreboard, earlier, table }) {
  const about = table ? h("a", { href: table.url }, table.place) : rulesLabel(game.rules);
  return [
    h(
      "div.caption",
      {},
      h("span", {}, (title || example) && [h("b", {}, title || say("example")), " · "], about),
      scoreboard && h("a", { href: scoreboard }, say("scoreboard")),
    ),
    note && h("p.caption.note", {}, note),
    earlier &&
      h("p.caption", {}, h("a", { href: earlier.url }, `‹ ${say("earlier", { names: earlier.names.join(", ") })}`)),
  ];
}

/** @type {(state: State) => Child} */
const lockedOut = ({ scored }) => scored && button("save-file", say("save_file"), { class: "primary" });

/** @type {(copy: Copy, url: string) => Child} */
const restoring = (copy, url) => [
  h("p", {}, say("is_deleted")),
  copy.guest ? onward(copy, url) : button("restore", say("restore"), { class: "primary" }),
];

/** @type {(state: State, copy: Copy, playing: boolean) => Child} */
function dock({ url, entry, waiting, trouble, local }, copy, playing) {
  const { game, later, guest } = copy;
  const stopped = isEnded(game) && !replay({ ...game, highest_wins: false }).winners.length;
  /** @type {(tap: string, label: string, disabled?: boolean) => Shape} */
  const quiet = (tap, label, disabled) => button(tap, say(label), { id: tap, class: "quiet", disabled });
  /** @param {string} name */
  const link = (name) => h("a.button.quiet", { id: name, href: `${url}/${name}` }, say(name));
  // The server draws the picture, so it must have the whole game.
  const result = { id: "share", href: `${url}/result`, "data-share": !(waiting.length || trouble || local) };
  const share = guest ? h("span") : playing ? link("share") : h("a.button.quiet", result, say("share"));
  return [
    playing ? bidders(copy, entry) : onward(copy, url),
    h(
      "div.row",
      {},
      quiet("undo", entry ? "undo_bid" : "undo", !entry && !takenBackBy(copy, "undo")),
      playing
        ? quiet("redeal", "redeal")
        : !guest && [stopped && !later?.begun && quiet("reopen", "reopen"), link("review")],
      // Redo borrows a place, so that Redeal never slides under a finger that is tapping Undo.
      !entry && takenBackBy(copy, "redo") ? quiet("redo", "redo") : share,
    ),
  ];
}

/** @type {(copy: Copy, entry: Entry | null) => Child} */
function bidders(copy, entry) {
  const [dealer, { game }, { players }, people] = [dealerOf(copy.game), copy, copy.game, peopleOf(copy)];
  const first = !entry?.draft.bid && say("bids_first", { name: players[(dealer + 1) % players.length] });
  return [
    h("p", {}, h("b", {}, say(first ? "who_won" : "tap_bidder")), h("span", {}, first)),
    h(
      "div.bidder-links",
      {},
      takingPart(game, dealer).map((side) =>
        seatsOf(game, side).map((seat) =>
          button(`bidder ${seat}`, nameOf(people[seat]), {
            id: `bidder-${seat}`,
            class: `player-${people[side].colour}${entry && entry.draft.bidder !== seat ? " passed" : ""}`,
          }),
        ),
      ),
    ),
  ];
}

/** @type {(copy: Copy, url: string) => Child} */
function onward({ game, later, following, example, table }, url) {
  if (later) return h("a.button.primary", { href: later.url }, `${say("to_later")} ›`);
  if (following) {
    const label = say("to_following", { names: following.names.join(", ") });
    return h("a.button.primary", { id: "following", href: following.url }, `${label} ›`);
  }
  if (table) return h("a.button.primary", { id: "onward", href: table.url }, `${table.onward} ›`);
  const again = h(
    "div.again",
    {},
    example
      ? h("a.button.primary", { href: "/games/new" }, say("rematch"))
      : button("rematch", say("rematch"), { class: "primary" }),
    h("a.button", { href: `/games/new?rematch=${url.split("/").pop()}` }, say("rematch_others")),
  );
  const pairs = sideNames(rematch(game, true)).map((names) => [h("span", {}, names), " "]);
  const nextPairs = [say("next_pairs"), " ", h("small", {}, pairs)];
  return [again, game.pairs && button("rematch next-pairs", nextPairs, { class: "next-pairs" })];
}

/** @type {(text: string, tap: string, label?: string, kind?: string) => Shape} */
export const offer = (text, tap, label = tap, kind = "wrong") =>
  h(`div.notice.${kind}.offer`, {}, h("p", {}, text), button(tap, say(label)));

/**
 * What is said while the server's newer game stays aside for the round being typed.
 * @param {Copy} theirs
 */
export const overtaken = (theirs) => say(isPlaying(theirs) ? "overtaken" : "ended_meanwhile");

/** @type {(state: State, stores: boolean, waiting: Revision[]) => Child} */
function status(state, stores, waiting) {
  const { trouble, question, theirs, notice, absent, local, untold } = state;
  const unsent = stores ? waitingLine(waiting) : "";
  const unstored = !stores && waiting.length > 0 && absent !== "locked";
  const alone = trouble === "no_connection" && !waiting.length && !local ? "out_of_date" : trouble;
  // A new or corrected round is marked on its own row. Other changes have none.
  const unmarked = waiting.some(({ kind }) => !["record", "insert", "edit"].includes(kind));
  const calm = alone
    ? [say(alone), unsent, !isSecureContext && waiting.length < 2 && say("stay_open")]
    : [unmarked && unsent];
  return [
    question ? offer(say("yours_unsaved"), "check") : theirs && state.entry && offer(overtaken(theirs), "check"),
    absent === "locked" && h("p.notice.wrong", {}, `${say("locked")} ${unsent}`),
    absent === "lost" && !state.confirmed.deleted && offer(say("lost"), "send-again"),
    unstored && offer(say("keep_open"), "save-file", "save_file"),
    !absent && !unstored && calm.some(Boolean) && h("p.notice.calm", {}, calm.filter(Boolean).join(" ")),
    untold && !waiting.length && offer(say(untold), "noted", "noted", "calm"),
    notice && h("p.notice.wrong", {}, say(...notice)),
  ];
}
