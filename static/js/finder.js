// The matches from the whole log, which stand above it.

import { showFrom } from "./log.js";
import { showTab } from "./tabs.js";

const finder = document.getElementById("finder");
const form = finder.querySelector("form");
const pinned = document.getElementById("pinned");

function listSenders() {
  const { seat } = form.elements;
  const seats = [...document.querySelectorAll("#seats > li")];
  const option = (row) => new Option(`From ${row.querySelector("b").textContent}`, row.id.slice("seat-".length));
  seat.replaceChildren(seat.options[0], ...seats.map(option));
}

function close() {
  finder.hidden = true;
  pinned.ariaPressed = "false";
}

/** A desktop always shows the log, and keeps whatever is open beside it. */
function showLog() {
  if (document.querySelector(".tabs").offsetParent) showTab("log");
  close();
}

function list(heading, wanted) {
  showLog();
  listSenders();
  for (const field of ["q", "before", "seat", "kind"]) form.elements[field].value = wanted[field] ?? "";
  form.querySelector("b").textContent = heading;
  finder.hidden = false;
  finder.lastElementChild.replaceChildren();
  finder.lastElementChild.focus();
  form.requestSubmit();
}

export const searchLog = (q) => list(q ? `“${q}” in the log` : "The log, newest first", { q });

/** Scrolls to an entry's card. One that the page does not hold is listed, with those before it. */
export function showEntry(seq, pointOut) {
  showLog();
  const card = document.getElementById(`entry-${seq}`);
  if (!card?.offsetParent) return list("From that entry back", { before: Number(seq) + 1 });
  showFrom(card);
  pointOut(card);
}

pinned.addEventListener("click", () => {
  if (pinned.ariaPressed === "true") return close();
  list("Pinned", { kind: "pinned" });
  pinned.ariaPressed = "true";
});

form.querySelector("button").addEventListener("click", () => {
  close();
  document.getElementById("scroller").focus();
});

document.addEventListener("table:tab", close);

// A result is a copy, so it is fetched again once its post has been changed.
document.getElementById("dialog").addEventListener("close", () => form.offsetParent && form.requestSubmit());
