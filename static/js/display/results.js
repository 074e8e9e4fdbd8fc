// Rolls and their outcomes, shown large for a few seconds each.

import { onNews } from "../news.js";

const SHOWN_FOR = 9_000;
const MOST_AT_ONCE = 2;
const MOST_PARTS = 6;

const region = document.getElementById("results");

/** With no roll, a plain line only repeats the map, and a caption or a title card speaks for itself. */
function partsOf(entry) {
  if (entry.matches(".rolled")) return entry.querySelectorAll(":scope > :is(.roll, .folded-roll, .note)");
  if (entry.querySelector("[data-caption], [data-moment]")) return [];
  return entry.querySelectorAll(":scope > .note:is(.good, .stress, .harm)");
}

function show(entry) {
  const parts = [...partsOf(entry)].slice(0, MOST_PARTS);
  if (!parts.length) return;
  const result = document.createElement("div");
  result.className = "display-result";
  Object.assign(result.dataset, { from: entry.id, localFresh: "" });
  result.append(...parts.map((part) => part.cloneNode(true)));
  region.append(result);
  setTimeout(() => result.remove(), SHOWN_FOR);
}

/** Mere words give way before rolls do, older results before newer, and dice before verdicts. */
function makeRoom() {
  const isTooFull = () => region.children.length > MOST_AT_ONCE || region.scrollHeight > region.clientHeight;
  while (region.children.length > 1 && isTooFull()) {
    const earlier = [...region.children].slice(0, -1);
    (earlier.find((result) => !result.querySelector(".roll")) ?? earlier[0]).remove();
  }
  if (isTooFull()) region.firstElementChild.classList.add("tight");
}

onNews((fresh, { late }) => {
  if (late) return;
  fresh.forEach(show);
  makeRoom();
});

document.addEventListener("table:pushed", () => {
  for (const result of [...region.children]) {
    if (document.getElementById(result.dataset.from)?.matches(".undone, [hidden]")) result.remove();
  }
});
