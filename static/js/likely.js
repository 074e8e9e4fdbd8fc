// The row of likely actions: its Move button, and choosing its target on the map.

import { addTool } from "./board.js";
import { chart } from "./camera.js";
import { press } from "./controls.js";

const row = () => document.getElementById("likely");

let isMoving = false;

function draw() {
  const move = document.getElementById("likely-move");
  isMoving &&= move !== null;
  move?.setAttribute("aria-expanded", isMoving);
  const aimedAt = row().offsetParent && `token-${row().dataset.target}`;
  for (const token of chart()?.querySelectorAll(".token") ?? []) token.toggleAttribute("data-local-aimed", token.id === aimedAt);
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
draw();
