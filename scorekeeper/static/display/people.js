// The JavaScript twin of people.py.
import { nameKey } from "../scoring/names.js";

const COLOURS = [0, 1, 2, 3, 4, 5, 6, 7];

/** @param {string[]} names */
export function badges(names) {
  /** @type {string[]} */
  const found = [];
  /** @param {string} name */
  const initialOf = (name) => [...name][0].toUpperCase();
  names.forEach((name, place) => {
    const initial = initialOf(name);
    const alike = names.filter((other, at) => at !== place && initialOf(other) === initial);
    const own = [...name.toLowerCase()].filter(
      (letter, at) => /[\p{L}\p{N}]/u.test(letter) && alike.every((other) => [...other.toLowerCase()][at] !== letter),
    );
    const free = [...own.map((letter) => initial + letter), initial].find((each) => !found.includes(each));
    found.push(alike.length ? (free ?? `${initial}${place + 1}`) : initial);
  });
  return found;
}

/** @param {string} name */
export function nameClass(name) {
  const longest = Math.max(...name.split(/[ -]/).map((word) => [...word].length));
  return longest <= 6 ? "name" : `name letters-${Math.min(14, longest + (longest % 2))}`;
}

/** @type {(names: string[], known: { name: string, person?: string, colour: number }[]) => Person[]} */
export function seated(names, known) {
  const found = names.map((name) => known.find((each) => nameKey(each.name) === nameKey(name)));
  const own = found.map((each) => each?.colour);
  const free = COLOURS.filter((colour) => !own.includes(colour));
  const spelt = names.map((name, seat) => found[seat]?.person ?? name);
  return spelt.map((name, seat) => {
    const colour = own.indexOf(own[seat]) === seat ? own[seat] : undefined;
    return { name, badge: badges(spelt)[seat], colour: colour ?? free.shift() ?? 0, size: nameClass(name) };
  });
}

/**
 * The players as they are drawn. Undoing an import can bring back others than the server last named.
 * @param {Copy} copy
 */
export const peopleOf = ({ game, people }) =>
  String(game.players) === String(people.map(({ name }) => name)) ? people : seated(game.players, people);
