// A figure's content as one drawing on its own ground, for a file.

import type { Palette } from '../../draw/palette';
import * as draw from '../../draw/shapes';
import type { Shape } from '../../draw/shapes';
import { framed, type Drawing } from '../../draw/svg';
import { legendShapes } from '../../views/legend';
import { tableShapes, wrapped } from '../../views/table/shapes';
import { TILE_GAP, TILE_PADDING, type Content, type Tile, type Tiles } from './content';

const TYPE = 14;
const SMALL_TYPE = 12;
const LINE = 19;

/** A tile with its caption and note, in a cell this wide. */
function layTile(tile: Tile, width: number, palette: Palette): { shapes: Shape[]; height: number } {
  const { caption = '', note = '', move, chosen, faded } = tile;
  const padding = move ? TILE_PADDING : 0;
  const strong = { size: TYPE, fill: palette.ink, weight: !move || chosen ? 700 : undefined };
  const lines = [
    ...wrapped(caption, TYPE, width).map((words) => ({ words, type: strong })),
    ...(note ? [{ words: note, type: { size: SMALL_TYPE, fill: palette.muted } }] : []),
  ];
  const top = padding + tile.height + (lines.length > 0 ? 5 : 0);
  const height = top + lines.length * LINE + padding;
  const shapes: Shape[] = [
    { kind: 'group', shapes: tile.shapes, x: (width - tile.width) / 2, y: padding, alpha: faded ? 0.45 : undefined },
    ...lines.map(({ words, type }, index) => draw.text({ x: width / 2, y: top + LINE * (index + 0.5) }, words, type)),
  ];
  if (chosen) shapes.push(draw.rect({ x: 0, y: 0, w: width, h: height }, 9, { stroke: palette.ink, width: 1.5 }));
  return { shapes, height };
}

function layTiles({ tiles, keys = [] }: Tiles, palette: Palette, room: number): Drawing {
  const cell = Math.max(1, ...tiles.map(({ width, move }) => width + (move ? 2 * TILE_PADDING : 0)));
  // The extra pixel forgives rounding in tiles that were made to fill the room.
  const columns = draw.clamp(Math.floor((room + 1 + TILE_GAP) / (cell + TILE_GAP)), 1, tiles.length || 1);
  const width = columns * (cell + TILE_GAP) - TILE_GAP;
  const shapes: Shape[] = [];
  let height = 0;
  for (let first = 0; first < tiles.length; first += columns) {
    const row = tiles.slice(first, first + columns).map((tile) => layTile(tile, cell, palette));
    const y = first > 0 ? height + TILE_GAP : 0;
    for (const [column, laid] of row.entries())
      shapes.push({ kind: 'group', shapes: laid.shapes, x: column * (cell + TILE_GAP), y });
    height = y + Math.max(...row.map((laid) => laid.height));
  }
  const key = legendShapes(keys, width, palette.ink, height);
  const title = tiles.map((tile) => tile.title).join(' ');
  return { title, width, height: key.height, shapes: [...shapes, ...key.shapes] };
}

function withWords(drawing: Drawing, texts: (string | undefined)[], { ink }: Palette): Drawing {
  const { width, height, shapes } = drawing;
  const lines = texts.flatMap((text) => (text?.trim() ? wrapped(text, TYPE, width) : []));
  const written = lines.map((words, index) =>
    draw.text({ x: width / 2, y: height + LINE * (index + 1) }, words, { size: TYPE, fill: ink }),
  );
  return {
    ...drawing,
    height: height + (lines.length && LINE * (lines.length + 0.5)),
    shapes: [...shapes, ...written],
  };
}

/** `width` is the one that the content was made for. A crowded table grows. */
export function figureDrawing(content: Content, palette: Palette, width: number, caption?: string): Drawing {
  const isTiles = 'tiles' in content;
  const drawing = isTiles ? layTiles(content, palette, width) : tableShapes(content, width, palette);
  return framed(withWords(drawing, [isTiles ? content.words : undefined, caption], palette), palette);
}
