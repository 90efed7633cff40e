// Turns a form of the game's menu into an edit, or shows what is wrong with it.

import { fieldsOf, readAdjustment, readPlaces } from "../setup/read-forms.js";
import { shownCopy } from "../sync/changes.js";
import { roster } from "../sync/local-games.js";
import { readDetails, readName, readTitle } from "./read-details.js";

import { readNewRules, readNewStart } from "./read-rules.js";

/**
 * The form's edit, or the places of a later part. Null if it has a fault, which is then shown. A new entry gets `id`.
 * @type {(form: HTMLFormElement, state: State, id: string) => Promise<Edit | Place[] | null>}
 */
export async function submitted(form, state, id) {
  const read = await readForm(String(form.dataset.form), fieldsOf(form), state, id);
  complain(form, "fault" in read ? read : null);
  return "fault" in read ? null : read;
}

/** @type {(name: string, fields: URLSearchParams, state: State, id: string) => Promise<Edit | Place[] | Fault>} */
async function readForm(name, fields, state, id) {
  const [{ game, metadata }, [kind, seat]] = [shownCopy(state), name.split("-")];
  if (name === "dealer") return { kind: "dealer", dealer: Number(fields.get("dealer")) };
  if (name === "title") return readTitle(fields);
  if (name === "details") return readDetails(fields, metadata.started_at);
  if (kind === "seat" || kind === "spelling") return readName(kind, Number(seat), fields, game, await roster());
  if (name === "continue") return readPlaces(fields, game, await roster());
  if (name === "rules") return readNewRules(fields, game);
  if (name === "start") return readNewStart(fields, game);
  const [round, [, action, entry]] = [readAdjustment(fields), state.page ?? []];
  if ("fault" in round) return round;
  // If another phone has removed the entry that the form names, what was typed goes at the end.
  const present = !entry || game.rounds.some((each) => each.id === entry);
  if (present && action === "edit") return { kind: "edit", round: { ...round, id: entry } };
  return present && action
    ? { kind: "insert", round: { ...round, id }, before: entry }
    : { kind: "record", round: { ...round, id } };
}

/**
 * Show a fault beside its field, in place of the last one.
 * @type {(form: HTMLFormElement, found: Fault | null) => void}
 */
export function complain(form, found) {
  for (const old of document.querySelectorAll(".error")) old.remove();
  for (const field of document.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
  if (!found) return;
  const field = /** @type {HTMLElement} */ (form.querySelector(`[name="${found.field}"]`));
  const error = Object.assign(document.createElement("p"), {
    className: "error",
    id: "fault",
    textContent: found.fault,
  });
  error.setAttribute("role", "alert");
  for (let box = field.closest("details"); box; box = box.parentElement?.closest("details") ?? null) box.open = true;
  field.closest(".seating, .start, .control, .choices, .field")?.after(error);
  if (!field.matches("[type=radio]")) field.setAttribute("aria-invalid", "true");
  field.focus();
  error.scrollIntoView({ block: "center" });
}
