// Types into the entry's number fields: by keypad, by counting cards, or from a keyboard.
import { all, on, one } from "./page.js";

let active = null;
let tapped = false; // A field chosen by hand takes three digits.
let fresh = true; // The next digit replaces what is there.
let counted = [];

const form = () => one("#entry");
export const otherBid = () => form().elements.other_bid;

/** Opponents from the top, then the talon, then the bidder, whose points are usually left to be derived. */
function order() {
  const fields = (selector) => all(`${selector} .points`, form());
  return [...fields(".seat:not(.out, .bidder, .talon)"), ...fields(".talon"), ...fields(".bidder:not(.out)")];
}

export function activate(field, byHand = false) {
  if (active !== field && active === document.activeElement) active.blur();
  active?.classList.remove("active");
  [active, tapped, fresh, counted] = [field, byHand, true, []];
  field.classList.add("active");
  showCount();
}

export function restart() {
  activate(order().find((field) => !field.value) ?? order()[0]);
}

function next(wrap) {
  const fields = order();
  const at = fields.indexOf(active);
  if (at < 0) restart();
  else if (wrap || at + 1 < fields.length) activate(fields[(at + 1) % fields.length]);
  active.scrollIntoView({ block: "nearest" });
}

function write(value) {
  fresh = false;
  active.value = value;
  active.dispatchEvent(new Event("input", { bubbles: true }));
}

export function digit(key) {
  const value = fresh ? key : (active.value + key).slice(0, 3);
  const last = active === order().at(-1);
  let length = active === otherBid() || ((tapped || last) && value.slice(0, 2) <= 12) ? 3 : 2;
  if (active.name === "talon_aces") length = 1;
  const field = active;
  write(value);
  if (value.length >= length && active === field) next(false);
}

export function erase() {
  const before = order()[order().indexOf(active) - 1];
  if (!active.value && before) activate(before, true);
  write(active.value.slice(0, -1));
}

export const typingBid = () => active === otherBid();

function showCount() {
  for (const card of all("[data-card]", form())) {
    const count = counted.filter((each) => each === card).length;
    one("small", card).textContent = count ? `×${count}` : "";
    card.disabled = count === 4;
  }
}

function count(cards) {
  counted = cards;
  write(cards.length ? cards.reduce((sum, card) => sum + Number(card.dataset.card), 0) : "");
  fresh = true;
  showCount();
}

on("click", "[data-digit]", (key) => digit(key.dataset.digit));
on("click", "[data-erase]", erase);
on("click", "[data-next]", () => next(true));
on("click", ".points", (field) => activate(field, true));
on("focusin", ".points", (field) => activate(field, true));
on("click", "[data-card]", (card) => {
  if (typingBid()) restart();
  count([...counted, card]);
});
on("click", "[data-recount]", () => count([]));
on("click", "[data-count]", (button) => button.setAttribute("aria-pressed", form().classList.toggle("counting")));
