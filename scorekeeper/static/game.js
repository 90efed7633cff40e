// The game page: switches between the sheet and the entry, and decides what a change on the server does to the form.
import * as draft from "./draft.js";
import * as entry from "./entry.js";
import { follow, game, parse, request, update } from "./live.js";
import * as outbox from "./outbox.js";
import { all, on, one } from "./page.js";

let saving = null; // The token of the round that is still in the form, until its first try has ended.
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
  if (!outbox.held) pass(outbox.waiting());
  draft.settle();
  entry.mount();
}

/** Make the form the one for the deal after these queued rounds. */
function pass(rounds) {
  const form = entry.form();
  if (!form) return;
  const { dealer } = form.elements;
  const [count, , rules] = form.dataset.round.split(" ");
  const deals = rounds.filter(({ kind }) => kind !== "redeal").length;
  dealer.value = (Number(dealer.value) + deals) % all("[data-seat]", form).length;
  form.dataset.round = [Number(count) + rounds.length, dealer.value, rules].join(" ");
  if (rounds.length) entry.clear();
}

/** An update never replaces a form that someone is filling in. */
function changed(page) {
  update(page);
  const [mine, theirs] = [entry.form(), one("#entry", page)];
  if (outbox.waiting().length || one(".conflict")) return;
  const sameRound = mine && theirs && mine.dataset.round === theirs.dataset.round;
  if (sameRound && (busy() || draft.isOurs(theirs))) {
    mine.elements.revision.value = theirs.elements.revision.value;
    one("#overtaken").hidden = true;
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

function answered(page, token, recorded) {
  if (recorded && token === saving) {
    update(page);
    takeForm(page);
    view(false);
    one(".scroll").scrollTop = 0;
  } else if (recorded) {
    one("#question").replaceChildren();
    changed(page);
    return true;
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
  saving = null;
  return true;
}

/** With the round safe in the outbox, make way for the next one. */
function moveOn(kind) {
  one("#question").replaceChildren();
  const form = entry.form();
  if (!form) return;
  pass([{ kind }]);
  one("#first-bidder")?.remove();
  one(".draft")?.remove();
  one("#dock .gold")?.classList.remove("gold");
  for (const notice of all(".notice", form)) notice.hidden = true;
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
  // If the other phone went further than the round being replaced, the next queued round is compared with that.
  const behind = button.matches("[data-replace]") && form.dataset.settles !== data.get("revision");
  const url = button.getAttribute("formaction") ?? form.getAttribute("action");
  saving = outbox.add(url, data, label, behind ? Number(form.dataset.settles) : null);
  tap.switched = true;
  draft.forget();
  await outbox.send();
  if (saving) moveOn(kind);
  saving = null;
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
  if (outbox.held) outbox.drop(outbox.held, Number(one(".conflict")?.dataset.settles ?? -1));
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

// The first queued round is in this page already if only its reply was lost.
pass(outbox.waiting().filter((round, at) => at || round.revision === Number(entry.form()?.elements.revision.value)));
const overtaken = draft.restore();
const reopened = history.state === "entry" && entry.form() !== null;
history.replaceState(entering() || reopened ? "entry" : null, "", game.dataset.url);
game.classList.toggle("entering", entering() || reopened || overtaken);
if (overtaken) one("#overtaken").hidden = false;
entry.mount();
outbox.start(answered);
draft.send();
follow((page) => saving || changed(page));
