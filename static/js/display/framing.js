// Where to point the camera, and gliding there.
//
// A board's styles say how large it must be drawn, in pixels to its unit on a 1080-line screen:
// `--action-scale` at least while something is happening, and `--rest-scale` at least otherwise.

import { chart, clamp, stage, steer } from "../camera.js";

const GLIDE = 1_100;
const CLOSEST = 2.1;
const PADDING = 55; // Pixels around what is framed, on a 1080-line screen.
const WORTH_CLOSING_IN = 1.8; // Short of this gain in size, the whole map is shown.
const ROOT_FONT = 20; // On a 1080-line screen.

let shot = null;
let frame = null;

const magnification = () => parseFloat(getComputedStyle(document.documentElement).fontSize) / ROOT_FONT;
const middle = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

function around(boxes) {
  const [x, y] = ["x", "y"].map((axis) => Math.min(...boxes.map((box) => box[axis])));
  const right = Math.max(...boxes.map((box) => box.x + (box.width ?? 0)));
  const bottom = Math.max(...boxes.map((box) => box.y + (box.height ?? 0)));
  return { x, y, width: right - x, height: bottom - y };
}

/** The nearest place to `point` from which a window of this size wastes no room outside `box`. */
function within(box, point, size) {
  const centre = middle(box);
  const [across, down] = [box.width - size.width, box.height - size.height].map((spare) => Math.max(0, spare) / 2);
  return { x: clamp(point.x, centre.x - across, centre.x + across), y: clamp(point.y, centre.y - down, centre.y + down) };
}

/** The whole map if it can be read, or else all that is in sight, or else what is nearest the subject. */
function shotIn({ width, height }, { figures, lit, subject, isAction }) {
  const unit = magnification();
  const least = unit * getComputedStyle(chart()).getPropertyValue(isAction ? "--action-scale" : "--rest-scale");
  const room = { width: width - 2 * PADDING * unit, height: height - 2 * PADDING * unit };
  const scaleFor = (box) => Math.min(room.width / box.width, room.height / box.height, CLOSEST * unit);

  const whole = document.getElementById("extent").getBBox();
  const seen = figures.length || lit.length ? around([...figures, ...lit]) : whole;
  if (scaleFor(whole) >= Math.max(least, scaleFor(seen) / WORTH_CLOSING_IN)) return { ...middle(whole), scale: scaleFor(whole) };

  const scale = Math.max(least, scaleFor(seen));
  const size = { width: room.width / scale, height: room.height / scale };
  const all = subject.length ? around(subject) : seen;
  const fits = all.width <= size.width && all.height <= size.height;
  const aim = within(seen, fits ? middle(all) : (subject[0] ?? middle(all)), size);
  return { ...within(around([whole, seen]), aim, size), scale };
}

/** The camera stands aside for a roll's card only if that would cover someone. */
function bestShot(scene) {
  const view = chart().getBoundingClientRect();
  const best = shotIn(view, scene);
  const clearance = PADDING * magnification();
  const cards = [...document.getElementById("results").children].map((each) => each.getBoundingClientRect());
  const isCovered = ({ x, y }) => {
    const across = middle(view).x + (x - best.x) * best.scale;
    const down = middle(view).y + (y - best.y) * best.scale;
    return across < view.right && cards.some((card) => across > card.left - clearance && down < card.bottom + clearance);
  };
  if (!scene.figures.some(isCovered)) return best;
  const taken = view.right - cards[0].left;
  const aside = shotIn({ width: view.width - taken, height: view.height }, scene);
  return { ...aside, x: aside.x + taken / 2 / aside.scale };
}

/** A scene's `figures` are points, and its `lit` zones boxes. Its `subject` is points, the most important first. */
export function aimAt(scene, { cut }) {
  stage.style.setProperty("--magnified", magnification());
  const [from, to, began] = [shot, bestShot(scene), performance.now()];
  const isInstant = cut || !from || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
  const isThere = from && ["x", "y", "scale"].every((part) => from[part] === to[part]);

  function step() {
    const time = isInstant || isThere ? 1 : Math.min(1, (performance.now() - began) / GLIDE);
    const eased = (1 - Math.cos(Math.PI * time)) / 2;
    const between = (part) => from[part] + (to[part] - from[part]) * eased;
    shot = time < 1 ? { x: between("x"), y: between("y"), scale: between("scale") } : to;
    steer(shot);
    if (time < 1) frame = requestAnimationFrame(step);
  }

  cancelAnimationFrame(frame);
  step();
}
