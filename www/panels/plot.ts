import { html, nothing, type TemplateResult } from 'lit-html';
import { css } from '../draw/css';
import { number } from '../draw/format';
import * as draw from '../draw/shapes';
import { memoized, over, Stage } from '../draw/stage';
import type { Mistake } from '../engine/types';
import { coalesced } from '../state/coalesced';
import type { Store } from '../state/store';
import { swatch } from '../views/legend';
import { gamePlot } from '../views/plot/game';
import { drawPlot, frameOf, type Frame } from '../views/plot/plot';
import type { Context } from './panel';
import { scrubber } from './scrubber';

/** The total and each term over the game. It doubles as a slider through the moves. */
export class PlotPanel {
  readonly stage = new Stage();
  private readonly memo = memoized<{ shapes: draw.Shape[]; frame: Frame }>();
  private readonly seek = coalesced((store: Store, at: number) => store.seek(at));
  private pointed?: number;

  render(context: Context): TemplateResult {
    const { store, status, palette, highlighted } = context;
    const { plot, mistakes } = store.gameReview;
    const { stage, pointed } = this;
    const hidden = context.hidden?.terms;
    const inputs = [hidden, plot, mistakes, status, highlighted, pointed, stage.width, stage.height, palette];
    const { shapes, frame } = this.memo(inputs, () => {
      const strip = { ...gamePlot(context, { plot, mistakes, pointed }), axes: 'none' as const };
      return { shapes: hidden ? [] : drawPlot(strip, stage, palette), frame: frameOf(strip, stage, palette) };
    });
    const slider = scrubber({
      stage,
      frame,
      at: status.at,
      first: 0,
      last: status.length,
      go: (move) => this.seek(store, move),
      point: (move) => this.point(move),
      // A finger that has not yet chosen this embed is scrolling the page.
      mouseOnly: !context.active,
    });
    return html`<section class="plot" part="plot" aria-label="Over the game">
      ${caption(pointed ?? status.at, context)}
      <div class="stage">
        ${stage.render(shapes, palette.font)}
        ${slider}
        ${hidden ? nothing : flags(mistakes, frame, context)}
      </div>
    </section>`;
  }

  private point(move: number | undefined): void {
    this.pointed = move;
    this.stage.redraw();
  }
}

function caption(at: number, { store, status, kit, hidden }: Context): TemplateResult {
  const { plot } = store.gameReview;
  const total = plot?.terms[plot.at.indexOf(at)]?.reduce((sum, value) => sum + value, 0);
  const hasTotal = (plot?.terms[0]?.length ?? 0) > 1;
  return html`<p class="note row spread">
    <span>${hasTotal ? html`${swatch({ colour: 'var(--ink)' })}Total and terms over the game` : 'Over the game'}</span>
    <span>Move ${number(kit.moveNumber?.(status, at) ?? at, 0)}${total === undefined || hidden?.terms ? '' : html` · <b>${number(total)}</b>`}</span>
  </p>`;
}

/** Of flags too close to press apart, the worst has the button; the slider reaches the others. */
function flags(mistakes: Mistake[], frame: Frame, { store, status, kit }: Context): unknown[] {
  const taken: draw.Box[] = [];
  return mistakes.map(({ at, played, better, loss, words }) => {
    const box = draw.pressable(draw.around({ x: frame.at([at, 0]).x, y: 10 }, 0, 0));
    if (at >= status.length || taken.some((other) => draw.overlap(box, other))) return nothing;
    taken.push(box);
    const cost = words ? `(${words})` : `lost ${number(loss)}`;
    const label = `Move ${kit.moveNumber?.(status, at + 1) ?? at + 1}: ${played} ${cost} against ${better}`;
    return html`<button class="spot flag" style=${css(over(box))} aria-label=${label} title=${label} @click=${() => store.seek(at)}></button>`;
  });
}
