// The house rules' fields, on any page that has them: a preset fills them in, and each section says what is on.
import { whole } from "./read-forms.js";

/** @type {(selector: string, within?: ParentNode) => HTMLInputElement[]} */
const all = (selector, within = document) => [
  .../** @type {NodeListOf<HTMLInputElement>} */ (within.querySelectorAll(selector)),
];

/** @type {(preset: HTMLElement) => Record<string, string>} */
const valuesOf = (preset) => JSON.parse(preset.dataset.values ?? "");

/** @param {HTMLInputElement} preset */
function fillIn(preset) {
  const values = valuesOf(preset);
  for (const input of all("input", preset.form ?? document).filter(({ name }) => name in values)) {
    if (input.matches("[type=radio], [type=checkbox]")) input.checked = input.value === values[input.name];
    else if (input.matches("[inputmode]")) input.value = String(Number(values[input.name]) || "");
    else if (!input.matches(".control *")) input.value = values[input.name];
  }
  summarize();
}

/**
 * A switch that is off speaks through the hidden field before it.
 * @param {Element} setting
 */
const chosen = (setting) => all(":checked", setting.children[0])[0] ?? all("input", setting)[0];

/** @type {(setting: Element) => boolean} */
function inEffect(setting) {
  const above = setting.parentElement?.closest(".setting");
  return !above || (!chosen(above).matches(".off") && inEffect(above));
}

/** @param {HTMLInputElement} input */
const typedIn = (input) => (input.matches("[inputmode]") ? String(whole(input.value || "0")) : input.value);

export function summarize() {
  const [preset] = all("[name=preset]:checked");
  if (!preset) return;
  const values = valuesOf(preset);
  all("#changed")[0].hidden = all(".setting")
    .map(chosen)
    .every((input) => typedIn(input) === values[input.name]);
  for (const setting of all(".setting")) {
    const input = chosen(setting);
    const empty = input.matches("[inputmode]") && !whole(input.value || "0");
    const brief = inEffect(setting) && !empty ? input.dataset.brief?.replace("#", input.value.trim()) : "";
    all(`[data-setting=${input.name}]`)[0].textContent = brief ?? "";
  }
}

// It captures, so that the form's own listeners see the fields filled in.
addEventListener(
  "change",
  ({ target }) => target instanceof HTMLInputElement && target.name === "preset" && fillIn(target),
  true,
);
addEventListener("input", ({ target }) => target instanceof Element && target.closest(".setting") && summarize());
addEventListener("pageshow", summarize); // Back restores the fields, but not the summary.
