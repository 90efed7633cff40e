// Merges the phone's game with the server's, given the game that both began from.
// What only one side changed is taken. What both changed, each in its own way, is a dispute, which `answer` decides.
import { numberAt, seatAt, withDealer } from "../scoring/edits.js";
import { dealerOf } from "../scoring/engine.js";
import { bare, canonical, dealerSitsOut, isContract, modeOf } from "../scoring/rounds.js";
import { entryKeys, stretches } from "./line-up.js";

/** @type {(one: Round, other: Round) => boolean} */
const same = (one, other) => canonical(bare(one)) === canonical(bare(other));

/** @param {Game} game */
const isEnded = (game) => Boolean(game.ended || game.highest_wins);

/** @type {(base: Game, mine: Game, theirs: Game, answer: Answer) => Merge} */
export function merge(base, mine, theirs, answer) {
  if (modeOf(mine) !== modeOf(theirs)) return { game: theirs, lines: [], settings: ["players"] };
  if (theirs.totals) return { game: theirs, lines: [], settings: ["totals"] };
  const { rounds, lines, endingDisputed } = mergeRounds(base, mine, theirs, answer);
  /** @type {Setting[]} */
  const settings = [];
  /** @type {<T>(setting: Setting, read: (game: Game) => T) => T} */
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
  const game = {
    players: theirs.players,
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

/** @type {(base: Game, mine: Game, theirs: Game, answer: Answer) => { rounds: Round[], lines: Line[], endingDisputed: boolean }} */
function mergeRounds(base, mine, theirs, answer) {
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
  function shared(ours, other) {
    const was = earlier.get(keyOf(other));
    const equal = was
      ? same(ours, other)
      : canonical({ ...bare(ours), dealer: 0 }) === canonical({ ...bare(other), dealer: 0 });
    if (equal || (was && same(ours, was))) return [other];
    if (was && same(other, was)) return [ours.id === was.id ? { ...ours, id: other.id } : ours];
    lines.push({ mine: ours, theirs: other, was, disputed: true });
    if (answer === "both" && ours.id !== other.id) return [other, ours];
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
      for (const round of stretch.right) {
        const at = others.indexOf(round);
        if (at < 0 || at >= rivals || answer !== "mine") rounds.push(...alone(round, "theirs"));
        else if (ours[at]) rounds.push({ ...ours[at], id: round.id });
      }
      for (const round of stretch.left) {
        const at = ours.indexOf(round);
        const stays = at < 0 || at >= rivals || answer === "both" || (answer === "mine" && !others[at]);
        if (stays) rounds.push(...alone(round, "mine"));
      }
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
