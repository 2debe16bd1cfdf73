// A figure's attributes.

import type { SceneSource } from '../../engine/types';
import { readTheme, sceneSource, type Attributed } from '../../scene/attributes';
import { FIELD_NAMES, isOn, readNumber, wrong } from '../../scene/fields';
import { WIDTHS } from './content';
import { KINDS, unusedAmong, type Kind } from './uses';

const OWN =
  'scene theme alt caption piece width inline rotate crop rings labels arrows autoplay loop speed top metrics published';
export const FIGURE_ATTRIBUTES = [...FIELD_NAMES, ...OWN.split(' ')];

/** What any element may have, and what tools add to it. */
const FOREIGN =
  /[^a-z]|^(on|item)|^(id|class|style|title|lang|dir|hidden|slot|part|role|tabindex|translate|inert|markdown|xmlns|features|network)$/;

/** Other names with a hyphen may be a framework's, so they are reported and no more. */
const MISSPELT = /^(?!data-|aria-)[a-z]{2,}[-_][a-z_-]+$/;

const MAX_CAPTION = 1000;

export interface FigureOptions {
  source: SceneSource;
  show: Kind;
  theme?: 'light' | 'dark';
  alt?: string;
  caption?: string;
  /** A sentence for each attribute that has no effect. */
  unused: string[];
  /** In pixels. */
  width?: number;
  /** The writer has chosen its width in some way. */
  sized: boolean;
  inline: boolean;
  quarterTurns: number;
  /** To the rows in use, to this many, or to these cells. */
  crop: boolean | number | string;
  piece?: string;
  rings: string;
  labels: string;
  arrows: string;
  autoplay: boolean;
  loop: boolean;
  /** Moves a second. */
  speed?: number;
  /** Only this many of the best moves. */
  top?: number;
  metrics: string[];
  published: boolean;
}

export type FigureSource = Attributed & Pick<Element, 'getAttributeNames'>;

export const sourceOf = (attributes: Map<string, string>): FigureSource => ({
  getAttribute: (name) => attributes.get(name) ?? null,
  getAttributeNames: () => [...attributes.keys()],
});

const ARENA_SETTING = /^(games|feature2?|goal|budgets?)$/;

export const unknownAttribute = (name: string): string =>
  `A figure has no attribute “${name.slice(0, 40)}”.${ARENA_SETTING.test(name) ? ` It goes in “arena”, as ${name === 'budget' ? 'budgets' : name}=….` : ''}`;

export function readOptions(source: FigureSource): FigureOptions {
  const names = source.getAttributeNames();
  const others = names.filter((name) => !FIGURE_ATTRIBUTES.includes(name));
  const unknown = others.find((name) => !FOREIGN.test(name));
  if (unknown) throw new Error(unknownAttribute(unknown));
  const text = (name: string): string => source.getAttribute(name)?.trim() ?? '';
  const flag = (name: string, usual = 'off'): boolean => isOn(source.getAttribute(name) ?? usual, name);
  const amount = (name: string, low: number, high: number, step?: number): number | undefined => {
    const value = readNumber(text(name).replace(/px$|deg$|°$/i, ''), name);
    if (value === undefined || (value >= low && value <= high && !(step && value % step))) return value;
    throw wrong(name, text(name), `from ${low} to ${high}${step ? ` in steps of ${step}` : ''}`);
  };
  // A link's `show` names the lab's panels, so only the attribute counts.
  const show = (text('show').toLowerCase() || 'board') as Kind;
  if (!KINDS.includes(show)) throw wrong('show', text('show'), `one of ${KINDS.join(', ')}`);

  const width = amount('width', 16, 4000);
  const loop = flag('loop');
  if (text('caption').length > MAX_CAPTION) throw wrong('caption', text('caption'), `up to ${MAX_CAPTION} letters`);
  const unused = [...unusedAmong(names, show), ...others.filter((name) => MISSPELT.test(name)).map(unknownAttribute)];
  if (/\bplot\s*[=:]/i.test(text('arena')))
    unused.push('A figure does not use “plot” in “arena”. Write show="reached" or show="spread".');
  const rows = (): boolean | number =>
    /^[1-9]/.test(text('crop')) ? (amount('crop', 1, 100, 1) ?? true) : flag('crop');
  return {
    source: sceneSource(source),
    show,
    theme: readTheme(source),
    alt: text('alt') || undefined,
    caption: text('caption').replace(/\s+/g, ' ') || undefined,
    unused,
    piece: text('piece') || undefined,
    width,
    sized: width !== undefined || text('style').includes('width'),
    inline: flag('inline'),
    quarterTurns: ((amount('rotate', -360, 360, 90) ?? 0) / 90 + 4) % 4,
    crop: /[a-z]\d|\d\s*[:–-]/i.test(text('crop')) ? text('crop') : rows(),
    rings: text('rings'),
    labels: text('labels'),
    arrows: text('arrows'),
    autoplay: flag('autoplay', loop ? 'on' : 'off'),
    loop,
    speed: amount('speed', 0.1, 1000),
    top: amount('top', 1, 300, 1),
    metrics: text('metrics')
      .toLowerCase()
      .split(/[\s,;]+/)
      .filter(Boolean),
    published: flag('published', 'on'),
  };
}

/** How wide a figure is where no page says. */
export const usualWidth = ({ width, inline, show }: FigureOptions): number =>
  width ?? (inline ? WIDTHS.inline : show === 'board' ? WIDTHS.board : WIDTHS.column);

/** A short name for what the attributes say. A figure that was rendered beforehand carries it. */
export function fingerprint(source: Attributed): string {
  const said = JSON.stringify(
    FIGURE_ATTRIBUTES.flatMap((name) => source.getAttribute(name)?.replace(/\s+/g, ' ').concat(name) ?? []),
  );
  return `1-${[...said].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0, 0).toString(36)}`;
}
