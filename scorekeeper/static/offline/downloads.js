// Downloads in an app on an iPhone's home screen, where one would fill the screen with no way back.
import { installed, save } from "../common/save-file.js";

/**
 * Fetch the downloads, and offer them through the share sheet. A download that the server may refuse as
 * busy is marked `data-download`, since with `download` a browser would not show the page that says so.
 * @param {(link: HTMLAnchorElement, phrase: string) => void} tell
 */
export function guardDownloads(tell) {
  /** @type {WeakMap<Element, File>} */
  const ready = new WeakMap();
  addEventListener("click", async (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!installed || !link?.matches("[download], [data-download]")) return;
    event.preventDefault();
    const file = ready.get(link) ?? (await fetched(link.href));
    if (typeof file === "string") return tell(link, file);
    if (await save(file)) return ready.delete(link);
    ready.set(link, file);
    tell(link, "tap_again");
  });
}

/**
 * The file, or else the phrase that says why there is none.
 * @param {string} address
 */
async function fetched(address) {
  try {
    const reply = await fetch(address);
    if (reply.status === 429) return "server_busy";
    const name = reply.headers.get("Content-Disposition")?.match(/filename="(.+?)"/)?.[1];
    const content = await reply.blob();
    return reply.ok && name ? new File([content], name, { type: content.type.split(";")[0] }) : "no_connection";
  } catch {
    return "no_connection";
  }
}
