// What a page plays, and when. The table and the display both import this.
//
// A log card lists its sounds in `data-sounds`, and in `data-private-sounds` those that stay on this
// device when the display is the speaker. `data-felt` names a vibration. `#playing` lists the loops.

import { isCatchingUp, onNews } from "../news.js";
import { isBlocked, isThisTabs, isWanted, newLoop, playEffect, setting } from "./speaker.js";

const APART = 0.35; // Seconds between the sounds of one push,
const MOST_AT_ONCE = 4;
const NOT_AGAIN_FOR = 400; // and milliseconds before the same one plays again.
const BUZZES = { hit: [180], panic: [60, 50, 60, 50, 60, 50, 220], turn: [50, 90, 50], entrance: [350, 120, 500] };

const { dataset } = document.body;
const lastPlayed = new Map();
const loops = new Map();

let waiting = reasons();
let isUndo = false;
let buzzedAt = 0;

const panel = () => document.getElementById("playing");
const isElsewhere = () => "elsewhere" in panel().dataset;
const words = (text) => text?.split(" ") ?? [];

function reasons() {
  return document.getElementById("waiting")?.textContent.split(/[:;] /).filter(Boolean) ?? [];
}

function buzz(name) {
  // A second vibration would cut the first short.
  if (!setting("vibration") || !isThisTabs() || Date.now() - buzzedAt < NOT_AGAIN_FOR) return;
  buzzedAt = Date.now();
  navigator.vibrate?.(BUZZES[name]);
}

/** A volley is one shot: each sound plays once, and only the last few do. */
function play(sounds) {
  const due = [...new Set(sounds)].filter((name) => Date.now() - (lastPlayed.get(name) ?? 0) > NOT_AGAIN_FOR);
  for (const [place, name] of due.slice(-MOST_AT_ONCE).entries()) {
    lastPlayed.set(name, Date.now());
    // Its caption is shown even where its file cannot be played.
    playEffect(name, place * APART).catch(console.error);
  }
}

onNews((fresh, { late }) => {
  isUndo = fresh.some((entry) => "undo" in entry.dataset);
  if (late || isUndo) return;
  const heard = fresh.flatMap(({ dataset: card }) => [...(isElsewhere() ? [] : words(card.sounds)), ...words(card.privateSounds)]);
  const isMissed = document.hidden && !("display" in dataset || isElsewhere()) && fresh.some((entry) => !entry.dataset.edited);
  play(isMissed && !heard.length ? ["chime"] : heard);
  for (const { dataset: card } of fresh) if (card.felt) buzz(card.felt);
});

function noticeTurn() {
  const waited = waiting;
  waiting = reasons();
  const isNews = !isUndo && !isCatchingUp();
  isUndo = false;
  if (isNews && waiting.some((reason) => !waited.includes(reason))) {
    play(["turn"]);
    buzz("turn");
  }
}

async function start(loop) {
  loop.trouble = "";
  await loop.start().catch(({ name }) => {
    loop.trouble = name === "NotAllowedError" ? "blocked" : "unplayable";
    keepLoops();
  });
}

/** Starts and stops loops, until those that play are those that the page lists. */
function keepLoops() {
  const lines = [...panel().querySelectorAll(isElsewhere() ? "[data-loop][data-private]" : "[data-loop]")];
  const wanted = new Map(lines.map(({ dataset }) => [dataset.loop, "long" in dataset]));
  if (document.getElementById("own-vitals")?.dataset.strain === "3" && !document.hidden) wanted.set("heartbeat", false);
  const isHeld = (wanted.size > 0 || "display" in dataset) && isBlocked();
  if (isHeld || !isWanted()) wanted.clear();
  for (const [source, loop] of loops) {
    if (wanted.has(source)) continue;
    loop.stop();
    loops.delete(source);
  }
  for (const [source, isLong] of wanted) {
    if (loops.has(source)) continue;
    loops.set(source, newLoop(source, isLong));
    start(loops.get(source));
  }
  const trouble = [...loops.values()].find((loop) => loop.trouble)?.trouble;
  const needsTap = isHeld || !(isThisTabs() || "viewingAs" in dataset);
  dataset.sound = !setting("sound") ? "muted" : needsTap ? "blocked" : (trouble ?? "on");
}

document.addEventListener("table:pushed", noticeTurn);
for (const type of ["table:pushed", "sound:changed", "visibilitychange"]) document.addEventListener(type, keepLoops);
// iOS wants a tap for each streamed loop, and a file that failed to arrive may do so now.
document.addEventListener("click", () => loops.forEach((loop) => loop.trouble && start(loop)), true);
keepLoops();
