// The little that hands can do: a tap fills the screen, and the pointer shows only while it moves.

const IDLE_AFTER = 4_000;

const { dataset } = document.body;
let idling = null;

function showPointer() {
  delete dataset.idle;
  clearTimeout(idling);
  idling = setTimeout(() => (dataset.idle = ""), IDLE_AFTER);
}

function fillScreen() {
  document.getElementById("tap-hint").hidden = true;
  // An iPhone has no full screen for a page, and a television's browser may refuse it.
  document.documentElement.requestFullscreen?.().catch(() => null);
}

document.addEventListener("pointermove", showPointer);
document.addEventListener("click", fillScreen);
document.addEventListener("keydown", ({ key, target }) => key === "Enter" && target.click());
showPointer();
