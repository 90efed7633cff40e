// The new-game page and the house rules.
import { all, on, one } from "./page.js";

const seats = all("[name^=players-]");

function showNames() {
  const names = seats.map((seat) => seat.value.trim());
  for (const chip of all("[name=add]")) {
    chip.disabled = names.some((name) => name.toLowerCase() === chip.value.toLowerCase());
  }
  for (const label of seats.length ? all("[data-name]") : []) {
    label.dataset.blank ??= label.textContent;
    label.textContent = names[label.dataset.name] || label.dataset.blank;
  }
}

on("input", "[name^=players-]", showNames);
showNames();

on("click", "[name=add]", (chip, event) => {
  event.preventDefault();
  const empty = seats.find((seat) => !seat.value.trim());
  if (empty) empty.value = chip.value;
  showNames();
});

on("change", "[name=preset]", (preset) => {
  const values = JSON.parse(preset.dataset.values);
  for (const input of all("input", preset.form).filter(({ name }) => name in values)) {
    if (input.matches("[type=radio], [type=checkbox]")) input.checked = input.value === values[input.name];
    else if (input.matches("[inputmode]")) input.value = Number(values[input.name]) || "";
    else if (!input.matches(".control *")) input.value = values[input.name];
  }
  summarize();
});

// A preview is of the rules as they were sent, and its button would apply those.
on("input", "form", () => one("#effect")?.remove());

/** A switch that is off speaks through the hidden field before it. */
const chosen = (setting) => one(":checked", setting.firstElementChild) ?? one("input", setting);

function inEffect(setting) {
  const above = setting.parentElement.closest(".setting");
  return !above || (!chosen(above).matches(".off") && inEffect(above));
}

const valueOf = (input) => (input.matches("[inputmode]") ? String(Number(input.value)) : input.value);

function summarize() {
  const preset = JSON.parse(one("[name=preset]:checked").dataset.values);
  one("#changed").hidden = all(".setting").map(chosen).every((input) => valueOf(input) === preset[input.name]);
  for (const setting of all(".setting")) {
    const input = chosen(setting);
    const empty = input.matches("[inputmode]") && !Number(input.value);
    const brief = inEffect(setting) && !empty ? input.dataset.brief.replace("#", input.value.trim()) : "";
    one(`[data-setting=${input.name}]`).textContent = brief;
  }
}

on("input", ".setting", summarize);
addEventListener("pageshow", summarize); // Back restores the fields, but not the summary.
