// The game page: switches between the sheet and the entry, and decides what a change on the server does to the form.
import * as draft from "./draft.js";
import * as entry from "./entry.js";
import { follow, game, parse, request, update } from "./live.js";
import * as outbox from "./outbox.js";
import { all, on, one } from "./page.js";

let saving = false;
let touchedAt = 0;
let tap = { x: 0, y: 0, at: 0, switched: false };

const entering = () => game.classList.contains("entering");
const busy = () => entry.form() && (entry.hasPoints() || draft.unsent() || (entering() && Date.now() - touchedAt < 20000));

function view(open) {
  tap.switched = true;
  if (open === entering()) return;
  game.classList.toggle("entering", open);
  scrollTo(0, 0);
  if (open && !history.state) history.pushState("entry", "");
  if (!open && history.state) history.replaceState(null, "");
}

addEventListener("popstate", () => game.classList.toggle("entering", Boolean(history.state && entry.form())));

// The second half of a double tap would land on whatever has just appeared under the finger.
function guardTap(event) {
  if (!event.detail) return;
  const near = Math.hypot(event.clientX - tap.x, event.clientY - tap.y) < 12;
  if (tap.switched && near && event.timeStamp - tap.at < 350) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    tap = { x: event.clientX, y: event.clientY, at: event.timeStamp, switched: false };
  }
}
addEventListener("click", guardTap, true);

function takeForm(page) {
  for (const id of ["#entry-panel", "#question"]) one(id).innerHTML = one(id, page).innerHTML;
  touchedAt = 0;
  draft.settle();
  entry.mount();
}

/** An update never replaces a form that someone is filling in. */
function changed(page) {
  update(page);
  const [mine, theirs] = [entry.form(), one("#entry", page)];
  if (outbox.waiting().length || one(".conflict")) return;
  const sameRound = mine && theirs && mine.dataset.round === theirs.dataset.round;
  if (sameRound && (busy() || draft.isOurs(theirs))) {
    mine.elements.revision.value = theirs.elements.revision.value;
    const differs = !draft.isOurs(theirs) && !draft.unsent();
    if (differs && !entry.hasPoints()) return takeForm(page);
    one("#other-draft").hidden = !differs;
    one("#other-draft span").textContent = one("#other-draft span", page).textContent;
    entry.preview(one(".strip.wrong") !== null);
  } else if (busy()) {
    one("#overtaken").hidden = false;
  } else {
    takeForm(page);
    if (!sameRound) view(false);
  }
}

function answered(page, recorded) {
  if (recorded && saving && !outbox.waiting().length) {
    update(page);
    takeForm(page);
    view(false);
    one(".scroll").scrollTop = 0;
  } else if (recorded) {
    one("#question").replaceChildren();
    changed(page);
  } else if (!saving && busy()) {
    return false;
  } else {
    update(page);
    takeForm(page);
    view(true);
    // A miscount with nothing queued behind it is simply the form again.
    if (!one(".conflict") && outbox.waiting().length === 1) outbox.drop(outbox.held);
    if (!outbox.held) draft.remember();
  }
  saving = false;
  return true;
}

/** With the round safe in the outbox, make way for the next one. */
function moveOn(kind) {
  one("#question").replaceChildren();
  const form = entry.form();
  if (!form) return;
  const { dealer } = form.elements;
  if (kind !== "redeal") dealer.value = (Number(dealer.value) + 1) % all("[data-seat]", form).length;
  const [count, , rules] = form.dataset.round.split(" ");
  form.dataset.round = [Number(count) + 1, dealer.value, rules].join(" ");
  one("#first-bidder")?.remove();
  one(".draft")?.remove();
  one("#dock .gold")?.classList.remove("gold");
  for (const notice of all(".notice", form)) notice.hidden = true;
  entry.clear();
  touchedAt = 0;
  draft.settle();
  entry.mount();
  view(false);
}

on("submit", "[data-outbox]", async (form, event) => {
  const button = event.submitter;
  const blocked = outbox.waiting().length > 0;
  if (button.matches("[data-direct]") && !blocked) return;
  event.preventDefault();
  if (button.matches("[data-direct]")) return discardLast();
  if (outbox.held && form.closest("#dock")) return view(true);
  if (saving) return;
  const data = new FormData(form);
  if (button.name) data.set(button.name, button.value);
  const kind = data.get("kind") ?? "played";
  if (form === entry.form() && entry.refuseIncomplete(kind)) return;
  const typed = kind === "redeal" ? [] : [entry.summary(entry.form(), kind === "played")];
  const label = [...typed, ...(kind === "played" ? [] : [button.textContent])].join(" · ");
  saving = true;
  tap.switched = true;
  const delivery = outbox.add(button.getAttribute("formaction") ?? form.getAttribute("action"), data, label);
  draft.forget();
  await delivery;
  if (saving) moveOn(kind);
  saving = false;
});

function discardLast() {
  if (!confirm(one("[data-discard]").dataset.discard)) return;
  outbox.drop(outbox.waiting().at(-1).token);
  game.dataset.stamp = "";
  outbox.send();
}
on("click", "[data-discard]", discardLast);

on("click", "[data-drop]", async (_, event) => {
  event.preventDefault();
  if (outbox.held) outbox.drop(outbox.held);
  moveOn("redeal");
  const page = await request(game.dataset.url).then(parse, () => null);
  if (page) [update, takeForm].forEach((take) => take(page));
  outbox.send();
});

on("click", "[data-bidder]", (link, event) => {
  event.preventDefault();
  view(true);
  entry.choose(one(`[name=bidder][value="${link.dataset.bidder}"]`));
  one(".strip").focus({ preventScroll: true });
});

on("click", "[data-close]", (_, event) => {
  event.preventDefault();
  view(false);
  // A bidder with no bid was a slip of the finger.
  const bidder = one(".bidders :checked");
  if (bidder && !entry.bidOf(entry.form()) && !entry.hasPoints()) entry.choose(bidder, false);
});

on("input", "#entry", () => {
  touchedAt = Date.now();
  draft.remember();
  draft.send();
});

const overtaken = draft.restore();
const reopened = history.state === "entry" && entry.form() !== null;
history.replaceState(entering() || reopened ? "entry" : null, "", game.dataset.url);
game.classList.toggle("entering", entering() || reopened || overtaken);
if (overtaken) one("#overtaken").hidden = false;
entry.mount();
outbox.start(answered);
draft.send();
follow((page) => saving || changed(page));
