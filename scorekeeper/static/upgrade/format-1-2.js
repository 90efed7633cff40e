// Converts what the game pages of formats 1 and 2 left in localStorage: the rounds that waited to be sent, under
// `outbox <path>`, and the form that was being filled in, under `typed <path>`.

import { dealerOf } from "../scoring/engine.js";
import { MARRIAGES } from "../scoring/rounds.js";
import { shownCopy } from "../sync/changes.js";
import { blank, called, changed, conceded, played } from "../sync/entry.js";
import { newHeld } from "../sync/state.js";
import { serversCopy } from "./servers-copy.js";

/** @type {(fields: URLSearchParams, game: Game) => Entry} */
function entryOf(fields, game) {
  /** @param {string} name */
  const whole = (name) => (/^\d+$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : undefined);
  /** @param {string} name */
  const points = (name) => game.players.map((_, seat) => whole(`${name}-${seat}`) ?? null);
  const names = ["bidder", ...MARRIAGES, "talon_aces", "talon_cards"];
  const draft = changed(Object.fromEntries(names.map((name) => [name, whole(name)])), {
    bid: whole("other_bid") ?? whole("bid"),
    dark: fields.has("dark") || undefined,
    talon_marriage: fields.get("talon_marriage") || undefined,
  });
  return {
    ...blank(game, whole("dealer") ?? dealerOf(game), false, draft),
    cards: points("cards"),
    scores: points("scores"),
  };
}

/** @type {(fields: URLSearchParams, game: Game) => Deal} */
function roundOf(fields, game) {
  const [entry, kind] = [entryOf(fields, game), fields.get("kind")];
  if (kind === "called") return called(entry, game, fields.get("made") === "true");
  return kind === "redeal"
    ? { kind, dealer: entry.dealer }
    : kind === "conceded"
      ? conceded(entry)
      : played(entry, game);
}

/**
 * Those pages stored no game, so the server is asked for it. Null if it does not answer.
 * @type {(url: string, outbox: Queued[], typed: { fields: string[][] } | null) => Promise<Held | null>}
 */
export async function fromFormats1And2(url, outbox, typed) {
  const fields = new URLSearchParams(typed?.fields);
  const confirmed = await serversCopy(url, outbox[0]?.asked ?? outbox[0]?.revision ?? Number(fields.get("revision")));
  if (!confirmed) return null;
  /** @type {Held} */
  const held = { ...newHeld(url, confirmed), scored: true };
  for (const { token: id, body: form } of outbox) {
    const round = roundOf(new URLSearchParams(form), shownCopy(held).game);
    held.waiting.push({ kind: "record", id, round: { ...round, id } });
  }
  const entry = typed && entryOf(fields, shownCopy(held).game);
  return { ...held, entry, offered: entry ? [entry.draft] : [] };
}
