// This browser's speaker: its settings, whether it may play, and playing one sound or loop.

import { forget, recall, remember } from "../storage.js";
import { instrument, mixer, renderLoop } from "./synth.js";

const USUAL = { sound: true, volume: 60, vibration: true };
const ON_A_DISPLAY = { sound: true, volume: 90, vibration: false };
const UNDER_TALK = 0.6; // How loud a loop is, beside an effect.
const FADE = 0.3;
const TOO_LATE = 5_000; // An uploaded effect that takes longer to arrive has missed its moment.

const { dataset } = document.body;
const claim = `speaker:${dataset.campaign}${"display" in dataset ? ":display" : ""}`;
const thisTab = Math.random();
const chosen = {};

let context = null;
let mix = null;

// A display has a volume of its own, and may share a browser with a GM who has muted the table.
export const setting = (name) => ("display" in dataset ? ON_A_DISPLAY[name] : (recall(name) ?? chosen[name] ?? USUAL[name]));

export function choose(name, value) {
  chosen[name] = value;
  remember(name, value);
  wake();
}

/** Of a browser's tabs at one table, only the one that was used last makes a sound. */
export const isThisTabs = () => (recall(claim) ?? thisTab) === thisTab && !("viewingAs" in dataset);
export const isWanted = () => setting("sound") && isThisTabs();

/** Whether sound is wanted, and the browser holds it back until the page is tapped. */
export const isBlocked = () => isWanted() && open().state !== "running";

function open() {
  if (!context) {
    context = new AudioContext();
    mix = mixer(context);
    mix.volume.gain.value = loudness();
    context.onstatechange = adjust;
  }
  return context;
}

// Loudness is heard by ratio, so the slider's steps are finer at the quiet end.
const loudness = () => (isWanted() ? (setting("volume") / 100) ** 2 : 0);

function adjust() {
  if (context?.state === "running" && recall(claim) === null) takeTheSpeaker();
  mix?.volume.gain.setTargetAtTime(loudness(), context.currentTime, 0.02);
  document.dispatchEvent(new Event("sound:changed"));
}

async function decoded(file) {
  const response = await fetch(`sounds/${file}/`);
  return context.decodeAudioData(await response.arrayBuffer());
}

async function builtInAmbience(source) {
  const { AMBIENCES } = await import("./ambiences.js");
  return Object.hasOwn(AMBIENCES, source) ? AMBIENCES[source] : null;
}

/** Plays a built-in effect or an uploaded file. Nothing is saved up for when it can be heard. */
export async function playEffect(source, delay = 0) {
  if (!isWanted() || isBlocked()) return;
  const askedAt = Date.now();
  const { EFFECTS } = await import("./effects.js");
  if (Object.hasOwn(EFFECTS, source)) return EFFECTS[source](instrument(context, mix.hull, context.currentTime + 0.02 + delay));
  const player = new AudioBufferSourceNode(context, { buffer: await decoded(source) });
  player.connect(mix.dry);
  if (Date.now() - askedAt < TOO_LATE) player.start();
}

/**
 * Fades a loop in. Gives `stop()`, and `start()`, which rejects if it cannot be played.
 *
 * A short one is decoded, which makes its seam exact. A long one is streamed: ten minutes of
 * decoded stereo would take 230 MB.
 */
export function newLoop(source, isLong) {
  const fader = new GainNode(open(), { gain: 0 });
  const stream = isLong && Object.assign(new Audio(`sounds/${source}/`), { loop: true });
  const player = stream ? context.createMediaElementSource(stream) : new AudioBufferSourceNode(context, { loop: true });
  player.connect(fader);
  let [isStarted, isStopped] = [false, false];
  return {
    async start() {
      // iOS starts a stream only during the tap, so nothing is awaited before that.
      const score = stream ? null : await builtInAmbience(source);
      if (stream) await stream.play();
      else player.buffer = await (score ? renderLoop(score, context.sampleRate) : decoded(source));
      if (isStopped) return;
      fader.connect(score ? mix.hull : mix.dry);
      if (!stream) player.start();
      isStarted = true;
      fader.gain.setTargetAtTime(UNDER_TALK, context.currentTime, FADE);
    },
    stop() {
      isStopped = true;
      fader.gain.setTargetAtTime(0, context.currentTime, FADE);
      setTimeout(() => {
        fader.disconnect();
        if (stream) stream.src = "";
        else if (isStarted) player.stop();
      }, 6_000 * FADE);
    },
  };
}

function takeTheSpeaker() {
  if (!("viewingAs" in dataset || recall(claim) === thisTab)) remember(claim, thisTab);
}

/** Safari stays silent unless sound is started during a tap, and stops it again for a call or a lock. */
function wake() {
  takeTheSpeaker();
  if (isBlocked()) context.resume();
  // Nothing can be heard before the first tap, and the first effect after it should not be late.
  if (isWanted()) import("./effects.js").catch(console.error);
  adjust();
}

for (const type of ["click", "touchend", "keydown"]) document.addEventListener(type, wake);
document.addEventListener("visibilitychange", () => document.hidden || context?.resume());
addEventListener("storage", ({ key }) => (key === claim || key in USUAL) && adjust());
addEventListener("pagehide", () => recall(claim) === thisTab && forget(claim));
// A tab that was killed never gave its claim up.
if (!document.hidden) takeTheSpeaker();
