// The instrument: notes made of oscillators and filtered noise, and the room they are heard in.
// It all takes a BaseAudioContext, so that the tests can render it offline.

/** Every loop repeats after this many seconds, so each steady pitch and rate must fit it exactly. */
export const PERIOD = 12;

const LEAD_IN = 3; // Seconds for the notes of a loop's last round to die away.
const ECHO = 1.8;

const noises = new WeakMap();

/** Numbers from 0 to 1, which are the same for the same seed. */
export function chance(seed) {
  return () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
}

function noise(context, seconds, shape = () => 1) {
  const buffer = context.createBuffer(1, seconds * context.sampleRate, context.sampleRate);
  const [samples, random] = [buffer.getChannelData(0), chance(2_122)];
  for (let at = 0; at < samples.length; at++) samples[at] = (2 * random() - 1) * shape(at / samples.length);
  return buffer;
}

/** Sets a frequency, or with two, slides it from the first to the second. */
function slide(frequency, hertz, start, end) {
  const [from, to] = [hertz].flat();
  frequency.setValueAtTime(from, start);
  if (to) frequency.exponentialRampToValueAtTime(to, end);
}

/**
 * Gives a function that plays one note, `at` so many seconds after `from`.
 *
 * A note is a `wave` at a `pitch`, or else noise. It may pass through a `band` as narrow as `q`.
 * It rises to its `level` over its `attack`, holds that for `hold`, and dies away by its `length`.
 * With no length it lasts for ever. `tremolo`, `vibrato` and `wander` are each a rate and a depth,
 * by which its level, its pitch and its band swing.
 */
export function instrument(context, output, from) {
  if (!noises.has(context)) noises.set(context, noise(context, PERIOD / 2));

  return ({ at = 0, length, level, attack = 0.002, hold = 0, wave = "sine", pitch, band, q = 1, tremolo, vibrato, wander }) => {
    const [start, end] = [from + at, from + at + length];
    const run = (source, ...offset) => {
      source.start(start, ...offset);
      if (length) source.stop(end);
      return source;
    };
    const swing = (parameter, [rate, depth]) =>
      run(new OscillatorNode(context, { frequency: rate })).connect(new GainNode(context, { gain: depth })).connect(parameter);

    let node = pitch
      ? run(new OscillatorNode(context, { type: wave }))
      : run(new AudioBufferSourceNode(context, { buffer: noises.get(context), loop: true }), (band ? [band].flat()[0] % 7 : 0) / 2);
    if (pitch) slide(node.frequency, pitch, start, end);
    if (vibrato) swing(node.frequency, vibrato);
    if (band) {
      node = node.connect(new BiquadFilterNode(context, { type: "bandpass", Q: q }));
      slide(node.frequency, band, start, end);
      if (wander) swing(node.detune, wander);
    }
    if (tremolo) {
      node = node.connect(new GainNode(context, { gain: 1 - tremolo[1] }));
      swing(node.gain, tremolo);
    }
    const { gain } = (node = node.connect(new GainNode(context, { gain: length ? 0 : level })));
    if (length) {
      gain.setValueAtTime(0, start).linearRampToValueAtTime(level, start + attack);
      gain.setValueAtTime(level, start + attack + hold).exponentialRampToValueAtTime(level / 1_000, end);
    }
    node.connect(output);
  };
}

/** One round of a loop, cut from the middle of two so that its end runs into its start. */
export async function renderLoop(score, sampleRate) {
  const offline = new OfflineAudioContext(1, (LEAD_IN + PERIOD) * sampleRate, sampleRate);
  const note = instrument(offline, offline.destination, 0);
  score((each) => {
    note(each);
    if (each.length && each.at < LEAD_IN) note({ ...each, at: each.at + PERIOD });
  });
  const whole = (await offline.startRendering()).getChannelData(0);
  const round = offline.createBuffer(1, PERIOD * sampleRate, sampleRate);
  round.copyToChannel(whole.subarray(LEAD_IN * sampleRate), 0);
  return round;
}

/**
 * The way to the speaker. `hull` adds the echo of a steel room, and `dry` does not. A limiter keeps
 * any number of sounds from clipping, and `volume` comes last.
 */
export function mixer(context) {
  const volume = new GainNode(context);
  const dry = new DynamicsCompressorNode(context, { threshold: -10, knee: 4, ratio: 20, attack: 0.001, release: 0.2 });
  dry.connect(new GainNode(context, { gain: 0.8 })).connect(volume).connect(context.destination);
  const hull = new GainNode(context);
  const echo = new ConvolverNode(context, { buffer: noise(context, ECHO, (gone) => 0.001 ** gone) });
  hull.connect(dry);
  hull.connect(new BiquadFilterNode(context, { frequency: 2_400 })).connect(echo).connect(dry);
  return { hull, dry, volume };
}
