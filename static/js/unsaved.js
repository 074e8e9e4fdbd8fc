// Drafts that wait for their writer: a line under the field, and a list in the binder.

import { isOnItsWay } from "./autosave.js";
import { allDrafts } from "./drafts.js";
import { notify } from "./notices.js";
import { abandon, fieldOf, update } from "./typing.js";

/** What is drawn in each place. Drawing it again would take a button from under a finger. */
const drawn = new Map();

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

const isWaiting = (draft) => draft.label && (draft.refusal || (!draft.typing && !isOnItsWay(draft)));

function choicesFor(draft) {
  const [remedy] = draft.refusal?.offers ?? [];
  const was = remedy?.command.typed?.was ?? draft.was;
  const save = () => update(draft, { was, left: true, typing: false, refusal: null });
  const row = element("span", { className: "row" });
  const add = (textContent, onclick) => row.append(element("button", { type: "button", textContent, onclick }));
  if (draft.target) add(remedy?.command.typed ? remedy.label : "Save", save);
  add("Discard", () => abandon(draft));
  return row;
}

const reasonFor = (draft) => draft.refusal?.detail ?? "Not saved yet.";

function listed(draft) {
  const text = element("textarea", { readOnly: true, value: draft.text, rows: 2 });
  const label = element("label", { className: "stack" });
  label.append(element("small", { textContent: `${draft.label}. ${reasonFor(draft)}` }), text);
  return [label, choicesFor(draft)];
}

function draw() {
  const waiting = allDrafts().filter(isWaiting);
  const wanted = new Map();
  for (const draft of waiting.filter((each) => each.target)) {
    const line = fieldOf(draft)?.closest(".field").querySelector(".field-error");
    if (line) wanted.set(line, { drafts: [draft], parts: () => [reasonFor(draft), choicesFor(draft)] });
  }
  const list = document.getElementById("unsaved");
  const heading = () => element("h2", { className: "label rule", textContent: "Unsaved text" });
  if (list && waiting.length) wanted.set(list, { drafts: waiting, parts: () => [heading(), ...waiting.flatMap(listed)] });

  for (const place of drawn.keys()) {
    if (wanted.has(place)) continue;
    place.replaceChildren();
    drawn.delete(place);
  }
  for (const [place, { drafts, parts }] of wanted) {
    const content = JSON.stringify(drafts.map((draft) => [draft.field, draft.text, reasonFor(draft)]));
    if (drawn.get(place) !== content) place.replaceChildren(...parts());
    drawn.set(place, content);
  }
}

for (const event of ["table:drafts", "table:pushed"]) document.addEventListener(event, draw);
draw();
if (allDrafts().some((draft) => draft.target && isWaiting(draft))) notify("Some text of yours is not saved yet. It is kept in the binder.");
