// Draws the pages that open over the sheet: one round, the game's menu, and the forms that the menu leads to.

import { badgeOf, button, h, nameOf } from "../common/dom.js";
import { calledHints } from "../scoring/checks.js";
import { dealerOf, replay } from "../scoring/engine.js";
import { sideBySide } from "../scoring/rounds.js";
import { lineOf } from "../sheet/draw-board.js";
import { tiles } from "../sheet/draw-sheet.js";
import { isPlaying, positionOf, shownCopy } from "../sync/changes.js";
import { groupData } from "../sync/storage.js";
import { peopleOf, sidesOf } from "../wording/people.js";
import { arithmetic, number, say, sayOfSide } from "../wording/reasons.js";
import { describe, headline, rowName } from "../wording/sentences.js";
import { dayOf } from "./read-details.js";

/** @type {(state: State) => Shape} */
export function pageOf(state) {
  const [name, ...values] = state.page ?? [];
  const [title, ...content] = PAGES[name](state, shownCopy(state), ...values);
  return h(
    "section.over",
    { id: `page-${state.page?.join("-")}`, tabindex: -1 },
    h("div.bar", {}, button("close", `‹ ${say("sheet")}`), h("h1", {}, title), h("span")),
    h("div.page", {}, content),
    h("div", { role: "alert" }, state.notice && h("p.notice.wrong", {}, say(...state.notice))),
  );
}

/** @type {(label: string, control: Shape) => Shape} */
const field = (label, control) => h("label.field", {}, h("span", {}, label), control);

/** @type {(name: string, players: string[], chosen?: number) => Shape} */
const seats = (name, players, chosen) =>
  h(
    "select",
    { name },
    players.map((player, value) => h("option", { value, selected: value === chosen }, player)),
  );

/**
 * A form that forms.js reads, by its name.
 * @type {(name: string, style: string, ...children: Child[]) => Shape}
 */
const form = (name, style, ...children) =>
  h(`form.${style}`, { id: `form-${name}`, "data-form": name, autocomplete: "off" }, children);

/** @type {(state: State, copy: Copy) => Child} */
function unsavedRound({ entry }, { game }) {
  return (
    entry && [
      h("p.notice.wrong", {}, say("round_unsaved", { round: lineOf(entry.draft, game) })),
      button("resume", say("finish_round"), { class: "primary" }),
      button("clear", say("drop"), { class: "danger" }),
    ]
  );
}

/** @type {Record<string, (state: State, copy: Copy, ...values: string[]) => [title: string, ...content: Child[]]>} */
const PAGES = {
  row(_, copy, id) {
    const { game } = copy;
    const position = positionOf(game, id);
    const row = replay(game).rows[position];
    if (!row) return [say("sheet"), h("p", {}, say("gone"))];
    const { round } = row;
    const trail = [
      round.inserted && say("inserted"),
      ...[...(round.was ?? [])].reverse().map((old) => `${say("it_was")} ${describe(old, game.players)}`),
    ];
    const results = sidesOf(game, peopleOf(copy)).map((person, side) => {
      const cell = row.cells[side];
      const [before, after] = [cell.standing.total - cell.change, cell.standing.total].map(number);
      return (
        cell.reasons.length > 0 &&
        h(
          `section.card.result.player-${person.colour}`,
          {},
          h("h2.person", {}, badgeOf(person), " ", nameOf(person)),
          h("p", {}, `${before} → `, h("b", {}, after)),
          h(
            "ul.arithmetic",
            {},
            arithmetic(cell, game.rules).map((line) => h("li", {}, line)),
          ),
        )
      );
    });
    return [
      rowName(row),
      h("p", {}, h("b", {}, describe(round, game.players))),
      "dealer" in round && h("p.muted", {}, `${say("dealer")}: ${game.players[round.dealer]}`),
      h(
        "div.was",
        {},
        trail.map((line) => line && h("p", {}, `✎ ${line}`)),
      ),
      calledHints(round, game).map((hint) => h("p.notice", {}, say(...hint))),
      row.counted
        ? !results.some(Boolean) && h("p", {}, say("changes_nothing"))
        : h("p.notice", {}, say("row_uncounted")),
      results,
      !copy.deleted && [
        h(
          "div.buttons.pinned",
          {},
          button(`edit ${id}`, say("correct"), { class: "primary" }),
          button(`remove ${id}`, say("remove"), { class: "danger" }),
        ),
        h(
          "div.buttons",
          {},
          button(`insert ${id}`, say("insert_before")),
          button(`insert ${game.rounds[position + 1]?.id ?? ""}`.trim(), say("insert_after")),
        ),
      ],
    ];
  },

  menu({ url }, copy) {
    const { game, metadata, example, deleted, guest } = copy;
    const playing = isPlaying(copy);
    /** @type {(path: string, label: string, here?: boolean) => Shape} */
    const item = (path, label, here) =>
      h("li", {}, h("a", { href: `${url}/${path}`, tap: here && `page ${path}` }, say(label)));
    /** @type {(heading: string, ...items: Child[]) => Child} */
    const group = (heading, ...items) => [h("h2", {}, say(heading)), h("ul.menu", {}, items)];
    const atTheTable = playing && [
      group(
        "menu.at_the_table",
        item("adjustment", "menu.adjustment", true),
        !guest && [!example && item("continue", "menu.continue", true), item("end", "end", true)],
      ),
      form(
        "dealer",
        "inline",
        field(say("who_deals"), seats("dealer", game.players, dealerOf(game))),
        h("button", {}, say("change")),
      ),
    ];
    if (guest) {
      const hint = h("p.muted", {}, `${say("tap_to_correct")} ${say("ask_the_organiser")}`);
      return [say("this_game"), atTheTable, h("ul.menu", {}, item("changes", "menu.changes")), hint];
    }
    return [
      say("this_game"),
      atTheTable,
      group(
        "menu.set_up",
        item("rules", "menu.rules", true),
        item("seats", "menu.seats", true),
        !copy.table && item("start", "menu.start", true),
      ),
      h("p.muted", {}, say("tap_to_correct")),
      group(
        "menu.keeping",
        item("share", "share"),
        item("review", "menu.review"),
        item("changes", "menu.changes"),
        item("details", "menu.details", true),
      ),
      form(
        "title",
        "inline",
        field(say("title"), h("input", { name: "title", value: metadata.title, placeholder: say("optional") })),
        h("button", {}, say("save_form")),
      ),
      !deleted && button("delete", say("delete"), { class: "danger" }),
    ];
  },

  details: (_, { metadata: { started_at, note } }) => [
    say("menu.details"),
    form(
      "details",
      "stack",
      field(say("date"), h("input", { name: "date", type: "date", value: dayOf(started_at) })),
      field(say("note"), h("textarea", { name: "note", rows: 6 }, note)),
      h("button.primary", {}, say("save_form")),
    ),
  ],

  seats({ url }, copy) {
    const { game, example, deleted, earlier, later } = copy;
    /** @type {(kind: string, action: string) => Shape} */
    const card = (kind, action) =>
      h(
        "section.card.stack",
        {},
        h("h2", {}, say(`${kind}.title`)),
        h("p.muted", {}, say(`${kind}.about`)),
        game.players.map((name, seat) =>
          form(
            `${kind}-${seat}`,
            "inline",
            field(name, h("input", { name: "name", value: kind === "spelling" && name })),
            h("button", {}, say(action)),
          ),
        ),
      );
    const link = isPlaying(copy)
      ? !example && !game.pairs && h("a", { href: `${url}/continue`, tap: "page continue" }, say("swap"))
      : game.players.length === 2 &&
        !(deleted || earlier || later) &&
        h("a", { href: `${url}/pairs` }, say("make_pairs"));
    return [
      say("menu.seats"),
      card("spelling", "rename"),
      card("seat", "change"),
      link && h("ul.menu", {}, h("li", {}, link)),
    ];
  },

  // With "edit" it corrects the adjustment `id`, and with "insert" it goes before that entry.
  adjustment(_, { game }, action, id) {
    const old = action === "edit" ? game.rounds[positionOf(game, id)] : null;
    const { seat, points, note } = old?.kind === "adjustment" ? old : /** @type {Partial<Adjustment>} */ ({});
    return [
      say("adjustment"),
      form(
        "adjustment",
        "stack",
        h("p.muted", {}, sayOfSide(game, "about_adjustment")),
        field(say("player"), seats("seat", game.players, seat)),
        field(say("points"), h("input", { name: "points", value: points })),
        field(say("note"), h("input", { name: "note", value: note })),
        h("button.primary", {}, say("save_adjustment")),
      ),
    ];
  },

  end(state, copy) {
    const { game } = copy;
    /** @type {(tap: string, style: string, ...said: Child[]) => Shape} */
    const choice = (tap, style, ...said) =>
      h("section.card.stack", {}, button(`stop ${tap}`, say(`stop.${tap}`), { class: style }), h("p.muted", {}, said));
    const won = replay({ ...game, highest_wins: true });
    const choices = [
      won.winners.length > 0 && choice("highest", "primary", h("b", {}, `${headline(won)}.`), " ", say("counts")),
      choice("none", "", say("counts_nowhere")),
      h("p.muted", {}, say("can_reopen")),
    ];
    return [
      say("end"),
      h("div.hero", {}, tiles(replay(game), peopleOf(copy), false)),
      isPlaying(copy) ? (unsavedRound(state, copy) ?? choices) : h("p.notice", {}, say("is_over")),
    ];
  },

  continue(state, copy) {
    const { players, pairs } = copy.game;
    const { standing } = replay(copy.game);
    /** @type {(name: string, more?: Attributes) => Shape} */
    const person = (name, more) => h("input", { name, list: "known", autocapitalize: "words", ...more });
    /** @param {string} name */
    const anyone = (name) => h("select", { name }, h("option", { value: "" }, "–"), seats(name, players).children);
    const known = [...new Set(groupData.get()?.players.map((each) => each.person))];
    const fields = form(
      "continue",
      "stack",
      h("p.muted", {}, say(pairs ? "about_handing_over" : "about_continue")),
      sideBySide(copy.game).map((seat) =>
        field(
          `${players[seat]}: ${number(standing[seat].total)}`,
          person(`players-${seat}`, { value: players[seat], placeholder: !pairs && say("leaves") }),
        ),
      ),
      !pairs &&
        h(
          "details",
          {},
          h("summary", {}, say("swap")),
          h("div.names", {}, field(say("mover"), anyone("mover")), field(say("swaps_with"), anyone("swaps_with"))),
        ),
      !pairs &&
        h(
          "details",
          { class: players.length === 4 && "when-one-leaves" },
          h("summary", {}, say("someone_joins")),
          h(
            "div.stack",
            {},
            field(say("name"), person("newcomer")),
            h(
              "div.names",
              {},
              field(say("starting_total"), h("input", { name: "total", placeholder: "0" })),
              field(say("sits_after"), seats("after", players, players.length - 1)),
            ),
          ),
        ),
      h(
        "datalist",
        { id: "known" },
        known.map((value) => h("option", { value })),
      ),
      h("button.primary", {}, say("continue")),
      h("p.muted", {}, say("counts_as_one")),
    );
    return [
      say("other_players"),
      isPlaying(copy) ? (unsavedRound(state, copy) ?? fields) : h("p.notice", {}, say("is_over")),
    ];
  },

  // long-forms.js fills these two.
  rules: () => [say("menu.rules"), form("rules", "stack")],
  start: () => [say("menu.start"), form("start", "stack")],
};
