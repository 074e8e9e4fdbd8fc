// As on iOS, a page is silent until a finger has touched it. `pitches` holds the notes played since
// it was last read, `level()` is what reaches the speaker, `loudest` is the most that has, and
// `buzzes` holds each vibration.
/* global pitches, buzzes */

let isTapped = false;
addEventListener("click", ({ isTrusted }) => (isTapped ||= isTrusted), true);
Object.assign(window, { pitches: [], buzzes: [], level: () => 0, loudest: 0 });
setInterval(() => (window.loudest = Math.max(window.loudest, window.level())), 50);
navigator.vibrate = (pattern) => buzzes.push(pattern);
window.AudioContext = class extends AudioContext {
  constructor() {
    super();
    if (!isTapped) this.suspend();
    const [meter, samples] = [new AnalyserNode(this), new Float32Array(2048)];
    meter.connect(this.destination);
    Object.defineProperty(this, "destination", { value: meter });
    window.level = () => (meter.getFloatTimeDomainData(samples), Math.max(...samples));
  }
  get state() { return isTapped ? super.state : "suspended"; }
  resume() { return isTapped && super.resume(); }
};
window.OscillatorNode = class extends OscillatorNode {
  constructor(context, options) {
    super(context, options);
    const set = this.frequency.setValueAtTime.bind(this.frequency);
    if (context instanceof AudioContext) this.frequency.setValueAtTime = (hertz, at) => pitches.push(hertz) && set(hertz, at);
  }
};
