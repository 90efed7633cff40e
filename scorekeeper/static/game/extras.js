// What the game page can do beside entering rounds: its pages, its questions and its next games.
// It is loaded after the rest, so that the first round can be entered sooner.

import { byId } from "../common/dom.js";
import { fetchJson } from "../sync/http.js";
import { learn } from "../wording/reasons.js";

export { saveGames } from "../common/save-file.js";
export { pageOf } from "../menu/draw-pages.js";
export { longForms, submitted } from "../menu/forms.js";
export { newsOf } from "../sheet/draw-news.js";
export { drawSummary } from "../sheet/summary.js";
export { continueWith, splitOff, startRematch } from "../sync/local-games.js";
export { questionOf } from "./draw-questions.js";

const STYLES = ["../pages.css", "../styles/forms.css", "../styles/over.css", "../styles/round.css"];

/** Fetch the words and the styles. False if the phone cannot. */
export async function prepare() {
  const links = STYLES.map((path) =>
    Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL(path, import.meta.url) }),
  );
  const loads = links.map(
    (link) => new Promise((done) => Object.assign(link, { onload: () => done(true), onerror: () => done(false) })),
  );
  document.head.append(...links);
  const [{ body }, ...loaded] = await Promise.all([fetchJson(byId("panel").dataset.words ?? ""), ...loads]);
  if (body) learn(body);
  return Boolean(body) && loaded.every(Boolean);
}
