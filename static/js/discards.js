// Puts Undo in front of someone who has just thrown something away, whichever tab they have open.

import { act } from "./controls.js";
import { entries, seqOf } from "./news.js";
import { notify } from "./notices.js";

let newest = Math.max(0, ...entries().map(seqOf));

document.addEventListener("table:pushed", () => {
  const button = [...document.querySelectorAll("#entries [data-discarded]")].pop();
  const seq = button ? seqOf(button.closest(".entry")) : 0;
  if (seq <= newest) return;
  newest = seq;
  const { discarded, command } = button.dataset;
  notify(discarded, { label: "Undo", take: () => act(JSON.parse(command)) });
});
