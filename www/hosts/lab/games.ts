// Which game the lab has on its board: the person's own, from storage, or a visit from a link or a file. It draws nothing.

import { asEngineError } from '../../engine/protocol';
import type { Scene, SceneSource } from '../../engine/types';
import { SCENE_VERSION } from '../../scene/fields';
import { isLink, namesNetwork } from '../../scene/link';
import { firstTool, readPanels, type ToolName } from '../../scene/show';
import { SPEEDS } from '../../state/autoplay';
import { withoutCode } from '../../state/code-editor';
import { openExternalScene, type SceneError } from '../../state/external-scene';
import type { Store } from '../../state/store';
import { GAMES, kitOf } from '../../tools/kit';
import { keepVisitsNetwork } from '../../tools/networks';
import { RulesDraft } from '../../tools/rules/draft';
import { coachFor, isUntouchedSample, newGame } from '../play/new-game';
import type { Address } from './address';
import { Autosave, shownAs } from './autosave';
import { continues, remember } from './recent';

const WELCOME = 'An example game. Each number is what the AI’s formula makes of that spot.';

/** The lab has every panel, and keeps in its scene only which tool is open. */
const showing = (tool: ToolName | undefined): string | undefined => tool && `board ${tool}`;

export class LabGames {
  readonly autosave = new Autosave(this.store, this.address, () => void this.followOtherTab());
  /** Why the last link or file was not opened. */
  sceneError?: SceneError;
  /** What has been said about storage, and need not be again. */
  readonly told = new Set<string>();

  constructor(
    private readonly store: Store,
    private readonly address: Address,
  ) {
    store.onReplaced = (scene) => remember(store, scene);
    store.onRulesFault = (scene, fault) => void store.enqueue(() => this.dropRules(scene, fault));
    store.activeTool.onChosen = (tool) => store.setView({ show: showing(tool) });
    const { speed = -1 } = this.autosave.settings;
    if (SPEEDS[speed]) store.autoplay.speed = speed;
  }

  async followAddress(): Promise<void> {
    const { store, address } = this;
    const fragment = address.read();
    await address.heldDuring(async () => {
      if (isLink(fragment)) return this.visit({ text: fragment });
      // Back may be pressed while a link is still opening.
      await store.changing;
      if (store.visit && !address.holdsLink) await this.openSaved();
    });
    if (!store.game) await this.openSaved();
    if (store.visit) this.autosave.onStatus('view');
  }

  /** Takes up what another tab has made of the game. What is being typed here stays. */
  async followOtherTab(): Promise<void> {
    const { store, autosave } = this;
    if (store.autoplay.running || !autosave.newer) return;
    await store.enqueue(async () => {
      await autosave.saveNow();
      const old = await store.scene();
      const saved = autosave.newer;
      if (!old || !saved || store.editor.active) return;
      const isAnother = !continues(saved, old);
      if (isAnother) remember(store, old);
      const ofTools = store.edits.past.filter(({ record }) => record);
      const resume = (): void => {
        store.startAfresh();
        autosave.resume(saved.game, saved);
        store.edits.past.push(...ofTools);
      };
      await store.open(shownAs(saved, store.view), 'open', resume, true);
      // It is typed anew, so that Undo can take it back from the other tab's list of edits.
      const { draft } = store.player;
      store.player.draft = undefined;
      if (draft !== undefined) store.player.type(draft);
      if (isAnother && old.moves) store.report('Another tab changed this game. The one that was here is under Recent.');
    });
  }

  /** A formula with an error is no part of the scene, so saving the game does not keep it. */
  rememberDraft(): void {
    const { game } = this.store;
    const { draft } = this.store.player;
    if (game && draft?.trim()) remember(this.store, { player: { formula: draft } }, true);
  }

  async visit(source: SceneSource | File): Promise<void> {
    const { store } = this;
    let needsNetwork = false;
    const open = (scene: Scene): Promise<void> => {
      needsNetwork = namesNetwork(scene);
      return this.replaceGame(() => scene, true);
    };
    // Back and Forward may return to a link whose code is running.
    const mayRun = (code: string): boolean => code === store.status?.player.code || code === store.game?.options.script;
    this.sceneError = await openExternalScene(source, store, open, { mayRun });
    store.awaitsNetwork = this.sceneError && needsNetwork ? () => this.visit(source) : undefined;
    this.store.changed();
  }

  /** Opens what could be saved of a scene that was refused. */
  rescue(scene: Scene): Promise<void> {
    return this.replaceGame(() => scene, true).then(() => this.dismissError(), this.store.report);
  }

  dismissError(): void {
    if (!this.store.visit) this.address.follow('');
    this.clearError();
  }

  private clearError(): void {
    this.sceneError = undefined;
    this.store.awaitsNetwork = undefined;
    this.store.changed();
  }

  /** The scene is asked for only once the game on screen has been saved, since it may be that game. */
  private async replaceGame(next: () => Scene, isVisit: boolean): Promise<void> {
    const { store, autosave } = this;
    const isEditing = store.editor.active;
    store.editor.leave();
    const open = async (): Promise<void> => {
      // While the AI plays, the saved game lags behind. A visit's address must stay as Back has left it.
      if (!isEditing && !store.visit) await autosave.saveNow();
      this.rememberDraft();
      const scene = next();
      const saved = autosave.saved(scene.game).value;
      // A network that was loaded for a link is not the person's own game's.
      if (!isVisit) store.network = undefined;
      const tool = firstTool(readPanels(scene.view?.show));
      const shown = { ...scene, view: { ...scene.view, show: showing(tool) } };
      const onAccepted = (): void => {
        store.activeTool.set(tool);
        // A link opens in Explain.
        store.playing = autosave.settings.mode === 'play' && !isVisit && !kitOf(store).textbook;
        // Undo must not carry a game across, in either direction.
        store.startAfresh(isVisit ? { what: 'A shared scene.' } : undefined);
        if (!isVisit) autosave.resume(scene.game, saved);
        store.welcome = !isVisit && !autosave.settings.mode && isUntouchedSample(scene) ? WELCOME : undefined;
      };
      const opens = (trial: Scene): Promise<boolean> =>
        store.engine.check(trial).then(
          () => true,
          () => false,
        );
      await store.open(shown, 'open', onAccepted).catch(async (thrown: unknown) => {
        const code = scene.player?.code;
        if (scene.options?.script && !(code && (await opens(withoutCode(shown)))))
          return this.dropRules(shown, thrown, onAccepted);
        if (!code) throw thrown;
        // The game is no worse for code that cannot run, as without a network, and the code can be mended.
        await store.open(withoutCode(shown), 'open', onAccepted);
        store.code.resume();
        if (!store.code.draft) await store.code.fail(code, thrown);
      });
      store.code.resume();
    };
    let opened: Promise<void> | undefined;
    // What is pressed meanwhile waits in the queue, and so reaches the new game.
    await store.takeOver(() => (opened = open()).catch(() => undefined));
    await opened;
  }

  /** The game's own example takes the board. The script waits in the editor, and the game goes on once it is mended. */
  private async dropRules(scene: Scene, thrown: unknown, onAccepted?: () => void): Promise<void> {
    const { store } = this;
    const { version, game, seed, view, options } = scene;
    if (!options?.script) return;
    await store.open({ version, game, seed, view: { show: view?.show } }, 'open', onAccepted);
    store.edits.add('game', scene);
    RulesDraft.of(store).fail(scene, thrown);
    store.report({
      message: `Your rules have stopped, and are kept in Explain under Rules. ${asEngineError(thrown).message}`,
    });
  }

  /** Opens the saved game, or the first scene of one that has none. */
  private async openSaved(game = this.autosave.settings.game): Promise<void> {
    const { store, autosave } = this;
    const kit = GAMES.find(({ name }) => name === game) ?? GAMES[0];
    if (!kit) return;
    const { settings } = autosave;
    const record = autosave.saved(kit.name);
    const plays = settings.mode === 'play' && !kit.textbook;
    const first = plays
      ? newGame(kit.name, settings, await store.engine.freshSeed())
      : { version: SCENE_VERSION, game: kit.name, ...kit.firstScene };
    let fault = record.isUnread ? 'It is damaged, or a later release saved it.' : undefined;
    const next = (): Scene => {
      const scene = record.value ?? first;
      if (!isUntouchedSample(scene)) return scene;
      autosave.markSample(kit.name, !plays);
      return plays ? { ...first, player: coachFor(scene) } : scene;
    };
    try {
      await this.replaceGame(next, false);
    } catch (thrown) {
      try {
        await store.engine.check(first);
        record.setAside();
        await this.replaceGame(next, false);
        fault = asEngineError(thrown).message;
      } catch (failure) {
        this.sceneError = { message: asEngineError(failure).message };
        return this.store.changed();
      }
    }
    if (plays && record.value && autosave.isSample(record.value)) await this.leaveSample();
    if (!fault) return;
    store.report({ message: `Your saved game could not be opened, so it was set aside. ${fault}` });
    this.told.add(record.key);
  }

  /** The example is nobody's game, so Play begins a new one. Whatever was tried on it can be brought back. */
  private leaveSample(): Promise<void> {
    const { store, autosave } = this;
    return store.enqueue(async () => {
      const scene = store.playing && !store.visit && (await store.scene());
      if (!scene) return;
      const seed = await store.engine.freshSeed();
      const fresh = { ...newGame(scene.game, autosave.settings, seed), player: coachFor(scene), view: scene.view };
      if (isUntouchedSample(scene)) await store.open(fresh);
      else if (autosave.isSample(scene)) await store.replace(fresh);
      autosave.markSample(scene.game, false);
    });
  }

  async leaveVisit(game?: string): Promise<void> {
    const { address } = this;
    this.clearError();
    if (address.holdsLink) address.leave();
    await address.heldDuring(() => this.openSaved(game));
  }

  async adopt(): Promise<void> {
    const { store, address } = this;
    await store.takeOver(async () => {
      keepVisitsNetwork(store);
      await this.autosave.adopt();
      address.follow('');
    });
  }

  async setPlaying(playing: boolean): Promise<void> {
    const { store, autosave } = this;
    autosave.setPlace({ mode: playing ? 'play' : 'explain' });
    // A bare tree cannot be played.
    if (playing && kitOf(store).textbook) return this.leaveVisit(GAMES[0]?.name);
    store.playing = playing;
    store.liveSearch.showTree();
    store.ringed = undefined;
    store.highlight(undefined);
    store.preview.clear();
    if (playing) store.activeTool.suspend();
    await this.leaveSample();
  }
}
