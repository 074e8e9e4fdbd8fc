// How the game stands: a change in one's vitals is pointed out, and whoever is due stays in view.

const NOTICED_FOR = 1_600;

const readings = () => [...document.querySelectorAll("#own-vitals :is(.vital-health, .vital-gauges > *, .vital-states > *)")];
const wordsOf = (reading) => `${reading.closest("p").id} ${reading.getAttribute("aria-label") ?? reading.textContent}`;

let known = new Set(readings().map(wordsOf));
let due = "";

function pointOutChanges() {
  const changed = readings().filter((reading) => !known.has(wordsOf(reading)));
  known = new Set(readings().map(wordsOf));
  for (const reading of changed) {
    reading.dataset.localChanged = "";
    setTimeout(() => delete reading.dataset.localChanged, NOTICED_FOR);
  }
}

function followTurn() {
  const strip = document.querySelector("#turns ol");
  const turn = strip.querySelector("[aria-current]");
  if (turn && turn.textContent !== due) strip.scrollLeft = turn.offsetLeft - (strip.clientWidth - turn.offsetWidth) / 2;
  due = turn?.textContent;
}

document.addEventListener("table:pushed", () => {
  pointOutChanges();
  followTurn();
});

followTurn();
