// The effects. Each is a score, which plays notes on the instrument in synth.js.
//
// A phone's speaker gives little below 400 Hz, so every thud and drone has a part above that.

import { chance } from "./synth.js";

const random = chance(426);

/** Struck metal, whose partials are not in tune with each other. */
export function clang(note, at, pitch, level, length) {
  [1, 1.59, 2.14, 2.92, 4.06].forEach((ratio, n) => note({ at, pitch: pitch * ratio, level: level / (n + 1.5), length: length / (1 + n / 3) }));
  note({ at, band: pitch * 4, level: level * 1.5, length: 0.05 });
}

function hit(note, at = 0) {
  note({ at, pitch: [170, 40], level: 0.6, length: 0.45 });
  note({ at, band: [1_100, 240], q: 0.9, level: 2.2, length: 0.4 });
  for (const crack of [0.012, 0.04, 0.075]) note({ at: at + crack, band: 1_700 + 9_000 * crack, q: 3, level: 1.2, length: 0.06 });
}

function shot(note) {
  note({ band: [4_500, 700], q: 0.4, level: 1.1, hold: 0.012, length: 0.28 });
  note({ wave: "sawtooth", pitch: [520, 45], level: 0.4, length: 0.2 });
  note({ at: 0.04, band: [900, 300], level: 0.6, attack: 0.03, length: 1 });
  for (const at of [0.46, 0.58]) note({ at, pitch: 4_300, level: 0.02, length: 0.12 }); // The casing lands.
}

export const EFFECTS = {
  dice(note) {
    for (let die = 0; die < 3; die++) {
      let [at, gap] = [0.05 * random(), 0.11 + 0.06 * random()];
      for (let bounce = 0; bounce < 6; bounce++, at += gap, gap *= 0.72) {
        const level = 0.78 ** bounce;
        note({ at, band: 1_900 + 2_000 * random(), q: 5, level: 1.3 * level, length: 0.06 });
        note({ at, wave: "triangle", pitch: 620 + 300 * random(), level: 0.11 * level, length: 0.06 });
      }
    }
  },

  hit,
  shot,

  struck(note) {
    shot(note);
    hit(note, 0.16);
  },

  // Strings a semitone apart that climb and shake, over a gasp.
  panic(note) {
    for (const [n, pitch] of [830, 880, 1_245, 1_320].entries()) {
      note({ wave: "sawtooth", pitch: [pitch, pitch * 1.5], vibrato: [7 + n, 22], band: 2_000, tremolo: [13 + n, 0.3], level: 0.17, attack: 0.3, hold: 0.45, length: 1.9 });
    }
    note({ band: [900, 2_600], q: 2, level: 0.5, attack: 0.35, length: 0.8 });
    note({ pitch: [95, 45], level: 0.15, length: 1.2 });
  },

  // A latch, a hiss of air, a motor, and the door running home.
  door(note) {
    clang(note, 0, 610, 0.09, 0.12);
    note({ at: 0.04, band: [5_200, 1_700], level: 0.35, attack: 0.04, hold: 0.12, length: 0.8 });
    note({ at: 0.08, wave: "sawtooth", pitch: [85, 140], band: 620, q: 2, level: 0.22, attack: 0.12, hold: 0.36, length: 0.62 });
    note({ at: 0.6, pitch: [110, 50], level: 0.35, length: 0.3 });
    clang(note, 0.6, 240, 0.22, 0.5);
  },

  alarm(note) {
    for (const at of [0, 0.7, 1.4]) {
      for (const pitch of [370, 392]) {
        note({ at, wave: "sawtooth", pitch: [pitch, pitch * 1.6], band: 1_100, q: 1.2, level: 0.3, attack: 0.05, hold: 0.42, length: 0.66 });
      }
    }
  },

  // The ship's computer asks for attention: two rising pings.
  turn(note) {
    for (const [at, pitch] of [[0, 784], [0.16, 1_175]]) {
      note({ at, pitch, level: 0.2, attack: 0.005, length: 1 });
      note({ at, pitch: pitch * 2.01, level: 0.06, length: 0.4 });
    }
  },

  chime(note) {
    note({ band: [2_600, 1_500], q: 3, level: 0.25, attack: 0.1, length: 0.45 });
    note({ at: 0.08, pitch: 1_319, level: 0.14, attack: 0.01, length: 0.8 });
    note({ at: 0.22, pitch: 988, level: 0.14, attack: 0.01, length: 1 });
  },

  knock(note) {
    for (const at of [0, 0.55, 1.25]) {
      note({ at, pitch: [130, 60], level: 0.3, length: 0.25 });
      clang(note, at, 290, 0.36, 0.7);
    }
  },

  // A drop, a wet growl through two vowels, and a hiss that ends in a screech.
  entrance(note) {
    note({ pitch: [75, 28], level: 0.45, length: 2.4 });
    clang(note, 0, 175, 0.25, 2);
    for (const band of [[380, 760], [1_250, 820]]) {
      note({ at: 0.15, wave: "sawtooth", pitch: [74, 46], vibrato: [5, 7], band, q: 4, tremolo: [23, 0.45], level: 1.3, attack: 0.5, hold: 0.9, length: 3 });
    }
    note({ at: 0.7, band: [1_800, 5_000], q: 2, tremolo: [31, 0.3], level: 0.4, attack: 0.9, length: 2 });
    for (const pitch of [1_480, 1_570]) {
      note({ at: 1.1, wave: "sawtooth", pitch: [pitch, pitch * 1.3], vibrato: [17, 60], band: 2_400, q: 2, level: 0.09, attack: 0.5, length: 1.6 });
    }
  },

  // A bell, and low brass on a fifth with a semitone against it.
  sting(note) {
    clang(note, 0, 330, 0.3, 3.6);
    note({ pitch: [70, 41], level: 0.35, length: 2.5 });
    for (const pitch of [55, 82.4, 110.4, 164.5, 174.6]) {
      note({ wave: "sawtooth", pitch, band: [1_000, 260], q: 1.2, level: 0.27, attack: 0.5, hold: 0.9, length: 4.4 });
    }
  },
};
