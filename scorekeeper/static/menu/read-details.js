// The JavaScript twin of the forms for a game's title, date, note and names. What they accept, the server must.
import { say } from "../i18n.js";
import { cleanName, cleanNote, nameKey } from "../scoring/names.js";
import { namesFault, wrong } from "../setup/read-forms.js";

const [LONGEST_TITLE, LONGEST_NOTE] = [80, 2000];

/**
 * The date of a time in the phone's zone, as a date field writes it. A bare date is the same in every zone.
 * @param {string} time
 */
export function dayOf(time) {
  const moment = new Date(time);
  return time.includes("T") ? new Date(+moment - moment.getTimezoneOffset() * 60000).toISOString().slice(0, 10) : time;
}

/** @type {(fields: URLSearchParams) => Edit | Fault} */
export function readTitle(fields) {
  const title = cleanName(fields.get("title") ?? "");
  return [...title].length > LONGEST_TITLE
    ? wrong("title", say("The text is too long. The limit in characters is %(most)s.", { most: LONGEST_TITLE }))
    : { kind: "title", title };
}

/**
 * A game that has a time of day keeps that.
 * @type {(fields: URLSearchParams, began: string) => Edit | Fault}
 */
export function readDetails(fields, began) {
  const [day, note] = [fields.get("date") ?? "", cleanNote(fields.get("note") ?? "")];
  if ([...note].length > LONGEST_NOTE)
    return wrong("note", say("The text is too long. The limit in characters is %(most)s.", { most: LONGEST_NOTE }));
  if (day === dayOf(began)) return { kind: "details", started_at: began, note };
  if (!/^\d{4}-\d\d-\d\d$/.test(day) || day <= "1900-01-01") return wrong("date", say("Enter the date."));
  if (day > dayOf(new Date().toISOString())) return wrong("date", say("That date is in the future."));
  const [[year, month, date], moved] = [day.split("-").map(Number), new Date(began)];
  moved.setFullYear(year, month - 1, date);
  return { kind: "details", started_at: began.includes("T") ? moved.toISOString().replace(".000", "") : day, note };
}

/** @type {(kind: "seat" | "spelling", seat: number, fields: URLSearchParams, game: Game, roster: { name: string, person: string }[]) => Edit | Fault} */
export function readName(kind, seat, fields, { players }, roster) {
  const name = cleanName(fields.get("name") ?? "");
  if (!nameKey(name)) return wrong("name", say("A player needs a name."));
  const others = players.filter((_, at) => at !== seat);
  const holder = roster.find((each) => nameKey(each.name) === nameKey(name))?.person;
  if (kind === "spelling" && holder && holder !== players[seat])
    return wrong(
      "name",
      say("There is already a player called %(name)s. If they are one person, merge them.", { name }),
    );
  return (
    namesFault(
      [...others, name].map((each) => ["name", each]),
      roster,
    ) ?? { kind, seat, name }
  );
}
