// The scripts' words in the reader's language. A message is written in English, and `make translations` extracts it.

/** @type {Words} */
let words = { language: "en", messages: {}, terms: {}, presets: {} };

/** @param {Words} catalog What web/play/phone/script_words.py gives. */
export function learn(catalog) {
  words = catalog;
}

/** @type {(text: string, values?: Values) => string} */
const fill = (text, values = {}) => text.replace(/%\((\w+)\)s/g, (_, gap) => String(values[gap]));

/** @type {(message: string, form: string) => string} */
function translated(message, form) {
  const found = words.messages[message] ?? message;
  return typeof found === "string" ? found : found[form];
}

/**
 * Mark a message that is said later.
 * @param {string} message
 */
export const N_ = (message) => message;

/** @type {(message: string, values?: Values) => string} */
export const say = (message, values) => fill(translated(message, "player"), values);

/**
 * Say a sentence about a side, which changes for a pair.
 * @type {(game: Game, message: string, values?: Values) => string}
 */
export const sayOfSide = (game, message, values) => fill(translated(message, game.pairs ? "pair" : "player"), values);

/** @type {(singular: string, plural: string, num: number, values?: Values) => string} */
export function sayCounted(singular, _plural, num, values) {
  return fill(translated(singular, new Intl.PluralRules(words.language).select(num)), { num, ...values });
}

/**
 * Say an entry of one of the server's tables, such as "tag.dark" or "trumps.hearts".
 * @type {(name: string, values?: Values) => string}
 */
export const term = (name, values) => fill(words.terms[name], values);

/** @param {string} name */
export const hasTerm = (name) => name in words.terms;

export const presets = () => words.presets;
