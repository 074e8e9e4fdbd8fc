// Pointing at a spot on any board, for everyone who knows that map.

import { addTool } from "./board.js";
import { chart, inMetres, stage, unitsPerMetre } from "./camera.js";
import { api, request } from "./live.js";
import { notify } from "./notices.js";

const SHOWN_FOR = 4000;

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

document.addEventListener("table:ping", ({ detail: { map, x, y, text } }) => {
  notify(text);
  if (chart()?.parentElement.dataset.map !== map) return;
  const mark = document.getElementById("ping").cloneNode(true);
  mark.removeAttribute("id");
  mark.setAttribute("transform", `translate(${x * unitsPerMetre()} ${y * unitsPerMetre()})`);
  document.getElementById("pings").append(mark);
  setTimeout(() => mark.remove(), SHOWN_FOR);
});
