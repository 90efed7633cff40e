// The JavaScript twin of the forms that the game's menu leads to. What they accept, the server must.

import { NO_START } from "../scoring/edits.js";
import { cleanName, LONGEST_NAME, nameKey } from "../scoring/names.js";
import { startFault } from "../scoring/setup-checks.js";

const [LONGEST_NOTE, LARGEST_ADJUSTMENT] = [200, 1000];

/** @type {(field: string, ...fault: Phrase) => Fault} */
export const wrong = (field, ...fault) => ({ field, fault });

/**
 * A whole number, which may have a true minus sign. Blank is 0.
 * @type {(fields: URLSearchParams, name: string) => number | Fault}
 */
export function readWhole(fields, name) {
  const text = (fields.get(name) ?? "").trim().replace(/[−–]/, "-");
  return /^([-+]?\d{1,9})?$/.test(text) ? Number(text) || 0 : wrong(name, "not_whole", { value: `'${text}'` });
}

/** @type {(fields: URLSearchParams) => Adjustment | Fault} */
export function readAdjustment(fields) {
  const [points, note] = [readWhole(fields, "points"), cleanName(fields.get("note") ?? "")];
  if (typeof points !== "number") return points;
  if (!points || points % 5 || Math.abs(points) > LARGEST_ADJUSTMENT) return wrong("points", "bad_points");
  if ([...note].length > LONGEST_NOTE) return wrong("note", "too_long", { most: LONGEST_NOTE });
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
    if ([...name].length > LONGEST_NAME) return wrong(field, "too_long", { most: LONGEST_NAME });
    const [, first] = names.slice(0, at).find(([, other]) => person(other) === person(name)) ?? [];
    if (first && nameKey(first) === nameKey(name)) return wrong(field, "same_name", { name: first });
    if (first) return wrong(field, "same_player", { one: first, other: name });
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
    return wrong(mover ? "mover" : "swaps_with", "bad_swap");
  const order = players.map((_, seat) => Number({ [mover]: other, [other]: mover }[seat] ?? seat));
  const seats = order.map((seat) => place(`players-${seat}`, seat));
  const newcomer = place("newcomer", null);
  seats.splice(order.indexOf(Number(fields.get("after"))) + 1, 0, newcomer);
  const places = seats.filter(({ name }) => nameKey(name));
  const keys = players.map(nameKey);
  const moved = places.find(({ name, seat }) => keys.includes(nameKey(name)) && keys.indexOf(nameKey(name)) !== seat);
  if (moved) return wrong(moved.field, "keeps_seat", { name: moved.name });
  if (total && !places.includes(newcomer)) return wrong("total", "nameless_total");
  const [, ...fault] = startFault({ ...NO_START, total }, rules) ?? [];
  if (fault.length) return wrong("total", .../** @type {Phrase} */ (fault));
  const empty = pairs && seats.find((each) => each !== newcomer && !places.includes(each));
  if (empty) return wrong(empty.field, "four_in_pairs");
  if (places.length < 2 || places.length > 4) return wrong(places.length > 4 ? "newcomer" : "players-0", "two_to_four");
  if (String(places.map(({ name }) => nameKey(name))) === String(keys)) return wrong("players-0", "same_players");
  return (
    namesFault(
      places.map(({ field, name }) => [field, name]),
      roster,
    ) ?? places.map(({ field, ...each }) => each)
  );
}
