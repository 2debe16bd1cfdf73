// Share's way to a figure: a fence to edit, a preview that is the real element, its snippet and its files.

import { html, nothing, type TemplateResult } from 'lit-html';
import { live } from 'lit-html/directives/live.js';
import { download, svgText } from '../../draw/files';
import { counted, number } from '../../draw/format';
import type { Drawing } from '../../draw/svg';
import { asEngineError } from '../../engine/protocol';
import type { Scene } from '../../engine/types';
import { attributeFor } from '../../scene/code';
import type { Field } from '../../scene/fields';
import type { Store } from '../../state/store';
import { ensure, WorkRecord, type RecordSpec } from '../../state/work';
import { tabs, toggle, valueOf, type Choice } from '../../views/widgets';
import { readFence } from '../figure/fence';
import type { FigureView } from '../figure/figure-view';
import { SUBJECTS } from '../figure/life';
import { drawingOf, restingDrawing } from '../figure/still';
import { usesOf } from '../figure/uses';
import type { Address } from './address';
import { figureFields, figureScene, startersFor, type Material, type Starter } from './figure-plan';
import {
  fenced,
  fenceLines,
  figureElement,
  inlinePicture,
  inlineWords,
  MAX_PICTURE,
  scriptTag,
} from './figure-snippets';
import { gifOf } from './gif';
import { savePicture } from './pictures';

/** How long the games and the search of a figure that plays are worked on, for its picture at rest. */
const RESTING = { patienceMs: 1250, searchMs: 1250 };
const FORMATS = { html: 'HTML', markdown: 'Markdown' };

/** The preview waits for this pause in the typing. */
const PAUSE_MS = 300;

/** The writer's last fence of each kind, and the lab's own fence that it was made from. */
type Fences = { fences: Partial<Record<Starter, { text: string; from: string }>> };

const fencesFor = (game: string): RecordSpec<Fences> => ({
  key: `composer.${game}`,
  version: 2,
  empty: { fences: {} },
  read({ fences, chosen }, version) {
    // Of a form's choices, only the players were typed.
    const { players } = Object(chosen) as { players?: string };
    const race = {
      text: fenceLines([
        ['show', 'race'],
        ['game', game],
        ['rivals', players ?? ''],
      ]),
      from: '',
    };
    if (version === 1) return { fences: players ? { race } : {} };
    ensure(Object.values(fences as Fences['fences']).every(({ text }) => typeof text === 'string'));
    return { fences } as Fences;
  },
});

/** One set of attributes on show, and the work that is being done for it. */
interface Showing {
  text: string;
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
  private readonly record: WorkRecord<Fences>;
  private starter: Starter;
  /** The lab's own fence of that kind, once the engine has spelt it. */
  private first?: string;
  /** What the writer has asked for in place of their edited fence, or of the lab's. */
  private wants?: 'first' | 'edited';
  private showing?: Showing;
  /** What is wrong with the fence's lines. */
  private fault?: string;
  private timer?: number;
  private format = 'html';
  private withPicture = true;

  constructor(
    private readonly shared: Material,
    private readonly store: Store,
    private readonly redraw: () => void,
  ) {
    const { preview } = this;
    this.starter = startersFor(shared)[0] ?? 'board';
    // Not the store itself, whose Undo button lies behind the dialog.
    const owner = { keepsWork: store.keepsWork, changed: () => this.showSoon() };
    this.record = new WorkRecord(fencesFor(shared.scene.game), owner);
    preview.addEventListener('ply-ready', () => void this.onReady());
    // The reader's button for another seed chooses the writer's.
    preview.addEventListener('ply-change', (event) => {
      const { seed } = (event as CustomEvent<{ scene: Scene }>).detail.scene;
      this.type(`${this.text.replace(/^seed\b.*\n?/im, '').trimEnd()}\nseed: ${seed}`);
    });
    preview.addEventListener('ply-error', () => {
      if (this.showing) this.showing.failed = true;
      redraw();
    });
  }

  private get edited(): Fences['fences'][Starter] {
    return this.record.value.fences[this.starter];
  }

  /** A fence that was made from another position must not pass for the one on screen. */
  private get text(): string {
    const { edited, first = '', wants } = this;
    return edited && (wants ? wants === 'edited' : edited.from === first) ? edited.text : first;
  }

  /** The preview and the snippet are those of the text as it stands. */
  private get isCurrent(): boolean {
    return this.first !== undefined && this.showing?.text === this.text;
  }

  private get view(): FigureView {
    return SUBJECTS.get(this.preview) as FigureView;
  }

  /** Stops all work. The next `refresh` starts it again. */
  rest(): void {
    this.showing?.work.abort();
    this.showing?.gif?.stop.abort();
    this.showing = undefined;
    clearTimeout(this.timer);
  }

  private type(text: string): void {
    const { starter, first: from = '' } = this;
    this.wants = 'edited';
    this.record.change(({ fences }) => ({ fences: { ...fences, [starter]: { text, from } } }));
    this.showSoon();
  }

  private showSoon(): void {
    clearTimeout(this.timer);
    if (this.showing || this.fault) this.timer = window.setTimeout(() => this.show(), PAUSE_MS);
    this.redraw();
  }

  /** Gives the preview the fence's attributes. */
  private show(): void {
    const { text, preview } = this;
    if (this.first === undefined) return;
    this.fault = undefined;
    try {
      const fields = [...readFence(text)];
      if (JSON.stringify(this.showing?.fields) !== JSON.stringify(fields)) {
        this.rest();
        for (const name of preview.getAttributeNames()) preview.removeAttribute(name);
        for (const [name, value] of fields) preview.setAttribute(attributeFor(name), value);
      }
      this.showing = Object.assign(this.showing ?? { fields, work: new AbortController() }, { text });
    } catch (thrown) {
      this.fault = asEngineError(thrown).message;
    }
    this.redraw();
  }

  /** Has the engine spell the lab's own fence, and shows that or the writer's. */
  async refresh(starter = this.starter): Promise<void> {
    const { shared, store } = this;
    if (starter !== this.starter) this.first = this.wants = undefined;
    this.starter = starter;
    this.redraw();
    const spelt = await store.engine.scenes('write', figureScene(starter, shared)).catch(store.report);
    if (!spelt || this.starter !== starter) return;
    this.first = fenceLines(figureFields(starter, spelt.fields, shared));
    this.show();
  }

  private editor(): TemplateResult {
    const { text, first, edited, starter } = this;
    const swap = (wants: Composer['wants']): void => {
      this.wants = wants;
      this.show();
    };
    const other =
      text === first
        ? edited &&
          edited.text !== first &&
          html`<button class="small" @click=${() => swap('edited')}>Back to my own fence</button>`
        : html`<button class="small" @click=${() => swap('first')}>Start again from the lab</button>`;
    const names = ['caption', 'width', ...usesOf(starter === 'replay' ? 'board' : starter)];
    return html`<div class="figure-fence stack tight">
      <textarea class="mono" aria-label="Fence" aria-describedby="fence-help" rows="7" wrap="off" autocapitalize="off" spellcheck="false"
        ?readonly=${first === undefined} .value=${live(text)} @input=${(event: Event) => this.type(valueOf(event))}></textarea>
      <p class="error" role="status">${this.fault}</p>
      <p class="note" id="fence-help">Each line is <code>name: value</code>. You can add ${names.join(', ')}. ${(first && other) || nothing}</p>
    </div>`;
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
    return `plyground-${this.shared.scene.game}-${this.starter}`;
  }

  private async save(type: 'SVG' | 'PNG'): Promise<void> {
    const drawing = await this.drawing(false);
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

  private snippet({ text: lines, fields, fallback, ready }: Showing, address: Address): [text: string, note: string] {
    const script = scriptTag(address);
    if (this.format === 'markdown')
      return [
        `${script}\n\n${fenced(lines.trim())}`,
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
    const ready = showing.ready && this.isCurrent;
    const { show, autoplay } = this.view?.model?.options ?? {};
    const plays = show === 'race' || (show === 'board' && autoplay);
    const save = (type: 'SVG' | 'PNG'): TemplateResult =>
      html`<button aria-label="Save as ${type}" ?disabled=${!ready} @click=${() => this.save(type)}>${type}</button>`;
    // One button starts and stops, so that it keeps the focus.
    const gifButton = html`<button aria-label=${gif ? 'Stop' : 'Save as GIF'} ?disabled=${!ready}
      @click=${() => (gif ? gif.stop.abort() : this.saveGif(showing))}>${gif ? 'Stop' : 'GIF'}</button>`;
    return html`<div class="figure-files wrap"><span>Save as</span>
      ${save('SVG')} ${save('PNG')} ${plays ? gifButton : nothing}
      ${gif ? html`<progress aria-label="GIF" value=${gif.drawn ?? nothing}></progress><p class="note">${gif.words}</p>` : nothing}
      <p class="note" role="status">${saved}</p>
    </div>`;
  }

  /** `copyable` shows a text with its button and a note, and `foot` goes under it all. */
  render(
    address: Address,
    copyable: (text: string, note: string, isStale: boolean) => unknown,
    foot: unknown,
  ): TemplateResult {
    const { starter, shared, showing } = this;
    const set = (change: () => unknown): void => {
      change();
      this.redraw();
    };
    const format = html`<div class="options wrap">
      ${tabs('tool-tabs', 'Format', Object.entries(FORMATS), this.format, (name) => set(() => (this.format = name)))}
      ${this.format === 'html' ? toggle('Picture inside', this.withPicture, (on) => set(() => (this.withPicture = on))) : nothing}
    </div>`;
    const kinds = startersFor(shared).map((kind): Choice => [kind, kind.replace(/^./, (first) => first.toUpperCase())]);
    const output = showing && [
      format,
      copyable(...this.snippet(showing, address), !this.isCurrent),
      this.files(showing),
    ];
    return html`<div class="composer">
      ${tabs('tool-tabs', 'Kind of figure', kinds, starter, (kind) => this.refresh(kind as Starter))}
      <div class="figure-preview bordered" role="group" aria-label="Preview" tabindex="0">${showing && this.preview}</div>
      ${this.editor()}
      <div class="figure-output stack">
        ${showing?.failed || this.fault ? html`<p class="error">There is no snippet until the figure's error is mended.</p>` : output}
        ${foot}
      </div>
    </div>`;
  }
}
