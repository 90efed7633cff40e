// The JavaScript twin of the forms that the game's menu leads to. What they accept, the server must.

import { say } from "../i18n.js";
import { cleanName, LONGEST_NAME, nameKey } from "../scoring/names.js";

const [LONGEST_NOTE, LARGEST_ADJUSTMENT] = [200, 1000];

/** @type {(field: string, fault: string) => Fault} */
export const wrong = (field, fault) => ({ field, fault });

/** @type {(field: string, text: string, most: number) => Fault | null} */
export const tooLong = (field, text, most) =>
  [...text].length > most
    ? wrong(field, say("The text is too long. The limit in characters is %(most)s.", { most }))
    : null;

/** @param {HTMLFormElement} form */
export const fieldsOf = (form) =>
  new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));

/**
 * The twin of `whole` in formats/cells/values.py, which reads "1 000" and "−85". It gives NaN for no number.
 * @param {string} typed
 */
export function whole(typed) {
  const text = typed
    .normalize("NFKC")
    .replace(/[−–—‒‐‑]/g, "-")
    .replace(/^[\u200b\u200e\u200f\ufeff ']+|[\u200b\u200e\u200f\ufeff ']+$/g, "")
    .replace(/^="(.*)"$/, "$1")
    .replace(/^\((.*)\)$/, "-$1");
  const found = /^([-+]?)\s*(?:([1-9]|10)[ .,'’](\d{3})|(0|[1-9]\d{0,8}))(?:[.,]0+)?\s*$/.exec(text);
  return found ? Number(found.slice(1).join("")) || 0 : NaN;
}

/**
 * A field's whole number. Blank is 0.
 * @type {(fields: URLSearchParams, name: string) => number | Fault}
 */
export function readWhole(fields, name) {
  const text = (fields.get(name) ?? "").trim();
  const number = whole(text || "0");
  return Number.isNaN(number)
    ? wrong(name, say("%(value)s is not a whole number of a sensible size.", { value: `'${text}'` }))
    : number;
}

/** @type {(fields: URLSearchParams) => Adjustment | Fault} */
export function readAdjustment(fields) {
  const [points, note] = [readWhole(fields, "points"), cleanName(fields.get("note") ?? "")];
  if (typeof points !== "number") return points;
  if (!points || points % 5 || Math.abs(points) > LARGEST_ADJUSTMENT)
    return wrong("points", say("An adjustment is a multiple of 5 from −1000 to 1000, and not 0."));
  const seat = Number(fields.get("seat"));
  return tooLong("note", note, LONGEST_NOTE) ?? { kind: "adjustment", seat, points, ...(note && { note }) };
}

/** @type {(fields: URLSearchParams, entry: string) => Edit | Fault} */
export function readNote(fields, entry) {
  const note = cleanName(fields.get("note") ?? "");
  return tooLong("note", note, LONGEST_NOTE) ?? { kind: "note", entry, note };
}

/**
 * What is wrong with the names in these fields, if anything. `roster` tells which names are one person.
 * @type {(names: [field: string, name: string][], roster: Roster) => Fault | null}
 */
export function namesFault(names, roster) {
  /** @param {string} typed */
  const person = (typed) => nameKey(roster.find(({ name }) => nameKey(name) === nameKey(typed))?.person ?? typed);
  for (const [at, [field, name]] of names.entries()) {
    const long = tooLong(field, name, LONGEST_NAME);
    if (long) return long;
    const [, first] = names.slice(0, at).find(([, other]) => person(other) === person(name)) ?? [];
    if (first && nameKey(first) === nameKey(name))
      return wrong(field, say("Two players are called %(name)s. Add an initial to one.", { name: first }));
    if (first) return wrong(field, say("%(one)s and %(other)s are the same player here.", { one: first, other: name }));
  }
  return null;
}
