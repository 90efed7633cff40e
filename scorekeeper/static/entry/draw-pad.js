// Draws the keys that enter a number: a pile's card points, its cards one by one, or a score as it is called.
// The lower half begins a pile and never changes. The upper half ends it, and is then empty. So a double tap is harmless.

import { button, h } from "../common/dom.js";
import { say, term } from "../i18n.js";
import { sum } from "../scoring/rounds.js";
import { mostAt, outOf } from "../sync/entry.js";

/** @type {(first: number, last: number, step?: number) => number[]} */
export const range = (first, last, step = 1) =>
  Array.from({ length: (last - first) / step + 1 }, (_, at) => first + at * step);

/**
 * It stops short of the bidder, so that it never leaves the finger over the sheet's Undo.
 * @param {Entry} entry
 */
export const backKey = ({ past }) =>
  button("back", "⌫", {
    class: "erase",
    "aria-label": say("Take back the last tap"),
    disabled: past.at(-1)?.draft.bidder === undefined,
  });

/** @type {(entry: Entry, game: Game, side: number, person: Person, warning?: string) => Shape} */
export function pad(entry, game, side, person, warning) {
  const { tens, hundreds = 0, counted, digits } = entry.part ?? {};
  const most = mostAt(entry, game, side);
  /** @type {(action: string, values: number[], chosen?: number) => Shape[]} */
  const keys = (action, values, chosen) =>
    values
      .filter((each) => each <= most)
      .map((each) => button(`${action} ${each}`, each, { "aria-pressed": each === chosen || null }));
  /** @type {(...halves: Shape[]) => Shape} */
  const whole = (...halves) =>
    h("div.pad", { class: `player-${person.colour}`, role: "group", "aria-label": person.name }, halves);
  /** @type {(text: string, more?: Child) => Shape} */
  const question = (text, more) =>
    h("div.prompt", {}, h("div", {}, h("p", {}, text), warning && h("p.notice", { role: "status" }, warning)), more);
  const name = side === outOf(entry) ? say("The talon") : person.name;

  if (entry.mode === "called" && digits !== undefined) {
    const done = button("end", say("Done"), { class: "ends", disabled: !digits });
    const asking = question(say("%(name)s: how many, with marriages?", { name }), done);
    return whole(asking, h("div.fives", {}, keys("digit", range(0, 9))));
  }
  if (entry.mode === "called") {
    const more = button(`hundreds ${hundreds + 100}`, "+100", { class: "more", disabled: hundreds + 120 >= most });
    const exact = button("exact", "1·2·3", { class: "more", "aria-label": `1·2·3: ${say("Type an exact number")}` });
    return whole(h("div.sevens.whole", {}, keys("number", range(hundreds, hundreds + 120, 5)), more, exact));
  }
  if (most === 3)
    return whole(h("div.fours.ending", {}, keys("number", range(0, 3))), question(say("How many aces in the talon?")));
  const count = button("count", say("Count"), { class: "more", "aria-pressed": Boolean(counted) });
  const ending = counted
    ? cardKeys(counted, most)
    : tens !== undefined && h("div.fives.ending", {}, keys("number", range(tens, tens + 9)));
  return whole(
    ending || question(say("%(name)s: how many in cards?", { name })),
    h("div.sevens", {}, keys("tens", range(0, 120, 10), tens), count),
  );
}

/** @type {(counted: number[], most: number) => Shape} */
function cardKeys(counted, most) {
  const cards = [11, 10, 4, 3, 2].map((points) => {
    const times = counted.filter((each) => each === points).length;
    const label = [term(`card.${points}`), h("small", {}, times ? `${points} × ${times}` : `+${points}`)];
    return button(`card ${points}`, label, {
      class: "card-key",
      disabled: times === 4 || sum(counted) + points > most,
    });
  });
  const done = counted.length ? say("Done: %(points)s", { points: sum(counted) }) : say("An empty pile: 0");
  return h("div.fives.ending", {}, button(`number ${sum(counted)}`, done, { class: "ends" }), cards);
}
