// Share's way to a figure: its kind and settings, a preview that is the real element, its snippet and its files.

import { html, nothing, type TemplateResult } from 'lit-html';
import { keyed } from 'lit-html/directives/keyed.js';
import { download, svgText } from '../../draw/files';
import { counted, number } from '../../draw/format';
import type { Drawing } from '../../draw/svg';
import { asEngineError } from '../../engine/protocol';
import type { Scene } from '../../engine/types';
import { drawingOf, restingDrawing } from '../figure/still';
import { wayBack } from '../../panels/work-notes';
import { attributeFor } from '../../scene/code';
import type { Field } from '../../scene/fields';
import type { Store } from '../../state/store';
import { WorkRecord, type Owner, type RecordSpec } from '../../state/work';
import { tabs, toggle, type Choice } from '../../views/widgets';
import type { FigureView } from '../figure/figure-view';
import { SUBJECTS } from '../figure/life';
import type { Address } from './address';
import { figureFields, figureScene, firstPlan, kindsFor, plays, type Material, type Plan } from './figure-plan';
import { figureSettings, metricsOf } from './figure-settings';
import { figureElement, figureFence, inlinePicture, inlineWords, MAX_PICTURE, scriptTag } from './figure-snippets';
import { gifOf } from './gif';
import { savePicture } from './pictures';

/** How long the games and the search of a figure that plays are worked on, for its picture at rest. */
const RESTING = { patienceMs: 1250, searchMs: 1250 };
const FORMATS = { html: 'HTML', markdown: 'Markdown' };

/** What a writer has set, which is kept for each game. */
type Choices = Partial<Plan>;

/** These are about the position on screen, so they last only while the dialog is open. */
const PASSING: (keyof Plan)[] = ['kind', 'overlay', 'motion', 'fromHere', 'seed'];

const choicesFor = (game: string): RecordSpec<{ chosen: Choices }> => ({
  key: `composer.${game}`,
  empty: { chosen: {} },
  isSound: ({ chosen }) => chosen instanceof Object,
});

/** A stored choice of the wrong type gives way to the usual one. */
function withChoices(usual: Plan, chosen: Choices): Plan {
  const fits = ([name, value]: [string, unknown]): boolean =>
    value !== undefined && value?.constructor === usual[name as keyof Plan]?.constructor;
  return { ...usual, ...Object.fromEntries(Object.entries(chosen).filter(fits)) };
}

/** One set of attributes on show, and the work that is being done for it. */
interface Showing {
  fields: Field[];
  work: AbortController;
  ready?: boolean;
  failed?: boolean;
  fallback?: { picture: string; words: string };
  gif?: { stop: AbortController; words: string; drawn?: number };
  /** What became of the last file. */
  saved?: string;
}

const kilobytes = (bytes: number): string => `${number(Math.max(1, bytes / 1000), 0)} KB`;

/** It lasts while the dialog is open. */
export class Composer {
  private readonly preview = document.createElement('ply-figure');
  private readonly usual: Plan;
  private readonly owner: Owner;
  private readonly choices: WorkRecord<{ chosen: Choices }>;
  /** The stored choices that the preview last followed. Undo or another tab may change them. */
  private followed?: { chosen: Choices };
  private passing: Choices = {};
  private showing?: Showing;
  /** The plan that the engine is spelling. Meanwhile the former snippet stays, and no file can be saved. */
  private spelling?: Plan;
  private format = 'html';
  private withPicture = true;
  private metrics?: string[];

  constructor(
    private readonly shared: Material,
    private readonly store: Store,
    private readonly redraw: () => void,
  ) {
    const { preview } = this;
    this.usual = firstPlan(shared);
    // Not the store itself, whose Undo button lies behind the dialog.
    const changed = (): unknown => (this.choices.value === this.followed ? store.changed() : this.refresh());
    this.owner = { keepsWork: store.keepsWork, changed };
    this.choices = new WorkRecord(choicesFor(shared.scene.game), this.owner);
    preview.addEventListener('ply-ready', () => void this.onReady());
    // The reader's button for another seed chooses the writer's.
    preview.addEventListener('ply-change', (event) =>
      this.change({ seed: (event as CustomEvent<{ scene: Scene }>).detail.scene.seed }),
    );
    preview.addEventListener('ply-error', () => {
      if (this.showing) this.showing.failed = true;
      redraw();
    });
  }

  private get plan(): Plan {
    return { ...withChoices(this.usual, this.choices.value.chosen), ...this.passing };
  }

  private get view(): FigureView {
    return SUBJECTS.get(this.preview) as FigureView;
  }

  /** Stops all work. The next `refresh` starts it again. */
  rest(): void {
    this.showing?.work.abort();
    this.showing?.gif?.stop.abort();
    this.showing = this.spelling = undefined;
  }

  private readonly change = (changes: Partial<Plan>): void => {
    const [name] = Object.keys(changes) as (keyof Plan)[];
    if (!name || PASSING.includes(name)) this.passing = { ...this.passing, ...changes };
    else
      this.choices.edit(
        `Changed the ${name === 'players' ? name : 'settings'}.`,
        ({ chosen }) => ({ chosen: { ...chosen, ...changes } }),
        name,
      );
    if (this.plan.kind === 'results' && !this.metrics) void this.findMetrics();
    void this.refresh();
  };

  /** Players that were typed once must not pass for those on screen now. */
  private ownPlayers(): unknown {
    const { kind, players } = this.plan;
    if (kind !== 'race' && kind !== 'results') return nothing;
    const reset = (): void =>
      this.choices.edit('Took the lab’s players.', ({ chosen }) => ({ chosen: { ...chosen, players: undefined } }));
    return html`<div class="typed-players options wrap across">
      ${players === this.usual.players ? nothing : html`<button class="small" @click=${reset}>Use the lab’s players</button>`}
      ${wayBack(this.choices)}
    </div>`;
  }

  private async findMetrics(): Promise<void> {
    this.metrics = [];
    // If the engine refuses, so does it for the preview, which says why.
    this.metrics = await metricsOf(this.store, this.shared.scene).catch(() => []);
    this.redraw();
  }

  /** Has the engine spell the plan, and gives the preview those attributes. */
  async refresh(): Promise<void> {
    const { plan, preview, store } = this;
    this.followed = this.choices.value;
    this.spelling = plan;
    this.redraw();
    const spelt = await store.engine.scenes('write', figureScene(plan, this.shared)).catch(store.report);
    if (!spelt || this.spelling !== plan) return;
    this.spelling = undefined;
    this.redraw();
    const fields = figureFields(plan, spelt.fields);
    if (JSON.stringify(this.showing?.fields) === JSON.stringify(fields)) return;
    this.rest();
    for (const name of preview.getAttributeNames()) preview.removeAttribute(name);
    for (const [name, text] of fields) preview.setAttribute(attributeFor(name), text);
    this.showing = { fields, work: new AbortController() };
  }

  /** What the preview shows at this moment, or else at rest. */
  private async drawing(atRest: boolean | undefined): Promise<Drawing | undefined> {
    const { model, topic } = this.view;
    const signal = this.showing?.work.signal;
    if (!model || !topic || !signal) return undefined;
    const { palette } = topic;
    if (!atRest) return drawingOf(model, palette);
    return restingDrawing(model.options, { ...RESTING, palette, signal }).catch(() => undefined);
  }

  private async onReady(): Promise<void> {
    const { showing } = this;
    if (!showing) return;
    const drawing = await this.drawing(this.view.model?.options.autoplay);
    showing.fallback = drawing && { picture: inlinePicture(drawing, svgText), words: inlineWords(drawing) };
    showing.ready = true;
    this.redraw();
  }

  private get fileName(): string {
    return `plyground-${this.shared.scene.game}-${this.plan.kind}`;
  }

  private async save(type: 'SVG' | 'PNG'): Promise<void> {
    // A figure that is playing has no one moment, so it is saved as it rests.
    const drawing = await this.drawing(this.view.model?.playback?.playing);
    if (drawing) await savePicture(this.fileName, drawing, type);
  }

  private async saveGif(showing: Showing): Promise<void> {
    const name = `${this.fileName}.gif`;
    const { model, topic } = this.view;
    if (!model || !topic) return;
    const gif: Showing['gif'] = { stop: new AbortController(), words: 'Playing…' };
    const report = (moves: number, drawn?: number): void => {
      gif.words = drawn === undefined ? `Playing move ${number(moves, 0)}…` : 'Drawing…';
      gif.drawn = drawn;
      this.redraw();
    };
    showing.gif = gif;
    showing.saved = undefined;
    this.redraw();
    try {
      const { file, frames, stride, cutShort } = await gifOf(model.options, topic.palette, gif.stop.signal, report);
      download(name, file);
      const skips = stride > 1 ? `, one for every ${number(stride, 0)} moves` : '';
      const end = cutShort ? ' It ends where time ran out.' : '';
      showing.saved = `Saved ${counted(frames, 'frame')}${skips} (${kilobytes(file.size)}).${end}`;
    } catch (thrown) {
      showing.saved = gif.stop.signal.aborted ? 'Stopped. Nothing was saved.' : asEngineError(thrown).message;
    }
    showing.gif = undefined;
    this.redraw();
  }

  private snippet({ fields, fallback, ready }: Showing, address: Address): [text: string, note: string] {
    const script = scriptTag(address);
    if (this.format === 'markdown')
      return [
        `${script}\n\n${figureFence(fields)}`,
        'Leave out the first line if the page or its template has the script already.',
      ];
    const { picture = '', words = '' } = fallback ?? {};
    const fits = picture.length <= MAX_PICTURE;
    const text = `${script}\n${figureElement(fields, this.withPicture && fits ? picture : words)}`;
    if (!this.withPicture || (ready && !fallback)) return [text, 'The first line is needed once on a page.'];
    if (!ready) return [text, 'Its picture is on the way…'];
    return fits
      ? [text, `${kilobytes(text.length)}, with the picture for feeds and readers with no script.`]
      : [text, `The picture is too long to paste (${kilobytes(picture.length)}), so words stand in for it.`];
  }

  private files(showing: Showing): TemplateResult {
    const { gif, saved } = showing;
    const ready = showing.ready && !this.spelling;
    const save = (type: 'SVG' | 'PNG'): TemplateResult =>
      html`<button aria-label="Save as ${type}" ?disabled=${!ready} @click=${() => this.save(type)}>${type}</button>`;
    // One button starts and stops, so that it keeps the focus.
    const gifButton = html`<button aria-label=${gif ? 'Stop' : 'Save as GIF'} ?disabled=${!ready}
      @click=${() => (gif ? gif.stop.abort() : this.saveGif(showing))}>${gif ? 'Stop' : 'GIF'}</button>`;
    return html`<div class="figure-files wrap"><span>Save as</span>
      ${save('SVG')} ${save('PNG')} ${plays(this.plan) ? gifButton : nothing}
      ${gif ? html`<progress aria-label="GIF" value=${gif.drawn ?? nothing}></progress><p class="note">${gif.words}</p>` : nothing}
      <p class="note" role="status">${saved}</p>
    </div>`;
  }

  /** `copyable` shows a text with its button and a note, and `foot` goes under it all. */
  render(address: Address, copyable: (text: string, note: string) => unknown, foot: unknown): TemplateResult {
    const { plan, shared, showing } = this;
    const set = (change: () => unknown): void => {
      change();
      this.redraw();
    };
    const format = html`<div class="options wrap">
      ${tabs('tool-tabs', 'Format', Object.entries(FORMATS), this.format, (name) => set(() => (this.format = name)))}
      ${this.format === 'html' ? toggle('Picture inside', this.withPicture, (on) => set(() => (this.withPicture = on))) : nothing}
    </div>`;
    const kinds = kindsFor(shared.kit).map((kind): Choice => [
      kind,
      kind.replace(/^./, (first) => first.toUpperCase()),
    ]);
    const output = showing && [format, copyable(...this.snippet(showing, address)), this.files(showing)];
    return html`<div class="composer">
      ${tabs('tool-tabs', 'Kind of figure', kinds, plan.kind, (kind) => this.change({ kind: kind as Plan['kind'] }))}
      <div class="figure-preview bordered" role="group" aria-label="Preview" tabindex="0">${showing && this.preview}</div>
      ${keyed(plan.kind, figureSettings(plan, shared, this.metrics ?? [], this.change, this.ownPlayers()))}
      <div class="figure-output stack">
        ${showing?.failed ? html`<p class="error">There is no snippet until the figure's error is mended.</p>` : output}
        ${foot}
      </div>
    </div>`;
  }
}
