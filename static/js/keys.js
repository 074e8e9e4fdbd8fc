// A button that declares `aria-keyshortcuts` is pressed by those keys, and `?` lists them.

import { showDialog } from "./notices.js";
import { recall, remember } from "./storage.js";

const usesSingleKeys = () => recall("single-keys") !== false;
const withKeys = () => [...document.querySelectorAll("[aria-keyshortcuts]")].filter((each) => each.getClientRects().length);

function chordOf({ key = "", ctrlKey, metaKey, altKey, shiftKey }) {
  // Keyboards differ in which signs take Shift.
  const isSign = key.length === 1 && key.toLowerCase() === key.toUpperCase();
  const held = [(ctrlKey || metaKey) && "Control", altKey && "Alt", shiftKey && !isSign && "Shift"];
  return [...held, key.length === 1 ? key.toUpperCase() : key].filter(Boolean).join("+");
}

function escape(target) {
  const menu = target.closest(".menu[open]");
  if (menu) menu.open = false;
  (menu?.querySelector("summary") ?? target.closest("[data-region]"))?.focus();
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const chord = chordOf(event);
  if (document.querySelector("dialog[open]") || (chord.length === 1 && !usesSingleKeys())) return;
  const inField = target.matches("input:not([type=checkbox]), textarea, select");
  if (chord === "Escape" && (inField || target.closest(".menu[open]"))) return escape(target);
  // A field keeps its keys, but for Find, and for an undo while it has nothing of its own to undo.
  if (inField && chord !== "Control+K" && ("localEdit" in target.dataset || chord !== "Control+Z")) return;
  const button = withKeys().find((each) => each.ariaKeyShortcuts === chord);
  if (!button) return;
  event.preventDefault();
  button.click();
});

function listShortcuts() {
  const lines = withKeys().flatMap((button) => {
    const [term, keys, meaning] = ["dt", "kbd", "dd"].map((tag) => document.createElement(tag));
    keys.textContent = button.ariaKeyShortcuts.replace("Control", "Ctrl");
    meaning.textContent = button.ariaLabel ?? button.textContent;
    term.append(keys);
    return [term, meaning];
  });
  const body = showDialog("shortcuts");
  const box = body.querySelector("input");
  body.querySelector("dl").prepend(...lines);
  box.checked = usesSingleKeys();
  box.addEventListener("change", () => remember("single-keys", box.checked));
}

document.addEventListener("click", ({ target }) => target.closest("[data-shortcuts]") && listShortcuts());
