import { html, type TemplateResult } from 'lit-html';
import { counted, number, signed } from '../../draw/format';
import type { PieceTables, StaleLeaf } from '../../engine/types';
import type { Context, Tool } from '../../panels/panel';
import { field, type Choice } from '../../views/widgets';
import type { Store } from '../../state/store';
import { Answer } from '../../tools/answer';
import { Chart } from '../../tools/chart';
import { tablePlot } from '../../views/plot/tables';
import { miniature } from '../../views/miniature';
import { visit } from '../../tools/visit';

/** Both kings are castled, and few pieces are left to keep them there. */
const EXAMPLE = '3r2k1/pp3ppp/8/8/8/6P1/PP3P1P/4R1K1 w - - 0 1';

/** The piece-square tables that a search builds at its root, and the leaves where they have gone stale. */
export class Tables implements Tool {
  private readonly chart = new Chart();
  private readonly found = new Answer<PieceTables>(this.store.changed);
  private piece = '0';

  constructor(private readonly store: Store) {}

  update(): void {
    const { game, status, autoplay } = this.store;
    if (!autoplay.fastForward)
      this.found.ask([status?.look.position, status?.depth], () => game?.session.call('pieceTables'));
  }

  private example(): Promise<void> {
    const player = { preset: 'root-tables', formula: 'squares + stale' };
    return this.store.takeOver(() => visit(this.store, { position: EXAMPLE, player }));
  }

  render(context: Context): TemplateResult {
    const { store } = this;
    const { value: found, error: fault } = this.found;
    const pieces = found?.tables[0]?.map(([name], index): Choice => [String(index), name]) ?? [];
    const leaf = ({ path, labels, picture, error }: StaleLeaf): TemplateResult =>
      html`<li><button class="quiet entry" aria-pressed=${store.preview.shown?.path.join() === path.join()} @click=${() => store.preview.pin({ path, labels })}>
        ${miniature(picture, context, labels.join(' '))}<span><b>${labels.join(' ')}</b><br />Off by ${signed(error)}</span></button></li>`;
    const summary = found?.stale
      ? html`The tables are stale at <b>${number(found.stale, 0)}</b> of ${number(found.leaves, 0)} leaves,
          ${counted(found.depth, 'move')} on: there a king has changed its shelter. Press one to see it.`
      : 'No leaf is stale here, since no king can change its shelter in time.';
    return html`<header role="none" class="tool"><h2>The root’s tables</h2><span class="subtitle"></span>
        <button class="small" @click=${() => this.example()} title="The king’s shelter">Example</button></header>
      <div class="scroller tool long-run column spaced arena">
        <div class="setup">${field('Piece', pieces, this.piece, (piece) => (this.piece = piece))}</div>
        <p class="verdict" part="verdict" role="status">${found ? summary : fault}</p>
        <div class="staleness wrap"><div class="table-map">${this.chart.render(found && tablePlot(found, Number(this.piece), context), [found], context.palette)}</div>
        <div><ol class="blunders" aria-label="Stale leaves">${found?.listed.map(leaf)}</ol></div></div>
        <p class="note">Three presets mend this: mixed-tables adds an end-point term, late-tables builds the tables later,
          and moving-tables moves the bonuses with the king.</p>
      </div>`;
  }
}
