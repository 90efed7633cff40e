// The menu's pages as the server rendered them into the offline shell, for a game whose names are gaps.

import { h } from "../common/dom.js";
import { fetchPage } from "../sync/app-cache.js";

/** @type {Document | undefined} */
let shell;

/** Fetch the markup, from the phone's cache if it is there. It does not throw. */
export async function fetchMenu() {
  const reply = await fetchPage("/offline", document.documentElement.dataset.release ?? "").catch(() => null);
  const text = reply?.ok && (await reply.text().catch(() => null));
  if (text) shell ??= new DOMParser().parseFromString(text, "text/html");
}

/** @param {string} id */
export const templateOf = (id) => /** @type {HTMLTemplateElement | undefined} */ (shell?.getElementById(id));

/**
 * Turn markup into shapes for `draw`, filled in for one game.
 * @type {(parent: Node, filling: Filling) => Child[]}
 */
export const filledIn = (parent, filling) => [...parent.childNodes].map((node) => shapeOf(node, filling));

/** @type {(text: string, filling: Filling) => string} */
const withGapsFilled = (text, { gaps }) => text.replace(/__([a-z]+\d?)__/g, (_, gap) => gaps[gap]);

/** @type {(node: Node, filling: Filling) => Child} */
function shapeOf(node, filling) {
  if (!(node instanceof Element)) return withGapsFilled(node.textContent ?? "", filling);
  if (node instanceof HTMLTemplateElement) {
    const { when, unless = "" } = node.dataset;
    return (when ? filling.facts[when] : !filling.facts[unless]) && filledIn(node.content, filling);
  }
  /** @type {Attributes} */
  const attributes = Object.fromEntries(
    [...node.attributes].map(({ name, value }) => [name, withGapsFilled(value, filling)]),
  );
  const value = filling.fields[node.closest("[name]")?.getAttribute("name") ?? ""];
  if (value !== undefined && node.matches("[type=radio]")) attributes.checked = attributes.value === String(value);
  else if (value !== undefined && node.matches("input")) attributes.value = value;
  if (value !== undefined && node.matches("option")) attributes.selected = attributes.value === String(value);
  const content = node.matches("textarea") ? value : filling.parts[node.id];
  return h(node.localName, { tap: attributes["data-tap"], ...attributes }, content ?? filledIn(node, filling));
}
