// Keeping the screen on.
//
// A wake lock needs https or localhost. On a plain-http home network, Chromium and Firefox will
// still stay awake for a video stream that is playing in view, so one is made from a blank canvas.

let video = null;

function blankVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const made = Object.assign(document.createElement("video"), { muted: true, playsInline: true, className: "display-awake" });
  made.setAttribute("aria-hidden", "true");
  made.srcObject = canvas.captureStream();
  // A stream has no picture until its canvas is drawn on.
  setInterval(() => canvas.getContext("2d").fillRect(0, 0, 2, 2), 1_000);
  return document.body.appendChild(made);
}

async function stayAwake() {
  if (document.hidden) return;
  const lock = await navigator.wakeLock?.request("screen").catch(() => null);
  if (lock) return;
  video ??= blankVideo();
  await video.play().catch(() => null);
}

// A browser drops the lock when the page is hidden, and Safari grants one only after a tap.
document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("click", stayAwake);
stayAwake();
