// Whether the person is in the middle of something, which nothing may cover or interrupt.

const TAP_ON_ITS_WAY = 600;
const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=file], [type=range])";

export const isInField = () => document.activeElement.matches(TEXT_FIELDS);
export const isTyping = () => isInField() && document.activeElement.value !== "";

/** Lets a tap that was already on its way to a button go through a cover that has just appeared. */
export function letTapsThrough(cover) {
  cover.dataset.localArriving = "";
  setTimeout(() => delete cover.dataset.localArriving, TAP_ON_ITS_WAY);
}

/** Calls `listener(target)` when the person types or moves by keyboard, and so must see where they are. */
export function onKeyboardWork(listener) {
  document.addEventListener("input", ({ target }) => listener(target));
  // A region gets the focus from a push, when the button that had it goes away.
  document.addEventListener("focusin", ({ target }) => target.matches(":focus-visible:not([data-region])") && listener(target));
}
