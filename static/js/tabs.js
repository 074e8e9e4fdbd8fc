// Which tab of a phone is open, or what lies over a desktop's left column.

const { dataset } = document.body;

/** With `split`, the binder shares its place with the open sheet. */
export function showTab(tab, { split = false } = {}) {
  dataset.tab = tab;
  document.body.toggleAttribute("data-split", split);
  markTabs();
  document.dispatchEvent(new Event("table:tab"));
}

export function markTabs() {
  for (const button of document.querySelectorAll(".tabs button, [data-toggles], .binder-tab")) {
    button.ariaPressed = String(button.dataset.tabButton === dataset.tab);
  }
}
