// The card under a board, for whatever is picked. A board asks for each of these in its markup.

import { chart, reveal } from "./camera.js";
import { refocus } from "./live.js";

const card = () => document.getElementById("picked");
const turnNow = () => document.querySelector("[data-own-turn]")?.dataset.ownTurn;

let awaited = false;
let hasKeyboard = false;
let turn = turnNow();
let revealed = null;

/** Closes the text twin, and gives the keyboard to the card that is on its way. */
export function goToCard() {
  document.getElementById("twin-toggle").open = false;
  awaited = true;
}

function focusCard() {
  if (!awaited || card()?.hidden !== false) return;
  awaited = false;
  const order = card().querySelector("button:not(.dismiss, [aria-disabled])");
  (order ?? card().querySelector("button"))?.focus({ preventScroll: true });
}

/** A card that is put away hands the keyboard back to the map. */
function focusChart() {
  const isLost = document.activeElement === document.body || card()?.contains(document.activeElement);
  if (hasKeyboard && isLost && card()?.hidden) chart()?.focus({ preventScroll: true });
}

/** `data-own-turn` names the action or phase that this seat is playing. What it picked goes with it. */
function letGo() {
  if (turn && turn !== turnNow()) refocus({ token: "", pick: "", target: "" });
  turn = turnNow();
}

/** The last shape with `data-reveal` is brought into sight whenever that value changes. */
function uncover() {
  if (!chart()?.clientWidth) return;
  const shape = [...chart().querySelectorAll("[data-reveal]")].at(-1);
  if (shape && shape.dataset.reveal !== revealed) reveal(shape);
  revealed = shape?.dataset.reveal;
}

document.addEventListener("focusin", ({ target }) => {
  hasKeyboard = Boolean(target.closest("#picked"));
});

document.addEventListener("click", ({ target }) => target.closest("[data-to-card]") && goToCard());

document.addEventListener("table:pushed", () => {
  letGo();
  uncover();
  focusCard();
  focusChart();
});
