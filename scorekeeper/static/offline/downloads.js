// Downloads that a script fetches: a long export, and any in an app on an iPhone's home screen, where a download
// would fill the screen with no way back.

import { installed, save } from "../common/save-file.js";
import { say } from "../i18n.js";

/**
 * Fetch those downloads, and mark the link as busy meanwhile. A download that the server may refuse as
 * busy is marked `data-download`, since with `download` a browser would not show the page that says so.
 */
export function guardDownloads() {
  /** @type {WeakMap<Element, File>} */
  const ready = new WeakMap();
  addEventListener("click", async (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link?.matches(installed ? "[download], [data-download]" : "[data-long]")) return;
    event.preventDefault();
    link.classList.add("busy");
    const file = ready.get(link) ?? (await fetched(link.href));
    link.classList.remove("busy");
    if (typeof file === "string") link.textContent = file;
    else if (await save(file)) ready.delete(link);
    else {
      ready.set(link, file);
      link.textContent = say("The file is ready. Tap again to save it.");
    }
  });
}

/**
 * The file, or else the sentence that says why there is none.
 * @param {string} address
 */
async function fetched(address) {
  try {
    const reply = await fetch(address);
    if (reply.status === 429)
      return say("The server is busy with other imports and exports, so this was not done. Try again in a moment.");
    const name = reply.headers.get("Content-Disposition")?.match(/filename="(.+?)"/)?.[1];
    const content = await reply.blob();
    return reply.ok && name ? new File([content], name, { type: content.type.split(";")[0] }) : say("No connection.");
  } catch {
    return say("No connection.");
  }
}
