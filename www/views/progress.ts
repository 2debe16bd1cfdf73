import { html, nothing } from 'lit-html';
import { percent } from '../draw/format';

/** `share` is how much of Python has arrived, while something waits for it. */
export function pythonProgress(share: number | undefined, manner = ''): unknown {
  if (share === undefined) return nothing;
  return html`<p class="note row spaced ${manner}" role="status"><progress aria-label="Python" value=${share}></progress>
    ${share < 1 ? `Loading Python, once: ${percent(share)} of 6 MB` : 'Starting Python…'}</p>`;
}
