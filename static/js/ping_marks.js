// Marking a spot that someone has pinged.

import { chart, unitsPerMetre } from "./camera.js";

const SHOWN_FOR = 4000;

function markSpot({ detail: { map, x, y } }) {
  if (chart()?.parentElement.dataset.map !== map) return;
  const mark = document.getElementById("ping").cloneNode(true);
  mark.removeAttribute("id");
  mark.setAttribute("transform", `translate(${x * unitsPerMetre()} ${y * unitsPerMetre()})`);
  document.getElementById("pings").append(mark);
  setTimeout(() => mark.remove(), SHOWN_FOR);
}

document.addEventListener("table:ping", markSpot);
// A link points to its zone on this screen alone.
document.addEventListener("table:point", markSpot);
