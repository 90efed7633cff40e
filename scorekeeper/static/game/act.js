// Runs a tap on an open game, with whatever it does to the game's later parts.
import { shownCopy } from "../sync/changes.js";
import { carryOn, dropLaterPart } from "../sync/local-games.js";
import { randomId, seconds } from "../sync/storage.js";
import { tapEvent } from "./taps.js";

/**
 * `tap` may also be an edit that a form has made. If it changes the game, the change gets this `id`.
 * @type {(session: Session, tap: Tap | Edit, id?: string) => Promise<void>}
 */
export async function act(session, tap, id = randomId()) {
  const before = shownCopy(session.state);
  const stays = before.later && Array.isArray(tap) && tap[0] === "reopen" && !(await dropLaterPart(before.later));
  await session.dispatch(tapEvent(stays ? ["notice", "goes_on"] : tap, { id, at: seconds() }));
  if (before.later) await carryOn(before, shownCopy(session.state));
}
