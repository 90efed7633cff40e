// Draws the pages that open over the sheet. The menu and its forms are the server's markup, filled in for this game.

import { button, h } from "../common/dom.js";
import { localVoice } from "../common/speech.js";
import { say } from "../i18n.js";
import { dealerOf, isStopped, replay } from "../scoring/engine.js";
import { modeOf } from "../scoring/rounds.js";
import { isBegun, SEATS } from "../setup/read-players.js";
import { presetFor } from "../setup/read-setup.js";
import { showSeating } from "../setup/seating.js";
import { lineOf, warning } from "../sheet/draw-board.js";
import { tiles } from "../sheet/draw-sheet.js";
import { isPlaying, positionOf, shownCopy } from "../sync/changes.js";
import { announcer, groupData } from "../sync/storage.js";
import { peopleOf } from "../wording/people.js";
import { number } from "../wording/reasons.js";
import { headline } from "../wording/sentences.js";
import { roundPage } from "./draw-round.js";
import { filledIn, templateOf } from "./markup.js";
import { dayOf } from "./read-details.js";
import { asksRoundsBefore } from "./read-rules.js";

/** @type {(state: State, name?: string) => HTMLTemplateElement | undefined} */
const markupFor = (state, name = state.page?.[0]) =>
  templateOf(`menu-${name}`) ?? templateOf(`menu-${name}-${modeOf(shownCopy(state).game)}`);

/**
 * Whether the page that is open needs markup that has not been fetched.
 * @param {State} state
 */
export const awaitsMenu = (state) => state.screen === "page" && state.page?.[0] !== "row" && !markupFor(state);

/** @type {(state: State) => Shape} */
export function pageOf(state) {
  const [name, id] = state.page ?? [];
  const { title, right, content } = name === "row" ? roundPage(shownCopy(state), state.url, id) : menuPage(state);
  return h(
    "section.over",
    { id: `page-${state.page?.join("-")}`, tabindex: -1 },
    h("div.bar", {}, button("close", `‹ ${say("Sheet")}`), h("h1", {}, title), h("span", {}, right)),
    h("div.page", {}, content),
    h("div", { role: "alert" }, state.notice && warning(state.notice)),
  );
}

/** @type {(state: State) => Page} */
function menuPage(state) {
  const [markup, paper, filling] = [markupFor(state), markupFor(state, "paper"), fillingOf(state)];
  const { metadata, guest } = shownCopy(state);
  const parts = { ...filling.parts, paper: paper && filledIn(paper.content, filling) };
  const content = markup && filledIn(markup.content, { ...filling, parts });
  if (state.page?.[0] !== "menu" || guest) return { title: markup?.dataset.title ?? say("This game"), content };
  const edit = h("span", { role: "img", "aria-label": say("Title, date and note") }, "\u00a0✎");
  return { title: button("page details", h("span", {}, metadata.title || say("This game"), edit)), content };
}

/** @type {(state: State) => Filling} */
function fillingOf(state) {
  const copy = shownCopy(state);
  const { game, deleted, earlier, later } = copy;
  const [sheet, stopped, playing] = [replay(game), replay({ ...game, highest_wins: true }), isPlaying(copy)];
  return {
    facts: {
      playing,
      deleted,
      guest: copy.guest,
      pairs: game.pairs,
      begun: isBegun(copy, playing),
      tournament: Boolean(copy.table),
      entering: Boolean(state.entry),
      leaders: stopped.winners.length > 0,
      reopens: isStopped(game) && !later,
      in_parts: Boolean(earlier ?? later),
      asks_rounds_before: asksRoundsBefore(game),
      can_become_pairs: !playing && game.players.length === 2 && !(deleted || earlier || later || copy.guest),
    },
    gaps: {
      code: state.url.slice("/games/".length),
      mode: String(modeOf(game)),
      draft: state.entry ? lineOf(state.entry.draft, game) : "",
      leaders: headline(stopped),
      totals: JSON.stringify(game.players.map((name, seat) => [name, number(sheet.standing[seat].total)])),
      ...Object.fromEntries(SEATS.map((seat) => [`name${seat}`, game.players[seat] ?? ""])),
    },
    fields: valuesOf(state, copy),
    parts: { totals: tiles(sheet, peopleOf(copy), false), switches: switches(state) },
  };
}

/** @param {State} state */
function switches({ called }) {
  /** @type {(action: string, label: string, on: boolean, ...choices: string[]) => Shape} */
  const row = (action, label, on, ...choices) =>
    h(
      "div.preference",
      { role: "group", "aria-label": label },
      h("span", {}, label),
      h(
        "p.segments",
        {},
        choices.map((text, at) => button(`${action} ${at ? "on" : "off"}`, text, { "aria-pressed": on === at > 0 })),
      ),
    );
  return [
    row("calling", say("We enter"), called, say("Card points"), say("As called")),
    localVoice() && row("aloud", say("Read the scores aloud"), Boolean(announcer.get()), say("Off"), say("On")),
  ];
}

/** @type {(state: State, copy: Copy) => Filling["fields"]} */
function valuesOf({ page }, { game, metadata, dated }) {
  const [name, action, id] = page ?? [];
  if (name === "adjustment") {
    const old = action === "edit" ? game.rounds[positionOf(game, id)] : null;
    return old?.kind === "adjustment" ? { seat: old.seat, points: old.points, note: old.note } : {};
  }
  if (name === "players") return { first_dealer: dealerOf(game), pairs: String(Boolean(game.pairs)) };
  const start = (game.start ?? []).flatMap((counts, side) =>
    Object.entries(counts).map(([count, value]) => [`start-${side}-${count}`, value || ""]),
  );
  const { title, note, started_at } = metadata;
  const date = dayOf(started_at, dated);
  return { title, note, date, shown: date, rounds_before: game.rounds_before, ...Object.fromEntries(start) };
}

/** The rules form that has been filled in already. */
let rulesForm = /** @type {Element | null} */ (null);

/**
 * Give a form that has just been drawn what its own script fills in: the game's rules, or the known players.
 * @param {State} state
 */
export function completeForm(state) {
  const [form, { game, guest }] = [document.querySelector("[data-form=rules]"), shownCopy(state)];
  if (form && form !== rulesForm) presetFor(form, game.rules).click();
  rulesForm = form;
  showSeating(guest ? [] : groupData.get()?.players.map(({ person }) => person));
}
