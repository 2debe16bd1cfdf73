import { Grid } from '../../views/board/grid';
import { labelledMarks } from '../../views/board/labelled-marks';
import { LabelPlacer, LEAST_SIZE } from '../../views/board/labels';
import {
  easeOut,
  movePillStyle,
  type BoardView,
  type MoveView,
  type Painter,
  type Spot,
} from '../../views/board/painter';
import type { Palette } from '../../draw/palette';
import * as draw from '../../draw/shapes';
import { arrow, flourishes, HEADINGS, SLIDE } from './motion';
import { largestTuples, spread } from './tuples';

/** The largest tile that the editor offers, which is the most that the usual board can reach. */
const MAX_RANK = 17;
const DARK_INK = '#1d2026';
/** From 2 up: warm through 2,048, then cool. The white-lettered ones start at `FIRST_DEEP`. */
const LIVELY = [
  '#fdf6e7',
  '#fbe8bd',
  '#fbcd83',
  '#f9aa60',
  '#f48554',
  '#d9452f',
  '#c02c55',
  '#992b82',
  '#6b35a8',
  '#3f4cc0',
  '#0f6fb8',
  '#0a7d84',
  '#1c7a45',
  '#33424f',
  '#14171c',
];
const FIRST_DEEP = 6;
const QUIET_LIGHTNESS = {
  light: [100, 95, 88, 80, 71, 62, 45, 39, 33, 28, 23],
  dark: [23, 27, 32, 37, 42, 62, 70, 77, 83, 88, 93],
};
/** On a smaller stage the moves stand together on one side, and leave the rest to the board. */
const ROOMY = 420;
/** A finger needs this much of a button. */
const FINGER = 44;
/** Digits under this size are left out, and the tile's colour must do. */
const LEAST_DIGITS = 6.5;

function tileColours(rank: number, quiet: boolean, dark: boolean): [fill: string, ink: string] {
  if (!quiet) return [LIVELY[rank - 1] ?? DARK_INK, rank < FIRST_DEEP ? DARK_INK : '#fff'];
  const ramp = QUIET_LIGHTNESS[dark ? 'dark' : 'light'];
  const lightness = ramp[Math.min(rank, ramp.length) - 1] ?? 50;
  return [`hsl(220,9%,${lightness}%)`, lightness > 52 ? DARK_INK : '#fff'];
}

function lettering(rank: number, side: number): [digits: string, size: number] {
  const thousands = side < 36 || rank >= 20 || (side < 70 && rank >= 17) ? Math.floor(rank / 10) : 0;
  const digits = `${2 ** (rank - 10 * thousands)}${['', 'k', 'M', 'G', 'T'][thousands]}`;
  // The smaller the tile, the more of it the digits fill.
  const fill = draw.clamp(1.75 - side / 80, 1.1, 1.5);
  return [digits, side * fill * Math.min(0.36, 1 / digits.length)];
}

function tile(at: draw.Point, side: number, rank: number, [fill, ink]: [string, string]): draw.Shape[] {
  const [digits, size] = lettering(rank, side);
  const face = draw.rect(draw.around(at, side, side), side * (side < 30 ? 0.16 : 0.09), { fill });
  return size < LEAST_DIGITS ? [face] : [face, draw.text(at, digits, { size, fill: ink, weight: 700 })];
}

function tiles({ picture, progress, overlay, palette, framing }: BoardView, grid: Grid): draw.Shape[] {
  // In a figure only the overlay has shades, as long as digits tell the tiles apart.
  const colours = (rank: number): [string, string] =>
    framing && overlay && grid.size > 15
      ? [palette.well, palette.ink]
      : tileColours(rank, overlay && !framing, palette.dark);
  const sliding = picture.slides.length > 0 && progress < SLIDE;
  if (sliding) {
    return picture.slides.flatMap(([from, to, rank]) => {
      const at = draw.between(grid.middle(from), grid.middle(to), easeOut(progress / SLIDE));
      return tile(at, grid.size, rank, colours(rank));
    });
  }
  // Tiles come to rest before the animation ends.
  const settled = draw.clamp((1.3 * (progress - SLIDE)) / (1 - SLIDE), 0, 1);
  return picture.cells.flatMap((rank, cell) => {
    const swell = picture.accents.includes(cell) ? 1 + 0.18 * Math.sin(Math.PI * settled) : 1;
    const scale = picture.placed.includes(cell) ? 0.1 + 0.9 * easeOut(settled) : swell;
    return rank ? tile(grid.middle(cell), grid.size * scale, rank, colours(rank)) : [];
  });
}

/** A bar on the side that the tiles slid towards, and a ring round each one that merged or is new. */
function lastMove({ picture: { slides, accents, placed }, palette }: BoardView, grid: Grid): draw.Shape[] {
  const paint = { stroke: palette.terms[0], width: Math.max(1.5, grid.pitch * 0.06) };
  const rings = [...accents, ...placed].map((cell) =>
    draw.rect(draw.inset(grid.box(cell), paint.width / 2), grid.size * 0.1, paint),
  );
  const [from, to] = slides.find(([start, end]) => start !== end) ?? [];
  if (from === undefined || to === undefined) return rings;
  const [dx, dy] = grid.turn(Math.sign(grid.column(to) - grid.column(from)), Math.sign(grid.row(to) - grid.row(from)));
  const [across, down] = [(grid.frame.w - paint.width) / 2, (grid.frame.h - paint.width) / 2];
  const end = (side: number): draw.Point =>
    draw.shifted(draw.centre(grid.frame), (dx + dy * side) * across, (dy + dx * side) * down);
  return [...rings, draw.line([end(-0.9), end(0.9)], paint)];
}

/** Where a move's button stands. An upright one has its arrow over its value. */
interface Slot {
  box: draw.Box;
  upright: boolean;
  /** The button is as large as the slot, and not only as its words. */
  fills?: boolean;
}

/** The room for the board, and the place of each move's button, if it has buttons. */
function layout({
  width,
  height,
  palette,
  framing,
  playing,
}: BoardView): [draw.Box, ((move: string, grid: Grid) => Slot)?] {
  const stage = { x: 0, y: 0, w: width, h: height };
  if (framing ? !framing.values || width < 100 : playing) return [stage];
  if (!framing && Math.min(width, height) < ROOMY) {
    const beside = width - height >= FINGER;
    const band = beside
      ? Math.min(width - height, 2 * FINGER)
      : draw.clamp(height - width, Math.max(24, height * 0.09), FINGER);
    const slot = (move: string, { frame: { x, y, w, h } }: Grid): Slot => {
      const place = Object.keys(HEADINGS).indexOf(move);
      const box = beside
        ? { x: x + w + 2, y: y + (place * h) / 4, w: band - 2, h: h / 4 }
        : { x: x + (place * w) / 4, y: y + h + 2, w: w / 4, h: band - 2 };
      return { box, upright: beside, fills: true };
    };
    return [beside ? { ...stage, w: width - band } : { ...stage, h: height - band }, slot];
  }
  // Each in the margin that it slides towards.
  const x = Math.min(48 * palette.unit, width * (framing ? 0.14 : 0.125));
  const y = draw.clamp(height * 0.1, 17, 33 * palette.unit);
  const slot = (move: string, grid: Grid): Slot => {
    const [dx, dy] = grid.turn(...(HEADINGS[move] ?? [0, 0]));
    const { frame } = grid;
    const at = draw.shifted(draw.centre(frame), (dx * (frame.w + x + 3)) / 2, (dy * (frame.h + y + 3)) / 2);
    return { box: draw.around(at, x, y), upright: dx !== 0 };
  };
  return [{ x, y, w: width - 2 * x, h: height - 2 * y }, slot];
}

function moveButton(
  move: MoveView,
  grid: Grid,
  { box: slot, upright, fills }: Slot,
  palette: Palette,
): [draw.Shape[], Spot] {
  const heading = grid.turn(...(HEADINGS[move.text] ?? [0, 0]));
  const { size, ink, fill, stroke } = movePillStyle(
    move,
    palette,
    draw.clamp(slot.h * 0.4, LEAST_SIZE, 13 * palette.unit),
  );
  const at = draw.centre(slot);
  const given = (upright ? move.value?.split(/ (?=\S+$)/) : move.value && [move.value]) || [];
  const needed = Math.max(0, ...given.map((words) => draw.textWidth(words, 1)));
  const fitted = upright || fills ? Math.min(size, (slot.w - 6 - (upright ? 0 : size * 1.5)) / needed) : size;
  const [lines, widest] = fitted < LEAST_SIZE ? [[], 0] : [given, needed];
  const box = fills
    ? draw.inset(slot, 2)
    : upright
      ? draw.around(at, slot.w - 4, size * (2.4 + 1.2 * lines.length))
      : draw.around(at, size * (3.4 + widest), slot.h - 4);
  const tip = upright
    ? draw.shifted(at, 0, -size * 0.62 * lines.length)
    : draw.shifted(at, widest ? -fitted * (widest / 2 + 0.25) : 0, 0);
  const labels = lines.map((words, i) =>
    draw.text(upright ? draw.shifted(tip, 0, size * (1.3 + 1.15 * i)) : draw.shifted(at, size * 0.65, 0), words, {
      size: fitted,
      fill: ink,
      weight: 650,
    }),
  );
  const face = draw.rect(box, size * (fills ? 0.7 : 1.1), { fill, stroke });
  const shapes = [face, ...arrow(tip, heading, size * 0.38, ink), ...labels];
  return [shapes, { role: move.value ? 'value' : 'play', move, box: draw.inset(box, -2) }];
}

export const painter: Painter = {
  motionMs: 360,
  brushes: () => Object.fromEntries(Array.from({ length: MAX_RANK }, (_, i) => [i + 1, String(2 << i)])),

  paint(view) {
    const { palette, picture, overlay, framing } = view;
    const [room, slotOf] = layout(view);
    // An overlay's bridges need wide gutters, but the tiles' digits come first.
    const gutter = overlay ? draw.clamp(Math.min(room.w, room.h) / 700, 0.11, 0.3) : 0.11;
    const isBare = framing && overlay;
    const grid = new Grid(room, picture.width, picture.height, gutter, isBare ? 0.03 : 0.11, framing);
    const placer = new LabelPlacer(view);
    const buttons = slotOf ? view.moves.map((move) => moveButton(move, grid, slotOf(move.text, grid), palette)) : [];
    placer.taken.push(...buttons.map(([, { box }]) => box));
    for (const [cell, rank] of picture.cells.entries()) {
      const [digits, size] = lettering(rank, grid.size);
      if (rank) placer.taken.push(draw.around(grid.middle(cell), draw.textWidth(digits, size) + 2, size * 1.1));
    }
    const { strokes, labels, hitAreas } = labelledMarks(
      { ...view, layers: view.layers.map(spread) },
      grid,
      placer,
      'tiles',
    );
    const socket = isBare
      ? { stroke: palette.text ?? palette.ink, alpha: 0.16 }
      : { fill: palette.ink, alpha: view.playing ? 0.07 : 0.04 };
    const shapes = [
      ...(isBare ? [] : [draw.rect(grid.frame, grid.size * 0.16, { fill: palette.well })]),
      ...picture.cells.map((_, cell) => draw.rect(draw.inset(grid.box(cell), 0.5), grid.size * 0.09, socket)),
      ...tiles(view, grid),
      ...(framing && view.ahead ? lastMove(view, grid) : []),
      draw.faded([...strokes, ...labels], easeOut((view.progress - SLIDE) / (1 - SLIDE))),
      ...buttons.flatMap(([button]) => button),
      ...largestTuples(view.progress < 1 ? [] : view.layers, grid),
      ...(view.playing && !overlay ? flourishes(view, grid) : []),
    ];
    return { shapes, spots: buttons.map(([, spot]) => spot), hitAreas, grid };
  },

  miniatures: ([first], palette) => ({
    aspect: first ? first.width / first.height : 1,
    paint({ width, height, cells, placed }, box) {
      const grid = new Grid(box, width, height, 0.08, 0.14);
      return [
        draw.rect(box, box.w * 0.09, { fill: palette.well }),
        ...cells.flatMap((rank, cell) =>
          rank ? tile(grid.middle(cell), grid.size, rank, tileColours(rank, true, palette.dark)) : [],
        ),
        ...placed.map((cell) => draw.rect(grid.box(cell), grid.size * 0.16, { stroke: palette.ink, width: 1.2 })),
      ];
    },
  }),
};
