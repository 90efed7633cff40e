// The JavaScript twin of SeatsFields and PlayersForm. What they accept, the server must.

import { say } from "../i18n.js";
import { hasBegun, NO_START } from "../scoring/edits.js";
import { cleanName, nameKey } from "../scoring/names.js";
import { startFault } from "../scoring/setup-checks.js";
import { namesFault, readWhole, wrong } from "./read-forms.js";

export const SEATS = [0, 1, 2, 3];

/**
 * `typed` has a name or nothing for every place, and `taken` the places that have one. `dealer` counts only those.
 * @type {(fields: URLSearchParams, roster: Roster) => { typed: string[], taken: number[], dealer: number, pairs: boolean } | Fault}
 */
export function readSeats(fields, roster) {
  const typed = SEATS.map((seat) => cleanName(fields.get(`players-${seat}`) ?? ""));
  const [taken, dealer] = [SEATS.filter((seat) => nameKey(typed[seat])), Number(fields.get("first_dealer"))];
  const badName = namesFault(
    taken.map((seat) => [`players-${seat}`, typed[seat]]),
    roster,
  );
  if (badName) return badName;
  if (taken.length < 2) return wrong(`players-${taken.includes(0) ? 1 : 0}`, say("Enter at least two names."));
  if (dealer && !taken.includes(dealer)) return wrong("first_dealer", say("The dealer must be one of the players."));
  const pairs = taken.length === SEATS.length && fields.get("pairs") === "true";
  return { typed, taken, dealer: Math.max(0, taken.indexOf(dealer)), pairs };
}

/**
 * By each new name's place, the seat of the leaver whom it may replace. The same place comes first.
 * @type {(typed: string[], players: string[]) => Map<number, number | null>}
 */
export function newcomers(typed, players) {
  const [keys, present] = [typed.map(nameKey), players.map(nameKey)];
  const added = SEATS.filter((place) => keys[place] && !present.includes(keys[place]));
  const left = [...present.keys()].filter((seat) => !keys.includes(present[seat]));
  const others = left.filter((seat) => !added.includes(seat));
  return new Map(added.map((place) => [place, left.includes(place) ? place : (others.shift() ?? null)]));
}

/** @type {(copy: Copy, playing: boolean) => boolean} */
export const isBegun = ({ game, earlier }, playing) => hasBegun(game) || !playing || Boolean(earlier);

/**
 * The corrections of names, and then the change to the seats or else to the dealer.
 * @type {(fields: URLSearchParams, copy: Copy, now: { playing: boolean, entering: boolean }, roster: Roster) => (Edit | NewSeats)[] | Fault}
 */
export function readPlayers(fields, copy, { playing, entering }, roster) {
  const [{ game }, read, begun] = [copy, readSeats(fields, roster), isBegun(copy, playing)];
  if ("fault" in read) return read;
  const { typed, taken, dealer } = read;
  const pairs = begun || copy.table ? Boolean(game.pairs) : read.pairs;
  const replaced = newcomers(typed, game.players);
  /** @type {Edit[]} */
  const edits = [];
  /** @type {Place[]} */
  const places = [];
  let moves = taken.length !== game.players.length || pairs !== Boolean(game.pairs);
  for (const place of taken) {
    const [name, role] = [typed[place], replaced.get(place) == null ? null : fields.get(`roles-${place}`)];
    const own = game.players.findIndex((each) => nameKey(each) === nameKey(name));
    const seat = own >= 0 ? own : role === "joins" ? null : (replaced.get(place) ?? null);
    if (own < 0 && seat !== null && begun && !role)
      return wrong(`roles-${place}`, say("Say who this is: %(name)s.", { name }));
    const total = seat === null && begun ? readWhole(fields, `totals-${place}`) : 0;
    if (typeof total !== "number") return total;
    const [, fault] = startFault({ ...NO_START, total }, game.rules) ?? [];
    if (fault) return wrong(`totals-${place}`, `${name}: ${fault}`);
    const [, table] =
      Object.entries(copy.table?.others ?? {}).find(([other]) => isSamePerson(name, other, roster)) ?? [];
    if (table && own < 0)
      return wrong(`players-${place}`, say(copy.table?.words?.at_another_table ?? "", { name, table }));
    const spelt = role === "spelling" || (own === place && name !== game.players[own]);
    if (role === "spelling" && isAnothersName(name, game.players[Number(seat)], roster))
      return wrong(
        `roles-${place}`,
        say("There is already a player called %(name)s. If they are one person, merge them.", { name }),
      );
    if (seat !== null && (spelt || role === "sat")) edits.push({ kind: spelt ? "spelling" : "seat", seat, name });
    moves ||= seat !== places.length || (own < 0 && !spelt && role !== "sat");
    places.push({ name, seat, total });
  }
  if (!moves) return playing ? [...edits, { kind: "dealer", dealer }] : edits;
  const obstacle = whyNotMoved(copy, playing, entering) ?? (begun && pairs && pairsFault(places));
  if (obstacle) return wrong("first_dealer", obstacle);
  const players = places.map(({ name }) => roster.find((each) => nameKey(each.name) === nameKey(name))?.person ?? name);
  return [...edits, begun ? { kind: "seats", places, dealer } : { kind: "players", players, pairs, dealer }];
}

/** @type {(name: string, player: string, roster: Roster) => boolean} */
const isSamePerson = (name, player, roster) =>
  nameKey(roster.find((each) => nameKey(each.name) === nameKey(name))?.person ?? name) === nameKey(player);

/** @type {(name: string, player: string, roster: Roster) => boolean} */
const isAnothersName = (name, player, roster) =>
  roster.some((each) => nameKey(each.name) === nameKey(name) && each.person !== player);

/** @type {(copy: Copy, playing: boolean, entering: boolean) => string | null} */
function whyNotMoved({ example, guest }, playing, entering) {
  if (guest) return say("A table's card is for its rounds. Only the organiser can do this.");
  if (example) return say("The example game keeps its players. Start a new game with yours.");
  if (entering) return say("A round is in progress. Finish it, or undo its bid, before the seats change.");
  return playing ? null : say("Only a game in progress can go on with other players.");
}

/** @param {Place[]} places */
function pairsFault(places) {
  if (places.length !== SEATS.length) return say("A game in pairs needs four players.");
  const parted = places.some(({ seat }, at) => seat === null || places[(at + 2) % 4].seat !== (seat + 2) % 4);
  return parted && say("The pairs stay as they are until the game ends. A seat can only be handed over.");
}
