// The tokens and counters on the open board.

export const piecesNow = () => [...document.querySelectorAll("#chart [id][data-glides]")];

/** Where a piece is going, in the board's units, even while it is still gliding there. */
export function pointOf(piece) {
  const { e, f } = piece.transform.baseVal.getItem(0).matrix;
  return { x: e, y: f };
}
