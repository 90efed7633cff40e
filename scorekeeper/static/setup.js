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
  for (const [name, value] of Object.entries(JSON.parse(preset.dataset.values))) preset.form.elements[name].value = value;
});

// The server refuses a barrel together with a lock, so choosing one switches the other off.
on("change", "[name=barrel], [name=lock]", (choice) => {
  const other = choice.name === "lock" ? "barrel" : "lock";
  if (choice.value !== "0") one(`[name=${other}][value="0"]`, choice.form).checked = true;
});
