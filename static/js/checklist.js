// A first-time GM's checklist, which each browser remembers game by game.

import { recall, remember } from "./storage.js";

// A desktop and a phone each have it in a place of their own.
const copies = [...document.querySelectorAll("[data-checklist]")];
const key = `checklist:${copies[0]?.dataset.checklist}`;
const boxesOf = (list) => [...list.querySelectorAll("input")];
// A tick belongs to its sentence, since a starter and an empty campaign have different steps.
const stepOf = (box) => box.nextElementSibling.textContent;

function show(changes = {}) {
  const state = { done: {}, away: false, ...recall(key), ...changes };
  remember(key, state);
  for (const list of copies) {
    list.hidden = state.away;
    boxesOf(list).forEach((box) => (box.checked = Boolean(state.done[stepOf(box)])));
  }
}

for (const list of copies) {
  list.addEventListener("change", ({ target }) => show({ done: { ...recall(key)?.done, [stepOf(target)]: target.checked } }));
}

document.addEventListener("click", ({ target }) => {
  const shown = target.closest("[data-checklist-shown]")?.dataset.checklistShown;
  if (shown) show({ away: shown === "no" });
});

if (copies.length) {
  show();
  document.addEventListener("table:pushed", () => show());
}
