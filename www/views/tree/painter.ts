// A laid-out tree as shapes, and its nodes in words.

import type { Palette } from '../../draw/palette';
import * as draw from '../../draw/shapes';
import type { Role } from '../../engine/types';
import type { Snapshot } from '../snapshot';
import { DOT_SCALE, seen, type Camera } from './camera';
import { DOT, MARGINS, type Layout, type Placed } from './layout';
import { isCutOff, isInner } from './nodes';
import type { NodeStyle, Tree } from './tree';
import { capital, nodeName, writerAt } from './values';

const ALPHAS = { ahead: 0.45, open: 1, done: 1, cut: 0.28 };
/** Below this scale nodes lose their notes, but for those that should be noticed. */
const SMALL_PRINT_SCALE = 0.62;
/** Among dots, edges that run closer than this many pixels look like one. */
const EDGE_GAP = 1.5;
/** From one line under a node to the next. */
export const LINE = 19;
const ORIGIN = { x: 0, y: 0 };
const ROLE_CAPTIONS: Partial<Record<Role, string>> = {
  max: 'take the best',
  min: 'take the worst',
  chance: 'take the average',
};
const STATE_WORDS = { ahead: 'not reached yet', open: 'being searched', done: '', cut: 'cut' };

const edgeWidth = ({ edge, bold }: NodeStyle): number => edge ?? (bold ? 2.4 : 1);
const pair = (x: number, y: number): string => `${+x.toFixed(1)} ${+y.toFixed(1)}`;
/** In bold type these signs are wider than `textWidth` takes them to be. */
const boldWidth = (text: string): number => draw.textWidth(text, 1) + 0.25 * (text.match(/[≤≥w]/g)?.length ?? 0);

/** The colours for what has no ground of its own. Where the page's colours are not known, its text's serves for both. */
const onPage = ({ text, ink, muted }: Palette): { ink: string; muted: string } => ({
  ink: text ?? ink,
  muted: text ?? muted,
});

/** What the camera sees. */
export function paintTree(layout: Layout, camera: Camera, palette: Palette): draw.Shape[] {
  const { scale } = camera;
  const reach = draw.inset({ ...ORIGIN, w: camera.width, h: camera.height }, -150 * scale - 4);
  const placed = layout.items.map((item) => ({ item, at: seen(layout, camera, item) }));
  const inReach = placed.filter(({ at }) => draw.overlap({ ...at, w: 0, h: 0 }, reach));
  const edges = paintEdges(layout, camera, reach, palette);
  if (scale < DOT_SCALE) return [...edges, ...paintDots(inReach, layout.tree, scale, palette)];
  const nodes = inReach.map(({ item, at }): draw.Shape => {
    const note = scale < SMALL_PRINT_SCALE && !item.style.accent ? undefined : item.style.note;
    const shapes = item.fold
      ? paintFold(item, palette)
      : [...picture(item, layout, palette), ...words(item, note, palette)];
    return { kind: 'group', shapes, ...at, scale };
  });
  return [...edges, ...nodes, ...paintTitles(layout, camera, palette)];
}

/** Edges that look alike are one path, so that they do not darken where they meet. The bold ones lie on top. */
function paintEdges(layout: Layout, camera: Camera, reach: draw.Box, palette: Palette): draw.Shape[] {
  const { ink, muted } = onPage(palette);
  const { unit } = palette;
  const faintness = palette.text ? 0.4 : 0.6;
  const { scale } = camera;
  const paths = new Map<string | Placed, draw.Shape & { kind: 'path' }>();
  const lastOnLevel: { from: number; to: number }[] = [];
  for (const item of layout.items) {
    const { parent, style, level } = item;
    const to = seen(layout, camera, item);
    const from = seen(layout, camera, parent ?? item);
    if (!parent || Math.max(from.x, to.x) < reach.x || Math.min(from.x, to.x) > reach.x + reach.w) continue;
    const width = edgeWidth(style);
    const pen = style.bold ? { stroke: ink, width } : { stroke: muted, alpha: ALPHAS[style.state] * faintness, width };
    if (scale < DOT_SCALE) {
      // Thousands are quicker as straight paths of their own, and of those that overlap only the first is drawn.
      const last = lastOnLevel[level];
      if (last && width <= 1 && from.x - last.from <= EDGE_GAP && to.x - last.to <= EDGE_GAP) continue;
      lastOnLevel[level] = { from: from.x, to: to.x };
      paths.set(item, { kind: 'path', d: `M${pair(from.x, from.y)}L${pair(to.x, to.y)}`, ...pen });
      continue;
    }
    const paint = { ...pen, dash: parent.node.role === 'chance' ? [3, 3 + width] : undefined };
    const path = paths.get(JSON.stringify(paint)) ?? { kind: 'path', d: '', ...paint };
    const text = parent.beside ? 1 : (2 + LINE * (1 + (parent.style.under?.length ?? 0))) * unit;
    const top = from.y + (parent.h / 2 + text) * scale;
    const bottom = to.y - (item.h / 2 + 1) * scale;
    const middle = (top + bottom) / 2;
    path.d += `M${pair(from.x, top)}C${pair(from.x, middle)} ${pair(to.x, middle)} ${pair(to.x, bottom)}`;
    if (item.fold) path.d += `L${pair(to.x, to.y)}`;
    paths.set(JSON.stringify(paint), path);
  }
  return [...paths.values()].sort((a, b) => (a.alpha ?? 1) - (b.alpha ?? 1));
}

/** Thousands of nodes: dots that touch are drawn as one bar. */
function paintDots(
  nodes: { item: Placed; at: draw.Point }[],
  tree: Tree,
  scale: number,
  palette: Palette,
): draw.Shape[] {
  const size = draw.clamp(scale * 30, 2, DOT);
  const lastOnLevel: (draw.Shape & { kind: 'rect' })[] = [];
  return nodes.flatMap(({ item, at }) => {
    const dot = {
      kind: 'rect',
      ...draw.around(at, size, size),
      r: size > 3 ? size / 2 : 0,
      fill: onPage(palette).ink,
    } as const;
    const alpha = ALPHAS[item.style.state];
    const ring = item.id === tree.current ? [draw.circle(at, 7, { stroke: palette.terms[0], width: 2 })] : [];
    const last = lastOnLevel[item.level];
    if (last?.alpha !== alpha || dot.x >= last.x + last.w)
      return [(lastOnLevel[item.level] = { ...dot, alpha }), ...ring];
    last.w = dot.x + size - last.x;
    return ring;
  });
}

function paintFold({ fold = '', slot }: Placed, { unit, surface, line, muted }: Palette): draw.Shape[] {
  const ground = draw.rect(draw.around(ORIGIN, slot - 6 * unit, 24 * unit), 12 * unit, { fill: surface, stroke: line });
  return [ground, draw.text(ORIGIN, fold, { size: 11.5 * unit, fill: muted })];
}

/** A node without its text, around the origin. */
function picture(item: Placed, { tree, miniatures, isWhole }: Layout, palette: Palette): draw.Shape[] {
  const { id, node, style, w, h } = item;
  const { unit } = palette;
  const { ink, muted } = onPage(palette);
  if (h <= DOT) return [draw.circle(ORIGIN, DOT / 2, { fill: ink })];
  const box = draw.around(ORIGIN, w, h);
  const inner = isInner(node.role);
  const body = miniatures ? [...miniatures.paint(node.picture, box)] : symbol(item, tree, palette);
  // In rows, the titles say whose turn it is.
  if (miniatures && inner && isWhole) body.push(smallSign(node.role, { x: box.x - 7 * unit, y: 0 }, 3.6 * unit, ink));
  // A stub says that there is more below than was kept.
  if (isWhole && inner && node.children.length === 0 && node.size > 1)
    body.push(draw.path(`M0 ${h / 2 + 24 * unit}v8m-7 -1l7 -7l7 7`, { stroke: muted, alpha: 0.6 }));
  const shapes = [draw.faded(body, !miniatures && style.state === 'ahead' ? 0.75 : ALPHAS[style.state])];
  if (id === tree.current || style.isWrong) {
    const accent = style.isWrong ? palette.danger : palette.terms[0];
    const ring = draw.around(ORIGIN, w + (miniatures || !inner ? 7 : 12), h + 7);
    shapes.unshift(draw.rect(ring, 9, { fill: accent, alpha: 0.14 }), draw.rect(ring, 9, { stroke: accent, width: 2 }));
  } else if (miniatures && style.bold) {
    shapes.push(draw.rect(draw.inset(box, -1), w * 0.1, { stroke: ink, width: Math.min(2, edgeWidth(style)) }));
  }
  if (id === tree.previewed)
    shapes.push(draw.rect(draw.inset(box, -4), w * 0.1 + 3, { stroke: ink, dash: [2, 3], width: 1.5 }));
  return shapes;
}

/** The books' signs: a triangle up for MAX, down for MIN, and a circle for chance. */
function roleSign(role: Role, at: draw.Point, r: number, paint: draw.Paint): draw.Shape {
  if (role === 'chance') return draw.circle(at, r * 0.94, paint);
  const up = role === 'max' ? r : -r;
  return draw.path(`M${pair(at.x, at.y - up)}l${pair(r * 1.15, up * 1.9)}h${(-r * 2.3).toFixed(1)}Z`, paint);
}

const smallSign = (role: Role, at: draw.Point, r: number, ink: string): draw.Shape =>
  roleSign(role, at, r * 0.9, role === 'chance' ? { stroke: ink, width: 1.5 } : { fill: ink });

/** A textbook's node: its sign with its name, or a leaf's box with its value. */
function symbol({ id, node, w, h }: Placed, { nodes }: Tree, palette: Palette): draw.Shape[] {
  const { ink, surface, well, line, unit } = palette;
  const { role, label, value = 0, parent = id } = node;
  const write = (text: string, y: number, room: number, most: number): draw.Shape => {
    const size = Math.min(most * unit, room / draw.textWidth(text, 1));
    return draw.text({ x: 0, y }, text, { size, fill: ink, weight: 650 });
  };
  const edge = isCutOff(node) ? { stroke: ink, dash: [3, 3] } : { stroke: line };
  const box = draw.rect(draw.around(ORIGIN, w - 2, h - 2), h / 5, { fill: well, ...edge });
  const worth = (): string => `${isCutOff(node) ? '≈' : ''}${writerAt(nodes, parent)(value)}`;
  if (!isInner(role)) return [box, write(worth(), 0, w - 7, 15)];
  const sign = roleSign(role, ORIGIN, h / 2, { fill: role === 'min' ? well : surface, stroke: ink, width: 1.4 });
  return [sign, write(label, role === 'chance' ? 0 : h * (role === 'max' ? 0.16 : -0.16), w * 0.74, 12)];
}

/** A node's value and its note. */
function words({ node, style, w, h, slot, beside }: Placed, note: string | undefined, palette: Palette): draw.Shape[] {
  const { unit, surface } = palette;
  const { ink, muted } = onPage(palette);
  const { state, accent, blank, under = [] } = style;
  const faint = style.faint && !beside;
  const value = style.value && (node.role === 'cached' ? '↺ ' : '') + style.value;
  const type = {
    size: 12.5 * unit,
    fill: faint || state !== 'done' ? muted : ink,
    weight: faint || state === 'cut' ? 400 : 650,
  };
  const line = (index: number): draw.Point => ({ x: 0, y: h / 2 + (12 + index * LINE) * unit });
  const shapes = under.map((text, index) => draw.text(line(index + 1), text, { size: type.size, fill: ink }));
  const side = { x: w / 2 + 7 * unit, y: 0 };
  const isNoteBeside = beside && note && !accent;
  if (blank) shapes.push(draw.rect(draw.around(line(0), 44, 20), 4, { stroke: muted, fill: surface }));
  else if (value && beside)
    shapes.push(draw.text({ ...side, y: isNoteBeside ? 8 * unit : 0 }, value, { ...type, align: 'start' }));
  else if (value)
    shapes.push(draw.text(line(0), value, { ...type, size: Math.min(type.size, (slot - 6) / boldWidth(value)) }));
  if (!note) return shapes;
  if (isNoteBeside)
    return [...shapes, draw.text({ ...side, y: -8 * unit }, note, { size: 11.5 * unit, fill: muted, align: 'start' })];
  const stroke = state === 'cut' ? undefined : accent;
  const pill = { size: (stroke ? 11.5 : 9.5) * unit, ink: accent ?? palette.muted, fill: surface, stroke };
  return [...shapes, ...draw.pill({ x: 0, y: -h / 2 - (stroke ? 14 : 10.5) * unit }, note, pill)];
}

/** What each row is. The titles stay in the left margin, and the tree slides under them. */
function paintTitles(layout: Layout, camera: Camera, palette: Palette): draw.Shape[] {
  const { items, margin } = layout;
  if (margin === 0) return [];
  const isSlim = margin < MARGINS.wide * palette.unit;
  const { unit } = palette;
  const { ink, muted } = onPage(palette);
  const size = (isSlim ? 10 : 12) * unit;
  const bold = { size, fill: ink, weight: 650, align: 'start' } as const;
  const x = isSlim ? 0 : 15 * unit;
  const firsts = items.filter((item) => item.h > DOT && item === (item.parent?.children[0] ?? item));
  const titles = firsts.flatMap((first) => {
    const { y } = seen(layout, camera, first);
    if (!first.parent) return draw.text({ x, y }, 'Now', bold);
    const { role, prompt } = first.parent.node;
    const sign = smallSign(role, { x: 5 * unit, y: y - (isSlim ? 14 : 8) * unit }, 4.2 * unit, ink);
    if (isSlim)
      return [sign, ...prompt.split(/ (.*)/, 2).map((text, i) => draw.text({ x, y: y + i * size * 1.2 }, text, bold))];
    const { visits, value } = first.node;
    const caption = visits ? 'visits and mean' : value === undefined ? 'no search' : (ROLE_CAPTIONS[role] ?? '');
    const plain = { size, fill: muted, align: 'start' } as const;
    return [sign, draw.text({ x, y: y - 8 * unit }, prompt, bold), draw.text({ x, y: y + 8 * unit }, caption, plain)];
  });
  const ground = draw.rect({ ...ORIGIN, w: margin, h: camera.height }, 0, { fill: palette.surface });
  return camera.x || camera.scale !== 1 ? [ground, ...titles] : titles;
}

/** A node for someone who cannot see it. */
export function describeNode({ id, node, fold }: Placed, tree: Tree, snapshot: Snapshot): string {
  const own = fold ?? tree.describe?.(id);
  if (own !== undefined) return own;
  const { state, value, note, under = [] } = tree.styleOf(id);
  const isNumber = snapshot.kit.textbook && !isInner(node.role) && Number(node.label) === node.value;
  const progress = state === 'cut' && node.role === 'mirrored' ? 'a mirror image' : STATE_WORDS[state];
  const head = [capital(nodeName(node, snapshot)), isInner(node.role) && node.role, !isNumber && value];
  return [...head, ...under, state !== 'cut' && note, progress].filter(Boolean).join(', ');
}
