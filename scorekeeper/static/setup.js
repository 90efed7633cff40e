// @ts-nocheck
// The new-game page and the house rules.
import { startHere } from "./offline/start-game.js";
import { summarize } from "./setup/house-rules.js";
import { settleDealer, showSeating } from "./setup/seating.js";
import { newCode } from "./sync/local-games.js";
import { all, on, one } from "./page.js";

let starting = false;

// A plain post would leave the form in the history, between the game and the page before it.
on("submit", ".new-game", async (form, event) => {
  event.preventDefault();
  if (starting) return;
  starting = true;
  settleDealer();
  // The code is the phone's choice, so a game that it goes on to start by itself is the same one.
  if (!form.code) form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "code", value: newCode() }));
  const here = () => startHere(form).catch(() => false);
  if ("local" in form.dataset) await here();
  else if (!(await sent(form)) && !(await here())) form.submit();
  starting = false;
});

/**
 * False with no answer.
 * @param {HTMLFormElement} form
 */
async function sent(form) {
  try {
    const body = new URLSearchParams(new FormData(form));
    const reply = await fetch(form.action, { method: "POST", body, signal: AbortSignal.timeout?.(2000) });
    if (reply.redirected) location.replace(reply.url);
    else if (reply.status === 422) showRefused(form, await reply.text());
    else if (reply.status < 502) form.submit(); // The error page offers the post again.
    return reply.status < 502;
  } catch {
    return false;
  }
}

/**
 * Put the form that the server refused, with its errors, in place of the one that was sent.
 * @param {HTMLFormElement} form
 * @param {string} html The server's whole page.
 */
function showRefused(form, html) {
  form.replaceWith(one(".new-game", new DOMParser().parseFromString(html, "text/html")));
  showSeating();
  summarize();
  one("[autofocus]")?.focus();
  one(".error, .wrong")?.scrollIntoView({ block: "center" });
}

// On Back, WebKit resets a form that has autocomplete off, so what is typed becomes what it is reset to.
addEventListener("pagehide", () => {
  for (const input of all(".new-game input")) [input.defaultValue, input.defaultChecked] = [input.value, input.checked];
});

// A preview is of the rules as they were sent, and its button would apply those.
on("input", "form", () => one("#effect")?.remove());
