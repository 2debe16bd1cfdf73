// Play: the board at full size, with a score, a few buttons and a coach. This folder may import the lab's records,
// the workbench's `place`, and all outside `hosts/`.

import { html, nothing, type TemplateResult } from 'lit-html';
import type { Controls } from '../../controls/controls';
import type { BoardPanel } from '../../panels/board';
import { boardSize } from '../../panels/board-size';
import { announcement } from '../../panels/caption';
import { icon } from '../../views/icons';
import type { Context } from '../../panels/panel';
import { clockButton } from '../../panels/scoreboard';
import { pad, speedControl } from '../../panels/transport';
import { iconButton, menu, toggle } from '../../views/widgets';
import { score } from '../../views/score';
import type { ToolName } from '../../scene/show';
import type { Cause } from '../../state/core';
import type { ReviewState } from '../../state/review';
import type { Store } from '../../state/store';
import { kitOf } from '../../tools/kit';
import type { Autosave } from '../lab/autosave';
import { box, place, type Layout } from '../workbench/layout';
import { card, link, ReasonCard } from './card';
import { HintPanel } from './hint';
import { MoveList } from './move-list';
import { newGame } from './new-game';
import { coachChoice, opponentChoice, standing, type SeatChange } from './opponent';
import { ReviewPanel } from './review';
import { BlunderWarning } from './warning';

const PLAY: Layout<'score' | 'board' | 'advice' | 'dismiss' | 'moves' | 'pad' | 'actions'> = [
  'score',
  'board',
  box('coach column tight', 'advice', 'dismiss', 'moves'),
  'pad',
  'actions',
];

export class PlayView {
  private readonly moveList = new MoveList(this.store);
  private readonly reasons = new ReasonCard(this.store, this.board);
  private readonly hint = new HintPanel(this.store, this.reasons, (instead) => this.explain('why-not', instead));
  private readonly warning = new BlunderWarning(this.store, this.reasons);
  private readonly review = new ReviewPanel(this.store, this.reasons, (tool, instead) => this.explain(tool, instead));
  private controls?: Controls;

  constructor(
    private readonly store: Store,
    private readonly board: BoardPanel,
    private readonly autosave: Autosave,
    private readonly explainWith: (tool: ToolName) => void,
  ) {
    store.takeMove = (move) => this.takeMove(move);
  }

  private explain(tool: ToolName, instead?: string): void {
    this.store.setView({ instead });
    this.explainWith(tool);
  }

  /** A move that is only tried leaves the game as it is, so its piece goes back. */
  private takeMove(move: string): boolean {
    const { taker } = this;
    if (!taker) return false;
    this.controls?.onStatus?.('seek');
    this.store.preview.clear();
    // A move that is not legal is a slip, as it is in the game.
    const ignore = (): void => undefined;
    void this.store.game?.session.call('look', [move]).then(() => taker === this.taker && taker.tryMove(move), ignore);
    return true;
  }

  private get taker(): ReviewState | HintPanel | undefined {
    const { store, hint, review } = this;
    return store.playing ? (review.state ?? (hint.takesMoves ? hint : undefined)) : undefined;
  }

  /** Play is left, or come back to. A review waits until a move is made. */
  leave(): void {
    this.hint.forgetQuestion();
    this.warning.clear();
  }

  onSceneChange(cause: Cause | 'view'): void {
    const { store, review } = this;
    if (cause === 'view') return;
    this.hint.forgetQuestion();
    if (cause === 'player') return;
    // A phrase that goes from under the pointer gives no sign of leaving.
    store.ringed = undefined;
    // The review itself goes through the game.
    if (cause === 'seek' && review.state) return review.follow();
    review.forget();
    this.leave();
    if (cause === 'move' && store.playing && this.autosave.settings.warns) this.warning.check();
    if (store.status?.seats.length === 2 && cause !== 'fastForward') this.moveList.fetch();
  }

  render(context: Context, best: string | undefined): TemplateResult {
    const { store, status, catalogue, controls } = context;
    const { hint, review, warning } = this;
    const { state } = review;
    const { width, height } = status.look.picture;
    this.controls = controls;
    const close = (): void => {
      hint.forgetQuestion();
      store.closeHint();
    };
    const parts = {
      score: () => (state ? review.graph(state, context) : this.score(context, best)),
      board: () => this.board.render({ ...context, ...this.onBoard(context) }),
      advice: () => (state ? review.card(state, context) : this.advice(context)),
      dismiss: () => hint.isOpen && iconButton('close', 'Close the hint', close, false, 'quiet dismiss'),
      moves: () => catalogue.sides.length > 1 && this.moveList.render(context, state),
      pad: () => (!state || state.puzzle) && pad(context),
      actions: () => (state ? review.actions(state, context) : this.actions(context)),
    };
    return html`<div class="play" tabindex="-1" ?data-tall=${height > width * 1.3} ?data-falling=${controls.clock?.running} ?data-hinted=${hint.isOpen || warning.reason} ?data-reviewing=${state}>
      ${place(PLAY, parts)} ${announcement(context)}
    </div>`;
  }

  /** What the coach changes on the board. A line that is played out has no marks. */
  private onBoard(context: Context): Partial<Context> {
    const { hint, review, warning } = this;
    const facing = review.state?.side;
    if (context.ahead) return { facing, hinted: false, advice: { rings: [], moves: [] } };
    if (review.state) return { facing, hinted: false, advice: review.advice(review.state, context) };
    if (warning.reason) return { advice: warning.advice(context) };
    return hint.isOpen ? { hinted: context.hinted && !hint.marksMove(context), advice: hint.advice(context) } : {};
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
    const warnings = toggle('Warn me of blunders', Boolean(this.autosave.settings.warns), (warns) =>
      this.autosave.change(() => ({ warns })),
    );
    const [state, opponent] = standing(context);
    const options = html`${opponentChoice(context, setSeats)} ${coachChoice(context)} ${status.seats.length > 1 ? warnings : nothing}
      ${boardSize(context, (changed) => store.restart({ options: changed }))} ${kitOf(store).playOptions?.(context)}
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
    const { hint, review, warning } = this;
    if (store.notice) return card(html`<span class="error">${store.notice}</span>`);
    const own = kitOf(store).playNote?.(context);
    if (store.editor.active) return card(own);
    if (review.asksSide) return review.sideQuestion(context);
    if (status.outcome) {
      const words = html`<b>${status.outcome}.</b> ${store.news ?? kit.remark?.(status)}`;
      return card(words, status.length > 0 && link('Review my game →', () => review.open(context)));
    }
    if (warning.reason) return warning.render(context, warning.reason);
    if (hint.isOpen) return hint.render(context);
    if (store.autoplay.waitsForOpponent) {
      const playOn = link('Play on from here →', () => store.autoplay.step());
      return card('This is an earlier position, with your opponent to move.', playOn);
    }
    const isPasted = status.seats.length > 1 && status.seats.every((seat) => seat === 'person') && !store.hasMoved;
    const note = own ?? controls.prompt ?? store.news ?? kit.remark?.(status) ?? status.caveat;
    const asks = isPasted && status.length > 0;
    return html`${asks ? review.sideQuestion(context) : nothing}<div class="advice plain muted"><p role="status">${note ?? (status.at < 4 && !asks ? controls.help[touch ? 'touch' : 'keys'] : nothing)}</p></div>`;
  }

  private actions({ store, status, controls }: Context): TemplateResult {
    const { autoplay } = store;
    const over = Boolean(status.outcome);
    const hint = (): void => {
      controls.clock?.pause();
      this.hint.forgetQuestion();
      this.review.asksSide = false;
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
        seats: fresh.seats?.slice(0, status.seats.length),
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
