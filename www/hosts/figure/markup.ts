// A figure's content as HTML. Its styles are inline, so that it looks the same live, in a built page and in a feed.
// All but a table is made of spans, which may stand inside a paragraph.

import { html, nothing, type TemplateResult } from 'lit-html';
import { live } from 'lit-html/directives/live.js';
import { css } from '../../draw/css';
import { number } from '../../draw/format';
import { svgOf } from '../../draw/svg';
import { legend } from '../../views/legend';
import { table } from '../../views/table/table';
import { TILE_GAP, TILE_PADDING, type Content, type Tile, type Tiles } from './content';
import type { FigureModel } from './model';
import type { Playback } from './playback';

const FAINT = 'opacity:.72';
const BUTTON = 'all:unset;outline:revert;cursor:pointer;min-width:24px;white-space:nowrap;text-align:center';
const TYPE =
  'font-size:max(13px,.86em);line-height:1.35;font-variant-numeric:lining-nums tabular-nums;text-align:left;text-indent:0;white-space:normal';
const SIGNS = {
  play: 'M3 1l10 6-10 6z',
  pause: 'M2 1h4v12H2zM8 1h4v12H8z',
  back: 'M10 1 4 7l6 6',
  next: 'm4 1 6 6-6 6',
};

const styles = (...parts: unknown[]): string => parts.filter(Boolean).join(';');
const span = (style: string, content: unknown): TemplateResult => html`<span style=${css(style)}>${content}</span>`;
const percent = (share: number): string => `${+(share * 100).toFixed(2)}%`;

function tileMarkup(tile: Tile, index: number, fixedHeight = false): TemplateResult {
  const { caption, note, move, chosen, lit, faded, spots } = tile;
  const picture = styles(
    `display:block;width:100%;height:${fixedHeight ? `${tile.height}px` : 'auto'};margin:0;overflow:visible`,
    faded && 'opacity:.55',
    spots?.length && 'cursor:pointer',
  );
  const holder = styles(
    'display:block;min-width:0',
    move && `padding:${TILE_PADDING}px;border-radius:9px;outline-offset:-1px`,
    (chosen || lit) && `outline:1.5px ${chosen ? 'solid' : 'dashed'}`,
    lit && 'background:color-mix(in srgb,currentColor 8%,transparent)',
  );
  const first = styles('display:block;margin-top:.4em;overflow-wrap:anywhere', (!move || chosen) && 'font-weight:700');
  const second = styles(
    'display:block;font-size:.88em',
    FAINT,
    !move && 'white-space:nowrap;overflow:hidden;text-overflow:ellipsis',
  );
  const lines = [caption ? span(first, `${caption} `) : nothing, note ? span(second, `${note} `) : nothing];
  return html`<span data-tile=${index} style=${css(holder)}>${svgOf(tile, { style: picture })}${lines}</span>`;
}

function tilesMarkup({ tiles, least, keys, fixedHeight }: Tiles): unknown[] {
  const share = `${percent(1 / tiles.length)} - ${TILE_GAP}px`;
  const columns = `repeat(auto-fit,minmax(max(min(${least}px,100%),${share},1px),1fr))`;
  const grid = tiles.length > 1 ? `grid;grid-template-columns:${columns};gap:${TILE_GAP}px` : 'block';
  const placed = tiles.map((tile, index) => tileMarkup(tile, index, fixedHeight));
  return [span(`display:${grid};text-align:center`, placed), keys ? legend(keys) : nothing];
}

const BAR =
  'display:flex;align-items:center;justify-content:flex-end;gap:.6em;height:32px;margin-top:.3em;font-size:.85em';

/** Back, on and the scrubber. Without a script only the count shows, in the same room. */
function stepBar(model: FigureModel, length: number, isLive: boolean): TemplateResult {
  const { step } = model;
  const go = (label: string, sign: string, to: number): TemplateResult =>
    html`<button aria-label=${label} style=${css(`${BUTTON};display:grid;place-items:center;height:32px;min-width:32px`)}
      @click=${() => model.setStep(to)}><svg width="14" height="14" aria-hidden="true"><path d=${sign} fill="none" stroke="currentColor" stroke-width="2" /></svg></button>`;
  const scrubber = html`<input type="range" aria-label="Step" min="1" max=${length} .value=${live(String(step + 1))}
    style=${css(`--done:${percent(step / (length - 1 || 1))}`)}
    @input=${({ target }: Event) => model.setStep(Number((target as HTMLInputElement).value) - 1)} />`;
  const whole = number(length, 0);
  const count = span(
    `white-space:nowrap;text-align:right;min-width:${3 + 2 * whole.length}ch;${FAINT}`,
    `${isLive ? '' : 'step '}${number(step + 1, 0)} of ${whole}`,
  );
  // After the last step, Next begins again.
  const controls = [go('Step back', SIGNS.back, step - 1), go('Next step', SIGNS.next, (step + 1) % length), scrubber];
  return span(BAR, isLive ? [...controls, count] : count);
}

/** Pause, the scrubber and the count of moves. Without a script only the count shows, in the same room. */
function bar(model: FigureModel, playback: Playback, isLive: boolean): unknown {
  const { playing, at, length, settings } = playback;
  const toggle = (style: string, sign: unknown): TemplateResult =>
    html`<button aria-label=${playing ? 'Pause' : 'Play'} style=${css(`${BUTTON};${style}`)}
      @click=${() => playback.setPlaying(!playback.playing)}>${sign}</button>`;
  if (model.options.inline) return isLive ? toggle('position:absolute;inset:0', nothing) : nothing;
  const sign = html`<svg width="14" height="14" aria-hidden="true"><path d=${SIGNS[playing ? 'pause' : 'play']} fill="currentColor" /></svg>`;
  const scrubber = html`<input type="range" aria-label="Move" min=${settings.first} max=${length} .value=${live(String(at))}
    style=${css(`--done:${percent((at - settings.first) / (length - settings.first || 1))}`)}
    @input=${({ target }: Event) => playback.scrub(Number((target as HTMLInputElement).value))} />`;
  const count = span(
    `white-space:nowrap;text-align:right;min-width:${5 + number(length, 0).length}ch;${FAINT}`,
    `move ${number(at, 0)}`,
  );
  const chance = model.options.show === 'race' && model.game?.catalogue.chance?.split(' ').at(-1);
  const reseed = html`<button style=${css(`${BUTTON};line-height:28px;${FAINT}`)} @click=${() => model.reseed()}>↻ Other ${chance}s</button>`;
  return span(
    BAR,
    isLive
      ? [toggle('display:grid;place-items:center;height:28px', sign), scrubber, count, chance ? reseed : nothing]
      : count,
  );
}

/** A rendered page cannot be drawn again for its width, so `narrow` is what a phone shows instead. */
export function figureMarkup(model: FigureModel, content: Content, isLive: boolean, narrow?: Tiles): TemplateResult {
  const { playback, options } = model;
  const { alt, width, inline, autoplay, show, caption } = options;
  const { tiles = [], widest, words } = 'tiles' in content ? content : {};
  const [only] = tiles.length === 1 ? tiles : [];
  // A board leaves some of the screen to the text.
  const tallest = only?.painting ? Math.round((75 * only.width) / only.height) : 999;
  const style = styles(
    inline ? 'display:inline-block;vertical-align:top;width:100%' : 'display:block',
    'position:relative;margin:0 auto;break-inside:avoid',
    width
      ? `width:${width}px;max-width:100%`
      : `max-width:${widest ? `min(${Math.round(widest)}px,${tallest}vh)` : 'none'}`,
    TYPE,
  );
  const placed = (own: Tiles): unknown[] =>
    tilesMarkup({ ...own, tiles: own.tiles.map((tile) => (only && alt ? { ...tile, title: alt } : tile)) });
  const wide = 'tiles' in content ? placed(content) : table(content);
  const body = narrow
    ? html`<span data-wide style="display:block">${wide}</span><span data-narrow style="display:none">${placed(narrow)}</span>`
    : wide;
  const steps = show === 'steps' && model.details?.study?.length;
  // A step's sentence keeps the room of the longest, and its controls lie above it.
  const told = html`<span aria-live=${steps && isLive ? 'polite' : nothing}
    style=${css(`display:block;margin-top:.3em;${steps ? 'min-height:4.05em' : `text-align:center;${FAINT}`}`)}>${words}</span>`;
  const under = [
    steps && stepBar(model, steps, isLive),
    words && told,
    playback && (autoplay || show === 'race') && bar(model, playback, isLive),
    caption && !inline && span('display:block;margin-top:.6em;text-align:center', caption),
  ];
  const label = (!only && alt) || undefined;
  return html`<span role=${label ? 'group' : nothing} aria-label=${label ?? nothing} dir="ltr" style=${css(style)}
    >${body}${under.filter(Boolean)}</span>`;
}
