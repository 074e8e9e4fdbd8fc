// Nobody can scroll a display, so a long caption or handout turns its own pages.

const EACH_PAGE = 12_000;
const TICK = 1_000;

const timeOnPage = new WeakMap();

function turnPage(text) {
  const isAtEnd = text.scrollTop + text.clientHeight >= text.scrollHeight - 1;
  if (!isAtEnd) text.scrollTop += text.clientHeight - parseFloat(getComputedStyle(text).lineHeight);
  else if (text.matches(".contents")) text.scrollTop = 0;
}

setInterval(() => {
  for (const text of document.querySelectorAll(".caption > .words, .shown .contents")) {
    timeOnPage.set(text, ((timeOnPage.get(text) ?? 0) + TICK) % EACH_PAGE);
    if (!timeOnPage.get(text)) turnPage(text);
  }
}, TICK);
