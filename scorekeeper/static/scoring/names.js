// The JavaScript twin of text.py, for names and notes.

export const LONGEST_NAME = 40;

/**
 * Characters that the server would refuse are dropped, since they cannot be seen.
 * @param {string} text
 */
const visible = (text) => text.normalize("NFC").replace(/[\p{Cs}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu, "");

/** @param {string} name */
export const cleanName = (name) =>
  visible(name)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();

/**
 * A note keeps its lines.
 * @param {string} note
 */
export const cleanNote = (note) =>
  visible(note)
    .replace(/[^\P{Cc}\n\t]/gu, "")
    .trim();

/**
 * Names with one key are one player.
 * @param {string} name
 */
export const nameKey = (name) =>
  cleanName(
    name
      .normalize("NFKC")
      .toLowerCase()
      .toUpperCase()
      .replace(/\p{Cf}/gu, ""),
  );
