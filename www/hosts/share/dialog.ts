import { html, nothing, type TemplateResult } from 'lit-html';
import { guard } from 'lit-html/directives/guard.js';
import { live } from 'lit-html/directives/live.js';
import { ref } from 'lit-html/directives/ref.js';
import { download } from '../../draw/files';
import { number } from '../../draw/format';
import { asEngineError } from '../../engine/protocol';
import type { Scene } from '../../engine/types';
import { offers, type Context } from '../../panels/panel';
import { MAX_SHARED_LENGTH, namesNetwork, positionOnly } from '../../scene/link';
import { PANELS, readPanels, writePanels, type Panel } from '../../scene/show';
import { copyText } from '../../tools/clipboard';
import { Feedback } from '../../tools/frame';
import { kitOf } from '../../tools/kit';
import { RulesDraft } from '../../tools/rules/draft';
import { termsOnly } from '../../tools/terms-only';
import { clipped } from '../../views/legend';
import { entry, iconButton, isChecked, tabs, toggle } from '../../views/widgets';
import { readAddress, siteAddress, type Address } from './address';
import { Composer } from './composer';
import { pictures } from './pictures';
import { siteZip, withSiteFiles } from './site-files';
import { elementSnippet, frameSnippet, standalonePage, type Embedding } from './snippets';

const WAYS = { link: 'Link', figure: 'Figure', embed: 'Embed', frame: 'Frame', file: 'File', picture: 'Picture' };
type Way = keyof typeof WAYS;

const NETWORK_NOTE =
  'The network is not part of the scene, so its file must go along. ' +
  'The lab loads it under Learn, and an embed takes its address in the attribute “network”.';

interface ShareHost {
  redraw(): void;
  /** The setting for the site's public address. */
  address(): string | undefined;
  setAddress(address: string | undefined): void;
  openFile(file: File): void;
}

function titleOf({ kit, catalogue, status }: Context): string {
  const { evaluation } = status.look;
  if (kit.textbook) return 'A game tree';
  return `A ${catalogue.title} position${evaluation ? `, rated by ${clipped(termsOnly(evaluation), 80)}` : ''}`;
}

/** Every way to pass on the scene, beside a preview of it. */
export class ShareDialog {
  /** The lab as it was when the dialog opened. */
  private shared?: { scene: Scene; context: Context };
  /** The scene with an embed's panels, and the fragment of its link to the lab. */
  private spelt?: { embedding: Embedding; link: string };
  /** The scene that the engine is spelling. */
  private spelling?: Scene;
  private way: Way = 'link';
  private panels = readPanels();
  /** The lab's open tool, which the choice of panels starts from. */
  private lastShow?: string;
  private keepsMoves = true;
  private present = false;
  private fits = true;
  private copied?: string;
  private addressError?: string;
  private composer?: Composer;
  private readonly packing = new Feedback(() => this.set());

  constructor(private readonly host: ShareHost) {}

  get isOpen(): boolean {
    return this.shared !== undefined;
  }

  open(scene: Scene, context: Context): void {
    if (scene.view?.show !== this.lastShow) {
      const shown = readPanels((this.lastShow = scene.view?.show));
      // Features writes into the formula, and says nothing without it.
      const needed: Panel[] = shown.has('features') ? ['formula', 'terms'] : [];
      this.panels = new Set(PANELS.filter((panel) => shown.has(panel) || needed.includes(panel)));
    }
    this.shared = { scene, context };
    void this.respell();
    this.choose(this.way);
  }

  /** Makes a change to what is shared, and has the engine spell the result. */
  private async respell(change?: () => unknown): Promise<void> {
    this.set(change);
    if (!this.shared) return;
    const { scene: whole, context } = this.shared;
    const { store, status } = context;
    const kept = this.keepsMoves ? whole : positionOnly(whole, status);
    const scene = { ...kept, view: { ...kept.view, show: writePanels(this.panels) } };
    this.spelling = scene;
    const [bare, spelt] =
      (await Promise.all([kept, scene].map((one) => store.engine.scenes('write', one))).catch(store.report)) ?? [];
    if (!bare || !spelt || this.spelling !== scene) return;
    this.spelt = { embedding: { scene, spelt, title: titleOf(context), present: this.present }, link: bare.fragment };
    this.set(() => (this.spelling = undefined));
  }

  private set(change?: () => unknown): void {
    this.copied = undefined;
    change?.();
    this.host.redraw();
  }

  private readonly onClose = (): void =>
    this.set(() => {
      this.composer?.rest();
      this.shared = this.spelt = this.spelling = this.composer = this.packing.notice = this.packing.error = undefined;
    });

  private choose(way: Way): void {
    if (way === 'figure') void this.compose();
    else this.composer?.rest();
    this.set(() => (this.way = way));
  }

  private async compose(): Promise<void> {
    const { shared } = this;
    if (!shared) return;
    const { scene, context } = shared;
    const { store, status, catalogue } = context;
    const kit = { ...context.kit, defaults: kitOf(store).defaults };
    if (!this.composer) {
      const excerpt = await store.attempt((session) => session.call('excerpt', scene, kit.defaults?.rivals ?? ''));
      if (!excerpt || this.shared !== shared) return;
      // The snippet may change with no press, and "Copied." would then be untrue.
      this.composer ??= new Composer({ scene, status, catalogue, kit, excerpt }, store, () => this.set());
    }
    await this.composer.refresh();
  }

  private readonly attach = (dialog?: Element): void =>
    queueMicrotask(
      () => dialog instanceof HTMLDialogElement && dialog.isConnected && !dialog.open && dialog.showModal(),
    );

  render(context: Context): TemplateResult | typeof nothing {
    if (!this.spelt) return nothing;
    const { embedding, link } = this.spelt;
    const { scene } = embedding;
    const close = ({ target }: Event): void => (target as Element).closest('dialog')?.close();
    const formula = html`<code>${clipped(context.status.settings.formula ?? '')}</code>`;
    const draft = html`<p class="warning" role="alert">The formula has an error, so this shares the last one that worked: ${formula}</p>`;
    const unfinished = html`<p class="warning" role="alert">The code in the editor has not run, so this shares the last player that did.</p>`;
    const rules = RulesDraft.of(context.store);
    const unchecked = html`<p class="warning" role="alert">The rules in the editor have not passed their check, so this shares the last that did.</p>`;
    const preview = html`<ply-ground role="group" aria-label="Preview" lab="none" scene=${embedding.spelt.fragment} ?present=${this.present}></ply-ground>`;
    return html`<dialog class="share bordered raised" aria-labelledby="share-title" ${ref(this.attach)} data-way=${this.way}
      @close=${this.onClose} @keydown=${(event: Event) => event.stopPropagation()}
      @pointerdown=${(event: Event) => event.target === event.currentTarget && close(event)}>
      <div class="share-body">
        <div class="share-head row loose across">
          <h2 id="share-title">Share</h2>
          ${tabs('tool-tabs', 'Way to share', Object.entries(WAYS), this.way, (way) => this.choose(way as Way))}
          ${iconButton('close', 'Close', close, false, 'quiet')}
        </div>
        <div class="share-way stack">${context.store.player.draftError ? draft : context.store.code.draft ? unfinished : rules.text === (scene.options?.script ?? kitOf(context.store).script ?? '') ? nothing : unchecked} ${this.body(embedding, link, context)}</div>
        ${this.embeds ? preview : nothing}
      </div>
    </dialog>`;
  }

  /** The way that is chosen shares the scene in an embed. */
  private get embeds(): boolean {
    return this.way === 'embed' || this.way === 'frame' || this.way === 'file';
  }

  private body(embedding: Embedding, link: string, context: Context): unknown {
    const { store, look, analysis, palette } = context;
    if (this.way === 'picture')
      return guard([look, analysis, store.gameReview.plot, store.activeTool.name, palette], () => pictures(context));
    const address = siteAddress(this.host.address());
    const network = namesNetwork(embedding.scene) ? html`<p class="warning">${NETWORK_NOTE}</p>` : nothing;
    if (this.way === 'figure') {
      const foot = html`${network} ${this.addressSetting(address)} <div class="files">${this.siteFiles(embedding)}</div>`;
      return this.composer?.render(address, (...given) => this.copyable('Figure snippet', ...given), foot);
    }
    const moves = toggle('Keep the moves so far', this.keepsMoves, (on) => this.respell(() => (this.keepsMoves = on)));
    return html`${this.outcome(embedding, link, address)} ${network}
      ${this.shared?.scene.moves ? moves : nothing}
      ${this.embeds ? this.embedOptions(context) : nothing}
      ${this.way === 'file' ? nothing : this.addressSetting(address)}`;
  }

  private siteFiles(embedding: Embedding): TemplateResult {
    const { packing } = this;
    const pack = async (): Promise<void> =>
      download('plyground-site.zip', await siteZip(embedding, this.shared?.context.status.code?.language === 'python'));
    return html`<button @click=${() => packing.attempt(pack, 'Packing…')}>Files for your site</button>
      <p class="note" role="status">${packing.error ?? packing.notice ?? 'A zip of the scripts, to host them yourself.'}</p>`;
  }

  private outcome(embedding: Embedding, fragment: string, address: Address): TemplateResult {
    if (this.way === 'file') return this.files(embedding);
    if (this.way === 'embed') {
      return this.copyable(
        'Snippet',
        elementSnippet(embedding, address),
        'Paste these two lines into a page. They keep this release.',
      );
    }
    const link = address.lab + fragment;
    if (link.length > MAX_SHARED_LENGTH) {
      return html`<p>This scene is too large for a link: it takes ${number(link.length, 0)} characters, and mail and chat
        cut off more than ${number(MAX_SHARED_LENGTH, 0)}. Send it as a file${embedding.scene.moves ? ', or leave out the moves' : ''}.</p>
        ${this.files(embedding)}`;
    }
    if (this.way === 'link')
      return this.copyable('Link', link, 'It opens this scene in the lab, and leaves the visitor’s own game alone.');
    return html`${this.copyable('Frame snippet', frameSnippet(embedding, address, this.fits), 'For a host that allows frames but no scripts.')}
      ${toggle('Fit the height (adds a script)', this.fits, (on) => this.set(() => (this.fits = on)))}`;
  }

  private copyable(label: string, text: string, note: string, isStale = this.spelling !== undefined): TemplateResult {
    const copy = async ({ target }: Event): Promise<void> => {
      const done = await copyText(text, target as Element);
      (target as Element).closest('.copyable')?.querySelector('textarea')?.select();
      this.set(() => (this.copied = done ? 'Copied.' : 'Selected: copy it with your keys.'));
    };
    // For a frame the text may be of the settings before, and must then be neither read out nor copied.
    return html`<div class="copyable" ?inert=${isStale} aria-hidden=${isStale || nothing}>
      <textarea class="mono across" readonly rows=${this.way === 'link' ? 4 : this.way === 'figure' ? 5 : 9} aria-label=${label}
        .value=${text} @focus=${({ target }: Event) => (target as HTMLTextAreaElement).select()}></textarea>
      <button class="primary" @click=${copy}>Copy</button>
      <p class="note" role="status">${this.copied ?? note}</p>
    </div>`;
  }

  private files(embedding: Embedding): TemplateResult {
    const save = (extension: string, type: string, text: string): void =>
      download(`plyground-${embedding.scene.game}.${extension}`, text, type);
    const pick = ({ target }: Event): void => {
      const [file] = (target as HTMLInputElement).files ?? [];
      (target as Element).closest('dialog')?.close();
      if (file) this.host.openFile(file);
    };
    const savePage = async (): Promise<void> =>
      save('html', 'text/html', await withSiteFiles(standalonePage(embedding)));
    return html`<div class="files">
      <button class="primary" @click=${savePage}>Save as a page</button>
      <p class="note">One HTML file with everything in it. It needs no network and no host.</p>
      <button @click=${() => save('json', 'application/json', embedding.spelt.json)}>Save as JSON</button>
      <p class="note">The scene alone, for the lab, the element and the command.</p>
      <span class="picker outlined">Open JSON…<input type="file" accept=".json,application/json" aria-label="Open JSON" @change=${pick} /></span>
      <p class="note">Or drop the file on the lab.</p>
      ${this.way === 'file' ? this.siteFiles(embedding) : nothing}
    </div>
    ${this.way === 'file' ? this.copyable('Scene as JSON', embedding.spelt.json, '') : nothing}`;
  }

  private embedOptions({ kit }: Context): TemplateResult {
    const offered = PANELS.filter((panel) => offers(kit, panel));
    const choose = (panel: Panel, isOn: boolean): void => {
      const ticked = PANELS.filter((own) => (own === panel ? isOn : this.panels.has(own)));
      if (ticked.length > 0) this.panels = new Set(ticked);
    };
    const box = (panel: Panel): TemplateResult =>
      html`<label class="row spaced"><input type="checkbox" .checked=${live(this.panels.has(panel))}
        @change=${(event: Event) => this.respell(() => choose(panel, isChecked(event)))} />${panel}</label>`;
    return html`${toggle('Presenter mode', this.present, (on) => this.respell(() => (this.present = on)))}
      <div class="options wrap across" role="group" aria-label="Panels">${offered.map(box)}</div>`;
  }

  private addressSetting({ warning }: Address): TemplateResult {
    const change = (text: string): void =>
      this.set(() => {
        try {
          this.host.setAddress(text.trim() ? readAddress(text) : undefined);
          this.addressError = undefined;
        } catch (thrown) {
          this.addressError = asEngineError(thrown).message;
        }
      });
    return html`<div class="address stack wide-fields">
      <p class=${this.addressError ? 'error' : 'warning'} role="status">${this.addressError ?? warning}</p>
      ${entry('Public address', this.host.address() ?? '', change)}
    </div>`;
  }
}
