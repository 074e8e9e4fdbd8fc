// Following a link, so that the page which holds it stays in view.

import { chart, reveal, unitsPerMetre } from "./camera.js";
import { act, open } from "./controls.js";
import { focused, refocus } from "./live.js";
import { confirm, notify } from "./notices.js";
import { showTab } from "./tabs.js";

const LONGEST_WAIT = 3000;
const DANGLING = "Nothing has that name yet.";

const binder = document.getElementById("binder");
const isNarrow = () => document.querySelector(".tabs").offsetParent !== null;
const shown = () => binder.querySelector("#binder-pages > *")?.id;
const scrolled = new Map();
let lastShown = shown();

/** Calls `then` with what `find` finds, now or after the push that brings it. */
export function once(find, then) {
  const attempt = () => {
    const found = find();
    if (!found) return;
    stop();
    then(found);
  };
  const stop = () => document.removeEventListener("table:pushed", attempt);
  document.addEventListener("table:pushed", attempt);
  setTimeout(stop, LONGEST_WAIT);
  attempt();
}

function showZone(id, map) {
  if (isNarrow()) showTab("board");
  refocus({ map, pick: id });
  once(
    () => document.querySelector(`[data-pick="${id}"]`) && chart()?.querySelector(`[data-zone="${id}"]`),
    (shape) => {
      reveal(shape);
      const { x, y, width, height } = shape.getBBox();
      const [across, down] = [x + width / 2, y + height / 2].map((each) => each / unitsPerMetre());
      document.dispatchEvent(new CustomEvent("table:point", { detail: { map, x: across, y: down } }));
    },
  );
}

function showSheet(id, link) {
  if (!binder.contains(link)) return open(`sheet=${id}&edit=`);
  refocus({ sheet: id, edit: "" });
  showTab("binder", { split: true });
  document.querySelector(".side").scrollTop = 0;
  link.scrollIntoView({ block: "nearest" });
}

function showUnderThePage(id) {
  showTab("binder");
  refocus({ linked: id });
}

function showRow(id, table) {
  showTab("drawer");
  refocus({ table, row: id });
}

async function offerToStart(command) {
  const ack = (await confirm(DANGLING, "Start that page")) && (await act(command));
  if (ack) open(`page=${ack.about}&writing=1`);
}

/** Opens a page, zone, character, handout, random table, row or a game's own side page. A zone is `within` its map, and a row its table. */
export function follow({ link: kind, id, within }, link = null) {
  if (kind === "page") open(`page=${id}`);
  else if (kind === "zone") showZone(id, within);
  else if (kind === "character") showSheet(id, link);
  else if (kind === "row") showRow(id, within);
  else if (kind === "handout" || kind === "random_table") showUnderThePage(id);
  else showSheet(kind, link);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-link]");
  if (!link) return;
  event.preventDefault();
  follow(link.dataset, link);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest(".dangling");
  if (!link) return;
  event.preventDefault();
  const { starts } = link.dataset;
  if (starts) offerToStart(JSON.parse(starts));
  else notify(DANGLING);
});

document.addEventListener("click", ({ target }) => {
  const id = target.closest("[data-handout]")?.dataset.handout;
  if (!id) return;
  const handout = document.getElementById(`handout-${id}`);
  if (focused("page") && handout) return showUnderThePage(id);
  showTab("binder");
  if (!handout) return notify("The GM has put that away.");
  handout.open = true;
  handout.querySelector("summary").focus();
});

// A tap on drawn notes that is on none of their links or buttons starts typing in them.
document.addEventListener("click", ({ target }) => {
  const notes = target.closest(".marked-up > .document");
  if (notes && !target.closest("a, button") && getSelection().isCollapsed) notes.previousElementSibling.focus();
});

document.addEventListener("table:page", () => showTab("binder"));
addEventListener("popstate", () => {
  showTab("binder");
  refocus({});
});

// Each page keeps its place, so that going to another and back loses nothing.
binder.addEventListener("scroll", () => binder.offsetParent && scrolled.set(lastShown, binder.scrollTop));

function returnToPlace() {
  lastShown = shown();
  binder.scrollTop = scrolled.get(lastShown) ?? 0;
}

document.addEventListener("table:tab", returnToPlace);
document.addEventListener("table:pushed", () => {
  if (shown() === lastShown) return;
  returnToPlace();
  const field = binder.querySelector("[data-first-field]");
  // On a phone, a keyboard would cover the text before its writer has found their place.
  const isWanted = !field?.value || (document.activeElement === binder && !isNarrow());
  if (isWanted) field?.focus({ preventScroll: true });
});
