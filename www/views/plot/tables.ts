import { number } from '../../draw/format';
import type { PieceTables } from '../../engine/types';
import type { Snapshot } from '../snapshot';
import { bandScale, heatMap } from './marks';
import type { Plot } from './plot';

/** What the piece with this index is worth on each square, to the side to move. */
export function tablePlot({ tables }: PieceTables, piece: number, { status, catalogue }: Snapshot): Plot {
  const [name, worths = []] = tables[status.side]?.[piece] ?? [];
  const cells = worths.map((value, cell) => ({
    column: cell % 8,
    row: 7 - (cell >> 3),
    value,
    label: number(value, 2),
  }));
  const title = `${catalogue.sides[status.side]}’s ${name}, in pawns`;
  return heatMap(title, bandScale('', [...'abcdefgh']), bandScale(title, [...'12345678']), cells);
}
