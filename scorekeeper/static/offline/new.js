// The offline page for a new game: it adds the players that the phone knows, and the last game's or the rematched one's rules.

import { syncInBackground } from "../common/background.js";
import { draw, h } from "../common/dom.js";
import { dealerOf } from "../scoring/engine.js";
import { nameKey } from "../scoring/names.js";
import { presetFor } from "../setup/read-setup.js";
import { shownCopy } from "../sync/changes.js";
import { localGames, roster } from "../sync/local-games.js";
import { groupData } from "../sync/storage.js";
import { followLinks } from "./navigation.js";
import { classicOf, modelGame } from "./start-game.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector(".new-game"));
/** @type {(selector: string) => HTMLElement} */
const one = (selector) => /** @type {HTMLElement} */ (form.querySelector(selector));

// Start does nothing until the form is filled in, which waits for the phone's storage.
form.addEventListener("submit", (event) => event.preventDefault());

const names = [...new Map((await roster()).map(({ person }) => [nameKey(person), person])).values()];
draw(
  one("#known-names"),
  names.map((name) => h("button", { type: "button", name: "add", value: name }, `+ ${name}`)),
);

const model = await modelGame();
const last = model ?? (await localGames())[0];
if (model && !model.confirmed.example) {
  for (const [seat, name] of model.confirmed.game.players.entries())
    one(`[name=players-${seat}]`).setAttribute("value", name);
  one(`[name=first_dealer][value="${dealerOf(shownCopy(model).game)}"]`).click();
}
const ofFour = [model, ...(await localGames())].find((each) => each?.confirmed.game.players.length === 4);
one(`[name=pairs][value=${Boolean(ofFour ? ofFour.confirmed.game.pairs : groupData.get()?.pairs)}]`).click();
const preset = presetFor(form, last ? shownCopy(last).game.rules : (groupData.get()?.rules ?? classicOf(form)));

// The form's own script fills in the chosen preset's settings, and sends the form.
await import(String(new URL("../setup.js", import.meta.url)));
preset.click();

let online = false;
followLinks(() => online);
syncInBackground(undefined, (reached) => {
  online = reached;
});
