import { html, nothing, type TemplateResult } from 'lit-html';
import type { Options } from '../engine/types';
import { icon } from '../views/icons';
import { score } from '../views/score';
import { boardSize } from './board-size';
import type { Context } from './panel';
import { entry, field, menu, namedChoices, toggle, type Choice } from '../views/widgets';

/** The score or the side to move, and the buttons that start something new. */
export function scoreboard(context: Context, best: string | undefined): TemplateResult {
  const { store, kit } = context;
  const brush = Number(Object.keys(kit.painter.brushes(context.look.picture))[0] ?? 0);
  const buttons = html`${clockButton(context, 'Play', 'quiet')}
    <button class="quiet" @click=${() => store.editor.begin(brush)}>Edit</button>
    <button class="quiet" aria-label="New game" @click=${() => store.restart()}><span>New<span class="wide-only"> game</span></span></button>
    ${menu('Game options', icon('tune'), gameOptions(context))}`;
  return html`<div class="scoreboard row" part="score">${score(context, best)} ${store.editor.active ? nothing : buttons}</div>`;
}

/** For a game that runs by the clock. */
export function clockButton({ status, controls: { clock } }: Context, toStart: string, kind = ''): unknown {
  if (!clock) return nothing;
  return html`<button class="clock ${kind}" ?disabled=${Boolean(status.outcome)}
    @click=${() => (clock.running ? clock.pause() : clock.resume())}>${clock.running ? 'Pause' : toStart}</button>`;
}

function gameOptions(context: Context): TemplateResult {
  const { store, kit, controls } = context;
  const { seed = 0, options = {} } = store.game ?? {};
  const restartWith = (changes: Options): Promise<void> => store.restart({ seed, options: { ...options, ...changes } });
  const setSeed = (text: string): void => {
    const digits = text.replace(/[\s,]/g, '');
    if (/^\d{1,15}$/.test(digits)) void store.restart({ seed: Number(digits) });
    else store.report({ message: 'A seed is a whole number of up to 15 digits.' });
  };
  const setGravity = (gravity: boolean): void => {
    controls.clock?.pause();
    store.setView({ gravity });
  };
  return html`${entry('Seed', String(seed), setSeed)}
    ${boardSize(context, restartWith)} ${kit.options?.(options, restartWith)}
    <p class="note">A change starts a new game, and Undo brings this one back. The same seed deals the same game.</p>
    <button @click=${() => store.restart({ seed })}>Restart with this seed</button>
    ${controls.clock ? toggle('Gravity (off to study)', store.view.gravity !== false, setGravity) : nothing}`;
}

/** Who plays each side of a game for two. */
export function seats({ store, status, catalogue }: Context): TemplateResult | typeof nothing {
  if (catalogue.sides.length < 2) return nothing;
  const choices: Choice[] = [['person', 'A person'], ['ai', 'This AI'], ...namedChoices(catalogue.presets)];
  // A seat that a scene gave a formula goes by the name before it.
  for (const held of status.seats)
    if (!choices.some(([offered]) => offered === held)) choices.push([held, held.replace(/: .*/s, '')]);
  const seat = (name: string, side: number): TemplateResult =>
    field(name, choices, status.seats[side], (choice) =>
      store.player.setSeats(status.seats.map((held, i) => (i === side ? choice : held))),
    );
  return html`<div class="seats row wide-fields">${catalogue.sides.map(seat)}</div>`;
}
