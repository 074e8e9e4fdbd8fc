// Pointing at a spot on any board, for everyone who knows that map.

import { addTool } from "./board.js";
import { chart, inMetres, stage } from "./camera.js";
import { api, request } from "./live.js";
import { notify } from "./notices.js";
import "./ping_marks.js";

function ping([x, y]) {
  request("POST", api(`maps/${chart().parentElement.dataset.map}/pings/`), { x, y }).catch(({ detail }) => notify(detail));
}

function arm(armed) {
  stage.toggleAttribute("data-pinging", armed);
  document.getElementById("ping-button").ariaPressed = String(armed);
}

addTool("[data-pinging] > .board", {
  first: true,
  tap(_, point) {
    arm(false);
    ping(inMetres(point));
    return true;
  },
});

stage.addEventListener("click", ({ target }) => {
  const spot = target.closest("[data-ping]")?.dataset.ping;
  if (spot) ping(spot.split(",").map(Number));
  else if (target.closest("#ping-button")) arm(!stage.hasAttribute("data-pinging"));
});

document.addEventListener("table:ping", ({ detail }) => notify(detail.text));
