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

/** @type {WeakMap<Element, string | (Shape | string)[]>} */
const drawn = new WeakMap();

/** @type {(element: Element, ...children: Child[]) => void} */
export function draw(element, ...children) {
  const [before, after] = [drawn.get(element), shapes(children)];
  if (!Array.isArray(before)) element.replaceChildren();
  patch(element, Array.isArray(before) ? before : [], after);
  drawn.set(element, after);
}

/**
 * Show markup that the server wrote.
 * @type {(element: Element, html: string) => void}
 */
export function place(element, html) {
  if ((drawn.get(element) ?? element.innerHTML) !== html) element.innerHTML = html;
  drawn.set(element, html);
}

/**
 * The parts of a page that only the server writes, by id.
 * @type {(page: Document | string) => Record<string, string>}
 */
export function partsOf(page) {
  const parsed = typeof page === "string" ? new DOMParser().parseFromString(page, "text/html") : page;
  const parts = [...parsed.querySelectorAll("[data-live]")].map((part) => [part.id, part.innerHTML]);
  return { ...Object.fromEntries(parts), title: parsed.title };
}

/** @type {(parent: Element, before: (Shape | string)[], after: (Shape | string)[]) => void} */
function patch(parent, before, after) {
  const nodes = [...parent.childNodes];
  after.forEach((shape, at) => {
    const [old, node] = [before[at], nodes[at]];
    if (shape === old) return;
    if (typeof shape === "object" && typeof old === "object" && shape.tag === old.tag && node instanceof Element)
      update(node, old, shape);
    else if (node) node.replaceWith(create(shape));
    else parent.append(create(shape));
  });
  for (const node of nodes.slice(after.length)) node.remove();
}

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

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(tap: string, label: Child, attributes?: Attributes) => Shape} */
export const button = (tap, label, attributes) => h("button", { type: "button", tap, ...attributes }, label);

/** @param {Person} person */
export const nameOf = (person) => h("span", { class: person.size }, person.name);

/** @param {Person} person */
export const badgeOf = (person) => h("span.badge", { "aria-hidden": true }, person.badge);
