// Puts the server's HTML into the page without taking anything from the person using it.

const FIELDS = "input, textarea, select";

/** Gives a field the last value that the server sent, and lets pushes change it again. */
export function release(field) {
  delete field.dataset.localEdit;
  if (field.type === "checkbox") field.checked = field.defaultChecked;
  else if (field.options) field.selectedIndex = Math.max(0, [...field.options].findIndex(isDefault));
  else if (field.value !== field.defaultValue) showDefault(field);
}

function showDefault(field) {
  const { selectionStart, selectionEnd } = field;
  field.value = field.defaultValue;
  if (field === document.activeElement && selectionStart !== null) field.setSelectionRange(selectionStart, selectionEnd);
}

const isDefault = (option) => option.defaultSelected;

// htmx would write the server's value over what is being typed. A field's value is therefore
// kept as its default, which shows only once the person has no unsaved edit there.
function morphField(field, fresh) {
  const typed = field.value;
  const ticked = field.checked;
  for (const { name, value } of fresh.attributes) {
    if (field.getAttribute(name) !== value) field.setAttribute(name, value);
  }
  for (const name of ["checked", "disabled"]) field.toggleAttribute(name, fresh.hasAttribute(name));
  if (field.innerHTML !== fresh.innerHTML) field.replaceChildren(...fresh.childNodes);

  if (!("localEdit" in field.dataset)) release(field);
  else if (field.type === "checkbox") field.checked = ticked;
  else if (field.value !== typed) field.value = typed;
}

htmx.registerExtension("keep-typing", {
  htmx_before_morph_node(_, { oldNode, newNode }) {
    if (!oldNode.matches(FIELDS)) return true;
    morphField(oldNode, newNode);
    return false;
  },
});

document.addEventListener("input", ({ target }) => {
  target.dataset.localEdit = "";
});

// After Back, a browser puts old values in again, however stale. It tells fields apart by their
// order, so private notes could turn up in a handout.
function forbidRestoring() {
  for (const field of document.querySelectorAll(`:is(${FIELDS}):not([autocomplete])`)) field.autocomplete = "off";
}

document.addEventListener("table:pushed", forbidRestoring);
forbidRestoring();

/** Applies out-of-band fragments, or with a target, morphs that element into `html`. */
export function swap(html, target) {
  const region = document.activeElement.closest("[data-region]");
  // With no delay or transition asked for, htmx has changed the page by the time this returns.
  htmx.swap({
    text: html,
    sourceElement: document.body,
    target: target ?? document.body,
    swap: target ? "outerMorph" : "none",
  });
  // Someone at the keyboard stays in the same part of the page when their button goes away.
  if (region && document.activeElement === document.body) {
    region.tabIndex = -1;
    region.focus({ preventScroll: true });
  }
  document.dispatchEvent(new Event("table:pushed"));
}
