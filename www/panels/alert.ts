import { html, nothing, type TemplateResult } from 'lit-html';
import type { Scene } from '../engine/types';
import { textsToRun } from '../scene/code';
import type { SceneError } from '../state/external-scene';
import { iconButton } from '../views/widgets';

/** What was wrong with a scene from outside, and an offer of what can be saved. */
export function alert(
  { message, saved, withCode }: SceneError,
  open: (scene: Scene) => unknown,
  dismiss?: () => void,
): TemplateResult {
  const close = dismiss ? iconButton('close', 'Dismiss', dismiss, false, 'quiet') : nothing;
  if (withCode)
    return html`<div class="waiting-code stack bordered" role="alert">
      <div class="wrap"><p>${message}</p>
        <button class="primary" @click=${() => open(withCode)}>Run the code</button>${close}</div>
      <pre class="mono tinted" tabindex="0" aria-label="Code that has not run">${textsToRun(withCode).join('\n\n')}</pre>
    </div>`;
  return html`<div class="alert row spaced bordered" part="error" role="alert">
    <p class="fill breaks">${message} ${saved ? `What can be saved: ${saved.words}.` : nothing}</p>
    ${saved ? html`<button class="primary" @click=${() => open(saved.scene)}>Open that</button>` : nothing}
    ${close}
  </div>`;
}
