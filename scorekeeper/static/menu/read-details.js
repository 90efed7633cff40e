// The JavaScript twin of the form for a game's title, date and note. What it accepts, the server must.
import { say } from "../i18n.js";
import { cleanName, cleanNote } from "../scoring/names.js";
import { tooLong, wrong } from "../setup/read-forms.js";

const [LONGEST_TITLE, LONGEST_NOTE] = [80, 2000];

/**
 * The date of a time in the phone's zone, as a date field writes it. A bare date is the same in every zone.
 * @param {string} time
 */
export function dayOf(time) {
  const moment = new Date(time);
  return time.includes("T") ? new Date(+moment - moment.getTimezoneOffset() * 60000).toISOString().slice(0, 10) : time;
}

/**
 * A game that has a time of day keeps that.
 * @type {(fields: URLSearchParams, began: string) => Edit[] | Fault}
 */
export function readDetails(fields, began) {
  const [day, note] = [fields.get("date") ?? "", cleanNote(fields.get("note") ?? "")];
  const title = cleanName(fields.get("title") ?? "");
  const long = tooLong("title", title, LONGEST_TITLE) ?? tooLong("note", note, LONGEST_NOTE);
  if (long) return long;
  /** @type {(started_at: string) => Edit[]} */
  const edits = (started_at) => [
    { kind: "details", started_at, note },
    { kind: "title", title },
  ];
  if (day === dayOf(began)) return edits(began);
  if (!/^\d{4}-\d\d-\d\d$/.test(day) || day <= "1900-01-01") return wrong("date", say("Enter the date."));
  if (day > dayOf(new Date().toISOString())) return wrong("date", say("That date is in the future."));
  const [[year, month, date], moved] = [day.split("-").map(Number), new Date(began)];
  moved.setFullYear(year, month - 1, date);
  return edits(began.includes("T") ? moved.toISOString().replace(".000", "") : day);
}
