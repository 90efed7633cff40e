// The JavaScript twin of the forms that the game's menu leads to. What they accept, the server must.

import { say } from "../i18n.js";
import { NO_START } from "../scoring/edits.js";
import { cleanName, LONGEST_NAME, nameKey } from "../scoring/names.js";
import { startFault } from "../scoring/setup-checks.js";

const [LONGEST_NOTE, LARGEST_ADJUSTMENT] = [200, 1000];

/** @type {(field: string, fault: string) => Fault} */
export const wrong = (field, fault) => ({ field, fault });

/** @param {HTMLFormElement} form */
export const fieldsOf = (form) =>
  new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));

/**
 * A whole number, which may have a true minus sign. Blank is 0.
 * @type {(fields: URLSearchParams, name: string) => number | Fault}
 */
export function readWhole(fields, name) {
  const text = (fields.get(name) ?? "").trim().replace(/[−–]/, "-");
  return /^([-+]?\d{1,9})?$/.test(text)
    ? Number(text) || 0
    : wrong(name, say("%(value)s is not a whole number of a sensible size.", { value: `'${text}'` }));
}

/** @type {(fields: URLSearchParams) => Adjustment | Fault} */
export function readAdjustment(fields) {
  const [points, note] = [readWhole(fields, "points"), cleanName(fields.get("note") ?? "")];
  if (typeof points !== "number") return points;
  if (!points || points % 5 || Math.abs(points) > LARGEST_ADJUSTMENT)
    return wrong("points", say("An adjustment is a multiple of 5 from −1000 to 1000, and not 0."));
  if ([...note].length > LONGEST_NOTE)
    return wrong("note", say("The text is too long. The limit in characters is %(most)s.", { most: LONGEST_NOTE }));
  return { kind: "adjustment", seat: Number(fields.get("seat")), points, ...(note && { note }) };
}

/**
 * What is wrong with the names in these fields, if anything. `roster` tells which names are one person.
 * @type {(names: [field: string, name: string][], roster: { name: string, person: string }[]) => Fault | null}
 */
export function namesFault(names, roster) {
  /** @param {string} typed */
  const person = (typed) => nameKey(roster.find(({ name }) => nameKey(name) === nameKey(typed))?.person ?? typed);
  for (const [at, [field, name]] of names.entries()) {
    if ([...name].length > LONGEST_NAME)
      return wrong(field, say("The text is too long. The limit in characters is %(most)s.", { most: LONGEST_NAME }));
    const [, first] = names.slice(0, at).find(([, other]) => person(other) === person(name)) ?? [];
    if (first && nameKey(first) === nameKey(name))
      return wrong(field, say("Two players are called %(name)s. Add an initial to one.", { name: first }));
    if (first) return wrong(field, say("%(one)s and %(other)s are the same player here.", { one: first, other: name }));
  }
  return null;
}

/** @type {(fields: URLSearchParams, game: Game, roster: { name: string, person: string }[]) => Place[] | Fault} */
export function readPlaces(fields, { players, pairs, rules }, roster) {
  const total = readWhole(fields, "total");
  if (typeof total !== "number") return total;
  /** @type {(field: string, seat: number | null) => Place & { field: string }} */
  const place = (field, seat) => ({
    field,
    seat,
    name: cleanName(fields.get(field) ?? ""),
    total: seat === null ? total : 0,
  });
  const [mover, other] = [fields.get("mover") ?? "", fields.get("swaps_with") ?? ""];
  if ((mover || other) && !(mover && other && mover !== other))
    return wrong(mover ? "mover" : "swaps_with", say("Choose two different players to swap places."));
  const order = players.map((_, seat) => Number({ [mover]: other, [other]: mover }[seat] ?? seat));
  const seats = order.map((seat) => place(`players-${seat}`, seat));
  const newcomer = place("newcomer", null);
  seats.splice(order.indexOf(Number(fields.get("after"))) + 1, 0, newcomer);
  const places = seats.filter(({ name }) => nameKey(name));
  const keys = players.map(nameKey);
  const moved = places.find(({ name, seat }) => keys.includes(nameKey(name)) && keys.indexOf(nameKey(name)) !== seat);
  if (moved)
    return wrong(
      moved.field,
      say("%(name)s is in this game already. Whoever stays keeps their own seat.", { name: moved.name }),
    );
  if (total && !places.includes(newcomer))
    return wrong("total", say("A total is carried over for a seat with no name."));
  const [, fault] = startFault({ ...NO_START, total }, rules) ?? [];
  if (fault) return wrong("total", fault);
  const empty = pairs && seats.find((each) => each !== newcomer && !places.includes(each));
  if (empty) return wrong(empty.field, say("A game in pairs needs four players."));
  if (places.length < 2 || places.length > 4)
    return wrong(places.length > 4 ? "newcomer" : "players-0", say("A game needs two, three or four players."));
  if (String(places.map(({ name }) => nameKey(name))) === String(keys))
    return wrong(
      "players-0",
      say("These are the same players. Empty a seat, type another name in it, or add someone."),
    );
  return (
    namesFault(
      places.map(({ field, name }) => [field, name]),
      roster,
    ) ?? places.map(({ field, ...each }) => each)
  );
}
