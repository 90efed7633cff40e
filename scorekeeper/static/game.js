// The game page: what a save, an undo or a change on the server does to the form.
import * as draft from "./draft.js";
import * as entry from "./entry.js";
import { follow, game, parse, request, update } from "./live.js";
import * as outbox from "./outbox.js";
import { all, on, one } from "./page.js";
import { entering, restoreView, spendTap, view } from "./view.js";

let saving = null; // The token of the round that is still in the form, until its first try has ended.
let touchedAt = 0;

const busy = () => entry.form() && (entry.hasPoints() || draft.unsent() || (entering() && Date.now() - touchedAt < 20000));

function takeForm(page) {
  for (const id of ["#entry-panel", "#question"]) one(id).innerHTML = one(id, page).innerHTML;
  touchedAt = 0;
  if (!outbox.held) pass(outbox.waiting());
  draft.settle();
  entry.mount();
}

/** Make the form the one for the deal after these queued rounds or, with a `direction` of -1, before them. */
function pass(rounds, direction = 1) {
  const form = entry.form();
  if (!form) return;
  const { dealer } = form.elements;
  const [count, , rules] = form.dataset.round.split(" ");
  const deals = rounds.filter(({ kind }) => kind !== "redeal").length;
  const seats = all("[data-seat]", form).length;
  dealer.value = (Number(dealer.value) + seats + deals * direction) % seats;
  form.dataset.round = [Number(count) + rounds.length * direction, dealer.value, rules].join(" ");
  if (rounds.length && direction > 0) entry.clear();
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
    // A miscount that was typed just now, with nothing queued behind it, is simply the form again.
    if (!one(".conflict") && token === saving && outbox.waiting().length === 1) outbox.drop(token);
    draft.remember();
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
  hideDraft();
  for (const notice of all(".notice", form)) notice.hidden = true;
  touchedAt = 0;
  draft.settle();
  entry.mount();
  view(false);
}

on("submit", "[data-outbox]", async (form, event) => {
  const button = event.submitter;
  if (button.name === "as_called") return leaveForCalled(event);
  event.preventDefault();
  if (outbox.held && form.closest("#dock")) return view(true);
  if (button.id === "undo" && entry.form()?.elements.bidder.value) return undoBid();
  if (button.matches("[data-direct]")) return outbox.waiting().length ? discardLast() : step(form, button);
  if (saving) return;
  const data = new FormData(form);
  if (button.name) data.set(button.name, button.value);
  const kind = data.get("kind") ?? "played";
  if (form === entry.form() && entry.refuseIncomplete(kind)) return;
  if (button.dataset.confirm && entry.hasPoints() && !confirm(button.dataset.confirm)) return;
  const typed = kind === "redeal" ? [] : [entry.summary(entry.form(), kind === "played")];
  const label = [...typed, ...(kind === "played" ? [] : [button.textContent])].join(" · ");
  // If the other phone went further than the round being replaced, the next queued round is compared with that.
  const behind = button.matches("[data-replace]") && form.dataset.settles !== data.get("revision");
  const url = button.getAttribute("formaction") ?? form.getAttribute("action");
  saving = outbox.add(url, data, label, behind ? Number(form.dataset.settles) : null);
  spendTap();
  draft.forget();
  await outbox.send();
  if (saving) moveOn(kind);
  saving = null;
});

/** The called form is a page of its own, which takes what was typed. It must not overtake a waiting round. */
function leaveForCalled(event) {
  if (connected()) return addEventListener("pagehide", draft.forget, { once: true });
  event.preventDefault();
  view(false);
  noAnswer();
}

const connected = () => navigator.onLine && one("#offline").hidden && one("#waiting").hidden;

/** Undo or redo in place: a page that failed to load would take the entry with it. */
async function step(form, button) {
  spendTap();
  const options = { method: "POST", body: new URLSearchParams(new FormData(form)) };
  const page = await request(button.formAction, options).then(parse).catch(noAnswer);
  if (page === null) Object.assign(form, { action: button.formAction }).submit(); // To show the server's error page.
  else if (page) changed(page);
}

function undoBid() {
  spendTap();
  entry.startAgain();
  hideDraft();
}

function hideDraft() {
  one(".draft")?.remove();
  one("#dock .gold")?.classList.remove("gold");
}

function noAnswer() {
  one("#no-answer").hidden = false;
}

function discardLast() {
  if (!confirm(one("[data-discard]").dataset.discard)) return;
  const last = outbox.waiting().at(-1);
  if (last.token === outbox.held) return dropForm();
  outbox.drop(last.token);
  if (!outbox.held) pass([last], -1);
  entry.mount();
  game.dataset.stamp = "";
  outbox.send();
}
on("click", "[data-discard]", discardLast);

async function dropForm() {
  if (outbox.held) outbox.drop(outbox.held, Number(one(".conflict")?.dataset.settles ?? -1));
  moveOn("redeal");
  const page = await request(game.dataset.url).then(parse, () => null);
  const [mine, theirs] = [entry.form(), page && one("#entry", page)];
  if (theirs && busy() && !outbox.waiting().length && mine.elements.dealer.value === theirs.elements.dealer.value) {
    // The next round was begun while the page was on its way.
    mine.dataset.round = theirs.dataset.round;
    changed(page);
  } else if (page) [update, takeForm].forEach((take) => take(page));
  outbox.send();
}

on("click", "[data-drop]", (_, event) => {
  event.preventDefault();
  dropForm();
});

on("click", "[data-open]", () => view(true));

on("click", "[data-bidder]", (link, event) => {
  event.preventDefault();
  view(true);
  if (!outbox.held) entry.choose(one(`[name=bidder][value="${link.dataset.bidder}"]`));
  one(".strip").focus({ preventScroll: true });
});

on("click", "[data-close]", (_, event) => {
  event.preventDefault();
  view(false);
  // A bidder with no bid was a slip of the finger.
  const bidder = one(".bidders :checked");
  if (bidder && !entry.bidOf(entry.form()) && !entry.hasPoints()) entry.choose(bidder, false);
});

// With no connection, a link would lead to the browser's error page and no way back to the entry.
on("click", "main", (_, event) => {
  one("#no-answer").hidden = true;
  const link = event.target.closest("a");
  if (!link || event.defaultPrevented || connected()) return;
  event.preventDefault();
  request(`${game.dataset.url}/poll`, {}, 3).then(() => location.assign(link.href), noAnswer);
});

on("input", "#entry", () => {
  touchedAt = Date.now();
  draft.remember();
  draft.send();
});

// The first queued round is in this page already if only its reply was lost.
pass(outbox.waiting().filter((round, at) => at || round.revision === Number(entry.form()?.elements.revision.value)));
const overtaken = draft.restore();
restoreView(overtaken);
if (overtaken) one("#overtaken").hidden = false;
entry.mount();
outbox.start(answered);
draft.send();
follow((page) => saving || changed(page));
