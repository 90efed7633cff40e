// Starts the game in a new game's form on the phone, because the server did not answer or is not asked.
import { say } from "../display/reasons.js";
import { goOffline } from "../game/go-offline.js";
import { roster, startLocalGame } from "../sync/local-games.js";
import { forget, groupData } from "../sync/stored-games.js";
import { readForm } from "./read-form.js";
import { learnWords } from "./words.js";

/** @type {(form: HTMLFormElement) => Rules} */
export const classicOf = (form) => JSON.parse(form.querySelector("[data-classic]")?.getAttribute("data-classic") ?? "");

/** @type {(form: HTMLFormElement, name: string, text: string) => void} */
function complain(form, name, text) {
  const field = /** @type {HTMLElement} */ (form.querySelector(`[name="${name}"]`));
  const error = Object.assign(document.createElement("p"), { className: "error", id: "fault", textContent: text });
  error.setAttribute("role", "alert");
  for (let box = field.closest("details"); box; box = box.parentElement?.closest("details") ?? null) box.open = true;
  field.closest(".seating, .start, .control, .field:not(.seating *)")?.after(error);
  field.setAttribute("aria-invalid", "true");
  field.focus();
  error.scrollIntoView({ block: "center" });
}

/**
 * False if the phone does not have the page to score it on.
 * @param {HTMLFormElement} form
 */
export async function startHere(form) {
  await learnWords();
  for (const old of form.querySelectorAll(".error")) old.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
  const fields = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  const read = readForm(fields, classicOf(form), roster());
  const groupId = Number(fields.get("table")) || (groupData.get()?.table ?? null);
  const url = "game" in read && startLocalGame(read.game, { code: fields.get("code") ?? undefined, groupId });
  if (!url) {
    const { field, fault } =
      "fault" in read ? read : { field: "players-0", fault: /** @type {Phrase} */ (["cannot_start"]) };
    complain(form, field, say(...fault));
    return true;
  }
  if (await goOffline(url, "replace")) return true;
  forget(url);
  return false;
}
