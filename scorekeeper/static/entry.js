// The round form: its choices, its keyboard keys and the server's preview. It holds no scoring rule.
import * as keypad from "./keypad.js";
import { all, on, one } from "./page.js";

export const form = () => one("#entry");
export const bidOf = (entry) => entry.elements.other_bid.value || entry.elements.bid.value;
export const hasPoints = () => all(".seat .points", form()).some((field) => field.value);

let previews = 0;
let checked = false; // The server has seen the form as it stands.
let stripOutdated = false; // It waits for a preview, which a later one may overtake.

/** Take over a form that has just arrived. An error that the server put in its strip stays until the next change. */
export function mount() {
  if (!form()) return;
  for (const field of all(".points", form())) field.inputMode = "none";
  arrange();
  keypad.restart();
  stripOutdated = false;
  preview(one(".strip.wrong", form()) !== null);
}

/** Show who bids, who sits out, and the pile that is left over. */
function arrange() {
  const { bidder, dealer } = form().elements;
  const seats = all("[data-seat]", form());
  const out = seats.length === 4 ? dealer.value : null;
  for (const part of all("[data-seat], [data-bidder], .bidders .key")) {
    const seat = part.dataset.seat ?? part.dataset.bidder ?? one("input", part).value;
    part.classList.toggle("out", seat === out);
    part.classList.toggle("bidder", seat === bidder.value);
    for (const input of all("input", part)) input.disabled = seat === out;
  }
  if (out) one(".talon b", form()).textContent = one("b", seats[out]).textContent;
  const piles = all("[data-seat]:not(.out) .points", form());
  const blank = piles.filter((pile) => !pile.value);
  const left = piles.reduce((rest, pile) => rest - pile.value, Number(form().dataset.deck));
  for (const pile of piles) {
    const derived = Boolean(form().dataset.deck) && blank.length === 1 && !pile.value;
    pile.classList.toggle("derived", derived);
    pile.placeholder = derived && left >= 0 ? left : "";
  }
}

export async function preview(keepStrip = false) {
  const entry = form();
  const mine = ++previews;
  checked = false;
  stripOutdated ||= !keepStrip;
  const query = new URLSearchParams(new FormData(entry));
  for (const name of ["csrf_token", "token", "revision"]) query.delete(name);
  if (entry.dataset.position) query.set("position", entry.dataset.position);
  const { dataset } = one(".strip", entry);
  let shown = { title: summary(entry, false), totals: [], message: dataset.offline, hints: [], wrong: false };
  try {
    const response = await fetch(`${entry.dataset.preview}?${query}`);
    if (response.ok) shown = await response.json();
  } catch {
    // With no server there is no preview, and an old one would mislead.
  }
  if (mine !== previews || entry !== form()) return;
  checked = shown.message !== dataset.offline;
  const title = one("h1", entry);
  if (title && shown.title) title.textContent = shown.title;
  for (const seat of all("[data-seat]", entry)) one("small", seat).textContent = shown.totals[seat.dataset.seat] ?? "";
  const talon = one(".talon small", entry);
  if (talon) talon.textContent = shown.totals[entry.elements.dealer.value] ?? "";
  if (stripOutdated) say([shown.message, ...shown.hints], shown.wrong);
}

/** What was typed, in a few characters that need no translation. */
export function summary(entry, withPoints = true) {
  const bidder = one(".bidders :checked + span", entry)?.textContent ?? "";
  const marriages = all(".seat :checked + span", entry).map((symbol) => symbol.textContent);
  const points = all("[data-seat]:not(.out) .points", entry).map((pile) => pile.value || pile.placeholder);
  const counted = withPoints && points.some(Boolean) ? `· ${points.join(", ")}` : "";
  return [bidder, bidOf(entry), ...marriages, counted].join(" ").trim();
}

/** With no server to say so, a round that lacks something, or is miscounted, must not be queued. */
export function refuseIncomplete(kind) {
  const fault = firstFault(form(), kind === "played");
  if (!fault) return false;
  previews++;
  say([one(".strip", form()).dataset[fault]], true);
  return true;
}

function firstFault(entry, played) {
  if (!entry.elements.bidder.value) return "noBidder";
  if (!bidOf(entry)) return "noBid";
  if (!played) return null;
  const piles = all("[data-seat]:not(.out) .points", entry);
  if (piles.some((pile) => !pile.value && !pile.matches(".derived"))) return "noPoints";
  const sum = piles.reduce((rest, pile) => rest + Number(pile.value || pile.placeholder), 0);
  return !checked && entry.dataset.deck && sum !== Number(entry.dataset.deck) ? "miscount" : null;
}

function say(lines, wrong) {
  stripOutdated = false;
  const strip = one(".strip", form());
  strip.classList.toggle("wrong", wrong);
  if (strip.textContent === lines.join("")) return;
  strip.replaceChildren(...lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
}

export function choose(input, checked = true) {
  input.checked = checked;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

export function clear() {
  for (const input of all(".key input", form())) input.checked = false;
  for (const field of all(".points", form())) field.value = "";
  one(".strip", form()).classList.remove("wrong");
  forgetErrors();
}

/** The server's errors were about the form as it was sent. From here on the preview speaks. */
function forgetErrors() {
  for (const error of all(".error", form())) error.remove();
  for (const field of all("[aria-invalid]", form())) {
    for (const name of ["aria-invalid", "aria-describedby"]) field.removeAttribute(name);
  }
}

on("input", "#entry", (entry, { target }) => {
  const { name } = target;
  forgetErrors();
  if (target.type === "checkbox") {
    for (const other of all(`[name=${name}]`, entry)) other.checked &&= other === target;
  }
  if (name === "other_bid") {
    const key = [...entry.elements.bid].find((bid) => bid.value === target.value);
    if (key) return choose(key);
    for (const bid of entry.elements.bid) bid.checked = false;
  }
  if (name === "bid") entry.elements.other_bid.value = "";
  if (name === "bidder") entry.classList.remove("choosing");
  arrange();
  if (name === "bidder" || name === "dealer" || (name === "bid" && keypad.typingBid())) keypad.restart();
  preview();
});

on("click", "[data-raise]", (button) => {
  const entry = form();
  entry.elements.other_bid.value = Number(bidOf(entry) || entry.elements.bid[0].value) + Number(button.dataset.raise);
  entry.elements.other_bid.dispatchEvent(new Event("input", { bubbles: true }));
});

on("click", "[data-choose]", (button) => button.setAttribute("aria-expanded", form().classList.toggle("choosing")));

const MARRIAGE_KEYS = { KeyH: "hearts", KeyD: "diamonds", KeyC: "clubs", KeyS: "spades", KeyA: "aces" };

addEventListener("keydown", (event) => {
  const entry = form();
  const { key, target } = event;
  if (!entry?.offsetParent || event.ctrlKey || event.metaKey || event.altKey) return;
  const bidder = entry.elements.bidder.value;
  const marriage = one(`[name=${MARRIAGE_KEYS[event.code]}][value="${bidder}"]`, entry);
  if (target.matches("select, input:not(.key input, .points)")) return;
  if (marriage) choose(marriage, !marriage.checked);
  else if (event.code === "KeyX") one("[value=conceded]", entry).click();
  else if (key === "Escape") startAgain();
  else if (target.matches(".points")) return;
  else if (/^\d$/.test(key)) typeDigit(entry, key);
  else if (key === "Backspace") keypad.erase();
  else if (key === "ArrowRight" && !target.matches("input")) one("[data-next]", entry).click();
  else if (key === "Enter" && bidder && !target.matches("a, button, summary")) one(".actions .primary", entry).click();
  else return;
  // Enter must now save, not press whatever was clicked last.
  if (target.matches("a, button")) target.blur();
  event.preventDefault();
});

export function startAgain() {
  clear();
  document.activeElement.blur();
  choose(form().elements.bidder[0], false);
}

/** A keyboard's digits answer the open question: the bidder's seat, then the bid, then the points. */
function typeDigit(entry, key) {
  if (!entry.elements.bidder.value) {
    const seat = one(`[name=bidder][value="${key - 1}"]:enabled`, entry);
    if (seat) choose(seat);
    return;
  }
  if (!bidOf(entry)) keypad.activate(keypad.otherBid());
  keypad.digit(key);
}
