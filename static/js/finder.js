// Searching the log. The matches stand above it.

const form = document.querySelector("#finder form");
const buttons = [...document.querySelectorAll("[data-find]")];

function listSenders() {
  const { seat } = form.elements;
  const chosen = seat.value;
  const seats = [...document.querySelectorAll("#seats > li")];
  const option = (row) => new Option(`From ${row.querySelector("b").textContent}`, row.id.slice("seat-".length));
  seat.replaceChildren(seat.options[0], ...seats.map(option));
  seat.value = chosen;
}

function toggle(button) {
  const opens = button.ariaPressed !== "true";
  for (const each of buttons) each.ariaPressed = String(opens && each === button);
  if (!opens) return;
  form.reset();
  listSenders();
  form.elements.kind.value = button.dataset.find;
  document.getElementById("found").replaceChildren();
  if (button.dataset.find) form.requestSubmit();
  else form.elements.q.focus();
}

for (const button of buttons) button.addEventListener("click", () => toggle(button));

document.addEventListener("table:tab", () => buttons.forEach((button) => (button.ariaPressed = "false")));

// A result is a copy, so it is fetched again once its post has been changed.
document.getElementById("dialog").addEventListener("close", () => form.offsetParent && form.requestSubmit());
