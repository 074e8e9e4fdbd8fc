// Scripts that most visits never use. Each is fetched when it is first needed.

import { notify } from "./notices.js";

/** Some browsers remember a failed import until the page is reloaded, but a reload needs the server. */
function explain() {
  const isOffline = document.getElementById("connection").dataset.state === "offline";
  notify(isOffline ? "The server cannot be reached." : "Part of this page could not be fetched. Reload it.");
}

const whenLoaded = (loading, use) => loading.then(use, explain);

function loadMapEditor() {
  if (!document.querySelector(".zone-editor")) return;
  whenLoaded(import("./editor.js"), () => document.removeEventListener("table:pushed", loadMapEditor));
}

document.addEventListener("table:pushed", loadMapEditor);
loadMapEditor();

const previewImport = (files) => whenLoaded(import("./importing.js"), ({ preview }) => preview(files));

document.getElementById("drop")?.addEventListener("files:dropped", ({ detail }) => previewImport(detail));
document.addEventListener("change", ({ target: input }) => {
  if (!("import" in input.dataset) || !input.files.length) return;
  previewImport([...input.files]);
  input.value = "";
});

document.addEventListener("click", ({ target, detail: taps }) => {
  const button = target.closest("[data-save], [data-drop]");
  if (button && taps < 2) whenLoaded(import("./library.js"), ({ saveOrDrop }) => saveOrDrop(button));
});

document.addEventListener("input", ({ target: field }) => {
  if (!("links" in field.dataset)) return;
  // Typing goes on well enough without suggestions, so a failure is not announced at every key.
  import("./link_completion.js").then(({ suggest }) => suggest(field), console.error);
});
