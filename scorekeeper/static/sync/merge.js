// Merges the phone's game with the server's, given the game that both began from.
// What only one side changed is taken. What both changed, each in its own way, is a dispute, which `answer` decides.
import { isReseated, numberAt, seatAt, withDealer } from "../scoring/edits.js";
import { dealerOf, isEnded } from "../scoring/engine.js";
import { bare, canonical, dealerSitsOut, isContract } from "../scoring/rounds.js";
import { dealKey, entryKeys, stretches } from "./line-up.js";

/** @type {(one: Round, other: Round) => boolean} */
export const same = (one, other) => canonical(bare(one)) === canonical(bare(other));

/** @type {(one: Round, other: Round) => boolean} */
export const sameDeal = (one, other) => dealKey(one) === dealKey(other);

/** @type {(base: Facts, mine: Facts, theirs: Facts, answer: Answer, times?: Times) => Merge} */
export function merge(base, mine, theirs, answer, times = new Map()) {
  if (theirs.totals) return { game: theirs, lines: [], settings: ["totals"] };
  const [moved, other] = isReseated(base, theirs) ? [theirs, mine] : [mine, theirs];
  if (!isReseated(base, moved) || !isReseated(other, moved)) return mergeAtOneTable(base, mine, theirs, answer, times);
  // Scores belong to seats, so none can be taken to a table that is seated differently.
  if (canonical(bySeats(other)) !== canonical(bySeats(base))) return { game: theirs, lines: [], settings: ["players"] };
  const { players, pairs, start, rounds, first_dealer, next_dealer } = moved;
  const seated = { players, pairs, start, rounds, first_dealer, next_dealer };
  return mergeAtOneTable({ ...base, ...seated }, { ...mine, ...seated }, { ...theirs, ...seated }, answer, times);
}

/** @param {Game} game */
const bySeats = ({ players, pairs, start, rounds }) => ({ players, pairs, start, rounds: rounds.map(bare) });

/** @type {(base: Facts, mine: Facts, theirs: Facts, answer: Answer, times: Times) => Merge} */
function mergeAtOneTable(base, mine, theirs, answer, times) {
  const { rounds, lines, endingDisputed } = mergeRounds(base, mine, theirs, answer, times);
  /** @type {Setting[]} */
  const settings = [];
  /** @type {<T>(setting: Setting, read: (game: Facts) => T) => T} */
  function pick(setting, read) {
    const [was, ours, other] = [base, mine, theirs].map((game) => canonical(read(game)));
    const disputed = ours !== was && other !== was && ours !== other;
    if (disputed && !settings.includes(setting)) settings.push(setting);
    return read(ours === was || (disputed && answer === "theirs") ? theirs : mine);
  }
  /** @param {Game} game */
  const endingOf = ({ ended, highest_wins }) => ({ ended, highest_wins });
  let ending = pick("ending", endingOf);
  if (endingDisputed && isEnded(mine) !== isEnded(theirs)) {
    settings.push("ending");
    if (answer !== "both") ending = endingOf(answer === "mine" ? mine : theirs);
  }
  let deleted = pick("deleted", (game) => Boolean(game.deleted));
  const seen = new Set([...base.rounds, ...mine.rounds].map(({ id }) => id));
  if (deleted && !theirs.deleted && theirs.rounds.some(({ id }) => !seen.has(id))) {
    settings.push("deleted");
    deleted = answer === "mine";
  }
  const game = {
    deleted,
    title: pick("title", ({ title }) => title),
    note: pick("note", ({ note }) => note),
    started_at: pick("date", ({ started_at }) => started_at),
    players: theirs.players.map((_, seat) => pick("players", ({ players }) => players[seat])),
    pairs: theirs.pairs,
    rules: pick("rules", ({ rules }) => rules),
    first_dealer: pick("dealer", ({ first_dealer }) => first_dealer),
    ...pick("start", ({ start, rounds_before }) => ({ start, rounds_before })),
    ...ending,
    rounds,
  };
  // Each round moves the deal on one seat, so what is merged is how far the deal has been moved beside that.
  const dealer = rounds.filter(isContract).length + pick("dealer", dealMoved);
  return { game: withDealer(dealtInTurn(game, theirs, base, dealer - dealerOf(mine)), dealer), lines, settings };
}

/** @param {Game} game */
const dealMoved = (game) => seatAt(game, dealerOf(game) - (numberAt(game) - numberAt(game, 0)));

/**
 * Move on by `seats` the dealers of the phone's own last rounds, which have come to lie later on the sheet.
 * A dealer who sits out stays, since the scores depend on who that is.
 * @type {(game: Game, theirs: Game, base: Game, seats: number) => Game}
 */
function dealtInTurn(game, theirs, base, seats) {
  if (dealerSitsOut(game)) return game;
  const older = new Set([...theirs.rounds, ...base.rounds].map(({ id }) => id));
  const last = game.rounds.findLastIndex(({ id }) => older.has(id));
  const rounds = game.rounds.map((round, at) =>
    at > last && "dealer" in round ? { ...round, dealer: seatAt(game, round.dealer + seats) } : round,
  );
  return { ...game, rounds };
}

/** @type {(base: Game, mine: Game, theirs: Game, answer: Answer, times: Times) => { rounds: Round[], lines: Line[], endingDisputed: boolean }} */
function mergeRounds(base, mine, theirs, answer, times) {
  const keyOf = entryKeys(base.rounds, mine.rounds, theirs.rounds);
  const earlier = new Map(base.rounds.map((round) => [keyOf(round), round]));
  /** @param {Round} round */
  const isNewDeal = (round) => isContract(round) && !earlier.has(keyOf(round));
  /** @type {Round[]} */
  const rounds = [];
  /** @type {Line[]} */
  const lines = [];

  /**
   * An entry that one side has and the other lacks: it is new, or the other side removed it.
   * @type {(round: Round, side: "mine" | "theirs") => Round[]}
   */
  function alone(round, side) {
    const was = earlier.get(keyOf(round));
    if (!was) return [round];
    if (same(was, round)) return [];
    lines.push({ [side]: round, was, disputed: true });
    return answer === side || answer === "both" ? [round] : [];
  }

  /** @type {(ours: Round, other: Round) => Round[]} */
  function shared(ourOwn, theirOwn) {
    const [ours, other, was] = withOneNote(ourOwn, theirOwn, earlier.get(keyOf(theirOwn)));
    const equal = (was ? same : sameDeal)(ours, other);
    if (equal || (was && same(ours, was))) return [other];
    if (was && same(other, was)) return [ours.id === was.id ? { ...ours, id: other.id } : ours];
    lines.push({ mine: ours, theirs: other, was, disputed: true });
    if (answer === "both" && ours.id !== other.id) return inOrderOfPlay([other], [ours], times);
    return [answer === "theirs" ? other : { ...ours, id: other.id }];
  }

  let endingDisputed = false;
  const all = places(stretches(mine.rounds, theirs.rounds, keyOf), (round) => earlier.has(keyOf(round)));
  for (const place of all) {
    const weAdded = place.some(({ left }) => left.some(isNewDeal));
    const theyAdded = place.some(({ right }) => right.some(isNewDeal));
    // One side ended the game without knowing of the other's last rounds.
    const cutShort =
      place === all.at(-1) && !isEnded(base) && ((weAdded && isEnded(theirs)) || (theyAdded && isEnded(mine)));
    const contested = cutShort || (weAdded && theyAdded);
    endingDisputed ||= cutShort;
    for (const stretch of place) {
      const [ours, others] = [stretch.left.filter(isNewDeal), stretch.right.filter(isNewDeal)];
      const length = Math.max(ours.length, others.length);
      // Where one run goes on past the other's end, nobody disputes those rounds.
      const rivals = !contested
        ? 0
        : cutShort || stretch !== place.at(-1)
          ? length
          : Math.min(ours.length, others.length);
      for (let at = 0; contested && at < length; at++)
        lines.push({ mine: ours[at], theirs: others[at], disputed: at < rivals });
      const fromTheirs = stretch.right.flatMap((round) => {
        const at = others.indexOf(round);
        if (at < 0 || at >= rivals || answer !== "mine") return alone(round, "theirs");
        return ours[at] ? { ...ours[at], id: round.id } : [];
      });
      const fromMine = stretch.left.flatMap((round) => {
        const at = ours.indexOf(round);
        const stays = at < 0 || at >= rivals || answer === "both" || (answer === "mine" && !others[at]);
        return stays ? alone(round, "mine") : [];
      });
      rounds.push(...inOrderOfPlay(fromTheirs, fromMine, rivals && answer !== "both" ? new Map() : times));
      if (!stretch.shared) continue;
      if (contested && stretch !== place.at(-1)) lines.push({ both: stretch.shared[1], disputed: false });
      const [ourOwn, theirOwn] = stretch.shared;
      // A round that both entered has the dealer that it had in the run that is kept.
      if (contested && answer === "mine" && stretch !== place.at(-1)) rounds.push({ ...ourOwn, id: theirOwn.id });
      else rounds.push(...shared(ourOwn, theirOwn));
    }
  }
  return { rounds, lines, endingDisputed };
}

/**
 * Three versions of an entry, all with the note that only one side has changed. A note then disputes no correction.
 * @type {(ours: Round, other: Round, was?: Round) => [Round, Round, Round?]}
 */
function withOneNote(ours, other, was) {
  if (!was || (ours.note === was.note) === (other.note === was.note)) return [ours, other, was];
  const { note } = ours.note === was.note ? other : ours;
  return [
    { ...ours, note },
    { ...other, note },
    { ...was, note },
  ];
}

/**
 * Two runs of entries as one. Each keeps its own order, and where the times do not tell, theirs comes first.
 * @type {(theirs: Round[], mine: Round[], times: Times) => Round[]}
 */
function inOrderOfPlay(theirs, mine, times) {
  const [left, found] = [[...mine], /** @type {Round[]} */ ([])];
  for (const round of theirs) {
    while (left.length && Number(times.get(left[0].id)) < Number(times.get(round.id))) found.push(...left.splice(0, 1));
    found.push(round);
  }
  return [...found, ...left];
}

/**
 * Group the stretches by the place where they were added: a place ends at an entry that both sides had to begin with.
 * @type {(all: Stretch[], isOld: (round: Round) => boolean) => Stretch[][]}
 */
function places(all, isOld) {
  /** @type {Stretch[][]} */
  const found = [[]];
  for (const stretch of all) {
    found[found.length - 1].push(stretch);
    if (stretch.shared && isOld(stretch.shared[1])) found.push([]);
  }
  return found;
}
