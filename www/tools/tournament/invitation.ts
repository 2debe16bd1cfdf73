// The teacher's link, which opens the student's view.

import { html, nothing, type TemplateResult } from 'lit-html';
import { encode } from 'uqr';
import type { Catalogue, Rules, Scene } from '../../engine/types';
import { warningNote } from '../frame';
import { rulesInWords, rulesLine } from './rules';

/** A longer link makes a QR code too fine for a camera across a room. */
const MAX_CODE_LENGTH = 800;
const LONG = 'This link is too long for a QR code, so put it on your course’s page.';
const LOCAL =
  'This link leads to your own computer, so the class cannot open it. Set the site’s public address under Share.';

export const classScene = (scene: Scene, rules: Rules): Scene => ({ ...scene, view: { tournament: rulesLine(rules) } });

/** Dark on light in either theme, which is what a camera expects. */
function qrCode(text: string): TemplateResult {
  const { data, size } = encode(text, { border: 4 });
  const modules = data.flatMap((row, y) => row.flatMap((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : [])));
  return html`<svg class="qr" role="img" aria-label="The link as a QR code"
    viewBox="0 0 ${size} ${size}" shape-rendering="crispEdges"><path d=${modules.join('')} /></svg>`;
}

export function invitation(
  link: string,
  isLocal: boolean,
  rules: Rules,
  catalogue: Catalogue,
  copy: (event: Event) => unknown,
): TemplateResult {
  return html`<div class="invitation wrap">
    ${link.length <= MAX_CODE_LENGTH ? qrCode(link) : nothing}
    <div class="stack loose">
      <p class="call strong">Write a formula for ${catalogue.title}, and hand it in.</p>
      <p>${rulesInWords(rules, catalogue)}</p>
      <p class="setup"><input type="text" readonly aria-label="Link for the class" .value=${link} /><button @click=${copy}>Copy link</button></p>
      ${link.length > MAX_CODE_LENGTH ? html`<p class="note">${LONG}</p>` : nothing}
      ${warningNote(isLocal ? LOCAL : undefined)}
    </div>
  </div>`;
}
