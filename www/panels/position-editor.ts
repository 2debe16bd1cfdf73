import { html, type TemplateResult } from 'lit-html';
import { live } from 'lit-html/directives/live.js';
import type { Context } from './panel';
import { valueOf } from '../views/widgets';

/** Brushes for the board, and the position as text. */
export function positionEditor({ store, kit, look }: Context): TemplateResult {
  const { editor } = store;
  return html`<div class="position-editor stack">
    <div class="brushes wrap tight" role="group" aria-label="What to paint on the board">
      ${Object.entries({ 0: 'Empty', ...kit.painter.brushes(look.picture) }).map(
        ([code, name]) =>
          html`<button aria-pressed=${Number(code) === editor.brush} @click=${() => (editor.brush = Number(code))}>${name}</button>`,
      )}
      ${kit.editorButtons?.(store)}
    </div>
    <textarea class="mono" rows="2" aria-label="Position as text" aria-invalid=${editor.error !== undefined} spellcheck="false" autocapitalize="off"
      .value=${live(editor.text)} @input=${(event: Event) => editor.write(valueOf(event))}></textarea>
    <div class="caption row spaced">
      <p class="note ${editor.error ? 'error' : ''}" role="status">${editor.error ?? 'Paint on the board, or paste a position.'}</p>
      <button @click=${() => editor.cancel()}>Cancel</button>
      <button class="primary" ?disabled=${editor.error !== undefined} @click=${() => editor.finish()}>Done</button>
    </div>
  </div>`;
}
