// The table's page: its tabs, and starting everything else.

import "./captions.js";
import "./checklist.js";
import "./composer.js";
import "./composition.js";
import "./cursor.js";
import "./discards.js";
import "./dock.js";
import "./find.js";
import "./folding.js";
import "./grid.js";
import "./growing.js";
import "./keys.js";
import "./likely.js";
import "./links.js";
import "./log.js";
import "./moments.js";
import "./narrowing.js";
import "./on_demand.js";
import "./pictures.js";
import "./pings.js";
import "./results.js";
import "./returning.js";
import "./show_picker.js";
import "./showing.js";
import "./sound/board.js";
import "./sound/listening.js";
import "./status.js";
import "./unsaved.js";
import "./uploads.js";
import "./whole_forms.js";
import "./zones.js";
import { start } from "./live.js";
import { markTabs, showTab } from "./tabs.js";

const { dataset } = document.body;

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-tab-button]");
  if (!button) return;
  const closes = "toggles" in button.dataset && dataset.tab === button.dataset.tabButton;
  showTab(closes ? "side" : button.dataset.tabButton);
  // A drawer comes last in the page, which is a long way round by keyboard.
  const opened = "toggles" in button.dataset && !closes ? `#${dataset.tab}` : null;
  document.querySelector(button.dataset.goesTo ?? opened)?.focus();
});

document.addEventListener("table:sheet", () => {
  showTab("side");
  document.querySelector(".side").scrollTop = 0;
});

document.addEventListener("table:pushed", markTabs);
markTabs();
start();
