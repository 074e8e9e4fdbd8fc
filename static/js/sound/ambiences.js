// The loops. Each is a score for one PERIOD, of steady notes and of notes that come round again.

import { clang } from "./effects.js";
import { chance, PERIOD } from "./synth.js";

/** The rate of something that swings so many times in a round. */
const times = (count) => count / PERIOD;

/** Calls `play(at, n)` so many times in a round, evenly. */
function spaced(count, play) {
  for (let n = 0; n < count; n++) play((n * PERIOD) / count, n);
}

export const AMBIENCES = {
  engines(note) {
    for (const pitch of [55, 55 + times(3)]) note({ wave: "sawtooth", pitch, band: 190, q: 0.8, level: 0.06 });
    note({ band: 480, q: 1.2, wander: [times(1), 200], tremolo: [times(30), 0.1], level: 0.24 });
    note({ pitch: 660, vibrato: [times(2), 2], tremolo: [times(1), 0.3], level: 0.006 });
    note({ band: 2_600, q: 0.7, level: 0.012 });
  },

  drips(note) {
    const random = chance(1_979);
    note({ band: 170, q: 2, tremolo: [times(1), 0.25], level: 0.22 });
    note({ band: 640, q: 6, wander: [times(1), 300], level: 0.07 });
    spaced(13, (beat) => {
      const [at, pitch, level] = [beat + 0.7 * random(), 750 + 900 * random(), 0.1 + 0.2 * random()];
      note({ at, pitch: [pitch, pitch * 2.2], level, length: 0.13 });
      note({ at: at + 0.19, pitch: [pitch, pitch * 2.2], level: level / 5, length: 0.13 });
    });
    // The hull groans.
    note({ at: 6.5, wave: "sawtooth", pitch: [58, 41], band: [520, 340], q: 9, level: 0.35, attack: 1, length: 3 });
  },

  wind(note) {
    note({ band: 330, q: 0.9, wander: [times(1), 600], tremolo: [times(2), 0.25], level: 0.3 });
    note({ band: 750, q: 14, wander: [times(2), 450], tremolo: [times(3), 0.4], level: 0.6 });
    note({ band: 1_270, q: 22, wander: [times(3), 300], tremolo: [times(1), 0.5], level: 0.35 });
    note({ band: 3_400, tremolo: [times(5), 0.4], level: 0.02 });
  },

  reactor(note) {
    const random = chance(2_037);
    for (const pitch of [49, 52]) note({ wave: "sawtooth", pitch, band: 330, wander: [times(4), 700], level: 0.09 });
    spaced(4, (at) => note({ at, wave: "sawtooth", pitch: [430, 700], band: 900, q: 2, level: 0.11, attack: 0.5, hold: 0.9, length: 2.3 }));
    spaced(7, (at) => note({ at: at + random(), band: 3_000 + 2_500 * random(), tremolo: [50, 0.5], level: 0.12, hold: 0.12 * random(), length: 0.3 }));
    note({ at: 7.3, band: [4_200, 1_900], level: 0.14, attack: 0.1, length: 2.5 });
  },

  vents(note) {
    const random = chance(937);
    note({ band: 420, q: 1.5, tremolo: [times(66), 0.15], level: 0.13 });
    for (const [from, steps] of [[1.2, 7], [5.4, 4], [9.1, 10]]) {
      for (let step = 0; step < steps; step++) clang(note, from + 0.12 * step + 0.05 * random(), 480 + 260 * random(), 0.07 + 0.1 * random(), 0.2);
    }
    note({ at: 6.6, band: [1_400, 2_300], q: 12, tremolo: [37, 0.4], level: 0.7, attack: 0.5, length: 1.6 });
    clang(note, 3.7, 150, 0.18, 1.6);
  },

  heartbeat(note) {
    spaced(20, (beat) => {
      for (const [at, level] of [[beat, 1], [beat + 0.19, 0.7]]) {
        note({ at, pitch: [88, 42], level: 0.25 * level, attack: 0.01, length: 0.26 });
        note({ at, wave: "sawtooth", pitch: [120, 70], band: [560, 300], q: 2, level: 0.55 * level, attack: 0.008, length: 0.17 });
      }
    });
  },
};
