// While Japanese or Chinese is being composed, Enter and Escape are the input method's keys, and
// the page's own listeners must not see them.

// Safari ends the composition before it reports the key, so only this key code gives it away.
const INPUT_METHOD = 229;

addEventListener(
  "keydown",
  (event) => {
    if (event.isComposing || event.keyCode === INPUT_METHOD) event.stopPropagation();
  },
  { capture: true },
);
