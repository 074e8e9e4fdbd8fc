// Renders every sound offline, at full volume, and measures it.

async () => {
  const { instrument, mixer, renderLoop } = await import("/static/js/sound/synth.js");
  const { EFFECTS } = await import("/static/js/sound/effects.js");
  const { AMBIENCES } = await import("/static/js/sound/ambiences.js");
  const RATE = 24000;
  const peak = (samples) => samples.reduce((most, each) => Math.max(most, Math.abs(each)), 0);

  // The second channel is what a phone's speaker gives: nothing much under 400 Hz.
  async function measure(seconds, effects, loops) {
    const context = new OfflineAudioContext(2, seconds * RATE, RATE);
    const { hull, volume } = mixer(context);
    const [both, bass] = [new ChannelMergerNode(context), { type: "highpass", frequency: 400 }];
    volume.disconnect();
    volume.connect(both, 0, 0).connect(context.destination);
    volume.connect(new BiquadFilterNode(context, bass)).connect(new BiquadFilterNode(context, bass)).connect(both, 0, 1);
    for (const score of effects) score(instrument(context, hull, 0.3));
    for (const buffer of loops) {
      const player = new AudioBufferSourceNode(context, { buffer });
      player.connect(hull);
      player.start();
    }
    const rendered = await context.startRendering();
    const [full, phone] = [0, 1].map((channel) => rendered.getChannelData(channel));
    let loudest = 0;
    for (let at = 0; at < phone.length; at += RATE / 10) {
      loudest = Math.max(loudest, Math.hypot(...phone.subarray(at, at + RATE / 10)) / Math.sqrt(RATE / 10));
    }
    return { peak: peak(full), on_a_phone: loudest, at_the_end: peak(full.subarray(-RATE / 20)) };
  }

  // How sharply the wave bends at the seam, against the sharpest bend in the 20 ms around it.
  function seam(buffer) {
    const samples = buffer.getChannelData(0);
    const bend = (at) => Math.abs(samples.at(at - 1) - 2 * samples.at(at) + samples.at(at + 1));
    const around = Array.from({ length: 240 }, (_, n) => Math.max(bend(n + 1), bend(-n - 2)));
    return Math.max(bend(-1), bend(0)) / Math.max(...around, 1e-4);
  }

  const [effects, loops, buffers] = [{}, {}, []];
  for (const [name, score] of Object.entries(EFFECTS)) effects[name] = await measure(6, [score], []);
  for (const [name, score] of Object.entries(AMBIENCES)) {
    buffers.push(await renderLoop(score, RATE));
    loops[name] = { ...(await measure(12, [], buffers.slice(-1))), seam: seam(buffers.at(-1)) };
  }
  return { effects, loops, together: await measure(6, Object.values(EFFECTS), buffers) };
};
