// The round in progress: its bid and marriages go to the server, and its points stay on this phone.
import { bidOf, form, hasPoints } from "./entry.js";
import { kept } from "./kept.js";
import { game, request } from "./live.js";
import { held, waiting } from "./outbox.js";
import { all, one } from "./page.js";

const typed = kept(`typed ${game.dataset.url}`);
let sent = []; // What this page has told the server, the latest last.
let sending = false;
let timer;

/** The part of a form that the server holds. */
export function draftOf(entry) {
  const ticked = all("[type=checkbox]:checked:not(.talon *)", entry).map((box) => box.name + box.value);
  return entry.elements.bidder.value && [entry.elements.bidder.value, bidOf(entry), ...ticked].join();
}

export const unsent = () => draftOf(form()) !== sent.at(-1);
export const isOurs = (entry) => sent.includes(draftOf(entry));

/** Take the form as it stands for what the server holds. */
export function settle() {
  sent = form() ? [draftOf(form())] : [];
  forget();
}

export const forget = () => typed.set(null);

export function remember() {
  const entry = form();
  const fields = [...new FormData(entry)].filter(([name]) => name !== "csrf_token");
  typed.set(!held && (hasPoints() || unsent()) ? { round: entry.dataset.round, fields } : null);
}

/** Put back what was typed before a reload. Returns whether the game has moved on since. */
export function restore() {
  const entry = form();
  const saved = typed.get();
  if (!entry) return false;
  sent = [draftOf(entry)];
  if (!saved || one(".strip.wrong, .conflict")) return false;
  const overtaken = saved.round !== entry.dataset.round;
  const fields = new URLSearchParams(saved.fields);
  for (const input of all(".key input", entry)) input.checked = fields.getAll(input.name).includes(input.value);
  for (const input of all(`.points, [name=dealer]${overtaken ? ", [name=revision]" : ""}`, entry)) {
    input.value = fields.get(input.name) ?? (input.type === "hidden" ? input.value : "");
  }
  entry.dataset.round = saved.round;
  return overtaken;
}

export async function send() {
  clearTimeout(timer);
  const entry = form();
  if (sending || !entry || !unsent()) return;
  const draft = draftOf(entry);
  const halfTyped = /^\d\d?$/.test(entry.elements.other_bid.value);
  if (!halfTyped && !waiting().length && one("#overtaken").hidden) {
    const body = new URLSearchParams(new FormData(entry));
    for (const field of all(".seat .points", entry)) body.delete(field.name);
    sending = true;
    const response = await request(entry.dataset.draft, { method: "POST", body, redirect: "manual" }).catch(() => null);
    sending = false;
    if (entry !== form()) return send();
    if (response?.status === 422) return;
    if (response?.type === "opaqueredirect") {
      sent = [...sent.slice(-2), draft];
      if (!waiting().length) remember();
      return send();
    }
  }
  timer = setTimeout(send, 2000);
}
