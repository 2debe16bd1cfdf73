// What a board shows of a snapshot: the overlay's layers and the moves' values. The game's painter then draws that.

import type { Snapshot } from '../snapshot';
import { moveViews } from '../moves';
import { adviceShapes } from '../reason';
import { soloTerm } from '../terms';
import { pointedRing } from './annotations';
import { merged } from './overlay';
import type { BoardView, Layer, Painting } from './painter';

type Size = Pick<BoardView, 'width' | 'height'>;

/** The board at rest. */
export function boardView(snapshot: Snapshot, { width, height }: Size): BoardView {
  const { status, view, look, ahead = [], palette, hidden } = snapshot;
  return {
    width,
    height,
    palette,
    picture: look.picture,
    overlay: look.evaluation !== undefined && view.overlay !== 'none' && !hidden?.terms,
    layers: layersOf(snapshot),
    // Further ahead, or where the code has failed, the game's moves no longer fit the picture.
    moves: ahead.length > 1 || (look.fault && look !== status.look) ? [] : moveViews(snapshot),
    ahead: ahead.length > 0,
    progress: 1,
    turned: (snapshot.facing ?? status.seats.indexOf('person')) === 1,
  };
}

/** The board, with what its host `changes`: a frame of an animation, a falling piece, a figure's framing. */
export function drawBoard(snapshot: Snapshot, size: Size, changes?: Partial<BoardView>): Painting {
  const { kit, ringed, advice, palette } = snapshot;
  const view = { ...boardView(snapshot, size), ...changes };
  const painting = kit.painter.paint(view.framing?.values === false ? { ...view, moves: [] } : view);
  const { grid, shapes } = painting;
  if (!ringed && !advice) return painting;
  const pointed = ringed ? pointedRing(ringed, grid, palette) : [];
  return { ...painting, shapes: [...shapes, ...(advice ? adviceShapes(advice, grid, snapshot) : []), ...pointed] };
}

/** The marks of each term that is drawn. Those found by changing cells would all share every cell, so they are added up. */
export function layersOf({ view, look, highlighted, colours, hidden, palette }: Snapshot): Layer[] {
  const terms = (!hidden?.terms && look.evaluation?.terms) || [];
  const only = soloTerm(look, view.overlay);
  const isDrawn = ({ term }: Layer): boolean =>
    term === highlighted || (view.overlay !== 'none' && (only < 0 || term === only));
  const layers = terms.map(({ marks, linear }, term) => ({
    term,
    marks,
    colour: colours[term] ?? '',
    weighted: linear,
    dimmed: highlighted !== undefined && highlighted !== term,
  }));
  const drawn = layers.filter(isDrawn);
  const summed = drawn.filter(({ term, weighted }) => weighted && terms[term]?.by_change);
  if (summed.length < 2) return drawn;
  const rest = drawn.filter((layer) => !summed.includes(layer) || layer.term === highlighted);
  if (highlighted !== undefined) return rest;
  const marks = summed.flatMap((layer) => layer.marks);
  return [...rest, merged({ marks, colour: palette.ink, weighted: true, dimmed: false })];
}

/** The board for someone who cannot see it. */
export function describeBoard({ kit, look: { position } }: Pick<Snapshot, 'kit' | 'look'>): string {
  if (kit.describe) return kit.describe(position);
  const rows = position.split('/');
  return rows.map((row, index) => `Row ${index + 1}: ${row}.`).join(' ');
}
