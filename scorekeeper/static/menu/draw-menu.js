// Draws the pages that open over the sheet. The menu and its forms are the server's markup, filled in for this game.

import { button, h } from "../common/dom.js";
import { say } from "../i18n.js";
import { dealerOf, isStopped, replay } from "../scoring/engine.js";
import { modeOf } from "../scoring/rounds.js";
import { presetFor } from "../setup/read-setup.js";
import { lineOf, warning } from "../sheet/draw-board.js";
import { tiles } from "../sheet/draw-sheet.js";
import { isPlaying, positionOf, shownCopy } from "../sync/changes.js";
import { groupData } from "../sync/storage.js";
import { peopleOf } from "../wording/people.js";
import { number } from "../wording/reasons.js";
import { headline } from "../wording/sentences.js";
import { roundPage } from "./draw-round.js";
import { filledIn, templateOf } from "./markup.js";
import { dayOf } from "./read-details.js";
import { asksRoundsBefore } from "./read-rules.js";

/** @param {State} state */
function markupFor(state) {
  const id = `menu-${state.page?.[0]}`;
  return templateOf(id) ?? templateOf(`${id}-${modeOf(shownCopy(state).game)}`);
}

/**
 * Whether the page that is open needs markup that has not been fetched.
 * @param {State} state
 */
export const awaitsMenu = (state) => state.screen === "page" && state.page?.[0] !== "row" && !markupFor(state);

/** @type {(state: State) => Shape} */
export function pageOf(state) {
  const [[name, id], markup] = [state.page ?? [], markupFor(state)];
  const [title, ...content] =
    name === "row"
      ? roundPage(shownCopy(state), id)
      : [markup?.dataset.title ?? say("This game"), markup && filledIn(markup.content, fillingOf(state))];
  return h(
    "section.over",
    { id: `page-${state.page?.join("-")}`, tabindex: -1 },
    h("div.bar", {}, button("close", `‹ ${say("Sheet")}`), h("h1", {}, title), h("span")),
    h("div.page", {}, content),
    h("div", { role: "alert" }, state.notice && warning(state.notice)),
  );
}

/** @type {(state: State) => Filling} */
function fillingOf(state) {
  const copy = shownCopy(state);
  const { game, deleted, earlier, later } = copy;
  const [sheet, stopped, playing] = [replay(game), replay({ ...game, highest_wins: true }), isPlaying(copy)];
  const known = new Set(groupData.get()?.players.map((each) => each.person));
  return {
    facts: {
      playing,
      deleted,
      guest: copy.guest,
      example: copy.example,
      tournament: Boolean(copy.table),
      entering: Boolean(state.entry),
      leaders: stopped.winners.length > 0,
      reopens: isStopped(game) && !later,
      in_parts: Boolean(earlier ?? later),
      asks_rounds_before: asksRoundsBefore(game),
      can_become_pairs: !playing && game.players.length === 2 && !(deleted || earlier || later),
      can_swap: playing && !copy.example && !game.pairs,
    },
    gaps: {
      code: state.url.slice("/games/".length),
      mode: String(modeOf(game)),
      draft: state.entry ? lineOf(state.entry.draft, game) : "",
      leaders: headline(stopped),
      ...Object.fromEntries(game.players.map((name, seat) => [`name${seat}`, name])),
      ...Object.fromEntries(sheet.standing.map(({ total }, seat) => [`total${seat}`, number(total)])),
    },
    fields: valuesOf(state, copy),
    parts: { totals: tiles(sheet, peopleOf(copy), false), known: [...known].map((value) => h("option", { value })) },
  };
}

/** @type {(state: State, copy: Copy) => Filling["fields"]} */
function valuesOf({ page }, { game, metadata }) {
  const [name, action, id] = page ?? [];
  if (name === "adjustment") {
    const old = action === "edit" ? game.rounds[positionOf(game, id)] : null;
    return old?.kind === "adjustment" ? { seat: old.seat, points: old.points, note: old.note } : {};
  }
  const start = (game.start ?? []).flatMap((counts, side) =>
    Object.entries(counts).map(([count, value]) => [`start-${side}-${count}`, value || ""]),
  );
  const { title, note, started_at } = metadata;
  const { rounds_before } = game;
  return { dealer: dealerOf(game), title, note, date: dayOf(started_at), rounds_before, ...Object.fromEntries(start) };
}

/** The rules form that has been filled in already. */
let rulesForm = /** @type {Element | null} */ (null);

/**
 * Fill a rules form that has just been drawn with the game's rules.
 * @param {State} state
 */
export function choosePreset(state) {
  const form = document.querySelector("[data-form=rules]");
  if (form && form !== rulesForm) presetFor(form, shownCopy(state).game.rules).click();
  rulesForm = form;
}
