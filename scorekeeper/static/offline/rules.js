// The offline quick reference. The page has every line, and this shows those that apply.

import { syncInBackground } from "../common/background.js";
import { byId } from "../common/dom.js";
import { modeOf } from "../scoring/rounds.js";
import { showLinesFor } from "../setup/conditions.js";
import { shownCopy } from "../sync/changes.js";
import { gameIfHeld } from "../sync/database.js";
import { followLinks, requestedPath } from "./navigation.js";

/** @type {Record<string, Rules>} */
const presets = JSON.parse(byId("presets").textContent);
/** @type {(selector: string) => HTMLElement[]} */
const all = (selector) => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))];

async function show() {
  const asked = new URLSearchParams(requestedPath().split("?")[1]);
  const url = `/games/${asked.get("game")}`;
  const held = await gameIfHeld(url);
  const game = held && shownCopy(held).game;
  const choice = { preset: asked.get("preset") ?? "classic", players: asked.get("players") ?? "3" };
  showLinesFor(game?.rules ?? presets[choice.preset], game ? modeOf(game) : Number(choice.players) || choice.players);
  for (const card of all(".card")) card.hidden = !card.querySelector("p, li:not([hidden]), div:not([hidden])");
  all(".segments").forEach((segments, at) => {
    const name = at ? "players" : "preset";
    segments.hidden = Boolean(game);
    for (const link of segments.querySelectorAll("a")) {
      const value = new URLSearchParams(link.search).get(name) ?? "";
      link.search = String(new URLSearchParams({ ...choice, [name]: value }));
      link.setAttribute("aria-current", String(value === choice[name]));
      if (value !== choice[name]) link.removeAttribute("aria-current");
    }
  });
  byId("of-game").hidden = !game;
  byId("back").setAttribute("href", game ? (asked.get("next") === `${url}?resume` ? `${url}?resume` : url) : "/");
}

let online = false;
show();
addEventListener("hashchange", show);
followLinks(() => online);
syncInBackground(undefined, (reached) => {
  online = reached;
});
