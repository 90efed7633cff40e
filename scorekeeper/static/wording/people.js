// The JavaScript twin of people.py.
import { nameKey } from "../scoring/names.js";
import { bySide, sum } from "../scoring/rounds.js";

const COLOURS = [0, 1, 2, 3, 4, 5, 6, 7];
const SIZES = [6, 8, 10, 12, 14, 18, 24, 36, 64];

/** @param {string[]} names */
export function badges(names) {
  /** @type {string[]} */
  const found = [];
  const choices = names.map(abbreviations);
  choices.forEach((own, place) => {
    const unique = own.filter(
      (each) => each === names[place] || choices.every((other) => other === own || !other.includes(each)),
    );
    const numbered = names.map((_, more) => `${[...own[0]][0]}${place + 1 + more}`);
    found.push([...unique, ...own, ...numbered].filter((each) => !found.includes(each))[0]);
  });
  return found;
}

/** @param {string} name */
function abbreviations(name) {
  const words = name.match(/[\p{L}\p{N}]+/gu)?.map(([initial, ...rest]) => [...initial.toUpperCase(), ...rest]) ?? [
    [...name],
  ];
  const [first, last] = [words[0], words[words.length - 1]];
  /** @type {(some: number, more: number) => string} */
  const joined = (some, more) => [...first.slice(0, some), ...last.slice(0, more)].join("");
  return words.length > 1
    ? [joined(1, 1), joined(1, 2), joined(2, 1), joined(1, 3), joined(3, 1)]
    : [joined(1, 0), joined(2, 0), joined(3, 0), joined(4, 0), first[0] + first.at(-1)];
}

/** @param {string} name */
export function nameClass(name) {
  const words = name.replaceAll("-", "- ").split(" ");
  const widest = Math.max(...words.map((word) => sum([...word].map(tenths))));
  const letters = SIZES.find((each) => 10 * each >= widest) ?? SIZES.at(-1);
  return letters === SIZES[0] ? "name" : `name letters-${letters}`;
}

/** @param {string} letter */
function tenths(letter) {
  if ("MWЖШЩЮФМЫ".includes(letter) || letter > "\u2e7f") return 16;
  if ("mwжшщюфмы".includes(letter)) return 14;
  if ("fijlłrtії".includes(letter)) return 5;
  return letter !== letter.toLowerCase() ? 12 : 10;
}

/** @type {(names: string[], known: { name: string, person?: string, colour: number }[]) => Person[]} */
export function seated(names, known) {
  const found = names.map((name) => known.find((each) => nameKey(each.name) === nameKey(name)));
  const own = found.map((each) => each?.colour);
  const free = COLOURS.filter((colour) => !own.includes(colour));
  const spelt = names.map((name, seat) => found[seat]?.person ?? name);
  return spelt.map((name, seat) => {
    const colour = own.indexOf(own[seat]) === seat ? own[seat] : undefined;
    return { name, colour: colour ?? free.shift() ?? 0, size: nameClass(name) };
  });
}

/**
 * The players as they are drawn. Undoing an import can bring back others than the server last named.
 * @param {Copy} copy
 */
export const peopleOf = ({ game, people }) =>
  String(game.players) === String(people.map(({ name }) => name)) ? people : seated(game.players, people);

/**
 * A pair is shown as one person, with both names and the first one's colour.
 * @type {(game: Game, people: Person[]) => Person[]}
 */
export const sidesOf = (game, people) =>
  bySide(game, people).map((partners) => {
    const name = partners.map((each) => each.name).join(" + ");
    return { ...partners[0], name, size: nameClass(name) };
  });
