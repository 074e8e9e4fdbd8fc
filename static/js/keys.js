// A button that declares `aria-keyshortcuts` is pressed by those keys.

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const held = [(event.ctrlKey || event.metaKey) && "Control", event.altKey && "Alt", event.shiftKey && "Shift"];
  const chord = [...held, key?.length === 1 ? key.toUpperCase() : key].filter(Boolean).join("+");
  // A field keeps its keys, but for an undo while it has nothing of its own to undo.
  const inField = target.matches("input, textarea, select");
  if (inField && ("localEdit" in target.dataset || chord !== "Control+Z")) return;
  if (document.querySelector("dialog[open]")) return;
  const buttons = [...document.querySelectorAll("[aria-keyshortcuts]")];
  const button = buttons.find((each) => each.ariaKeyShortcuts === chord && each.checkVisibility());
  if (!button) return;
  event.preventDefault();
  button.click();
});
