// Makes each text area as tall as its text, in browsers that lack `field-sizing: content`.

// Text changes by typing and by script, and a box has no size until its tab or dialog opens.
const OCCASIONS = ["input", "keydown", "click", "toggle", "resize", "table:pushed"];

const fitted = new WeakMap();
let frame;

function fit(box) {
  const state = `${box.clientWidth} ${box.value}`;
  if (!box.clientWidth || fitted.get(box) === state) return;
  fitted.set(box, state);
  // The margin holds the box's place while it is measured, or the column around it would scroll.
  box.style.marginBottom = `${box.offsetHeight}px`;
  box.style.height = "0";
  box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
  box.style.marginBottom = "";
}

function fitSoon() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => document.querySelectorAll("textarea").forEach(fit));
}

if (!CSS.supports("field-sizing", "content")) {
  for (const type of OCCASIONS) addEventListener(type, fitSoon, { capture: true });
  fitSoon();
}
