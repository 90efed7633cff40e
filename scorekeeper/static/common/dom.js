// A small virtual DOM. An unchanged element is left in place, and so keeps the focus and a tap in progress.

/**
 * A `tap` attribute becomes `data-tap`. Children that are strings are text, never markup.
 * @type {(selector: string, attributes?: Attributes, ...children: Child[]) => Shape}
 */
export function h(selector, { tap, ...attributes } = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, attributes.class].filter(Boolean).join(" ");
  return { tag, attributes: { ...attributes, class: names || null, "data-tap": tap }, children: shapes(children) };
}

/** @type {(child: Child) => (Shape | string)[]} */
function shapes(child) {
  if (Array.isArray(child)) return child.flatMap(shapes);
  return typeof child === "number" ? [String(child)] : child ? [child] : [];
}

/** @type {WeakMap<Element, (Shape | string)[]>} */
const drawn = new WeakMap();

/** @type {(element: Element, ...children: Child[]) => void} */
export function draw(element, ...children) {
  const [before, after] = [drawn.get(element), shapes(children)];
  if (!before) element.replaceChildren();
  patch(element, before ?? [], after);
  drawn.set(element, after);
}

/** @type {(parent: Element, before: (Shape | string)[], after: (Shape | string)[]) => void} */
function patch(parent, before, after) {
  // A form's fault is put in by forms.js, and is none of ours.
  const nodes = [...parent.childNodes].filter((node) => !(node instanceof Element && node.id === "fault"));
  after.forEach((shape, at) => {
    const [old, node] = [before[at], nodes[at]];
    if (shape === old) return;
    if (typeof shape === "object" && typeof old === "object" && isSame(shape, old) && node instanceof Element)
      update(node, old, shape);
    else if (node) node.replaceWith(create(shape));
    else parent.append(create(shape));
  });
  for (const node of nodes.slice(after.length, before.length)) node.remove();
}

/**
 * An element with another id is made anew, so that it keeps nothing that was typed in the old one.
 * @type {(one: Shape, other: Shape) => boolean}
 */
const isSame = (one, other) => one.tag === other.tag && one.attributes.id === other.attributes.id;

/** @type {(element: Element, before: Shape, after: Shape) => Element} */
function update(element, before, after) {
  for (const name in { ...before.attributes, ...after.attributes }) {
    const value = after.attributes[name];
    if (value === before.attributes[name]) continue;
    if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  patch(element, before.children, after.children);
  return element;
}

/** @param {Shape | string} shape */
const create = (shape) => (typeof shape === "string" ? shape : update(document.createElement(shape.tag), h(""), shape));

/**
 * WebKit scrolls back to the start when a scrolled part's content is replaced.
 * @param {() => void} replace
 */
export function keepingScroll(replace) {
  const tops = new Map([...document.querySelectorAll("html, .scroll")].map((part) => [part, part.scrollTop]));
  replace();
  for (const [part, top] of tops) if (top && part.scrollTop !== top) part.scrollTop = top;
}

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(tap: string, label: Child, attributes?: Attributes) => Shape} */
export const button = (tap, label, attributes) => h("button", { type: "button", tap, ...attributes }, label);

/** @param {Person} person */
export const nameOf = (person) => h("span", { class: person.size }, person.name);

/** The locale for dates and times. English is British, as on the server's pages. */
export const locale = () => document.documentElement.lang.replace("en", "en-GB");
