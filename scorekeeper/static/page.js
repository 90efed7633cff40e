// @ts-nocheck
// Small helps that any page may use. Every page works without them.
import { locale } from "./common/dom.js";

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Handle an event on whatever matches, now or after the page has been updated. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  });
}

document.documentElement.classList.add("scripted");

on("click", "[data-print]", () => print());
addEventListener("beforeprint", () => all("details.printed").forEach((fold) => (fold.open = true)));

on("click", "[data-copy]", (button) => {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // The clipboard API does not exist on plain http.
  if (document.execCommand("copy")) button.textContent = button.dataset.copied;
});

on("change", "[data-most-mb]", (input) => {
  input.setCustomValidity(input.files[0]?.size > input.dataset.mostMb * 2 ** 20 ? input.dataset.tooLarge : "");
  input.reportValidity();
});

// With no connection, a post would lead to the browser's error page and take what was typed with it.
on("submit", "form", async (form, event) => {
  const notice = one(".unsent", form);
  if (!notice) return;
  event.preventDefault();
  form.classList.add("sending");
  const reached = await fetch(notice.dataset.probe, { signal: AbortSignal.timeout?.(4000) }).catch(() => null);
  form.classList.remove("sending");
  notice.hidden = Boolean(reached);
  if (!reached) return notice.scrollIntoView({ block: "center" });
  // `submit` leaves out the button that was pressed.
  const { name = "", value = "" } = event.submitter ?? {};
  const pressed = form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  form.submit();
  pressed.remove();
});

// Back in WebKit shows a page as it was left. Reload it, unless it answers a post, or something is typed in it.
let typed = one(".error, [role=alert]:not([hidden]), .notice[role=status]:not(.done), #effect");
on("input", "form", () => (typed = true));
on("click", "form [type=button]", () => (typed = true));
on("submit", "form:not([method=post])", () => (typed = false));
addEventListener("pageshow", async ({ persisted }) => {
  if (!persisted || one("#game") || location.pathname === "/offline") return;
  let tapped;
  addEventListener("click", () => (tapped = true), { once: true });
  const reply = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if ((reply?.ok || reply?.status === 404) && !typed && !tapped) location.reload();
});

const phoneIs = { secure: isSecureContext, plain: !isSecureContext, safari: isSecureContext && navigator.standalone === false };
for (const part of all("[data-if]")) part.hidden = !phoneIs[part.dataset.if];

addEventListener("beforeinstallprompt", (offer) => {
  const button = one("#install");
  if (!button) return;
  button.hidden = false;
  button.onclick = () => offer.prompt();
});

// Tell the server the reader's time zone, and put right the times that it wrote before it knew.
const footer = one("[data-zone]");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (footer && footer.dataset.zone !== zone) {
  // The zone decides each game's evening, so a page with dates is loaded again, unless that would lose a message.
  const again = ({ type }) => type === "opaqueredirect" && one("time, .evening") && !typed && !one(".notice.done") && location.reload();
  fetch(`${footer.dataset.zoneUrl}?name=${encodeURIComponent(zone)}`, { redirect: "manual" }).then(again, () => {});
  const format = new Intl.DateTimeFormat(locale(), { dateStyle: "medium", timeStyle: "short" });
  for (const time of all("time[datetime*=T]")) time.textContent = format.format(new Date(time.dateTime));
}
