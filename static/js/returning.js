// Coming back: where reading left off, the tab's title, and a sound.

import { api, request } from "./live.js";
import { isCovered, showFrom } from "./log.js";
import { entries, seqOf } from "./news.js";
import { recall, remember } from "./storage.js";

const REPORT_EVERY = 5_000;

const { dataset } = document.body;
const sound = document.getElementById("sound");

let seen = Number(dataset.seen);
let reported = seen;
let away = seen > 0; // Someone who has never looked has nothing to catch up on.
let last = null;
let audio = null;

const unread = () => entries().filter((entry) => seqOf(entry) > seen && !entry.dataset.edited);

function catchUp() {
  if (document.hidden || isCovered()) {
    away = seen > 0;
    return;
  }
  const [first] = unread();
  if (away && first) {
    document.querySelector("[data-local-since]")?.removeAttribute("data-local-since");
    first.dataset.localSince = "";
    showFrom(first);
  }
  away = false;
  seen = Math.max(seen, Number(document.getElementById("seq").value));
}

function report() {
  if (seen <= reported || "viewingAs" in dataset) return;
  const before = reported;
  reported = seen;
  request("PUT", api("news/"), { seq: seen }, { keepalive: true }).catch(() => (reported = before));
}

function chime() {
  // A browser lets a page make a sound only once it has been touched.
  if (!sound.checked || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  const [tone, volume] = [new OscillatorNode(audio, { frequency: 660 }), new GainNode(audio)];
  volume.gain.setValueAtTime(0.15, audio.currentTime).exponentialRampToValueAtTime(0.001, audio.currentTime + 0.5);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.5);
}

// Safari stays silent unless sound is first started during a tap.
document.addEventListener("click", () => sound.checked && (audio ??= new AudioContext()).resume());

function update() {
  catchUp();
  const now = { waiting: document.getElementById("waiting").textContent, count: document.hidden ? unread().length : 0 };
  const name = document.querySelector("#title span").textContent;
  document.title = `${now.count ? `(${now.count}) ` : ""}${now.waiting ? "Waiting on you · " : ""}${name} · Bulkhead`;
  if (last && (now.count > last.count || (now.waiting && now.waiting !== last.waiting))) chime();
  last = now;
}

sound.checked = recall("sound") === true;
sound.addEventListener("change", () => {
  remember("sound", sound.checked);
  chime();
});

for (const event of ["table:pushed", "table:tab", "visibilitychange"]) document.addEventListener(event, update);
document.addEventListener("visibilitychange", report);
addEventListener("pagehide", report);
setInterval(report, REPORT_EVERY);
update();
