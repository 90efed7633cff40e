// Draws the keys that enter a number: a pile's card points, its cards one by one, or a score as it is called.

import { badgeOf, button, h } from "../common/dom.js";
import { say, term } from "../i18n.js";
import { sum } from "../scoring/rounds.js";
import { mostAt } from "../sync/entry.js";

/** @type {(first: number, last: number, step?: number) => number[]} */
export const range = (first, last, step = 1) =>
  Array.from({ length: (last - first) / step + 1 }, (_, at) => first + at * step);

/** @param {Entry} entry */
export const backKey = (entry) =>
  button("back", "⌫", { class: "erase", "aria-label": say("Take back the last tap"), disabled: !entry.past.length });

/** @type {(entry: Entry, game: Game, side: number, person: Person) => Shape} */
export function pad(entry, game, side, person) {
  const { tens, hundreds = 0, counted = [], digits } = entry.part ?? {};
  const most = mostAt(entry, game, side);
  /** @type {(action: string, values: number[]) => Shape[]} */
  const keys = (action, values) =>
    values.filter((each) => each <= most).map((each) => button(`${action} ${each}`, each));
  /** @type {(kind: string, ...children: Child[]) => Shape} */
  const grid = (kind, ...children) =>
    h(
      "div.pad",
      { class: `${kind} player-${person.colour}`, role: "group", "aria-label": person.name },
      children,
      backKey(entry),
    );
  if (entry.mode === "called" && digits !== undefined) {
    const done = button("end", say("Done"), { class: "ends", disabled: !digits });
    return grid("threes", keys("digit", range(1, 9)), done, keys("digit", [0]));
  }
  if (entry.mode === "called") {
    const more = button(`hundreds ${hundreds + 100}`, "+100", { class: "more", disabled: hundreds + 120 >= most });
    const exact = button("exact", "1·2·3", { class: "more", "aria-label": `1·2·3: ${say("Type an exact number")}` });
    return grid("sevens", keys("number", range(hundreds, hundreds + 120, 5)), more, exact);
  }
  if (most === 3) return grid("fives tall", keys("number", range(0, 3)));
  if (entry.mode === "count") {
    /** @param {number} points */
    const card = (points) => {
      const times = counted.filter((each) => each === points).length;
      const label = [term(`card.${points}`), h("small", {}, times ? `${points} × ${times}` : `+${points}`)];
      return button(`card ${points}`, label, {
        class: "card-key",
        disabled: times === 4 || sum(counted) + points > most,
      });
    };
    const done = counted.length ? say("Done: %(points)s", { points: sum(counted) }) : say("An empty pile: 0");
    return grid("fives", [11, 10, 4, 3, 2].map(card), button(`number ${sum(counted)}`, done, { class: "ends" }));
  }
  if (tens !== undefined) return grid("sixes units", badgeOf(person), keys("number", range(tens, tens + 9)));
  return grid("sevens", keys("tens", range(0, 120, 10)));
}
