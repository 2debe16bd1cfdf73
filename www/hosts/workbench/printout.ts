import { html, type TemplateResult } from 'lit-html';
import { css } from '../../draw/css';
import { svgOf } from '../../draw/svg';
import { drawingOf, type DrawingName } from '../../panels/drawings';
import type { Context } from '../../panels/panel';
import { whyPicked } from '../../views/why';
import { table } from '../../views/table/table';
import { termTable } from '../../views/terms';
import { box, place, type Layout } from './layout';

const PAPER: Layout<DrawingName | 'terms' | 'verdict'> = [
  box('beside row', 'board', 'terms'),
  box('', 'verdict', 'tree'),
  'plot',
];

/** The panels on paper: sharp drawings and plain text, without controls. A slide has only its height on screen. */
export function printout(context: Context, screenHeight = 0): TemplateResult {
  const { store, status, kit, analysis } = context;
  const { panels, activeTool } = store;
  const drawn = (name: DrawingName): unknown => {
    const drawing = (panels.has(name) || (name === 'tree' && activeTool.tool)) && drawingOf(name, context);
    return drawing && svgOf(drawing);
  };
  const terms =
    (panels.has('terms') || panels.has('formula')) && !kit.textbook && termTable({ ...context, hidden: undefined });
  const parts = {
    board: () => drawn('board'),
    tree: () => drawn('tree'),
    plot: () => drawn('plot'),
    terms: () => terms && html`<div><code>${status.settings.formula}</code>${table(terms)}</div>`,
    verdict: () =>
      panels.has('tree') &&
      !activeTool.tool &&
      analysis &&
      html`<p class="verdict">${whyPicked(analysis, store.liveSearch.reason, context)}</p>`,
  };
  const page = activeTool.tool?.printout?.(context) ?? place(PAPER, parts);
  return html`<div class="printout" style=${css({ '--screen-height': `${screenHeight}px` })}>${page}</div>`;
}
