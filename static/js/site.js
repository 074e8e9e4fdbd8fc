// What every page has: the theme, and buttons to copy and print. It loads before the first paint.

try {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "dark";
} catch {
  // Storage is blocked, so the theme lasts only as long as the page.
}

function switchTheme() {
  const root = document.documentElement;
  root.dataset.theme = root.dataset.theme === "light" ? "dark" : "light";
  localStorage.setItem("theme", root.dataset.theme);
}

function copy(button) {
  document.getElementById(button.dataset.copy).select();
  // navigator.clipboard does not exist on a plain-http home network.
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-theme-switch]")) switchTheme();
  if (target.closest("[data-print]")) print();
  if (target.closest("[data-copy]")) copy(target.closest("[data-copy]"));
});
