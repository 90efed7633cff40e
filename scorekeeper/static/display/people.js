// The JavaScript twin of people.py.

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
