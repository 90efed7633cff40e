// Turns a form of the game's menu into an edit, or shows what is wrong with it.

import { say } from "../i18n.js";
import { fieldsOf, readAdjustment, readNote, wrong } from "../setup/read-forms.js";
import { readPlayers } from "../setup/read-players.js";
import { isPlaying, shownCopy } from "../sync/changes.js";
import { roster } from "../sync/local-games.js";
import { readDetails } from "./read-details.js";
import { readNewRules, readNewStart } from "./read-rules.js";

/**
 * The form's edits. Null if it has a fault, which is then shown. A new entry gets `id`.
 * @type {(form: HTMLFormElement, state: State, id: string) => Promise<(Edit | NewSeats)[] | null>}
 */
export async function submitted(form, state, id) {
  const read = await readForm(String(form.dataset.form), fieldsOf(form), state, id);
  complain(form, "fault" in read ? read : null);
  return "fault" in read ? null : [read].flat();
}

/** @type {(name: string, fields: URLSearchParams, state: State, id: string) => Promise<Edit | (Edit | NewSeats)[] | Fault>} */
async function readForm(name, fields, state, id) {
  const copy = shownCopy(state);
  const [{ game }, playing] = [copy, isPlaying(copy)];
  if (name === "details") return readDetails(fields, copy);
  if (name === "note") return readNote(fields, state.page?.[1] ?? "");
  if (name === "players") return readPlayers(fields, copy, { playing, entering: Boolean(state.entry) }, await roster());
  if (name === "rules") return readNewRules(fields, game);
  if (name === "start") return readNewStart(fields, game);
  const [round, [, action, entry]] = [readAdjustment(fields), state.page ?? []];
  if ("fault" in round) return round;
  // If another phone has removed the entry that the form names, what was typed goes at the end.
  const present = !entry || game.rounds.some((each) => each.id === entry);
  if (present && action === "edit") return { kind: "edit", round: { ...round, id: entry } };
  if (present && action) return { kind: "insert", round: { ...round, id }, before: entry };
  return playing ? { kind: "record", round: { ...round, id } } : wrong("points", say("This game is over."));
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
  const [, side] = /^start-(\d)/.exec(found.field) ?? [];
  const whose = form.querySelector(`.start [data-name="${side}"]`)?.textContent;
  const textContent = whose ? `${whose}: ${found.fault}` : found.fault;
  const error = Object.assign(document.createElement("p"), { className: "error", id: "fault", textContent });
  error.setAttribute("role", "alert");
  for (let box = field.closest("details"); box; box = box.parentElement?.closest("details") ?? null) box.open = true;
  field.closest(".seating, .roles, .start fieldset, .control, .choices, .field")?.after(error);
  if (!field.matches("[type=radio]")) field.setAttribute("aria-invalid", "true");
  field.focus();
  error.scrollIntoView({ block: "center" });
}
