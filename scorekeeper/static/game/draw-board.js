// Draws the totals, the sheet and the buttons under it. It shows the server's HTML while that is current, and draws
// by itself the waiting rounds, the totals after them, and the buttons of a game in progress.
import { arithmetic, number, say, sayCounted, scoreLabel, tags, tone } from "../display/reasons.js";
import { announcement, describe, draftLine, duties, headline, rowName, symbol, tile } from "../display/wording.js";
import { dealerOf, replay } from "../scoring/engine.js";
import { marriagesOf, sittingOut } from "../scoring/rounds.js";
import { theirDraft } from "../sync/draft.js";
import { marriagesIn } from "../sync/entry.js";
import { correctable, savedGame, shownGame, shownWaiting } from "../sync/queue.js";
import { button, byId, draw, h, nameOf, place } from "./dom.js";
import { asking, confirming } from "./draw-entry.js";
import { redoable } from "./taps.js";

/**
 * `page` is the server's HTML by element id. If it is null or out of date, the whole sheet is drawn here.
 * `stores` is false if the browser refuses storage.
 * @type {(state: State, page: Record<string, string> | null, url: string, stores: boolean) => void}
 */
export function drawBoard(state, page, url, stores) {
  const { known, entry } = state;
  const sheet = replay(shownGame(state));
  const saved = savedGame(state).rounds.length;
  const parts = saved === known.game.rounds.length ? page : null;
  const waiting = sheet.rows.length > saved;
  const playing = known.playing && !sheet.winners.length;
  const ahead = waiting && known.playing;
  /** @type {(id: string, own: boolean, shapes: () => Child) => void} */
  const part = (id, own, shapes) => (own || !parts ? draw(byId(id), shapes()) : place(byId(id), parts[id]));
  part("headline", ahead, () => (sheet.winners.length ? h("span.won", {}, headline(sheet)) : headline(sheet)));
  part("tiles", ahead, () => tiles(sheet, known.people));
  part("standing", ahead, () => playing && duties(sheet).map((duty) => h("p.notice", {}, duty)));
  part("messages", ahead, () => null);
  part("announcer", ahead, () => waiting && announcement(sheet));
  part("dock", known.playing, () => dock(state, sheet, url));
  part("sheet", false, () => (saved > 0 || sheet.game.start) && table(sheet, 0, saved));
  draw(byId("draft"), entry?.draft.bid && !state.overtaken && h("p.notice.draft", {}, line(entry.draft, known)));
  draw(byId("unsaved"), waiting && table(sheet, saved));
  draw(byId("status"), status(state, stores));
  document.title = ahead || !parts ? `${headline(sheet)} · 1000` : parts.title;
}

/** @type {(draft: Draft, known: Known) => string} */
const line = (draft, known) =>
  draftLine(draft, marriagesIn(draft), known.game.players) +
  (draft.talon_marriage ? `, ${say("tag.talon")} ${symbol(draft.talon_marriage)}` : "");

/** @type {(sheet: Sheet, people: Person[]) => Shape} */
function tiles(sheet, people) {
  const { rules } = sheet.game;
  /** @param {Mark} mark */
  const dots = ([label, used, most = 0]) =>
    h(
      "span",
      {},
      label,
      used !== undefined && [
        " ",
        h("span", { role: "img", "aria-label": say("of", { used, most }) }, "●".repeat(used) + "○".repeat(most - used)),
      ],
    );
  return h(
    `ul.tiles.seats-${people.length}`,
    {},
    people.map((person, seat) => {
      const [{ gold, marks }, { total }] = [tile(sheet, seat), sheet.standing[seat]];
      return h(
        `li.player-${person.colour}`,
        { class: gold && "gold" },
        nameOf(person),
        h("b.total", {}, number(total)),
        h("small", {}, marks.map(dots)),
        h(
          "span.progress",
          { class: !sheet.winners.length && `stop-${rules.barrel || rules.lock}`, "aria-hidden": true },
          h("progress", { max: rules.target, value: Math.max(0, total) }),
        ),
      );
    }),
  );
}

/**
 * The rows from `first` up to `end`, or with no end the waiting ones.
 * @type {(sheet: Sheet, first: number, end?: number) => Shape}
 */
function table({ game, rows }, first, end) {
  const unsaved = end === undefined;
  const heads = [say(unsaved ? "unsaved" : "sheet"), ...game.players].map((text) =>
    h("th", { scope: "col" }, h("span.unseen", {}, text)),
  );
  const start =
    !unsaved && game.start?.map(({ total }) => h("td", {}, h("b", {}, number(total)), h("small", {}, say("carried"))));
  /** @type {(row: Row) => Child} */
  const cells = (row) =>
    row.cells.map((cell, seat) =>
      h(
        "td",
        { class: tone(cell) },
        h("b", { class: cell.standing.barrel_rounds !== null && "barrel" }, number(cell.standing.total)),
        h(
          "small",
          {},
          scoreLabel(row, seat),
          marriagesOf(row.round, seat).map((name) => [
            " ",
            h(`span.${name}`, { role: "img", "aria-label": say(`marriage.${name}`) }, symbol(name)),
          ]),
          tags(cell, game.rules).map((tag) => [" ", h("em", {}, tag)]),
        ),
      ),
    );
  /** @type {(row: Row, at: number) => Shape} */
  const line = (row, at) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        button(`row ${first + at}`, row.number ?? (row.round.kind === "redeal" ? "↻" : "±"), {
          "aria-label": unsaved ? `${rowName(row)}. ${say("unsaved")}` : rowName(row),
        }),
      ),
      row.cells.some((cell) => cell.reasons.length)
        ? cells(row)
        : h("td", { colspan: row.cells.length }, h("small", {}, story(row, game))),
    );
  const body = [
    start && h("tr", {}, h("th", { scope: "row" }, game.rounds_before ?? 0), start),
    rows.slice(first, end).map(line),
  ];
  return h(
    "div.rows",
    {},
    h("table.sheet", { class: unsaved && "unsaved" }, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, body)),
  );
}

/** @type {(row: Row, game: Game) => string} */
const story = ({ round }, game) =>
  round.kind === "adjustment" ? (round.note ?? say("adjustment")) : describe(round, game.players);

/** @type {(state: State, sheet: Sheet, url: string) => Child} */
function dock(state, { game, winners }, url) {
  const { known, entry, waiting } = state;
  const [dealer, players] = [dealerOf(game), game.players.length];
  const redo = !entry && (redoable(state) || (known.redo && !waiting.length));
  const undo = entry || waiting.length || known.undo;
  const over = winners.length > 0 || !known.playing;
  return [
    over && (state.trouble || known.local) && button("rematch", say("rematch"), { class: "primary" }),
    !over && [
      h(
        "p",
        {},
        h("b", {}, say("who_won")),
        h("span", {}, say("bids_first", { name: game.players[(dealer + 1) % players] })),
      ),
      h(
        "div.bidder-links",
        {},
        known.people.map(
          (person, seat) =>
            seat !== sittingOut(dealer, players) &&
            button(`bidder ${seat}`, nameOf(person), {
              id: `bidder-${seat}`,
              class: `player-${person.colour}${entry && entry.draft.bidder !== seat ? " passed" : ""}`,
            }),
        ),
      ),
    ],
    h(
      "div.row",
      {},
      button("undo", say(entry ? "undo_bid" : "undo"), { id: "undo", class: "quiet", disabled: !undo }),
      button("redeal", say("redeal"), { id: "redeal", class: "quiet", disabled: over }),
      // Redo borrows a place, so that Redeal never slides under a finger that is tapping Undo.
      redo
        ? button("redo", say("redo"), { id: "redo", class: "quiet" })
        : h("a.button.quiet", { id: "share", href: `${url}/share` }, say("share")),
    ),
  ];
}

/** @type {(text: string, tap: string) => Shape} */
export const offer = (text, tap) => h("div.notice.wrong.offer", {}, h("p", {}, text), button(tap, say(tap)));

/** @type {(state: State, stores: boolean) => Child} */
function status({ known, status, trouble, waiting, question, overtaken, notice }, stores) {
  const count = waiting.filter((item) => !item.withdrawn).length;
  const unsent = count ? (stores ? sayCounted("rounds_waiting", count) : "") : waiting.length ? say("undo_waits") : "";
  const alone = trouble === "no_connection" && !unsent && !known.local ? "out_of_date" : trouble;
  const calm = alone && [say(alone), unsent, !isSecureContext && say("stay_open")].filter(Boolean).join(" ");
  return [
    question ? offer(say("yours_unsaved"), "check") : overtaken && offer(say("overtaken"), "check"),
    status === "locked" ? h("p.notice.wrong", {}, `${say("locked")} ${unsent}`) : calm && h("p.notice.calm", {}, calm),
    count > 0 && !stores && h("p.notice.wrong", {}, say("keep_open")),
    notice && h("p.notice.wrong", {}, say(...notice)),
  ];
}

/** @type {(state: State) => Shape | null} */
export function dialogOf(state) {
  const { dialog, known, question, entry } = state;
  const { players, rules, rounds } = known.game;
  /** @type {(label: string, text: string) => Shape} */
  const side = (label, text) => h("p", {}, h("b", {}, say(label)), " ", text);
  const theirs = () => side("theirs", line(theirDraft(known), known));
  if (entry && state.clash.length) {
    return asking(
      say("clash"),
      [theirs(), side("yours", line(entry.draft, known))],
      button("settle theirs", say("take_theirs")),
      button("settle mine", say("keep_mine")),
    );
  }
  if (dialog?.kind === "confirm") return confirming(dialog.tap);
  const row = dialog?.kind === "row" && replay(shownGame(state)).rows[dialog.position];
  if (row) {
    const sums = row.cells.map(
      (cell, seat) =>
        cell.reasons.length > 0 &&
        h(
          "p",
          {},
          [h("b", {}, players[seat]), ...arithmetic(cell, rules)].map((text) => [text, h("br")]),
        ),
    );
    const item = shownWaiting(state)[dialog.position - savedGame(state).rounds.length];
    const correct = item
      ? correctable(item) && button(`fix ${item.id}`, say("correct"))
      : h("p.muted", {}, say("server_corrects"));
    return asking(
      rowName(row),
      [h("p.muted", {}, story(row, known.game)), sums],
      correct,
      button("dismiss", `‹ ${say("sheet")}`),
    );
  }
  if (dialog?.kind !== "question" || !question) return null;
  const { error, conflict, overlooked } = question;
  const mine = side("yours", describe(state.waiting[0].round, players));
  const later = button("dismiss", say("later"), { class: "quiet" });
  if (overlooked)
    return asking(
      say("clash"),
      [theirs(), mine],
      button("answer theirs", say("take_theirs")),
      button("answer mine", say("keep_mine")),
      later,
    );
  const discard = button("answer discard", say("discard"), { class: "danger" });
  if (!conflict) return asking(error, mine, known.playing && button("fix", say("correct")), discard, later);
  if (conflict.rival === null)
    return asking(error, mine, known.playing && button("answer both", say("save_mine")), discard, later);
  return asking(
    error,
    [
      h("p.muted", {}, rowName(replay(known.game).rows[conflict.rival])),
      side("recorded", describe(/** @type {Deal} */ (rounds[conflict.rival]), players)),
      mine,
    ],
    button("answer discard", say("keep_recorded")),
    button("answer replace", say("replace")),
    known.playing && button("answer both", say("keep_both")),
    later,
  );
}
