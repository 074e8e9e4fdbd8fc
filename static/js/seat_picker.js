// The GM's choice of everyone or some, for a sound or for something shown.

/** A command's `seats`: the ids that are ticked in a picker, or null for everyone. */
export function chosenSeats(name) {
  const seats = [...document.querySelectorAll(`#${name} :checked`)].map((box) => box.value);
  return seats.length ? seats : null;
}
