// Ties each text field to its draft: typing makes one, and a field that appears gets its own back.

import { allDrafts, discard, draftOf, isKept, keep } from "./drafts.js";
import { release } from "./swap.js";

const TEXT = "textarea, input:not([type], [data-type])";

/** The draft that each field shows. One that has been saved stays until its field is left. */
const shown = new Map();

/** Whether it holds text that is saved by itself, or sent with its form's command. */
export const isText = (field) =>
  field.matches(TEXT) && Boolean(field.dataset.field || (field.name && field.form?.dataset.command));

export const draftIn = (field) => shown.get(field);
export const fieldOf = (draft) => [...shown.keys()].find((field) => shown.get(field) === draft);

/** What a field edits. Its id will not do, since a push may give the same element to another sheet. */
function subjectOf(field) {
  const { command, patch } = (field.dataset.field ? field : field.form).dataset;
  return `${field.dataset.field ?? field.name} of ${command ?? patch}`;
}

function labelOf(field) {
  const heading = field.closest("dialog, details")?.querySelector("h2, summary:not(:has(b)), summary b");
  const names = [heading?.textContent, field.labels[0]?.textContent ?? field.getAttribute("aria-label")];
  return names.filter(Boolean).map((name) => name.trim()).join(": ");
}

function newDraft(field) {
  const { command, patch, field: path } = field.dataset;
  return {
    field: subjectOf(field),
    label: labelOf(field),
    was: field.defaultValue,
    // A form's field has no target, and waits for its form to be sent.
    target: path && { path, command, patch, isLong: field.matches("textarea") },
  };
}

/** Keeps a draft for as long as it says something that the server may not have. */
export function update(draft, changes) {
  Object.assign(draft, changes);
  if (draft.text === draft.was && !draft.sent) discard(draft);
  else keep(draft);
}

/** Throws a draft away, and gives its field the server's text again. */
export function abandon(draft) {
  draft.left = true;
  discard(draft);
}

function showDrafts() {
  for (const [field, draft] of shown) {
    const isGone = !field.isConnected || !isText(field) || subjectOf(field) !== draft.field;
    const isBeingTyped = field === document.activeElement && draft.typing && !draft.left;
    if (!isGone && (isKept(draft) || isBeingTyped)) continue;
    shown.delete(field);
    release(field);
    if (isGone && isKept(draft) && draft.typing) update(draft, { typing: false, left: true });
  }
  const homeless = allDrafts().filter((draft) => "was" in draft && !fieldOf(draft));
  for (const field of homeless.length ? document.querySelectorAll(TEXT) : []) {
    const draft = isText(field) && !shown.has(field) && draftOf(subjectOf(field));
    if (!homeless.includes(draft) || fieldOf(draft)) continue;
    shown.set(field, draft);
    field.value = draft.text;
    field.dataset.localEdit = "";
  }
}

document.addEventListener("input", ({ target: field }) => {
  if (!isText(field)) return;
  if (!shown.has(field)) shown.set(field, newDraft(field));
  update(shown.get(field), { text: field.value, typing: true, left: false, refusal: null });
});

function leave({ target: field }) {
  const draft = shown.get(field);
  if (!draft?.typing) return;
  // A look at another window raises the same events, though the caret stays in mid-sentence.
  const isPause = draft.target?.isLong && field === document.activeElement && !document.hasFocus();
  update(draft, { typing: false, left: !isPause });
}

document.addEventListener("focusout", leave);
document.addEventListener("change", leave); // Enter, in a field of one line.

// Nobody is typing in a page that has only just opened.
for (const draft of allDrafts()) draft.typing = false;
for (const event of ["table:drafts", "table:pushed", "htmx:after:swap"]) document.addEventListener(event, showDrafts);
showDrafts();
