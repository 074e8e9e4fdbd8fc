// Opening what an import or the library has brought in, and listing what to check.

import { open } from "./controls.js";
import { showDialog } from "./notices.js";
import { showTab } from "./tabs.js";

const TABS = { map: "board", rule_table: "drawer" };

export function showWarnings(warnings, title) {
  if (!warnings?.length) return;
  const body = showDialog("warnings");
  if (title) body.querySelector("h2").textContent = title;
  const items = warnings.map((text) => Object.assign(document.createElement("li"), { textContent: text }));
  body.querySelector("ul").append(...items);
}

/** The `data-then-KIND` of the drop says how each kind is opened, with `@` for its id. */
export function openArrival({ id, kind }) {
  const then = document.getElementById("drop").getAttribute(`data-then-${kind}`);
  if (kind in TABS) showTab(TABS[kind]);
  if (then) open(then.replace("@", id));
}
