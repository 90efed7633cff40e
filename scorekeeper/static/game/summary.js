// The chart and the figures under a won game. The server draws them, so they show only once it has the whole game.
import { replay } from "../scoring/engine.js";
import { fetchText } from "../sync/http.js";
import { byId } from "./dom.js";

/** The stamps of the game that the summary is of, and of the one that it was last asked for. */
let [shown, asked] = [byId("game").dataset.stamp, ""];

/** @param {Session} session */
export async function drawSummary(session) {
  const { url, confirmed, waiting, trouble } = session.state;
  const due = !waiting.length && replay(confirmed.game).winners.length > 0;
  byId("summary").hidden = !due || shown !== confirmed.stamp;
  if (!due || trouble || [shown, asked].includes(confirmed.stamp)) return;
  asked = confirmed.stamp;
  const { text } = await fetchText(url, { headers: { Accept: "text/html" } });
  const summary = new DOMParser().parseFromString(text, "text/html").getElementById("summary");
  if (!summary || asked !== confirmed.stamp) return;
  byId("summary").replaceWith(summary);
  shown = confirmed.stamp;
  await drawSummary(session);
}
