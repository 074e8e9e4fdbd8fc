// Telling the server whether this display can be heard. Until it can, the other devices keep playing.

import { report } from "../live.js";

let reported = false;

function reportChange() {
  const speaker = document.body.dataset.sound === "on";
  if (speaker !== reported) report({ speaker });
  reported = speaker;
}

new MutationObserver(reportChange).observe(document.body, { attributeFilter: ["data-sound"] });

document.addEventListener("table:connected", () => {
  reported = false;
  reportChange();
});
