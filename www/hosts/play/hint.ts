// A hint: the coach's move with its reason, and the answer to a move that the person tries in its place.

import { html, type TemplateResult } from 'lit-html';
import type { Reason } from '../../engine/types';
import type { Context } from '../../panels/panel';
import type { Store } from '../../state/store';
import { ringsOf } from '../../views/reason';
import type { Advice } from '../../views/snapshot';
import { card, link, type ReasonCard } from './card';

const withNote = (reason: Reason, note?: string): Reason =>
  note ? { ...reason, parts: [...reason.parts, { text: ` ${note}`, cells: [], is_move: false }] } : reason;

export class HintPanel {
  /** The person has asked about a move of their own, and then made it. */
  private asking?: { move?: string; reason?: Reason };

  constructor(
    private readonly store: Store,
    private readonly reasons: ReasonCard,
    private readonly showNumbers: (instead?: string) => void,
  ) {}

  get isOpen(): boolean {
    return this.store.hinted || this.asking !== undefined;
  }

  /** A move on the board is only tried, also after an answer, since whoever hears one is likely to try the next. */
  get takesMoves(): boolean {
    return this.asking !== undefined;
  }

  forgetQuestion(): void {
    if (this.asking) this.store.game?.session.stop('whyNot');
    this.asking = undefined;
  }

  tryMove(move: string): void {
    const { store } = this;
    const asking: typeof this.asking = (this.asking = { move });
    const answer = (reason?: Reason): void => {
      asking.reason = reason;
      store.changed();
    };
    store.game?.session.start('whyNot', [move, Boolean(store.liveSearch.overturned), true], answer, store.report);
    store.changed();
  }

  advice({ status }: Context): Advice {
    const { asking, store } = this;
    if (asking) {
      const cells = asking.reason?.steps[0]?.cells ?? [];
      return { rings: ringsOf(asking.reason), moves: [{ cells, kind: 'tried' }] };
    }
    const { choice, reason } = store.liveSearch;
    const { cells = [] } = status.legal.find(({ text }) => text === choice) ?? {};
    // A painter shows a larger move by itself.
    const isPointed = cells.length === 1;
    return { rings: choice ? ringsOf(reason) : [], moves: isPointed ? [{ cells, kind: 'hint' }] : [] };
  }

  /** It marks a move itself, the person's or the coach's, in place of the painter. */
  marksMove(context: Context): boolean {
    return this.advice(context).moves.length > 0;
  }

  render(context: Context): TemplateResult {
    const { store, asking, reasons } = this;
    const { analysis, choice, reason, error, failed, overturned } = store.liveSearch;
    const ask = (): void => {
      this.asking = {};
    };
    const back = link('Back to the hint', () => (this.forgetQuestion(), store.hint()));
    if (asking && !asking.move) return card('Make the move that you had in mind. It will not be played.', back);
    if (asking && !asking.reason) return card('Thinking…');
    const numbers = link('The numbers', () => this.showNumbers(asking?.move), 'muted');
    if (asking?.move && asking.reason) {
      const { move } = asking;
      const play = link('Play my move', () => (this.forgetQuestion(), store.play(move)));
      const answer = withNote(asking.reason, 'Try another: it will not be played.');
      return reasons.render(context, answer, { links: [play, back, numbers] });
    }

    const label = analysis?.decision.moves.find(({ move }) => move === choice)?.label;
    if (!label) return card(failed ? error?.message : 'Thinking…');
    if (!reason) return card(html`<b>${label}</b>.`);
    const note =
      choice === 'hold' ? `Press ${context.touch ? '⇄' : 'C'} to hold.` : context.kit.hintNote?.(store.game?.options);
    const lead = overturned ? 'On a closer look: ' : '';
    return reasons.render(context, withNote(reason, note), { lead, links: [link('Why not my move?', ask), numbers] });
  }
}
