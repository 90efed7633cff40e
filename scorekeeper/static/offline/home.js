// The offline home screen: the phone's games, and where anything that needs the server ends.

import { button, byId, draw, h } from "../common/dom.js";
import { say } from "../i18n.js";
import { sideNames } from "../scoring/rounds.js";
import { isPlaying, shownCopy } from "../sync/changes.js";
import { readGames } from "../sync/database.js";
import { startRematch } from "../sync/local-games.js";
import { isOnlyHere } from "../sync/send.js";
import { cards, latestFirst, unreadable } from "./draw-games.js";
import { requestedPath } from "./navigation.js";

/** The last game that was played, if it is over. */
let finished = /** @type {Held | null} */ (null);

/** The worker leads here after a post that got no answer. That is said once, and not again on Back or a reload. */
let sent = false;

/** @type {(online: boolean, needs: boolean) => Promise<void>} `needs` is whether the page asked for needs the server. */
export async function drawHome(online, needs) {
  const read = await readGames().catch(() => null);
  if (!byId("held")) return; // Another screen has opened meanwhile.
  const games = read ?? [];
  /** @param {Held} held */
  const hasSheet = (held) => !held.absent && !shownCopy(held).deleted && !held.confirmed.game.totals;
  draw(byId("held"), read ? cards(games.filter((each) => isOnlyHere(each) || hasSheet(each))) : unreadable());
  const last = latestFirst(games.filter((held) => hasSheet(held) && !held.confirmed.example))[0];
  finished = last && !isPlaying(shownCopy(last)) && !shownCopy(last).later && !last.confirmed.table ? last : null;
  const names = h("small", {}, finished && sideNames(finished.confirmed.game).join(", "));
  draw(byId("again"), button("again", [say("Same players again"), " ", names], { class: "primary same-players" }));
  const seen = {
    again: Boolean(finished),
    "needs-server": sent || (needs && !online),
    "page-needs": needs && read,
    "post-needs": sent,
    "in-reach": online,
    away: !online && !sent && !needs && read,
    "plain-http": !isSecureContext,
  };
  for (const [id, visible] of Object.entries(seen)) byId(id).hidden = !visible;
  byId("in-reach")
    .querySelector("a")
    ?.setAttribute("href", needs ? requestedPath() : "/");
}

export function listenAtHome() {
  sent = location.hash === "#sent";
  if (sent) history.replaceState(null, "", "/offline");
  for (const type of ["pagehide", "hashchange"])
    addEventListener(type, () => {
      sent = false;
    });
  byId("back").addEventListener("click", () => (history.length > 1 ? history.back() : location.replace("#/")));
  byId("again").addEventListener("click", async () => {
    const game = finished;
    finished = null; // A double tap starts one game.
    const url = game && (await startRematch(game).catch(() => null));
    if (url) location.assign(`/offline/game#${url}`);
  });
}
