// The offline screen for a new game: the players that the phone knows, and the last game's or the rematched one's rules.

import { dealerOf } from "../scoring/engine.js";
import { nameKey } from "../scoring/names.js";
import { presetFor } from "../setup/read-setup.js";
import { showSeating } from "../setup/seating.js";
import { shownCopy } from "../sync/changes.js";
import { localGames, roster } from "../sync/local-games.js";
import { groupData } from "../sync/storage.js";
import { classicOf, modelGame } from "./start-game.js";

/** Read what the form needs from the phone's storage. The form is shown only after that, so Start never comes too soon. */
export const readNewGame = async () => ({
  people: await roster(),
  model: await modelGame(),
  local: await localGames(),
});

/** @param {Awaited<ReturnType<typeof readNewGame>>} stored */
export function fillNewGame({ people, model, local }) {
  const form = /** @type {HTMLFormElement} */ (document.querySelector(".new-game"));
  /** @type {(selector: string) => HTMLElement} */
  const one = (selector) => /** @type {HTMLElement} */ (form.querySelector(selector));
  if (model && !model.confirmed.example) {
    for (const [seat, name] of model.confirmed.game.players.entries())
      one(`[name=players-${seat}]`).setAttribute("value", name);
    one(`[name=first_dealer][value="${dealerOf(shownCopy(model).game)}"]`).click();
  }
  const ofFour = [model, ...local].find((each) => each?.confirmed.game.players.length === 4);
  one(`[name=pairs][value=${Boolean(ofFour ? ofFour.confirmed.game.pairs : groupData.get()?.pairs)}]`).click();
  const last = model ?? local[0];
  presetFor(form, last ? shownCopy(last).game.rules : (groupData.get()?.rules ?? classicOf(form))).click();
  showSeating([...new Map(people.map(({ person }) => [nameKey(person), person])).values()]);
}
