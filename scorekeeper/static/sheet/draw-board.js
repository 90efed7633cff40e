// Draws the game's own screen: the headline, the totals, the messages, the sheet, and the buttons under it.

import { button, byId, draw, h, nameOf } from "../common/dom.js";
import { N_, say, term } from "../i18n.js";
import { dealerOf, isStopped, replay } from "../scoring/engine.js";
import { seatsOf, sideCount, takingPart } from "../scoring/rounds.js";
import { isPlaying, shownCopy, takenBackBy } from "../sync/changes.js";
import { marriagesIn } from "../sync/entry.js";
import { unconfirmed } from "../sync/state.js";
import { peopleOf } from "../wording/people.js";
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
import { hasResult, resultText, showsResult } from "./result.js";

/** @type {(session: Session, news: Child) => void} */
export function drawBoard({ state, stores }, news) {
  const copy = shownCopy(state);
  const [sheet, playing] = [replay(copy.game), isPlaying(copy)];
  const unsent = unconfirmed(state);
  const title = copy.deleted ? say("Deleted") : headline(sheet, Boolean(copy.later));
  const draft = state.entry?.draft.bid && !state.theirs && state.absent !== "locked" ? state.entry.draft : null;
  const notices = playing
    ? duties(sheet)
    : [
        sheet.rows.at(-1)?.counted === false &&
          say("What was recorded after the win is kept on the sheet, but not counted."),
        earlyFinish(sheet),
      ];
  byId("game").classList.toggle("finished", showsResult(state));
  if (!showsResult(state)) {
    const outcome = [h("small", {}, sheet.winners.length > 0 && winLine(sheet)), " ", h("span.sentence", {}, title)];
    draw(byId("headline"), hasResult(copy, sheet) ? outcome : title);
    draw(byId("tiles"), tiles(sheet, peopleOf(copy), playing));
  }
  draw(
    byId("standing"),
    notices.map((text) => text && h("p.notice", {}, text)),
  );
  draw(byId("draft"), draft && handInPlay(draft, sheet));
  draw(byId("status"), status(state, stores, unsent), news);
  draw(
    byId("sheet"),
    captions(copy),
    earlierRounds(copy),
    table(
      sheet,
      new Set(unsent.flatMap(({ patch }) => [...patch.new.map(({ id }) => id), ...Object.keys(patch.setup)])),
    ),
    copy.rivalry &&
      !state.waiting.length &&
      h("a.rivalry", { href: copy.rivalry.url }, h("small", {}, copy.rivalry.title), " ", copy.rivalry.detail),
    playing &&
      !sheet.rows.length &&
      !(copy.earlier || copy.rivalry) &&
      state.absent !== "locked" &&
      h("p.empty", {}, say("Each round will appear here. Tap one to see its arithmetic.")),
  );
  draw(
    byId("dock"),
    state.absent === "locked" ? lockedOut(state) : copy.deleted ? restoring(copy) : dock(state, copy, sheet, playing),
  );
  draw(
    byId("announcer"),
    [announcement(sheet, Boolean(copy.later)), draft && lineOf(draft, copy.game)].filter(Boolean).join(" "),
  );
  document.title = `${title} · 1000`;
}

/** @type {(draft: Draft, game: Game) => string} */
export const lineOf = (draft, { players }) =>
  draftLine(draft, marriagesIn(draft), players) +
  (draft.talon_marriage ? `, ${term("tag.talon")} ${symbol(draft.talon_marriage)}` : "");

/** @type {(copy: Copy) => Child} */
function captions({ metadata: { title, note }, example, game, scoreboard, table }) {
  const about = table ? h("a", { href: table.url }, table.place) : rulesLabel(game.rules);
  return [
    h(
      "div.caption",
      {},
      h("span", {}, (title || example) && [h("b", {}, title || say("Example game")), " · "], about),
      scoreboard && h("a", { href: scoreboard }, say("Scoreboard")),
    ),
    note && h("p.caption.note", {}, note),
  ];
}

/**
 * The rounds before the last change of players, each total under the seat that has it now.
 * @type {(copy: Copy) => Child}
 */
function earlierRounds({ earlier, game, metadata }) {
  if (!earlier) return null;
  const columns = metadata.continues?.seats.slice(0, sideCount(game));
  return h(
    "div.earlier",
    {},
    h("p.caption", {}, h("a", { href: earlier.url }, `‹ ${say("The sheet before the players changed")}`)),
    earlier.game && table(replay(earlier.game), new Set(), columns, "earlier page row"),
  );
}

/** @param {Copy} copy */
const lockedOutLine = ({ guest, table }) =>
  (guest && table?.words?.locked) || say("This link no longer works. Ask for a new one.");

/** @type {(state: State) => Child} */
const lockedOut = ({ scored }) => scored && button("save-file", say("Save as a game file"), { class: "primary" });

/** @type {(copy: Copy) => Child} */
const restoring = (copy) => [
  h("p", {}, (copy.guest && copy.table?.words?.taken_back) || say("This game is deleted, and counts nowhere.")),
  copy.guest ? onward(copy) : button("restore", say("Restore"), { class: "primary" }),
];

/** @type {(state: State, copy: Copy, sheet: Sheet, playing: boolean) => Child} */
function dock({ url, entry }, copy, sheet, playing) {
  const { game, earlier, later, guest } = copy;
  if (copy.table?.closed) return [playing && h("p", {}, copy.table.closed), onward(copy)];
  /** @type {(tap: string, label: string, more?: Attributes) => Shape} */
  const key = (tap, label, more) => button(tap, label, { id: tap, ...more });
  const undoes = entry || takenBackBy(copy, "undo");
  // Before the first round with other players, Undo takes back that change.
  const unseats = !undoes && earlier && playing && !guest && !game.rounds.length;
  return [
    // The dock grows upwards, so Redo moves nothing under a finger that is tapping Undo.
    h("div.action", {}, !entry && takenBackBy(copy, "redo") && key("redo", say("Redo"), { class: "quiet" })),
    playing ? bidders(copy, entry) : onward(copy),
    isStopped(game) && !later?.begun && !guest && key("reopen", say("Reopen"), { class: "quiet" }),
    h(
      "div.row",
      {},
      (playing || undoes) &&
        key(unseats ? "earlier reopen" : "undo", entry ? say("Undo the bid") : say("Undo"), {
          id: "undo",
          disabled: !undoes && !unseats,
        }),
      playing && key("redeal", say("Deal again")),
      !playing &&
        !guest && [
          !later && h("a.button", { id: "share", href: url, "data-share": resultText(copy, sheet) }, say("Share")),
          !(later || copy.following || copy.table) &&
            (copy.example
              ? h("a.button.primary", { href: "/games/new" }, say("Rematch"))
              : key("rematch", say("Rematch"), { class: "primary" })),
        ],
    ),
  ];
}

/** @type {(copy: Copy, entry: Entry | null) => Child} */
function bidders(copy, entry) {
  const [dealer, { game }, { players }, people] = [dealerOf(copy.game), copy, copy.game, peopleOf(copy)];
  const first = !entry?.draft.bid && say("%(name)s bids first", { name: players[(dealer + 1) % players.length] });
  return [
    h(
      "p",
      {},
      h("b", {}, first ? say("Who won the bidding?") : say("Tap the bidder to enter the points")),
      h("span", {}, first),
    ),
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

/** @type {(copy: Copy) => Child} */
function onward({ later, following, table }) {
  if (later) return h("a.button.primary", { href: later.url }, `${say("Back to the game")} ›`);
  if (following) {
    const label = say("Go to the new game: %(names)s", { names: following.names.join(", ") });
    return h("a.button.primary", { id: "following", href: following.url }, `${label} ›`);
  }
  return table && h("a.button.primary", { id: "onward", href: table.url }, `${table.onward} ›`);
}

/** @type {(text: string, tap: string, label: string, kind?: string) => Shape} */
export const offer = (text, tap, label, kind = "wrong") =>
  h(`div.notice.${kind}.offer`, {}, h("p", {}, text), button(tap, label));

/**
 * What is said while the server's newer game stays aside for the round being typed.
 * @param {Copy} theirs
 */
export const overtaken = (theirs) =>
  isPlaying(theirs)
    ? say("The game moved on while you were typing. Finish and save to compare.")
    : say("The game was ended on another phone while you were typing. Finish and save to compare.");

/** @type {Record<string, string>} */
const NOTICES = {
  no_answer: N_("That needs a connection. You can go on scoring."),
  goes_on: N_("The players changed after these rounds. To go on from here, undo the later rounds and that change."),
  gone: N_("That round is no longer on the sheet."),
  cannot_start: N_("This phone cannot store anything, so the game was not started."),
  went_back: N_("The server had gone back to an older copy. This phone has sent it what it lost."),
  own_game: N_("The game went on with its earlier players too, so this is now a game of its own."),
  other_game: N_("This is the other phone's game. Yours is now a separate one, under Games."),
};

/** @param {Notice} notice */
export const warning = ([name, text]) => h("p.notice.wrong", {}, text ?? say(NOTICES[name]));

/** @type {(state: State, stores: boolean, waiting: Revision[]) => Child} */
function status(state, stores, waiting) {
  const { trouble, question, theirs, notice, absent, local, untold } = state;
  const unsent = stores ? waitingLine(waiting) : "";
  const unstored = !stores && waiting.length > 0 && absent !== "locked";
  const cutOff = waiting.length || local ? say("No connection.") : say("No connection. This sheet may be out of date.");
  // A new or corrected round is marked on its own row. Other changes have none.
  const unmarked = waiting.some(({ kind }) => !["record", "insert", "edit"].includes(kind));
  const calm = trouble
    ? [
        trouble === "server_fails" ? say("The server cannot save just now.") : cutOff,
        unsent,
        !isSecureContext &&
          waiting.length < 2 &&
          say("Keep this page open, and do not reload it. The screen may sleep."),
      ]
    : [unmarked && unsent];
  return [
    question
      ? offer(say("What you entered is not saved yet."), "check", say("Check it"))
      : theirs && state.entry && offer(overtaken(theirs), "check", say("Check it")),
    absent === "locked" && h("p.notice.wrong", {}, `${lockedOutLine(state.confirmed)} ${unsent}`),
    absent === "lost" &&
      !state.confirmed.deleted &&
      offer(say("The server no longer has this game."), "send-again", say("Send it again")),
    unstored &&
      offer(
        say("This phone cannot store anything just now. Keep this page open, or save the game."),
        "save-file",
        say("Save as a game file"),
      ),
    !absent && !unstored && calm.some(Boolean) && h("p.notice.calm", {}, calm.filter(Boolean).join(" ")),
    untold &&
      !waiting.length &&
      offer(state.confirmed.table?.words?.[untold] ?? say(NOTICES[untold]), "noted", say("OK"), "calm"),
    notice && warning(notice),
  ];
}
