// Moves what older releases left in localStorage into the phone's database. A key goes only once its game is there.
import { updateGame } from "../sync/database.js";
import { randomId, seconds, storedValue } from "../sync/storage.js";
import { fromFormats1And2 } from "./format-1-2.js";
import { fromFormat3 } from "./format-3.js";

/** It does not throw: if the browser refuses storage, or the server is out of reach, the next page tries again. */
export const takeOver = () => moveGames().catch(() => {});

async function moveGames() {
  for (const key of Object.keys(localStorage)) {
    const [kind, url] = key.split(" ");
    const names = {
      known: ["known", "game"],
      game: ["known", "game"],
      outbox: ["outbox", "typed"],
      typed: ["outbox", "typed"],
    }[kind];
    const stores = names?.map((name) => storedValue(`${name} ${url}`)) ?? [];
    const [first, second] = stores.map((store) => store.get());
    if (!first && !second) continue;
    const held = await (names?.[0] === "known"
      ? fromFormat3(url, first, second)
      : fromFormats1And2(url, first ?? [], second));
    if (held && (await updateGame(url, (stored) => joined(stored, held)))) for (const store of stores) store.set(null);
  }
}

/**
 * An old tab may go on writing beside a new one. Then its rounds go behind those that wait here.
 * @type {(stored: Stored | undefined, old: Held) => Stored | undefined}
 */
function joined(stored, old) {
  const fresh = { write: randomId(), used: seconds() };
  if (stored && !old.waiting.length && !old.entry) return undefined;
  if (!stored?.waiting.length) return { ...old, ...fresh };
  const more = old.waiting.filter(({ id }) => !stored.waiting.some((each) => each.id === id));
  return { ...stored, ...fresh, waiting: [...stored.waiting, ...more], entry: stored.entry ?? old.entry };
}
