// Starts the game in a new game's form on the phone, because the server did not answer or is not asked.

import { goOffline } from "../common/go-offline.js";
import { say } from "../i18n.js";
import { complain } from "../menu/forms.js";
import { fieldsOf, wrong } from "../setup/read-forms.js";
import { gameIfHeld, updateGame } from "../sync/database.js";
import { roster, startLocalGame } from "../sync/local-games.js";
import { groupData } from "../sync/storage.js";
import { requestedPath } from "./navigation.js";
import { readForm } from "./read-form.js";

/** @type {(form: HTMLFormElement) => Rules} */
export const classicOf = (form) => JSON.parse(form.querySelector("[data-classic]")?.getAttribute("data-classic") ?? "");

/** The game whose rematch this form starts, if the phone holds it. */
export const modelGame = () =>
  gameIfHeld(`/games/${new URLSearchParams(location.search || requestedPath().split("?")[1]).get("rematch")}`);

/**
 * False if the phone does not have the page to score it on.
 * @param {HTMLFormElement} form
 */
export async function startHere(form) {
  const [fields, after] = [fieldsOf(form), await modelGame()];
  const read = readForm(fields, classicOf(form), await roster());
  const group = Number(fields.get("table")) || (after?.confirmed.group ?? groupData.get()?.table ?? null);
  const url =
    "fault" in read ? null : await startLocalGame(read, { code: fields.get("code") ?? undefined, group, after });
  complain(
    form,
    url
      ? null
      : "fault" in read
        ? read
        : wrong("players-0", say("This phone cannot store anything, so the game was not started.")),
  );
  if (!url || (await goOffline(url, "replace"))) return true;
  await updateGame(url, () => null);
  return false;
}
