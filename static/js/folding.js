// Runs of bookkeeping in the log fold into one line, such as "14 changes to the cast and the map".

const SHORTEST_RUN = 3;

const list = new Intl.ListFormat("en-GB");

function runs() {
  const found = [];
  let run = null;
  for (const entry of document.querySelectorAll("#entries > .entry:not([hidden])")) {
    if (!entry.dataset.edited) run = null;
    else if (run) run.push(entry);
    else found.push((run = [entry]));
  }
  return found;
}

function fold(run) {
  const [first] = run;
  const isOpen = run.some((entry) => "localUnfolded" in entry.dataset);
  const isLong = run.length >= SHORTEST_RUN;
  for (const entry of run) {
    entry.toggleAttribute("data-local-folded", isLong && !isOpen);
    entry.toggleAttribute("data-local-first", isLong && entry === first);
  }
  if (!isLong) return;
  const button = first.querySelector(".unfold");
  const subjects = [...new Set(run.map((entry) => entry.dataset.edited))].sort();
  const label = `${run.length} changes to ${list.format(subjects)}`;
  button.setAttribute("aria-expanded", isOpen);
  if (button.lastElementChild.textContent !== label) button.lastElementChild.textContent = label;
}

const foldAll = () => runs().forEach(fold);

document.addEventListener("click", ({ target }) => {
  const first = target.closest(".unfold")?.parentElement;
  if (!first) return;
  const run = runs().find((each) => each.includes(first));
  const opens = "localFolded" in first.dataset;
  for (const entry of run) entry.toggleAttribute("data-local-unfolded", opens);
  fold(run);
});

for (const event of ["table:pushed", "htmx:after:swap"]) document.addEventListener(event, foldAll);
foldAll();
