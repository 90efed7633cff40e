// The JavaScript twin of NewGameForm: a new game's fields as a game. What it accepts, the server must.
import { cleanName, LONGEST_NAME, nameKey } from "../scoring/names.js";

const SEATS = [0, 1, 2, 3];
const COUNTS = /** @type {const} */ (["total", "zeros", "barrel_rounds", "falls", "concessions"]);
const [LOWEST_START, MOST_COUNTED, MOST_BARREL_ROUNDS, LONGEST_LIMIT] = [-10000, 1000, 2, 99];

/**
 * The fields as a browser would send them for these rules.
 * @param {Rules} rules
 */
export function filled({ barrel, lock, ...rest }) {
  const finish = barrel ? `barrel-${barrel}` : lock ? `lock-${lock}` : "none";
  return { finish, ...Object.fromEntries(Object.entries(rest).map(([name, value]) => [name, String(value)])) };
}

/** @type {(fields: URLSearchParams, classic: Rules) => Rules} */
function rulesOf(fields, classic) {
  const [threshold, total] = (fields.get("finish") ?? "").split("-");
  const values = Object.entries(classic).map(([name, usual]) => {
    // A switch that is on follows its hidden "false".
    const text = fields.getAll(name).at(-1)?.trim();
    if (name === "barrel" || name === "lock") return [name, name === threshold ? Number(total) : 0];
    if (text === undefined) return [name, usual];
    return [
      name,
      typeof usual === "boolean"
        ? text === "true"
        : typeof usual === "number"
          ? /^\d*$/.test(text)
            ? Number(text)
            : -1
          : text,
    ];
  });
  return Object.fromEntries(values);
}

/** @type {(start: Record<(typeof COUNTS)[number], number>, rules: Rules) => [string, ...Phrase] | null} */
function startFault({ total, zeros, barrel_rounds: used, falls, concessions }, rules) {
  const most = rules.barrel || Math.floor((rules.target - 1) / 5) * 5;
  /** @type {(count: number, limit: number) => boolean} */
  const beyond = (count, limit) => count < 0 || count > limit;
  if (total % 5 || total < LOWEST_START || total > most)
    return ["total", "bad_total", { least: LOWEST_START, most, total }];
  if (beyond(zeros, rules.zeros_limit - 1)) return ["zeros", "bad_zeros", { most: rules.zeros_limit - 1 }];
  if (beyond(used, MOST_BARREL_ROUNDS)) return ["barrel_rounds", "bad_barrel_rounds", { most: MOST_BARREL_ROUNDS }];
  if (used && !rules.barrel) return ["barrel_rounds", "no_barrel"];
  if (used && total < rules.barrel) return ["barrel_rounds", "off_barrel", { barrel: rules.barrel, total }];
  const wrong = beyond(falls, MOST_COUNTED) ? "falls" : beyond(concessions, MOST_COUNTED) && "concessions";
  return wrong ? [wrong, "bad_falls", { most: MOST_COUNTED }] : null;
}

/** @type {(fields: URLSearchParams, classic: Rules, roster: { name: string, person: string }[]) => Reading} */
export function readForm(fields, classic, roster) {
  /** @type {(field: string, ...fault: Phrase) => Reading} */
  const wrong = (field, ...fault) => ({ field, fault });
  const typed = SEATS.map((seat) => cleanName(fields.get(`players-${seat}`) ?? ""));
  const taken = SEATS.filter((seat) => nameKey(typed[seat]));
  /** @param {number} seat */
  const person = (seat) =>
    nameKey(roster.find(({ name }) => nameKey(name) === nameKey(typed[seat]))?.person ?? typed[seat]);
  for (const seat of taken) {
    const [field, first] = [`players-${seat}`, taken.find((other) => person(other) === person(seat)) ?? seat];
    if ([...typed[seat]].length > LONGEST_NAME) return wrong(field, "too_long", { most: LONGEST_NAME });
    if (first === seat) continue;
    if (nameKey(typed[first]) === nameKey(typed[seat])) return wrong(field, "same_name", { name: typed[first] });
    return wrong(field, "same_player", { one: typed[first], other: typed[seat] });
  }
  if (taken.length < 2) return wrong(`players-${taken.includes(0) ? 1 : 0}`, "two_names");
  const [rules, dealer] = [rulesOf(fields, classic), Number(fields.get("first_dealer"))];
  if (rules.round_limit < 0 || rules.round_limit > LONGEST_LIMIT)
    return wrong("round_limit", "bad_limit", { most: LONGEST_LIMIT });
  if (dealer && !taken.includes(dealer)) return wrong("first_dealer", "bad_dealer");

  const start = [];
  for (const seat of SEATS) {
    const counts = { total: 0, zeros: 0, barrel_rounds: 0, falls: 0, concessions: 0 };
    for (const name of COUNTS) {
      const field = `start-${seat}-${name}`;
      const text = (fields.get(field) ?? "").trim().replace(/[−–]/, "-");
      if (!/^([-+]?\d{1,9})?$/.test(text)) return wrong(field, "not_whole", { value: `'${text}'` });
      counts[name] = Number(text) || 0;
      if (counts[name] && !taken.includes(seat)) return wrong(field, "nameless_total");
    }
    const [name, ...fault] = startFault(counts, rules) ?? [];
    if (name) return wrong(`start-${seat}-${name}`, .../** @type {Phrase} */ (fault));
    if (taken.includes(seat)) start.push(counts);
  }
  const fromPaper = start.some((counts) => Object.values(counts).some(Boolean));
  const players = taken.map((seat) => typed[seat]);
  return {
    game: { players, rules, first_dealer: Math.max(0, taken.indexOf(dealer)), rounds: [], ...(fromPaper && { start }) },
  };
}
