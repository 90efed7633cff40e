// Works out which entries are the same in three copies of a sheet: two that differ, and the one that both began from.
import { bare, canonical, isContract } from "../scoring/rounds.js";

/** How an id begins that the phone made up, for an entry that an older release stored without one. */
export const MADE_UP = "old-";

/**
 * Two entries that two phones made for one deal have the same key, whoever dealt them.
 * @param {Round} round
 */
export const dealKey = (round) => canonical({ ...bare(round), dealer: 0 });

/**
 * Cut two sheets into stretches, each ending with an entry that both have. The order is that of `right`.
 * @type {(left: Round[], right: Round[], keyOf: KeyOf) => Stretch[]}
 */
export function stretches(left, right, keyOf) {
  const lefts = new Map(left.map((round) => [keyOf(round), round]));
  /** @type {Stretch[]} */
  const found = [{ left: [], right: [] }];
  const following = new Map();
  for (const round of right) {
    const [stretch, twin] = [found[found.length - 1], lefts.get(keyOf(round))];
    if (twin) {
      stretch.shared = [twin, round];
      found.push({ left: [], right: [] });
      following.set(keyOf(round), found.at(-1));
    } else stretch.right.push(round);
  }
  let [stretch] = found;
  for (const round of left) {
    if (following.has(keyOf(round))) stretch = following.get(keyOf(round));
    else stretch.left.push(round);
  }
  return found;
}

/**
 * A function that gives one key to all the versions of an entry. Beside those with one id, these are one entry:
 * equal rounds that both sides added in one place, and a round that a side took off and the one that it entered instead.
 * @type {(base: Round[], mine: Round[], theirs: Round[]) => KeyOf}
 */
export function entryKeys(base, mine, theirs) {
  const keys = new Map();
  /** @type {KeyOf} */
  const keyOf = ({ id }) => keys.get(id) ?? id;
  /** @type {(rounds: Round[]) => (round: Round) => boolean} */
  function missingFrom(rounds) {
    const present = new Set(rounds.map(keyOf));
    return (round) => !present.has(keyOf(round));
  }
  /** @type {(pairs: Round[][]) => void} */
  function unite(pairs) {
    for (const [one, other] of pairs) keys.set(one.id, keyOf(other));
  }

  for (const { left, right } of stretches(base, theirs, keyOf)) {
    const unnamed = left.filter(({ id }) => id?.startsWith(MADE_UP));
    unite(equalPairs(unnamed, right.filter(missingFrom(mine))));
  }
  const added = missingFrom(base);
  for (const { left, right } of stretches(mine, theirs, keyOf))
    unite(equalPairs(left.filter(added), right.filter(added)));
  for (const [side, other] of [
    [mine, theirs],
    [theirs, mine],
  ]) {
    const onlyHere = missingFrom(other);
    for (const { left, right } of stretches(base, side, keyOf)) {
      const removed = left.filter((round) => isContract(round) && !onlyHere(round));
      const instead = right.filter((round) => isContract(round) && onlyHere(round));
      unite(instead.slice(0, removed.length).map((round, at) => [round, removed[at]]));
    }
  }
  return keyOf;
}

/**
 * The longest run of rounds that two lists have in common, whoever dealt them. Redeals are all alike, so no number of
 * them outweighs another entry.
 * @type {(left: Round[], right: Round[]) => Round[][]}
 */
function equalPairs(left, right) {
  const [ours, theirs] = [left, right].map((rounds) => rounds.map(dealKey));
  const longest = [...ours, ""].map(() => Array(theirs.length + 1).fill(0));
  for (let i = ours.length - 1; i >= 0; i--) {
    const weight = left[i].kind === "redeal" ? 1 : left.length;
    for (let j = theirs.length - 1; j >= 0; j--)
      longest[i][j] =
        ours[i] === theirs[j] ? longest[i + 1][j + 1] + weight : Math.max(longest[i + 1][j], longest[i][j + 1]);
  }
  const pairs = [];
  for (let i = 0, j = 0; i < ours.length && j < theirs.length; ) {
    if (ours[i] === theirs[j]) pairs.push([left[i++], right[j++]]);
    else if (longest[i + 1][j] > longest[i][j + 1]) i++;
    else j++;
  }
  return pairs;
}
