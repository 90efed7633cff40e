// The offline page for a new game: it adds the players and the last rules that the phone knows.

import { startBackgroundSync } from "../game/background.js";
import { draw, h } from "../game/dom.js";
import { nameKey } from "../scoring/names.js";
import { localGames, roster } from "../sync/local-games.js";
import { groupData } from "../sync/stored-games.js";
import { followLinks } from "./navigation.js";
import { filled } from "./read-form.js";
import { classicOf } from "./start-game.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector(".new-game"));
/** @type {(selector: string) => HTMLElement} */
const one = (selector) => /** @type {HTMLElement} */ (form.querySelector(selector));

const names = [...new Map(roster().map(({ person }) => [nameKey(person), person])).values()];
draw(
  one(".chips"),
  names.slice(0, 12).map((name) => h("button", { type: "button", name: "add", value: name }, `+ ${name}`)),
);
draw(
  one("datalist"),
  names.map((value) => h("option", { value })),
);
one(".chips").hidden = !names.length;

/** @type {Record<string, string>} */
const last = filled(localGames()[0]?.known.game.rules ?? groupData.get()?.rules ?? classicOf(form));
const [own, ...presets] = ["last", "classic", "polish", "russian"].map((name) => one(`[name=preset][value=${name}]`));
const same = presets.find(({ dataset }) => {
  const values = JSON.parse(dataset.values ?? "");
  return Object.keys(last).every((name) => values[name] === last[name]);
});
own.dataset.values = JSON.stringify({ ...last, preset: "last", shown: "last" });
own.closest("label")?.toggleAttribute("hidden", Boolean(same));

// The form's own script fills in the chosen preset's settings, and sends the form.
await import(String(new URL("../setup.js", import.meta.url)));
(same ?? own).click();

let online = false;
followLinks(() => online);
startBackgroundSync(undefined, (reached) => {
  online = reached;
});
