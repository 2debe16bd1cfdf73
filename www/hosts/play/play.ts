// Play: the board at full size, with a score, a few buttons and a coach. This folder may import the lab's records,
// the workbench's `place`, and all outside `hosts/`.

import { html, nothing, type TemplateResult } from 'lit-html';
import type { BoardPanel } from '../../panels/board';
import { announcement } from '../../panels/caption';
import { icon } from '../../views/icons';
import type { Context } from '../../panels/panel';
import { clockButton } from '../../panels/scoreboard';
import { pad, speedControl } from '../../panels/transport';
import { whyPicked } from '../../views/why';
import { iconButton, menu } from '../../views/widgets';
import { score } from '../../views/score';
import type { ToolName } from '../../scene/show';
import type { Cause } from '../../state/core';
import type { Store } from '../../state/store';
import { kitOf } from '../../tools/kit';
import type { Autosave } from '../lab/autosave';
import { box, place, type Layout } from '../workbench/layout';
import { MoveList } from './move-list';
import { newGame } from './new-game';
import { coachChoice, opponentChoice, standing, type SeatChange } from './opponent';
import { ReviewPanel } from './review';

const PLAY: Layout<'score' | 'board' | 'advice' | 'dismiss' | 'moves' | 'review' | 'pad' | 'actions'> = [
  'score',
  'board',
  box('coach column tight', 'advice', 'dismiss', 'moves', 'review'),
  'pad',
  'actions',
];

export class PlayView {
  private readonly moveList = new MoveList(this.store);
  private readonly review = new ReviewPanel(this.store, this.explainWith);

  constructor(
    private readonly store: Store,
    private readonly board: BoardPanel,
    private readonly autosave: Autosave,
    private readonly explainWith: (tool: ToolName) => void,
  ) {}

  onSceneChange(cause: Cause | 'view'): void {
    const { store } = this;
    if (cause === 'view') return;
    if (cause === 'player') return this.review.refresh();
    this.review.close();
    // A hint, and the term that it lit, were for the last position.
    if (store.playing) store.highlight(undefined);
    if (store.status?.seats.length === 2 && cause !== 'fastForward') this.moveList.fetch();
  }

  render(context: Context, best: string | undefined): TemplateResult {
    const { store, status, catalogue, controls } = context;
    const { width, height } = status.look.picture;
    // On a phone the review lies over the board, where a piece must not fall unseen.
    const reviewing = this.review.isOpen && !controls.clock?.running;
    const hint =
      store.hinted && !store.preview.pinned
        ? status.legal.find(({ text }) => text === store.liveSearch.choice)
        : undefined;
    const parts = {
      score: () => this.score(context, best),
      // A hinted move that fills one cell is ringed.
      board: () => this.board.render({ ...context, ringed: hint?.cells.length === 1 ? hint.cells : undefined }),
      advice: () => !reviewing && this.advice(context),
      dismiss: () =>
        store.hinted && iconButton('close', 'Close the hint', () => store.closeHint(), false, 'quiet dismiss'),
      moves: () => !reviewing && catalogue.sides.length > 1 && this.moveList.render(context),
      review: () => reviewing && this.review.render(context),
      pad: () => pad(context),
      actions: () => this.actions(context),
    };
    return html`<div class="play" tabindex="-1" ?data-tall=${height > width * 1.3} ?data-falling=${controls.clock?.running} ?data-hinted=${store.hinted} ?data-reviewing=${reviewing}>
      ${place(PLAY, parts)} ${announcement(context)}
    </div>`;
  }

  private score(context: Context, best: string | undefined): TemplateResult {
    const { store, status } = context;
    const setSeats = (change: SeatChange): Promise<void> =>
      store.takeOver(async () => {
        const seats = change(store.status?.seats ?? []);
        this.autosave.change((old) => ({ seats: { ...old.seats, [context.catalogue.game]: seats } }));
        await store.player.setSeats(seats);
      });
    const review = ({ target }: Event): void => {
      (target as Element).closest('details')?.removeAttribute('open');
      this.review.open(context);
    };
    const [state, opponent] = standing(context);
    const options = html`${opponentChoice(context, setSeats)} ${coachChoice(context)} ${kitOf(store).playOptions?.(context)}
      <div class="field"><span>The AI’s speed</span>${speedControl(store)}</div>
      <button ?disabled=${status.length === 0} @click=${review}>Review the moves so far</button>`;
    const face = status.stats.length > 0 ? icon('tune') : html`<span>${opponent}</span>${icon('tune')}`;
    return html`<div class="scoreboard row tight">
      ${score(context, best, state)} ${clockButton(context, status.at ? 'Resume' : 'Start')} ${menu('Game options', face, options)}
    </div>`;
  }

  /** Whatever most needs saying. */
  private advice(context: Context): TemplateResult {
    const { store, status, kit, controls, touch } = context;
    const { hinted, liveSearch, preview, notice } = store;
    const card = (words: unknown, button: unknown = nothing): TemplateResult =>
      html`<div class="advice"><p role="status" class=${notice ? 'error' : ''}>${words}</p> ${button}</div>`;
    if (notice) return card(notice);
    const own = kitOf(store).playNote?.(context);
    if (store.editor.active) return card(own);
    if (status.outcome) {
      const words = html`<b>${status.outcome}.</b> ${store.news ?? kit.remark?.(status)}`;
      return card(
        words,
        html`<button class="link" @click=${() => this.review.open(context)}>Review my game →</button>`,
      );
    }
    if (hinted) {
      const { analysis, choice, error } = liveSearch;
      const label = analysis?.decision.moves.find(({ move }) => move === choice)?.label;
      if (!analysis || !choice || !label) return card(liveSearch.failed ? error?.message : 'Thinking…');
      const show = (): void => {
        // The marks of all terms at once would bury the one that decided.
        const shares = analysis.margin?.terms ?? [];
        store.highlight(preview.pinned || shares.length === 0 ? undefined : shares.indexOf(Math.max(...shares)));
        preview.pin(preview.pinned ? undefined : { path: [choice], labels: [label] });
      };
      const button = html`<button class="link" @click=${show}>${preview.pinned ? '← Back to the game' : 'Show me on the board →'}</button>`;
      const reason = whyPicked(analysis, context, { toPlayer: true, point: (term) => store.highlight(term) });
      const note = choice === 'hold' ? `Press ${touch ? '⇄' : 'C'} to hold.` : kit.hintNote?.(store.game?.options);
      return card(html`${liveSearch.overturned ? 'A closer look changes the hint. ' : ''}${reason} ${note}`, button);
    }
    if (store.autoplay.waitsForOpponent) {
      const button = html`<button class="link" @click=${() => store.autoplay.step()}>Play on from here →</button>`;
      return card('This is an earlier position, with your opponent to move.', button);
    }
    const note = own ?? controls.prompt ?? store.news ?? kit.remark?.(status) ?? status.caveat;
    return html`<div class="advice plain muted"><p role="status">${note ?? (status.at < 4 ? controls.help[touch ? 'touch' : 'keys'] : nothing)}</p></div>`;
  }

  private actions({ store, status, controls }: Context): TemplateResult {
    const { autoplay } = store;
    const over = Boolean(status.outcome);
    const hint = (): void => {
      controls.clock?.pause();
      void store.enqueue(async () => store.hint());
    };
    const start = async (): Promise<void> => {
      const scene = await store.scene();
      if (!scene) return;
      const { game, options, player, view } = scene;
      const fresh = newGame(game, this.autosave.settings, await store.engine.freshSeed());
      await store.replace({
        ...fresh,
        options: { ...options, ...fresh.options },
        player,
        view: { ...view, ...fresh.view },
      });
    };
    return html`<div class="actions">
      ${iconButton('undo', 'Undo', () => store.undo(), !store.canUndo)}
      <button class="hint" ?disabled=${over} @click=${hint}>Hint</button>
      <button class="watch ${over ? '' : 'primary'}" ?disabled=${over} @click=${() => autoplay.toggle()}>
        ${icon(autoplay.running ? 'pause' : 'play')}${autoplay.running ? 'Take over' : 'Watch the AI'}
      </button>
      <button class="new ${over ? 'primary' : ''}" aria-label="New game" @click=${() => store.takeOver(start)}>
        <span>New<span class="more"> game</span></span>
      </button>
    </div>`;
  }
}
