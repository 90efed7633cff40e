// The new-game page: seating players, finding the known ones, the dealer, and the chosen rules in words.

import { nameKey } from "../scoring/names.js";
import { nameClass } from "../wording/people.js";
import { showLinesFor } from "./conditions.js";
import { fieldsOf } from "./read-forms.js";
import { readRules } from "./read-setup.js";

/** How many names stand in sight. The rest are under "More players". */
const IN_SIGHT = 8;

/** @type {(selector: string) => HTMLInputElement[]} */
const all = (selector) => [
  .../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(`.new-game ${selector}`)),
];
const seats = () => all("[name^=players-]");
const dealers = () => all("[name=first_dealer]");

/** A name as it is searched for: "Łucja" is found by "luc". */
const searchable = (/** @type {string} */ text) =>
  nameKey(text).normalize("NFD").replace(/\p{M}/gu, "").replaceAll("Ł", "L");

/** @type {WeakMap<Element, HTMLInputElement[]>} The form's names, in the order in which they came. */
const known = new WeakMap();
/** The seat that has the focus, or had it before a known name did. */
let typing = /** @type {HTMLInputElement | null} */ (null);
/** What is typed there is part of a known name, so only such names are offered, and for that seat. */
let searching = false;
/** When a found name was tapped. The whole list then comes back, under the second half of a double tap. */
let foundAt = -Infinity;

export function showSeating() {
  const [[form], names] = [document.querySelectorAll("form.new-game"), seats().map((seat) => seat.value.trim())];
  if (!(form instanceof HTMLFormElement)) return;
  for (const label of all("[data-name]")) {
    label.dataset.blank ??= label.textContent;
    label.textContent = names[Number(label.dataset.name)] || label.dataset.blank;
    if (label.matches(".place *")) label.className = nameClass(label.textContent);
  }
  showKnown(form, names);
  showRules(form, names.filter(Boolean).length);
}

/** @type {(form: HTMLFormElement, names: string[]) => void} */
function showKnown(form, names) {
  const keys = known.get(form) ?? all("[name=add]");
  known.set(form, keys);
  const [seated, typed] = [names.map(nameKey), typing?.value ?? ""];
  const free = keys.filter(({ value }) => !seated.includes(nameKey(value)));
  const own = keys.filter(({ value }) => nameKey(value) === nameKey(typed));
  const found = [...own, ...free.filter(({ value }) => searchable(value).includes(searchable(typed)))];
  searching = typed.trim() !== "" && found.length > own.length;
  // A name that is seated keeps its place, so that the next one does not move under a finger.
  for (const key of keys) key.disabled = !searching && (!free.includes(key) || names.every(Boolean));
  const shown = searching ? found : keys;
  const [[near], [more], [far]] = [all("#known-names"), all("#more-names"), all("#more-names .chips")];
  for (const [place, held] of /** @type {const} */ ([
    [near, shown.slice(0, IN_SIGHT)],
    [far, shown.slice(IN_SIGHT)],
  ])) {
    // A key that is moved between the press and the release gets no click.
    if (held.length !== place.children.length || held.some((key, at) => key !== place.children[at]))
      place.replaceChildren(...held);
  }
  more.hidden = shown.length <= IN_SIGHT;
}

/** @type {(form: HTMLFormElement, players: number) => void} */
function showRules(form, players) {
  const fields = fieldsOf(form);
  const rules = readRules(fields, JSON.parse(all("[data-classic]")[0].dataset.classic ?? ""));
  if ("fault" in rules) return;
  showLinesFor(rules, players === 4 && fields.get("pairs") === "true" ? "pairs" : players);
  const [limit] = all("#chosen [data-when*=round_limit]");
  limit.textContent = limit.textContent.replace(/\d+/, String(rules.round_limit));
}

/** Pass the deal on from a seat that is empty to the next one that is not. */
export function settleDealer() {
  const [radios, taken] = [dealers(), seats().map((seat) => Boolean(seat.value.trim()))];
  const dealer = Math.max(
    0,
    radios.findIndex((radio) => radio.checked),
  );
  const next = radios.map((_, step) => (dealer + step) % radios.length).find((seat) => taken[seat]);
  if (radios.length) radios[next ?? 0].checked = true;
}

/** @type {(seat: HTMLInputElement | null | undefined, name: string) => void} */
function put(seat, name) {
  if (!seat) return;
  seat.value = name;
  typing?.blur();
  typing = null;
  seat.dispatchEvent(new Event("input", { bubbles: true }));
  settleDealer();
}

addEventListener("input", ({ target }) => {
  const seat = seats().find((each) => each === target);
  seat?.removeAttribute("aria-invalid");
  showSeating();
});
addEventListener("change", showSeating);
addEventListener("pageshow", showSeating);

// A tap on a known name must not take the focus from the seat that it is for.
addEventListener("mousedown", (event) => {
  if (typing && /** @type {Element} */ (event.target).closest("[name=add]")) event.preventDefault();
});
addEventListener("focusin", ({ target }) => {
  typing = seats().find((seat) => seat === target) ?? typing;
});
addEventListener("focusout", ({ target, relatedTarget }) => {
  if (target !== typing || (relatedTarget instanceof Element && relatedTarget.matches("[name=add]"))) return;
  typing = null;
  settleDealer();
});

addEventListener("click", (event) => {
  const control = /** @type {HTMLInputElement | null} */ (
    /** @type {Element} */ (event.target).closest("[name=add], [data-leaves], #chosen a")
  );
  if (control?.matches("a")) {
    event.preventDefault(); // Following it would add a step for Back.
    const [rules] = all("#change-rules");
    rules.toggleAttribute("open", true);
    rules.querySelector("summary")?.focus();
    rules.scrollIntoView();
  }
  if (control?.name === "add") {
    event.preventDefault();
    if (event.timeStamp - foundAt < 500) return;
    if (searching) foundAt = event.timeStamp;
    const seat = [typing, ...seats()].find((each) => each && (searching || !each.value.trim()));
    put(seat, control.value);
  }
  if (control?.dataset.leaves) put(seats()[Number(control.dataset.leaves)], "");
  showSeating();
});

// Enter goes on to the next empty seat, and from an empty seat or the last one starts the game.
addEventListener("keydown", (event) => {
  const at = seats().findIndex((seat) => seat === event.target && seat.value.trim());
  const next = event.key === "Enter" && at >= 0 && seats().find((seat, place) => place > at && !seat.value.trim());
  if (!next) return;
  event.preventDefault();
  next.focus();
});
