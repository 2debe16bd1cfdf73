import { html, nothing, type TemplateResult } from 'lit-html';
import { counted, number, percent } from '../../draw/format';
import type { Audit, Blunder, Defeat } from '../../engine/types';
import type { Context, Tool } from '../../panels/panel';
import type { Store } from '../../state/store';
import { miniature } from '../../views/miniature';
import { placeholder } from '../frame';
import { Query, stopControl } from '../query';
import { visit } from '../visit';

const PAGE = 40;
const VERBS: Record<string, string> = { win: 'wins', draw: 'draws', loss: 'loses' };

/** The player against the solver, in every position or in a sample of late ones. */
export class Mistakes implements Tool {
  readonly keepsPlayer = true;
  private readonly query = new Query(this.store, 'audit');
  private shown = PAGE;

  constructor(private readonly store: Store) {}

  update(): void {
    this.query.ask(JSON.stringify([this.store.status?.settings, this.store.game?.seed]));
  }

  render(context: Context): TemplateResult {
    const { query } = this;
    const { audit, progress = 0 } = query.current ?? {};
    const waiting =
      query.error ??
      `${query.stopped ? 'Stopped checking' : 'Checking'} positions against the solver: ${percent(progress)}`;
    return html`<header role="none"><h2>Where is this player wrong?</h2>${stopControl(this.store, query)}</header>
      ${audit ? this.findings(audit, context) : placeholder(waiting)}`;
  }

  private findings({ positions, blunders, defeats, calls }: Audit, context: Context): TemplateResult {
    const more = (): unknown => (this.shown += 5 * PAGE);
    const among = counted(positions, calls ? 'sampled late position' : 'position');
    const summary =
      blunders.length > 0
        ? html`It can throw away a win or a draw in <b>${number(blunders.length, 0)}</b> of ${among}.`
        : html`It makes <b>no mistake</b> in any of the ${among}.`;
    return html`<p class="verdict" part="verdict" role="status">${summary}</p>
      <ul class="defeats tool">${defeats.map((defeat, index) => this.defeat(context.catalogue.sides[index] ?? '', defeat))}
        ${signCheck(calls)}</ul>
      <div class="scroller tool">
        <ol class="blunders" aria-label="Mistakes, the earliest first">${blunders.slice(0, this.shown).map((blunder) => this.blunder(blunder, context))}</ol>
        ${blunders.length > this.shown ? html`<button class="quiet" @click=${more}>Show more of the ${number(blunders.length, 0)}</button>` : nothing}
      </div>`;
  }

  private defeat(side: string, defeat: Defeat | undefined): TemplateResult {
    if (!defeat) return html`<li class="row loose">As ${side} it cannot be beaten.</li>`;
    return html`<li class="row loose"><span>As ${side} it can be beaten: <span class="note">${defeat.labels.join(', ')}.</span></span>
      <button class="small" aria-label="Show how to beat it as ${side}" @click=${() => this.open(defeat.moves)}>Show</button></li>`;
  }

  private blunder({ moves, picture, side, played, better }: Blunder, context: Context): TemplateResult {
    const isHere = picture.cells.join() === context.status.look.picture.cells.join();
    // A cell's name keeps its capital.
    const solvers = better[0].replace(/^[A-Z](?!\d)/, (first) => first.toLowerCase());
    return html`<li><button class="quiet entry" aria-pressed=${isHere} @click=${() => this.open(moves)}>
      ${miniature(picture, context, `After ${moves.join(' ') || 'no move'}`)}
      <span><b>${context.catalogue.sides[side]}: ${played[0]} ${VERBS[played[1]]}</b><br />The solver’s ${solvers} ${VERBS[better[1]]}</span>
    </button></li>`;
  }

  private open(moves: string[]): Promise<void> {
    // The check starts from the game's usual start on this board.
    const { game } = this.store;
    const options = { ...game?.options, turn: undefined, size: game?.catalogue.sizes && game.options.size };
    return this.store.takeOver(() =>
      visit(this.store, { moves: moves.join(' '), options }, 'A position from Mistakes.'),
    );
  }
}

function signCheck(calls: Audit['calls']): unknown {
  if (!calls?.ci95) return nothing;
  return html`<li class="row loose"><span>Without a search, the formula’s sign names the winner in <b>${percent(calls.right)}</b> of
    ${counted(calls.positions, 'position')} <span class="note">(95%: ${calls.ci95.map(percent).join(' to ')})</span>.</span></li>`;
}
