// Nobody can scroll a display, so a long caption or handout turns its own pages.

const EACH_PAGE = 8_000;
const TICK = 1_000;

const timeOnPage = new WeakMap();

function turnPage(text) {
  const isAtEnd = text.scrollTop + text.clientHeight >= text.scrollHeight - 1;
  const isHandout = text.matches(".contents");
  // A caption's page is whole lines. A handout's may cut one, which the next page shows again.
  if (!isAtEnd) text.scrollTop += text.clientHeight * (isHandout ? 0.5 : 1);
  else if (isHandout) text.scrollTop = 0;
}

setInterval(() => {
  if (document.querySelector(".moment")) return;
  for (const text of document.querySelectorAll(".caption > .words, .shown .contents")) {
    timeOnPage.set(text, ((timeOnPage.get(text) ?? 0) + TICK) % EACH_PAGE);
    if (!timeOnPage.get(text)) turnPage(text);
  }
}, TICK);
