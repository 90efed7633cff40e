// The chart and the figures under a won game. The server draws them, so they show only once it has the whole game.

import { byId } from "../common/dom.js";
import { replay } from "../scoring/engine.js";
import { fetchText } from "../sync/http.js";

/** The stamp of the game whose summary was last asked for. */
let asked = "";

/** @param {Session} session */
export async function drawSummary(session) {
  const { url, confirmed, waiting, trouble } = session.state;
  const due = !waiting.length && !trouble && replay(confirmed.game).winners.length > 0;
  if (!due || [byId("game").dataset.stamp, asked].includes(confirmed.stamp)) return;
  asked = confirmed.stamp;
  const { text } = await fetchText(url);
  const summary = new DOMParser().parseFromString(text, "text/html").getElementById("summary");
  if (!summary || session.state.confirmed.stamp !== confirmed.stamp || session.state.waiting.length) return;
  byId("summary").replaceWith(summary);
  byId("game").dataset.stamp = confirmed.stamp;
}
