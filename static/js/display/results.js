// Rolls and their outcomes, shown large for a few seconds each.

import { onNews } from "../news.js";

const SHOWN_FOR = 9_000;
const MOST_AT_ONCE = 2;
const MOST_PARTS = 4;
const WITH_A_ROLL = ":scope > :is(.roll, .note):not([data-caption])";
const WITH_NO_ROLL = ":scope > .note:not(.plain, [data-caption])"; // Plain lines repeat the map.

const region = document.getElementById("results");

function show(entry) {
  const parts = [...entry.querySelectorAll(entry.matches(".rolled") ? WITH_A_ROLL : WITH_NO_ROLL)].slice(0, MOST_PARTS);
  if (!parts.length) return;
  const result = document.createElement("div");
  result.className = "display-result";
  Object.assign(result.dataset, { from: entry.id, localFresh: "" });
  result.append(...parts.map((part) => part.cloneNode(true)));
  region.append(result);
  setTimeout(() => result.remove(), SHOWN_FOR);
}

/** Mere words give way before rolls do, and older results before newer. */
function makeRoom() {
  const isTooFull = () => region.children.length > MOST_AT_ONCE || region.scrollHeight > region.clientHeight;
  while (region.children.length > 1 && isTooFull()) {
    const earlier = [...region.children].slice(0, -1);
    (earlier.find((result) => !result.querySelector(".roll")) ?? earlier[0]).remove();
  }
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
