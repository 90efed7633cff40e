// The offline quick reference. The markup has every line, and this shows those that apply.

import { byId } from "../common/dom.js";
import { presets } from "../i18n.js";
import { modeOf } from "../scoring/rounds.js";
import { showLinesFor } from "../setup/conditions.js";
import { shownCopy } from "../sync/changes.js";
import { gameIfHeld } from "../sync/database.js";
import { requestedPath } from "./navigation.js";

/** @type {(selector: string) => HTMLElement[]} */
const all = (selector) => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))];

export async function drawRules() {
  const asked = new URL(requestedPath(), location.href).searchParams;
  const url = `/games/${asked.get("game")}`;
  const held = await gameIfHeld(url);
  if (!byId("of-game")) return; // Another screen has opened meanwhile.
  const game = held && shownCopy(held).game;
  const choice = { preset: asked.get("preset") ?? "classic", players: asked.get("players") ?? "3" };
  showLinesFor(game?.rules ?? presets()[choice.preset], game ? modeOf(game) : Number(choice.players) || choice.players);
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
