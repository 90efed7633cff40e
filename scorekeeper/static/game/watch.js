// The scoreboard: it follows the server, and changes nothing.
import { ask, poll, stayAwake } from "./browser.js";
import { byId, partsOf, place } from "./dom.js";

const { url = "" } = byId("game").dataset;
let { stamp } = byId("game").dataset;

poll(url, async (status, latest) => {
  const lockedOut = status === 404 || status === 429;
  byId("offline").hidden = lockedOut || status === 200;
  byId("locked-out").hidden = !lockedOut;
  if (status !== 200 || latest === stamp) return;
  const page = await ask(url, { headers: { Accept: "text/html" } });
  if (page.status !== 200) return;
  // After an upgrade, the page needs the new styles.
  if (!page.text.includes(new URL(import.meta.url).pathname)) return location.reload();
  const { title, ...parts } = partsOf(page.text);
  for (const [id, html] of Object.entries(parts)) place(byId(id), html);
  [document.title, stamp] = [title, latest];
});
stayAwake();
