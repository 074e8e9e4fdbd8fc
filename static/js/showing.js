// Putting aside what the GM shows, or the scene, and getting it back. This lasts until a reload.

import { isInField, isTyping, letTapsThrough, onKeyboardWork } from "./attention.js";

const aside = new Set();
const arrived = new Set();
let heldBack = null; // What arrived while the person was typing.
let hadFocus = null;

const keyOf = (element) => element.dataset.canGoAside;
const fullScreen = () => document.querySelector(".shown:not([data-local-aside]) .full-screen");

function mark() {
  for (const each of document.querySelectorAll("[data-can-go-aside]")) {
    each.toggleAttribute("data-local-aside", aside.has(keyOf(each)) || keyOf(each) === heldBack);
  }
}

/** The keyboard follows what covers the page, unless it is in a field or a dialog. */
function greet() {
  letTapsThrough(fullScreen());
  if (isInField() || document.querySelector("dialog[open]")) return;
  hadFocus = document.activeElement;
  fullScreen().focus();
}

function update() {
  const shown = document.querySelector(".shown");
  const isDue = shown && (!arrived.has(keyOf(shown)) || keyOf(shown) === heldBack);
  heldBack = isDue && isTyping() ? keyOf(shown) : null;
  if (shown) arrived.add(keyOf(shown));
  mark();
  if (isDue && fullScreen()) greet();
}

function putAside(element) {
  const heldFocus = element.contains(document.activeElement);
  aside.add(keyOf(element));
  mark();
  if (!heldFocus) return;
  const goesBack = element.matches(".shown") && hadFocus?.isConnected && hadFocus !== document.body;
  (goesBack ? hadFocus : element.querySelector("[data-brings-back]")).focus();
}

function bringBack(element) {
  aside.delete(keyOf(element));
  heldBack = hadFocus = null;
  mark();
  element.querySelector("[data-puts-aside]").focus();
}

document.addEventListener("click", ({ target }) => {
  const element = target.closest("[data-can-go-aside]");
  if (target.closest("[data-puts-aside]")) putAside(element);
  else if (target.closest("[data-brings-back]")) bringBack(element);
});

onKeyboardWork((target) => {
  const isUnderneath = target.closest("#table") && !target.closest(".shown, .captions");
  if (isUnderneath && fullScreen()) putAside(fullScreen().closest(".shown"));
});

addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || !fullScreen() || document.querySelector("dialog[open], .moment")) return;
    event.stopImmediatePropagation();
    putAside(fullScreen().closest(".shown"));
  },
  { capture: true },
);

document.addEventListener("table:pushed", update);
for (const type of ["focusout", "keyup"]) document.addEventListener(type, () => heldBack && setTimeout(update));
update();
