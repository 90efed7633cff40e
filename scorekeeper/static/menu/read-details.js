// The JavaScript twin of the form for a game's title, date and note. What it accepts, the server must.
import { say } from "../i18n.js";
import { cleanName, cleanNote } from "../scoring/names.js";
import { tooLong, wrong } from "../setup/read-forms.js";

const [LONGEST_TITLE, LONGEST_NOTE] = [80, 2000];

const [HOUR, DAY] = [3600000, 86400000];

/** @param {number} time */
const dateOf = (time) => new Date(time).toISOString().slice(0, 10);

/**
 * The date of a game that began at this time, as a date field writes it: that of its evening, which lasts until six.
 * The server's date, in `dated`, goes before the phone's, since it knows the reader's zone and the game's first part.
 * @type {(time: string, dated?: [string, string]) => string}
 */
export function dayOf(time, dated) {
  const moment = new Date(time);
  if (dated) return dateOf(Date.parse(dated[1]) + Math.round((+moment - Date.parse(dated[0])) / DAY) * DAY);
  return time.includes("T") ? dateOf(+moment - moment.getTimezoneOffset() * 60000 - 6 * HOUR) : time;
}

/**
 * A game that has a time of day keeps that.
 * @type {(fields: URLSearchParams, copy: Copy) => Edit[] | Fault}
 */
export function readDetails(fields, { metadata: { started_at: began }, dated }) {
  const [day, note] = [fields.get("date") ?? "", cleanNote(fields.get("note") ?? "")];
  const title = cleanName(fields.get("title") ?? "");
  const long = tooLong("title", title, LONGEST_TITLE) ?? tooLong("note", note, LONGEST_NOTE);
  if (long) return long;
  /** @type {(started_at: string) => Edit[]} */
  const edits = (started_at) => [
    { kind: "details", started_at, note },
    { kind: "title", title },
  ];
  if (day === fields.get("shown")) return edits(began);
  if (!/^\d{4}-\d\d-\d\d$/.test(day) || day <= "1900-01-01") return wrong("date", say("Enter the date."));
  if (day > dayOf(new Date(Date.now() + DAY).toISOString())) return wrong("date", say("That date is in the future."));
  const [days, moved] = [(Date.parse(day) - Date.parse(dayOf(began, dated))) / DAY, new Date(began)];
  if (!began.includes("T")) return edits(dateOf(+moved + days * DAY));
  moved.setDate(moved.getDate() + days);
  return edits(moved.toISOString().replace(".000", ""));
}
