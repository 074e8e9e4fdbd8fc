// The display's page: a shared screen that nobody has to touch.

import "./captions.js";
import "./display/awake.js";
import "./display/following.js";
import "./display/hands.js";
import "./display/paging.js";
import "./display/results.js";
import "./display/speaking.js";
import "./glide.js";
import "./moments.js";
import "./ping_marks.js";
import "./sound/listening.js";
import { start } from "./live.js";
import { onNews } from "./news.js";

const CARDS_KEPT = 40; // Enough to outlast whatever is still waiting to be shown from one.
const TRY_AGAIN = 15_000;

const version = () => document.getElementById("version").value;
const loadedVersion = version();

/** Says why the display is shut out, and opens it again if that ends, as after a restore. */
async function explainOrReopen() {
  // With this header, a refusal comes as JSON.
  const response = await fetch(location.href, { headers: { "HX-Request": "true" } }).catch(() => null);
  if (response?.ok) return location.reload();
  const refusal = await response?.json().catch(() => null);
  if (refusal) document.querySelector(".display-closed p").textContent = refusal.detail;
  setTimeout(explainOrReopen, TRY_AGAIN);
}

function close() {
  document.getElementById("table").hidden = true;
  document.body.append(document.getElementById("closed").content);
  for (const loop of document.querySelectorAll("#playing [data-loop]")) loop.remove();
  document.dispatchEvent(new Event("sound:changed"));
  explainOrReopen();
}

onNews(() => {
  for (const entry of [...document.getElementById("entries").children].slice(0, -CARDS_KEPT)) entry.remove();
});

// An upgraded server's panels need its own script and styles.
document.addEventListener("table:pushed", () => version() !== loadedVersion && location.reload());

start({ socketRoute: "display/", whenShutOut: close });
