// The table on the pages New game and Players: its seats, the known names, and the questions about a new one.

import { draw, h } from "../common/dom.js";
import { nameKey } from "../scoring/names.js";
import { nameClass } from "../wording/people.js";
import { showLinesFor } from "./conditions.js";
import { fieldsOf } from "./read-forms.js";
import { newcomers } from "./read-players.js";
import { readRules } from "./read-setup.js";

/** How many names stand in sight. The rest are under "More players". */
const IN_SIGHT = 8;

/** @type {(selector: string) => HTMLInputElement[]} */
const all = (selector) => [
  .../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(`.table-form ${selector}`)),
];
const seats = () => all("[name^=players-]");
const dealers = () => all("[name=first_dealer]");

/** A name as it is searched for: "Łucja" is found by "luc". */
const searchable = (/** @type {string} */ text) =>
  nameKey(text).normalize("NFD").replace(/\p{M}/gu, "").replaceAll("Ł", "L");

/** The form on show, its known names, and the seat whose actions are offered. */
let table = { form: /** @type {Element | null} */ (null), known: /** @type {string[]} */ ([]), picked: -1 };
/** The seat that has the focus, or had it before a known name did. */
let typing = /** @type {HTMLInputElement | null} */ (null);
/** What is typed there is part of a known name, so only such names are offered, and for that seat. */
let searching = false;
/** When a tap last brought other names under the finger, where the second half of a double tap would land. */
let movedAt = -Infinity;

/** @param {string[]} [known] For a form that the server has not given its known names. */
export function showSeating(known) {
  const form = document.querySelector(".table-form");
  if (!(form instanceof HTMLFormElement)) return;
  if (form !== table.form) {
    table = { form, known: [...new Set(known ?? all("[name=add]").map(({ value }) => value))], picked: -1 };
    listenTo(form);
  }
  const names = seats().map((seat) => seat.value.trim());
  /** @type {[name: string, total: string][]} */
  const totals = JSON.parse(form.dataset.totals ?? "[]");
  showSeats(names, new Map(totals.map(([name, total]) => [nameKey(name), total])));
  showKnown(names);
  if (form.matches(".new-game")) showRules(form, names.filter(Boolean).length);
  else
    showQuestions(
      names,
      totals.map(([name]) => name),
    );
}

/** @type {(names: string[], totals: Map<string, string>) => void} */
function showSeats(names, totals) {
  const { picked } = table;
  for (const label of all("[data-name]")) {
    const seat = label.dataset.name === "picked" ? picked : Number(label.dataset.name);
    draw(label, names[seat] || seats()[seat]?.placeholder);
    if (label.matches(".place *")) label.className = nameClass(label.textContent);
  }
  names.forEach((name, seat) => {
    draw(all(".carries")[seat], totals.get(nameKey(name)));
    all("[data-seat^=pick]")[seat].setAttribute("aria-pressed", String(seat === picked));
    all("[data-seat^=swap]")[seat].hidden = !name || seat === picked;
  });
  all("#seat-actions")[0].hidden = !names[picked];
}

/** @param {string[]} names */
function showKnown(names) {
  const [seated, typed] = [names.map(nameKey), typing?.value ?? ""];
  const free = table.known.filter((name) => !seated.includes(nameKey(name)));
  const own = table.known.filter((name) => nameKey(name) === nameKey(typed));
  const found = [...own, ...free.filter((name) => searchable(name).includes(searchable(typed)))];
  searching = typed.trim() !== "" && found.length > own.length;
  // A name that is seated keeps its place, so that the next one does not move under a finger.
  const keys = (searching ? found : table.known).map((value) => {
    const disabled = !searching && (!free.includes(value) || names.every(Boolean));
    return h("button", { type: "button", name: "add", value, disabled }, `+ ${value}`);
  });
  draw(all("#known-names")[0], keys.slice(0, IN_SIGHT));
  draw(all("#more-names .chips")[0], keys.slice(IN_SIGHT));
  all("#more-names")[0].hidden = keys.length <= IN_SIGHT;
}

/** @type {(names: string[], players: string[]) => void} */
function showQuestions(names, players) {
  const replaced = newcomers(names, players);
  all(".newcomer").forEach((question, place) => {
    const leaver = players[replaced.get(place) ?? -1];
    question.hidden = !replaced.has(place) || !(leaver || all(".begun").length);
    all(".roles")[place].hidden = !leaver;
    draw(question.children[0], leaver && `${leaver} → `, names[place]);
  });
}

/** @type {(form: HTMLFormElement, players: number) => void} */
function showRules(form, players) {
  const fields = fieldsOf(form);
  const rules = readRules(fields, JSON.parse(all("[data-classic]")[0].dataset.classic ?? ""));
  if (!("fault" in rules)) showLinesFor(rules, players === 4 && fields.get("pairs") === "true" ? "pairs" : players);
}

/** Pass the deal on from a seat that is empty to the next one that is not. */
export function settleDealer() {
  const [radios, taken] = [dealers(), seats().map((seat) => Boolean(seat.value.trim()))];
  const dealer = Math.max(
    0,
    radios.findIndex((radio) => radio.checked),
  );
  const next = radios.map((_, step) => (dealer + step) % radios.length).find((seat) => taken[seat]);
  if (radios.length && next !== dealer) radios[next ?? 0].checked = true;
}

/** @type {(seat: HTMLInputElement | null | undefined, name: string) => void} */
function put(seat, name) {
  if (!seat) return;
  seat.value = name;
  typing?.blur();
  typing = null;
  seat.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * What can be done with the seat that is picked. The deal goes with a player who moves.
 * @type {Record<string, (seat: number, other: number) => void>}
 */
const ACTIONS = {
  deal: (seat) => dealers()[seat].click(),
  leave: (seat) => put(seats()[seat], ""),
  edit(seat) {
    const field = seats()[seat];
    field.focus();
    field.setSelectionRange(field.value.length, field.value.length);
  },
  swap(seat, other) {
    const [one, two] = [seats()[seat].value, seats()[other].value];
    const deals = dealers()[seat].checked ? other : dealers()[other].checked ? seat : -1;
    put(seats()[seat], two);
    put(seats()[other], one);
    dealers()[deals]?.click();
  },
};

/** @param {MouseEvent} event */
function onClick(event) {
  const control = /** @type {HTMLInputElement | null} */ (
    /** @type {Element} */ (event.target).closest("[name=add], [data-seat], #chosen a")
  );
  if (!control) return;
  event.preventDefault(); // Following the link would add a step for Back.
  const [action, seat] = control.dataset.seat?.split(" ") ?? [];
  if (action === "pick") table.picked = Number(seat);
  else if (action) {
    ACTIONS[action](table.picked, Number(seat));
    all(".newcomer")[table.picked]?.setAttribute("data-after", action);
    [table.picked, movedAt] = [-1, event.timeStamp];
  } else if (control.name !== "add") {
    const [rules] = all("#change-rules");
    rules.toggleAttribute("open", true);
    rules.querySelector("summary")?.focus();
    rules.scrollIntoView();
  } else if (event.timeStamp - movedAt >= 500) {
    if (searching) movedAt = event.timeStamp;
    put(
      [typing, ...seats()].find((each) => each && (searching || !each.value.trim())),
      control.value,
    );
  }
  settleDealer();
  showSeating();
}

/** @param {HTMLFormElement} form */
function listenTo(form) {
  form.addEventListener("click", onClick);
  form.addEventListener("change", () => showSeating());
  form.addEventListener("input", ({ target }) => {
    const seat = seats().find((each) => each === target);
    seat?.removeAttribute("aria-invalid");
    showSeating();
  });
  // A tap on a known name must not take the focus from the seat that it is for.
  form.addEventListener("mousedown", (event) => {
    if (typing && /** @type {Element} */ (event.target).closest("[name=add]")) event.preventDefault();
  });
  form.addEventListener("focusin", ({ target }) => {
    typing = seats().find((seat) => seat === target) ?? typing;
  });
  form.addEventListener("focusout", ({ target, relatedTarget }) => {
    if (target !== typing || (relatedTarget instanceof Element && relatedTarget.matches("[name=add]"))) return;
    typing = null;
    settleDealer();
  });
  // Enter goes on to the next empty seat, and from an empty seat or the last one sends the form.
  form.addEventListener("keydown", (event) => {
    const at = seats().findIndex((seat) => seat === event.target && seat.value.trim());
    const next = event.key === "Enter" && at >= 0 && seats().find((seat, place) => place > at && !seat.value.trim());
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}

addEventListener("pageshow", () => showSeating());
