// The lab: the workbench as a whole page, which listens to the window and places Play, Explain or a student's page.

import { html, nothing, type TemplateResult } from 'lit-html';
import { alert } from '../../panels/alert';
import type { Context, Tool } from '../../panels/panel';
import { codeTools } from '../../panels/player';
import { presenterBar } from '../../panels/transport';
import type { ToolName } from '../../scene/show';
import type { Cause } from '../../state/core';
import { textOf } from '../../state/external-scene';
import { kitOf, OWN_GAME } from '../../tools/kit';
import { RulesDraft } from '../../tools/rules/draft';
import { PlayView } from '../play/play';
import playStyles from '../play/play.css?inline';
import { siteAddress } from '../share/address';
import { ShareDialog } from '../share/dialog';
import shareStyles from '../share/share.css?inline';
import type { Arrangement } from '../workbench/parts';
import { Workbench } from '../workbench/workbench';
import { Address } from './address';
import { ExplainParts } from './explain';
import { LabGames } from './games';
import styles from './lab.css?inline';
import { masthead, type MastheadActions } from './masthead';
import { storageNotice, visitNotice } from './notices';
import { StudentView } from './student';
import { isInvited, isStudentsPage, sealedExercise } from './student-page';

export class LabPage extends Workbench {
  protected override readonly parts = new ExplainParts();
  private readonly games = new LabGames(this.store, new Address(window));
  private readonly autosave = this.games.autosave;
  private readonly share = new ShareDialog({
    redraw: () => this.redraw(),
    address: () => this.autosave.settings.address,
    setAddress: (address) => this.autosave.change(() => ({ address })),
    openFile: (file) => void this.games.visit(file),
  });
  private readonly playView = new PlayView(
    this.store,
    this.parts.board,
    this.autosave,
    (tool) => void this.explainWith(tool),
  );
  private readonly studentView = new StudentView(this.store, this.parts.board, () => this.games.leaveVisit());
  private readonly actions: MastheadActions = {
    isFirstVisit: !this.autosave.settings.mode,
    chooseGame: (game) => this.chooseGame(game),
    setPlaying: (playing) => this.setPlaying(playing),
    present: () => this.present(true),
    share: () => this.openShare(),
  };

  constructor(host: HTMLElement) {
    super(host, styles + shareStyles + playStyles, true);
    this.store.presenter.playsOn = true;
    this.store.activeTool.share = () => void this.openShare();
    this.store.activeTool.address = () => siteAddress(this.autosave.settings.address);
  }

  override connect(): void {
    super.connect();
    const { host, share } = this;
    // The whole page is the game's, so its keys work without a click first.
    this.listen<KeyboardEvent>(document, 'keydown', (event) => {
      if (event.target !== host && !share.isOpen) this.keyDown(event);
      if (event.key === 'Escape') this.present(false);
    });
    this.listen<KeyboardEvent>(document, 'keyup', (event) => event.target !== host && this.keyUp(event));
    this.listen(document, 'fullscreenchange', () => document.fullscreenElement || this.present(false));
    this.listen<DragEvent>(document, 'dragover', (event) => {
      if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
    });
    this.listen<DragEvent>(document, 'drop', (event) => this.dropped(event));
    this.listen<ClipboardEvent>(document, 'paste', (event) => {
      const target = event.composedPath()[0] as Element;
      const text = event.clipboardData?.getData('text') ?? '';
      // A function that is pasted over the formula is meant for the editor.
      if (target.matches('.formula textarea') && !isStudentsPage(this.store)) void this.takeCode(text);
      if (target.closest('input, textarea, [contenteditable]') || this.shownTool?.takePaste?.(text)) return;
      void this.takeCode(text).then((isCode) => isCode || kitOf(this.store).paste?.(this.store, text));
    });
    this.listen(window, 'hashchange', () => this.games.followAddress());
    // A tab in the background catches up when it is next used, so that only one answers for the AI.
    this.listen(window, 'storage', () => document.hasFocus() && this.games.followOtherTab());
    this.listen(window, 'focus', () => this.games.followOtherTab());
    this.listen(window, 'pagehide', () => this.games.rememberDraft());
    void this.games.followAddress();
  }

  /** The offline file takes the lab off the page for a lesson. */
  override disconnect(): void {
    this.pause();
    super.disconnect();
  }

  private get shownTool(): Tool | undefined {
    return this.store.playing ? undefined : this.store.activeTool.tool;
  }

  private dropped(event: DragEvent): void {
    const file = event.dataTransfer?.files[0];
    if (!event.dataTransfer || !file) return;
    event.preventDefault();
    if (this.shownTool?.takeDrop?.(event.dataTransfer)) return;
    if (!/\.(py|m?js)$/i.test(file.name)) return void this.games.visit(file);
    // The file's own name has said that it is code.
    textOf(file, this.store)
      .then((text) => this.takeCode(text))
      .then(
        (isCode) => isCode || this.store.report(`${file.name} defines neither evaluate(board) nor a game.`),
        this.store.report,
      );
  }

  /** Says whether the text is code, which the editor then shows. */
  private async takeCode(text: string): Promise<boolean> {
    const { store } = this;
    if (isStudentsPage(store)) return false;
    if (await store.engine.scenes('definesGame', text)) return this.takeRules(text);
    if (!(await codeTools()?.take(store, text))) return false;
    store.player.dropDraft();
    if (store.playing) await this.setPlaying(false);
    await store.activeTool.choose(undefined);
    this.parts.showTerms();
    return true;
  }

  /** Whatever game is on the board stays as it is. */
  private async takeRules(script: string): Promise<boolean> {
    const { store } = this;
    if (store.game?.catalogue.game !== OWN_GAME) await this.games.leaveVisit(OWN_GAME);
    RulesDraft.of(store).paste(script);
    await this.explainWith('rules');
    return true;
  }

  /** A game that is still the example opens at its rules. */
  private async chooseGame(game: string): Promise<void> {
    await this.games.leaveVisit(game);
    if (game === OWN_GAME && !this.store.game?.options.script) await this.explainWith('rules');
  }

  private async explainWith(tool: ToolName): Promise<void> {
    await this.setPlaying(false);
    if (this.store.activeTool.name !== tool) await this.store.activeTool.choose(tool);
    this.parts.raised = true;
    this.store.activeTool.tool?.step?.(1);
    this.redraw();
  }

  private present(on: boolean): void {
    if (on === this.store.presenter.active) return;
    this.pause();
    if (on) this.store.playing = false;
    this.playView.leave();
    this.store.liveSearch.showTree();
    this.store.presenter.set(on);
    // Without full screen, as on an iPhone, the lab still fills the window.
    const filling = on
      ? document.documentElement.requestFullscreen?.()
      : document.fullscreenElement && document.exitFullscreen();
    filling?.catch(() => undefined);
    this.focusBoard();
  }

  private async openShare(): Promise<void> {
    const { store } = this;
    this.pause();
    await store.changing;
    const scene = await store.scene();
    if (scene && this.context) this.share.open(scene, this.context);
  }

  protected override onSceneChange(cause: Cause | 'view'): void {
    super.onSceneChange(cause);
    this.autosave.onStatus(cause);
    this.playView.onSceneChange(cause);
  }

  protected override draw(): void {
    if (this.store.status && isInvited(this.store)) this.studentView.update();
    super.draw();
  }

  protected override frame(panels: unknown, context: Context | undefined): TemplateResult {
    const { store, games } = this;
    const { sceneError } = games;
    if (isStudentsPage(store) && !sceneError) return html`<main class="column fill">${panels}</main>`;
    const presenting = context && store.presenter.active;
    const notices = sceneError
      ? alert(sceneError, (scene) => games.rescue(scene), context && (() => games.dismissError()))
      : !presenting && [visitNotice(store, games), storageNotice(games)];
    const exit = html`<button class="quiet" @click=${() => this.present(false)}>Exit</button>`;
    return html`${masthead(store, this.actions)}
      <main class="column fill">${notices || nothing} ${sceneError?.withCode ? nothing : panels} ${presenting ? presenterBar(context, exit) : nothing}</main>
      ${context ? this.share.render(context) : nothing}`;
  }

  protected override panels(context: Context, arrangement: Arrangement): unknown {
    if (isInvited(this.store)) return this.studentView.render(context);
    if (isStudentsPage(this.store)) return sealedExercise(context, this.parts.board, () => this.games.leaveVisit());
    const { bestScore } = this.autosave;
    return this.store.playing
      ? this.playView.render(context, bestScore)
      : this.parts.render(context, arrangement, bestScore);
  }

  private setPlaying(playing: boolean): Promise<void> {
    this.pause();
    this.playView.leave();
    return this.games.setPlaying(playing);
  }
}
