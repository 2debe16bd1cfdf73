import { html, type TemplateResult } from 'lit-html';
import { answered, handOver } from '../draw/answered';
import { icon, type Icon } from './icons';

export const valueOf = (event: Event): string => (event.target as HTMLInputElement).value;

export const isChecked = (event: Event): boolean => (event.target as HTMLInputElement).checked;

export type Choice = [value: string, label: string];

export const namedChoices = (entries: { name: string }[]): Choice[] => entries.map(({ name }) => [name, name]);

export function iconButton(
  name: Icon,
  label: string,
  press: (event: Event) => unknown,
  disabled = false,
  kind = '',
): TemplateResult {
  return html`<button class="square ${kind}" aria-label=${label} title=${label} ?disabled=${disabled} @click=${press}>${icon(name)}</button>`;
}

function options(choices: Choice[], chosen: string | undefined): TemplateResult[] {
  return choices.map(
    ([value, label]) => html`<option value=${value} .selected=${answered(value === chosen)}>${label}</option>`,
  );
}

/** `choices`, and also the current one if a scene brought its own. */
export const including = (choices: Choice[], value: string): Choice[] =>
  choices.some(([offered]) => offered === value) ? choices : [...choices, [value, value]];

/** A labelled list of choices. */
export function field(
  label: string,
  choices: Choice[],
  chosen: string | undefined,
  pick: (value: string) => unknown,
): TemplateResult {
  return html`<label class="field"><span>${label}</span>
    <select @change=${(event: Event) => handOver(event, pick(valueOf(event)))}>${options(choices, chosen)}</select></label>`;
}

/** A button with its own `face` that opens the system's list of choices. A heading stands before the choice at its index. */
export function picker(
  label: string,
  face: unknown,
  choices: Choice[],
  chosen: string,
  pick: (value: string) => unknown,
  kind = '',
  headings: Record<number, string> = {},
): TemplateResult {
  const starts = [0, ...Object.keys(headings).map(Number)];
  const group = (start: number, index: number): unknown => {
    const own = options(choices.slice(start, starts[index + 1]), chosen);
    return headings[start] ? html`<optgroup label=${headings[start]}>${own}</optgroup>` : own;
  };
  return html`<span class="picker ${kind}"><span class="row tight" aria-hidden="true">${face}</span>
    <select aria-label=${label} @change=${(event: Event) => handOver(event, pick(valueOf(event)))}>
      ${choices.some(([value]) => value === chosen) ? '' : html`<option value="" disabled .selected=${answered(true)}>${label}</option>`}
      ${starts.map(group)}
    </select></span>`;
}

/** A row of buttons, of which one is pressed. It is left out if there is nothing to choose. */
export function tabs(
  kind: 'tool-tabs' | 'segments',
  label: string,
  choices: Choice[],
  chosen: string,
  pick: (value: string) => unknown,
): unknown {
  const tab = ([value, title]: Choice): TemplateResult =>
    html`<button class=${kind === 'segments' ? '' : 'quiet'} aria-pressed=${value === chosen} @click=${() => pick(value)}>${title}</button>`;
  return choices.length > 1
    ? html`<div class="${kind} row" role="group" aria-label=${label}>${choices.map(tab)}</div>`
    : undefined;
}

export function toggle(label: string, on: boolean, set: (on: boolean) => unknown): TemplateResult {
  return html`<label class="toggle">
    <input type="checkbox" role="switch" .checked=${answered(on)} @change=${(event: Event) => handOver(event, set(isChecked(event)))} />${label}</label>`;
}

/** A labelled line of text, which is handed over when it is complete. */
export function entry(label: string, value: string, set: (text: string) => unknown): TemplateResult {
  return html`<label class="field"><span>${label}</span>
    <input type="text" autocomplete="off" autocapitalize="off" spellcheck="false" .value=${value} @change=${(event: Event) => set(valueOf(event))} /></label>`;
}

/** A button that opens a small sheet of settings. */
export function menu(label: string, face: unknown, body: unknown): TemplateResult {
  return html`<details class="menu"><summary aria-label=${label} title=${label}>${face}</summary><div class="sheet stack">${body}</div></details>`;
}

/** The face of a picker or a menu, with its arrow. */
export const withArrow = (face: unknown): TemplateResult => html`${face}${icon('more')}`;

/** Takes up a search that was stopped. */
export const goOn = (press: () => unknown): TemplateResult =>
  html`<button class="small go-on" @click=${press}>Go on</button>`;
