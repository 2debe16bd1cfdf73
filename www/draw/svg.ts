// Shapes as SVG: the same template goes into a page, onto paper and into a file.

import { html, nothing, svg, type TemplateResult } from 'lit-html';
import { unsafeSVG } from 'lit-html/directives/unsafe-svg.js';
import { css } from './css';
import type { Palette } from './palette';
import { rect, type Shape } from './shapes';

/** Shapes on a ground of a known size. */
export interface Drawing {
  /** What it shows, in words. */
  title: string;
  width: number;
  height: number;
  /** Without one it is set in its page's. */
  font?: string;
  shapes: Shape[];
}

const MARGIN = 14;
const ANCHORS = { start: 'start', center: nothing, end: 'end' };

/** A file has no page from which to inherit a colour. */
function withPlainColours(shape: Shape, ink: string): Shape {
  if (shape.kind === 'group') return { ...shape, shapes: shape.shapes.map((inner) => withPlainColours(inner, ink)) };
  const plain = (colour: string): string =>
    colour.replace(/^var\(--[\w-]+,\s*(.*)\)$/, '$1').replaceAll('currentColor', ink);
  if (shape.kind === 'text') return { ...shape, fill: plain(shape.fill) };
  return { ...shape, fill: shape.fill && plain(shape.fill), stroke: shape.stroke && plain(shape.stroke) };
}

/** With a margin, on a ground of its own. */
export function framed({ title, width, height, shapes }: Drawing, palette: Palette): Drawing {
  const w = Math.round(width + 2 * MARGIN);
  const h = Math.round(height + 2 * MARGIN);
  const ground = rect({ x: 0, y: 0, w, h }, 0, { fill: palette.surface });
  const inner = withPlainColours({ kind: 'group', shapes, x: MARGIN, y: MARGIN }, palette.ink);
  return { title, width: w, height: h, font: palette.font, shapes: [ground, inner] };
}

/** A number as an attribute, which is left out if it has its usual value. */
const short = (value: number | undefined, usual = 0): number | typeof nothing =>
  value === undefined || value === usual ? nothing : Math.round(value * 100) / 100;

function shapeSvg(shape: Shape): TemplateResult {
  const opacity = short(shape.alpha, 1);
  if (shape.kind === 'group') {
    const { x = 0, y = 0, scale = 1, clip } = shape;
    const transform = x || y || scale !== 1 ? `translate(${x} ${y}) scale(${scale})` : nothing;
    const inner = shape.shapes.map(shapeSvg);
    // A clip path would need an id, which two figures on a page might share.
    const cut =
      clip &&
      svg`<svg x=${clip.x} y=${clip.y} width=${clip.w} height=${clip.h} viewBox="${clip.x} ${clip.y} ${clip.w} ${clip.h}">${inner}</svg>`;
    return svg`<g transform=${transform} opacity=${opacity}>${cut ?? inner}</g>`;
  }
  if (shape.kind === 'text') {
    const { x, y, size, fill, weight = nothing, align = 'center' } = shape;
    return svg`<text x=${short(x)} y=${short(y + size * 0.36)} fill=${fill} opacity=${opacity}
      font-size=${short(size, NaN)} font-weight=${weight} text-anchor=${ANCHORS[align]}>${shape.text}</text>`;
  }
  const { fill = nothing, stroke = nothing } = shape;
  const width = short(shape.width, 1);
  const dash = shape.dash?.join(' ') ?? nothing;
  if (shape.kind === 'path')
    return svg`<path d=${shape.d} fill=${fill} stroke=${stroke} stroke-width=${width} stroke-dasharray=${dash} opacity=${opacity} />`;
  if (shape.kind === 'circle')
    return svg`<circle cx=${short(shape.x)} cy=${short(shape.y)} r=${short(Math.max(0, shape.r))}
      fill=${fill} stroke=${stroke} stroke-width=${width} stroke-dasharray=${dash} opacity=${opacity} />`;
  const w = Math.max(0, shape.w);
  const h = Math.max(0, shape.h);
  const rx = Math.max(0, Math.min(shape.r, w / 2, h / 2));
  return svg`<rect x=${short(shape.x)} y=${short(shape.y)} width=${short(w)} height=${short(h)} rx=${short(rx)}
    fill=${fill} stroke=${stroke} stroke-width=${width} stroke-dasharray=${dash} opacity=${opacity} />`;
}

/** What shapes share is said once, on a group, since a page's rules for `svg` would outweigh it there. */
const shapesSvg = (shapes: Shape[]): TemplateResult =>
  svg`<g fill="none" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">${shapes.map(shapeSvg)}</g>`;

const viewBox = ({ width, height }: Drawing): string => `0 0 ${+width.toFixed(2)} ${+height.toFixed(2)}`;

/** A drawing in a page. */
export function svgOf(drawing: Drawing, look: { class?: string; style?: string } = {}): TemplateResult {
  const { title, width, height, font = nothing, shapes } = drawing;
  return html`<svg viewBox=${viewBox(drawing)} width=${short(width)} height=${short(height)} role="img" aria-label=${title}
    font-family=${font} class=${look.class ?? nothing} style=${look.style ? css(look.style) : nothing}>${shapesSvg(shapes)}</svg>`;
}

/** A drawing as a file of its own. */
export function svgDocument(drawing: Drawing): TemplateResult {
  const { width, height, font = nothing, shapes } = drawing;
  // Without a browser lit fills in nothing inside a `<title>`, so this one is written whole.
  const title = unsafeSVG(`<title>${drawing.title.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</title>`);
  return html`<svg xmlns="http://www.w3.org/2000/svg" viewBox=${viewBox(drawing)} width=${short(width)} height=${short(height)}
    role="img" font-family=${font}>${title}${shapesSvg(shapes)}</svg>`;
}
