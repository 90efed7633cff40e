// Saving a file. In an app on an iPhone's home screen a download fills the screen, with no way back.
import { fileOfHeld } from "../sync/game-file.js";

export const installed = "standalone" in navigator && navigator.standalone === true;

/**
 * False if the tap was too long ago for the browser to open its share sheet.
 * @param {File} file
 */
export async function save(file) {
  if (installed && navigator.canShare?.({ files: [file] })) {
    return navigator.share({ files: [file] }).then(
      () => true,
      (error) => error.name !== "NotAllowedError",
    );
  }
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  if (installed) link.target = "_blank";
  link.click();
  return true;
}

/** @param {Held[]} games All of one group. */
export function saveGames(games) {
  const day = new Date().toISOString().slice(0, 10);
  return save(new File([fileOfHeld(games)], `1000-${day}.json`, { type: "application/json" }));
}
