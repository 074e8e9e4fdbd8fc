// Moving through a grid's cells by keyboard, as in a spreadsheet.

const CONTROL = "summary, input, textarea, select, button";
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Enter: [1, 0] };
const TWO_LINES = 50;

const ruleGrid = () => document.querySelector(".gridded");
const carets = () => [...document.querySelectorAll(".cell-grid > data")].map(({ value }) => value);
let lastCarets = carets();
let wasGridded = Boolean(ruleGrid());

function enter(place) {
  const control = place?.querySelector(CONTROL);
  control?.focus();
  control?.select?.();
  control?.scrollIntoView({ block: "nearest", inline: "nearest" });
  return control;
}

/** A text keeps an arrow for its caret, unless all of it is selected or the caret is at that end. */
function keepsKey(control, { key, shiftKey }) {
  const { selectionStart: start, selectionEnd: end, value } = control;
  const isLong = control.matches("textarea");
  if (key === "Enter") return control.matches("summary, button") || (isLong && (shiftKey || matchMedia("(pointer: coarse)").matches));
  if (shiftKey) return true;
  if (typeof start !== "number" || end - start === value.length) return false;
  if (STEPS[key][0] && !(isLong && control.offsetHeight > TWO_LINES)) return false;
  return ["ArrowUp", "ArrowLeft"].includes(key) ? end > 0 : start < value.length;
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const cell = target.closest(".cell-grid td");
  if (!cell || target.closest("fieldset, .field-error") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "F2" && typeof target.selectionEnd === "number") target.selectionStart = target.value.length;
  if (!STEPS[key] || keepsKey(target, event)) return;
  event.preventDefault();
  const [down, across] = event.shiftKey ? [-1, 0] : STEPS[key];
  const row = cell.closest("tbody").rows[cell.parentElement.sectionRowIndex + down];
  if (row) enter(row.cells[cell.cellIndex + across]);
  else if (down > 0) cell.closest(".cell-grid").querySelector("[data-below-grid]").focus();
});

// The server names the cell to type in: in a new row, or in the row whose pencil was pressed.
document.addEventListener("table:pushed", () => {
  for (const id of carets().filter((each) => !lastCarets.includes(each))) {
    if (!enter(document.getElementById(id)?.parentElement) && !wasGridded) ruleGrid()?.querySelector(".cells").focus();
  }
  if (wasGridded && !ruleGrid()) document.querySelector(".rule-tables [aria-expanded=true]")?.focus();
  lastCarets = carets();
  wasGridded = Boolean(ruleGrid());
});
