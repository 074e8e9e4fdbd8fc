// Offers names for a `[[link` as it is typed, in any field marked `data-links`.

import { api, request } from "./live.js";

const OPEN_LINK = /\[\[([^[\]|\n]{0,80})$/;
const LINE = 36;

const list = document.getElementById("completions");
let field = null;
let asked = 0;

const typedIn = (box) => OPEN_LINK.exec(box.value.slice(0, box.selectionStart))?.[1];
const chosen = () => list.querySelector("[aria-selected=true]");

function close() {
  asked += 1;
  list.hidden = true;
  field?.removeAttribute("aria-activedescendant");
}

function choose(option) {
  for (const each of list.children) each.ariaSelected = String(each === option);
  field.setAttribute("aria-activedescendant", option.id);
}

function optionFor({ name, kind }, place) {
  const option = Object.assign(document.createElement("li"), { id: `completion-${place}`, textContent: name });
  option.setAttribute("role", "option");
  option.dataset.kind = kind.replace("random_", "");
  return option;
}

/** A field does not say where its caret is, so the text before that is laid out again. */
function footOfCaret() {
  const { font, padding, width } = getComputedStyle(field);
  const copy = document.createElement("div");
  Object.assign(copy.style, { font, padding, width, position: "fixed", whiteSpace: "pre-wrap" });
  copy.textContent = field.value.slice(0, field.selectionStart);
  document.body.append(copy);
  const { offsetHeight } = copy;
  copy.remove();
  return field.getBoundingClientRect().top - field.scrollTop + offsetHeight;
}

function place() {
  const [{ left, width }, foot] = [field.getBoundingClientRect(), footOfCaret()];
  const { height, offsetTop } = window.visualViewport;
  const top = foot + list.offsetHeight < offsetTop + height ? foot : foot - LINE - list.offsetHeight;
  Object.assign(list.style, { top: `${top}px`, left: `${left}px`, width: `${width}px` });
}

export async function suggest(box) {
  const typed = typedIn(box);
  close();
  if (typed === undefined) return;
  const turn = asked;
  const query = new URLSearchParams({ q: typed, for_journal: box.dataset.links === "journal" });
  const { results } = await request("GET", api(`links/?${query}`)).catch(() => ({ results: [] }));
  if (turn !== asked || !results.length || box !== document.activeElement) return;
  field = box;
  list.replaceChildren(...results.map(optionFor));
  list.hidden = false;
  choose(list.firstElementChild);
  place();
}

function complete(option) {
  const end = field.selectionStart;
  const closed = field.value.startsWith("]]", end) ? 2 : 0;
  field.setRangeText(`${option.textContent}]]`, end - (typedIn(field)?.length ?? 0), end + closed, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function steer(event) {
  if (list.hidden || event.target !== field || event.isComposing) return;
  if (event.key === "Escape") close();
  else if (event.key === "ArrowDown") choose(chosen().nextElementSibling ?? list.firstElementChild);
  else if (event.key === "ArrowUp") choose(chosen().previousElementSibling ?? list.lastElementChild);
  else if (event.key === "Enter" || event.key === "Tab") complete(chosen());
  else return ["ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key) && close();
  event.preventDefault();
  event.stopPropagation();
}

document.addEventListener("keydown", steer, true);
document.addEventListener("focusout", close);
// The field must keep the focus, or it would be saved and the list closed before the tap lands.
list.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("click", ({ target }) => target !== list && complete(target));
