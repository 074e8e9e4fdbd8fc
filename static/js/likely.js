// The row of likely actions: its Move button, and choosing its target on the map.

import { addTool } from "./board.js";
import { chart, look } from "./camera.js";
import { press } from "./controls.js";

const row = () => document.getElementById("likely");

let isMoving = false;

function draw() {
  const move = document.getElementById("likely-move");
  isMoving &&= move !== null;
  move?.setAttribute("aria-expanded", isMoving);
  const target = row().offsetParent && document.getElementById(`token-${row().dataset.target}`);
  const marked = chart()?.querySelector("[data-local-aimed]") ?? null;
  if (target === marked) return;
  marked?.removeAttribute("data-local-aimed");
  target?.setAttribute("data-local-aimed", "");
  look();
}

// One tap aims at another enemy. A tap on the one that is aimed at goes on to open its card.
addTool(".zone-board", {
  first: true,
  tap(target, _, event) {
    const token = target.closest(".token:not([data-token])")?.id.replace("token-", "");
    const aim = token && row().offsetParent && row().querySelector(`[data-aims-at="${token}"]`);
    if (aim) press(aim, event);
    return Boolean(aim);
  },
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("#likely-move")) isMoving = !isMoving;
  else if (target.closest("#likely button, #likely summary, #actions .split > button")) isMoving = false;
  draw();
});

document.addEventListener("table:pushed", draw);
document.addEventListener("table:tab", draw);
draw();
