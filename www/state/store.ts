// What is on screen, and every way to change it. The game itself lives in the engine; this folder
// keeps its latest replies and draws nothing. It may import `engine/` and `scene/`.

import type { EngineError, PositionView, Scene, Status, View } from '../engine/types';
import type { Panel } from '../scene/show';
import { ActiveTool, type ToolState } from './active-tool';
import { Autoplay } from './autoplay';
import { CodeEditor, withoutCode } from './code-editor';
import { StoreCore, type Cause } from './core';
import { Editor } from './editor';
import { Edits, type RecordEdit, type Visit } from './edits';
import { GameReview } from './game-review';
import { LiveSearch } from './live-search';
import { PlayerEditor } from './player-editor';
import { Presenter } from './presenter';
import { Preview } from './preview';
import { RemoteEngine } from './remote-engine';
import { loadTools } from './tool-loader';

interface StoreListener<Tool> {
  /** Something needs redrawing. */
  changed(): void;
  /** The scene is not what it was. */
  onSceneChange(cause: Cause | 'view'): void;
  /** What stands in for this panel in the open game, if anything. */
  makeTool(panel: Panel): Tool | undefined;
}

/** Joins the parts: it opens games, tells every part of each new status, and takes a person's moves. */
export class Store<Tool extends ToolState = ToolState> extends StoreCore {
  /** The term being pointed at. */
  highlighted?: number;
  /** The cells that the prose points at, and the cell under the pointer. */
  ringed?: number[];
  hovered?: number;
  hinted = false;
  /** A phrase in the prose may give the reason for the move. */
  tellsReason = false;
  /** While a review goes through the game: where that stands, and is saved as standing. */
  restsAt?: number;
  /** Is offered a person's move, and says whether it took it in place of the game. */
  takeMove?: (move: string) => boolean;
  /** Said under the board until the first move. */
  welcome?: string;
  /** It is the lab's, whose work is kept in the browser. */
  keepsWork = false;
  /** The game has left the position that it opened in. */
  hasMoved = false;
  visit?: Visit;
  /** Hears of each game or player that an edit takes off the screen. */
  onReplaced?: (scene: Partial<Scene>) => void;
  /** Hears of a game whose rules have failed, and which is no longer on the board. */
  onRulesFault?: (scene: Scene, fault: EngineError) => void;
  edits!: Edits;

  /** The file of the network that its games are opened with, if not the page's. */
  network?: Uint8Array;
  /** Set while a link waits for a network's file. It opens that link. */
  awaitsNetwork?: () => Promise<void>;
  readonly engine = new RemoteEngine({
    network: () => this.network,
    onDeath: () => this.recover(),
    onProgress: () => this.changed(),
  });
  readonly code = new CodeEditor(this);
  readonly player = new PlayerEditor(this);
  readonly liveSearch: LiveSearch = new LiveSearch(this, {
    wantsReason: () => this.hinted || this.tellsReason || (!this.playing && this.panels.has('tree')),
    onOverturn: () => this.preview.clear(),
    onDone: () => this.gameReview.judge(),
  });
  readonly autoplay = new Autoplay(this);
  readonly preview = new Preview(this);
  readonly gameReview = new GameReview(this);
  readonly editor = new Editor(this);
  readonly presenter = new Presenter(this);
  readonly activeTool = new ActiveTool(this, (panel) => this.listener.makeTool(panel));
  private opening = 0;
  private failed?: { fault?: EngineError; look: PositionView };
  private seenFault?: EngineError;

  constructor(private readonly listener: StoreListener<Tool>) {
    super();
    this.startAfresh();
  }

  /** Begins a new list of edits, for the person's own game or for a visit. */
  startAfresh(visit?: Visit): void {
    this.edits = new Edits(this, (scene) => this.onReplaced?.(scene));
    this.visit = visit;
  }

  readonly changed = (): void => {
    this.activeTool.changed();
    this.listener.changed();
  };

  onRecordEdit(edit: RecordEdit): void {
    this.edits.addRecord(edit);
  }

  /** The position on the board: the game's, or one being looked ahead to. */
  get look(): PositionView | undefined {
    return this.preview.look ?? this.failedLook ?? this.status?.look;
  }

  /** What the editor's code has run into: as a draft, or as the player, on the board or in its search. */
  get codeFault(): EngineError | undefined {
    if (this.code.draft) return this.code.fault;
    return this.status?.look.fault ?? (this.liveSearch.failed ? this.liveSearch.error : undefined);
  }

  /** The position in which the code has failed, until the person goes back to the game. */
  get failedLook(): PositionView | undefined {
    const fault = this.codeFault;
    const { position, cells = [] } = fault?.in_code ?? {};
    const look = this.status?.look;
    if (!look || !position || position === look.position || this.playing || this.editor.active) return undefined;
    if (fault === this.seenFault || cells.length !== look.picture.cells.length) return undefined;
    const picture = { ...look.picture, cells, before: undefined, placed: [], slides: [], accents: [], removed: [] };
    if (this.failed?.fault !== fault)
      this.failed = { fault, look: { position, picture, evaluation: undefined, fault } };
    return this.failed?.look;
  }

  backToGame(): void {
    this.seenFault = this.failed?.fault;
    this.preview.clear();
  }

  /**
   * Opens a scene. If the engine refuses it, this throws and the game on screen stays. The cause is
   * `player` for the same game with other settings. `onAccepted` runs before anyone is told.
   */
  async open(
    scene: Scene,
    cause: 'open' | 'player' = 'open',
    onAccepted?: () => void,
    keepsDraft = false,
  ): Promise<void> {
    const ticket = ++this.opening;
    const session = await this.engine.open(scene);
    // The engine knows the size of a position, and leaves the usual one unsaid.
    const opened = scene.position || scene.options?.size ? session.call('scene') : scene;
    const [catalogue, status, { options = {} }] = await Promise.all([
      session.call('catalogue'),
      session.call('status'),
      opened,
    ]);
    session.onDeath = (fault) => fault && session === this.game?.session && this.dropGuest(fault);
    if (ticket !== this.opening) return session.close();
    const goesOn = cause === 'player' && this.autoplay.running;
    this.autoplay.halt();
    this.autoplay.running = goesOn;
    const [former, isAnotherGame] = [this.lastScene?.player?.code, catalogue.game !== this.game?.catalogue.game];
    const { visit } = this;
    if (isAnotherGame) {
      this.forgetGame();
      this.highlighted = undefined;
    }
    this.game?.session.close();
    this.engine.releaseFormer();
    this.game = { session, catalogue, seed: scene.seed ?? 0, options };
    this.view = { ...scene.view };
    this.lastScene = scene;
    // The engine takes a name in any case, and the panels look for `none`.
    if (this.view.overlay) this.view.overlay = this.view.overlay.toLowerCase();
    if (!keepsDraft) this.player.dropDraft();
    this.welcome = undefined;
    this.player.epoch++;
    onAccepted?.();
    this.code.onOpen(former, scene.player?.code, isAnotherGame || visit !== this.visit);
    this.accept(status, cause);
  }

  /** Opens a scene as an edit, which can be undone. Steps of one `gesture` in a row are one edit. */
  async replace(scene: Scene, gesture?: string): Promise<void> {
    const old = await this.scene();
    if (!old) return;
    await this.open(scene);
    if (old.moves || old.position) this.edits.add('game', old, { gesture });
    this.setView({});
  }

  /** From a dead worker. The tools stay, since a run of theirs goes on in the other workers. */
  private recover(): void {
    const { lastScene: scene } = this;
    this.leaveBoard();
    if (scene) void this.enqueue(() => this.open({ ...scene, view: this.view }, 'open', undefined, true));
  }

  /** From a sandbox that had to be ended. Where it is not known whose fault that was, the player's code goes first. */
  private dropGuest(fault: EngineError): void {
    const { lastScene: scene } = this;
    if (scene?.player?.code && !fault.in_code?.in_rules) return this.dropCode(fault);
    if (!scene?.options?.script && !fault.in_code?.in_rules) return this.recover();
    this.leaveBoard();
    this.report(fault);
    if (scene) this.onRulesFault?.({ ...scene, view: this.view }, fault);
  }

  /** The game goes on without the code, which stays in the editor. */
  private dropCode(fault: EngineError): void {
    const { lastScene: scene } = this;
    const text = this.code.draft?.text ?? scene?.player?.code;
    this.leaveBoard();
    if (!scene || text === undefined) return;
    void this.enqueue(async () => {
      await this.open(withoutCode({ ...scene, view: this.view }));
      await this.code.fail(text, fault);
      this.report(fault);
    });
  }

  /** Nothing can be pressed until a game is back. */
  private leaveBoard(): void {
    this.autoplay.halt();
    this.editor.leave();
    this.preview.clear();
    this.status = undefined;
    this.changed();
  }

  private forgetGame(): void {
    for (const part of [this.liveSearch, this.gameReview, this.activeTool]) part.forget();
  }

  /** Loads the tools, and moves the game to the engine that has them. */
  async useFullEngine(): Promise<void> {
    await loadTools();
    const scene = this.engine.isOutgrown && (await this.scene());
    if (!scene) return;
    // What is being typed stays, even if more comes while the game opens.
    await this.open(scene, 'player', undefined, true);
  }

  /** Frees all that the game holds. Another can be opened afterwards. */
  close(): void {
    this.opening++;
    this.leaveBoard();
    this.forgetGame();
    this.game?.session.close();
    this.game = undefined;
    this.engine.release();
  }

  accept(status: Status, cause: Cause): void {
    const moved = cause !== 'player';
    this.status = status;
    this.notice = undefined;
    if (moved) {
      this.news = undefined;
      this.seenFault = this.failed?.fault;
      this.hinted = false;
      this.hasMoved = cause !== 'open';
      this.preview.clear();
    } else {
      this.preview.refresh();
    }
    if (this.autoplay.fastForward) this.liveSearch.suspend();
    else this.liveSearch.restart(moved);
    this.gameReview.refresh();
    this.presenter.moved(cause);
    this.autoplay.onStatus(cause);
    this.listener.onSceneChange(cause);
    this.changed();
  }

  protected onIdle(): void {
    this.autoplay.moveIfDue();
  }

  /** A change by a person, which takes the game back from the AI. */
  takeOver(change: () => Promise<unknown>): Promise<void> {
    this.autoplay.stop();
    return this.enqueue(change);
  }

  /** A person's move. One that is no longer legal by the time it arrives is a slip, not an error. */
  play(move: string): Promise<void> {
    if (this.takeMove?.(move)) return Promise.resolve();
    return this.takeOver(async () => {
      if (!this.autoplay.personMayMove) return;
      const { past, future } = this.edits;
      await this.edits.beforeMove();
      const status = await this.game?.session.call('play', move, true).catch(() => undefined);
      if (status) this.accept(status, 'move');
      else Object.assign(this.edits, { past, future });
    });
  }

  get canUndo(): boolean {
    return Boolean(!this.isAtFirstTurn || this.edits.reachable(-1).length > 0 || this.visit?.from);
  }

  get canRedo(): boolean {
    return this.status?.at !== this.status?.length || this.edits.reachable(1).length > 0;
  }

  undo(keepsSettings = false): Promise<void> {
    return this.takeOver(() => {
      const back = this.isAtFirstTurn && this.edits.reachable(-1).length === 0 && this.visit?.from;
      return back ? back.comeBack() : this.edits.step(-1, keepsSettings);
    });
  }

  redo(keepsSettings = false): Promise<void> {
    return this.takeOver(() => this.edits.step(1, keepsSettings));
  }

  /** Steps through the game, past the AI's reply to where a person is to move. */
  async stepHistory(direction: 1 | -1): Promise<void> {
    if (direction < 0 && this.isAtFirstTurn) return;
    await this.goTo((this.status?.at ?? 0) + direction);
    const { at = 0, length = 0 } = this.status ?? {};
    if (this.autoplay.owesReply && (direction < 0 ? at > 0 : at < length)) await this.goTo(at + direction);
  }

  /** Starts again with the same players, on a fresh seed unless one is given. */
  restart(changes: Pick<Scene, 'seed' | 'options'> = {}): Promise<void> {
    return this.takeOver(async () => {
      const ticket = this.opening;
      const [old, seed] = await Promise.all([this.scene(), this.engine.freshSeed()]);
      if (!old || ticket !== this.opening) return;
      const { version, game, options, player, seats, view } = old;
      await this.replace({ version, game, options, player, seats, view, seed, ...changes });
    });
  }

  setView(changes: View): void {
    // Which panel or overlay is on show is no part of anyone's work.
    if (Object.keys(changes).some((name) => !/^(show|overlay|values)$/.test(name))) this.edits.addSettings();
    this.view = { ...this.view, ...changes };
    this.listener.onSceneChange('view');
    this.changed();
  }

  highlight(term: number | undefined): void {
    if (term === this.highlighted) return;
    this.highlighted = term;
    this.changed();
  }

  ring(cells: number[] | undefined): void {
    this.ringed = cells;
    this.changed();
  }

  hover(cell: number | undefined): void {
    if (cell === this.hovered) return;
    this.hovered = cell;
    this.changed();
  }

  closeHint(): void {
    this.hinted = false;
    this.preview.clear();
  }

  hint(): void {
    this.hinted = true;
    this.liveSearch.explain();
    this.liveSearch.lookCloser();
    this.preview.clear();
  }
}
