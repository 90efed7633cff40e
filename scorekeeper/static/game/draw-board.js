// The sheet's side of the page. The server's parts are shown unless rounds are waiting, which the twin then draws.
import { arithmetic, number, say, sayCounted, scoreLabel, tags, tone } from "../display/reasons.js";
import { announcement, describe, draftLine, duties, headline, rowName, symbol, tile } from "../display/wording.js";
import { dealerOf, replay } from "../scoring/engine.js";
import { marriagesOf, sittingOut } from "../scoring/rounds.js";
import { button, byId, draw, h, nameOf, place } from "./dom.js";
import { theirDraft } from "./draft.js";
import { asking, confirming } from "./draw-entry.js";
import { marriagesIn } from "./entry.js";
import { shownGame } from "./queue.js";
import { redoable } from "./state.js";

/** @type {(state: State, parts: Record<string, string>, url: string, stores: boolean) => void} */
export function drawBoard(state, parts, url, stores) {
  const { known, entry } = state;
  const sheet = replay(shownGame(state));
  const rows = sheet.rows.slice(known.game.rounds.length);
  const playing = known.playing && !sheet.winners.length;
  const ahead = rows.length > 0 && known.playing;
  /** @type {(id: string, own: boolean, shapes: () => Child) => void} */
  const part = (id, own, shapes) => (own ? draw(byId(id), shapes()) : place(byId(id), parts[id]));
  part("headline", ahead, () => (playing ? headline(sheet) : h("span.won", {}, headline(sheet))));
  part("tiles", ahead, () => tiles(sheet, known.people));
  part("standing", ahead, () => playing && duties(sheet).map((duty) => h("p.notice", {}, duty)));
  part("messages", ahead, () => null);
  part("announcer", ahead, () => announcement(sheet));
  part("dock", known.playing, () => dock(state, sheet, url));
  place(byId("sheet"), parts.sheet);
  draw(byId("draft"), entry?.draft.bid && !state.overtaken && h("p.notice.draft", {}, line(entry.draft, known)));
  draw(byId("unsaved"), rows.length > 0 && h("div.rows", {}, table(sheet, rows)));
  draw(byId("status"), status(state, stores));
  document.title = ahead ? `${headline(sheet)} · 1000` : parts.title;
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

/** @type {(sheet: Sheet, rows: Row[]) => Shape} */
function table({ game, rows: all }, rows) {
  const heads = [say("unsaved"), ...game.players].map((text) => h("th", { scope: "col" }, h("span.unseen", {}, text)));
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
  return h(
    "table.sheet.unsaved",
    {},
    h("thead", {}, h("tr", {}, heads)),
    h(
      "tbody",
      {},
      rows.map((row) =>
        h(
          "tr",
          {},
          h(
            "th",
            { scope: "row" },
            button(`row ${all.indexOf(row)}`, row.number ?? "↻", {
              "aria-label": `${rowName(row)}. ${say("unsaved")}`,
            }),
          ),
          row.cells.some((cell) => cell.reasons.length)
            ? cells(row)
            : h(
                "td",
                { colspan: row.cells.length },
                h("small", {}, describe(/** @type {Deal} */ (row.round), game.players)),
              ),
        ),
      ),
    ),
  );
}

/** @type {(state: State, sheet: Sheet, url: string) => Child} */
function dock(state, { game, winners }, url) {
  const { known, entry, waiting } = state;
  const [dealer, players] = [dealerOf(game), game.players.length];
  const redo = !entry && (redoable(state) || (known.redo && !waiting.length));
  const undo = entry || waiting.length || known.undo;
  return [
    !winners.length && [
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
      button("redeal", say("redeal"), { id: "redeal", class: "quiet", disabled: winners.length > 0 }),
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
function status({ status, trouble, waiting, question, overtaken, notice }, stores) {
  const count = waiting.filter((item) => !item.withdrawn).length;
  const kept = count
    ? stores
      ? sayCounted("kept", count)
      : say("keep_open")
    : waiting.length
      ? say("undo_waits")
      : "";
  const calm =
    trouble && (kept ? `${say(trouble)} ${kept}` : say(trouble === "no_connection" ? "out_of_date" : trouble));
  return [
    question ? offer(say("yours_unsaved"), "check") : overtaken && offer(say("overtaken"), "check"),
    status === "locked" ? h("p.notice.wrong", {}, `${say("locked")} ${kept}`) : calm && h("p.notice.calm", {}, calm),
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
    return asking(rowName(row), sums, button("dismiss", `‹ ${say("sheet")}`));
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
      !conflict.same && mine,
    ],
    button("answer discard", say("keep_recorded"), { class: conflict.same && "primary" }),
    !conflict.same && button("answer replace", say("replace")),
    known.playing && button("answer both", say("keep_both")),
    later,
  );
}
