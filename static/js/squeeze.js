// When a phone's cards do not fit, this gives up their least useful parts until they do.
//
// It only names the steps, in `data-squeezed` on the body. results.css says what each one does.
// None of them moves an answer or a Push, since a caption may call for one at any time.

const [scroller, cards] = [document.getElementById("scroller"), document.querySelector(".log")];

const overflows = (box) => box.scrollHeight > box.clientHeight + 1;
const edges = (selector) => [...scroller.querySelectorAll(selector)].map((each) => each.getBoundingClientRect());

const hidesAnswer = () => overflows(document.getElementById("prompts"));
const hidesAnything = () => hidesAnswer() || overflows(scroller);

/** The buttons of an open roll stay at the foot of the card, over whatever does not fit. */
function hidesVerdict() {
  const buttons = edges("[data-local-open][data-local-peek] > .slot").map(({ top }) => top);
  const floor = Math.min(scroller.getBoundingClientRect().bottom, ...buttons);
  const outcomes = edges("[data-local-peek] > .roll > .verdicts, [data-local-open] > .note");
  return hidesAnswer() || outcomes.some(({ bottom }) => bottom > floor + 1);
}

const STEPS = {
  sums: hidesAnything,
  dice: hidesAnything,
  asides: hidesAnything,
  caption: hidesVerdict,
  words: hidesVerdict,
  stunts: hidesVerdict,
  map: hidesAnswer,
};

export function squeeze() {
  const { dataset } = document.body;
  dataset.squeezed = "";
  if (!cards.matches("[data-local-covered]") || !matchMedia("(max-width: 900px)").matches) return;
  const scrolled = scroller.scrollTop;
  scroller.scrollTop = 0;
  for (const [step, isNeeded] of Object.entries(STEPS)) if (isNeeded()) dataset.squeezed += ` ${step}`;
  scroller.scrollTop = scrolled;
}
