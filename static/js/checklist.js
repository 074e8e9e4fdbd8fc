// A first-time GM's checklist, which each browser remembers game by game.

import { recall, remember } from "./storage.js";

// A desktop and a phone each have it in a place of their own.
const copies = [...document.querySelectorAll("[data-checklist]")];
const key = `checklist:${copies[0]?.dataset.checklist}`;
const boxesOf = (list) => [...list.querySelectorAll("input")];

function show(changes = {}) {
  const state = { ticks: [], away: false, ...recall(key), ...changes };
  remember(key, state);
  for (const list of copies) {
    list.hidden = state.away;
    boxesOf(list).forEach((box, index) => (box.checked = Boolean(state.ticks[index])));
  }
}

for (const list of copies) {
  list.addEventListener("change", () => show({ ticks: boxesOf(list).map((box) => box.checked) }));
}

document.addEventListener("click", ({ target }) => {
  const shown = target.closest("[data-checklist-shown]")?.dataset.checklistShown;
  if (shown) show({ away: shown === "no" });
});

if (copies.length) show();
