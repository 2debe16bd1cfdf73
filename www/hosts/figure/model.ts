// One figure's game, and whatever else its kind needs from the engine.

import { termColours, type Palette } from '../../draw/palette';
import { CLOSED, type RemoteSession } from '../../engine/client';
import { asEngineError } from '../../engine/protocol';
import type { Plot, PositionView, Reason, Rival, Scene, Status, Trace } from '../../engine/types';
import { KITS } from '../../panels/panel';
import { textsToRun } from '../../scene/code';
import { coalesced } from '../../state/coalesced';
import { LiveSearch } from '../../state/live-search';
import { Preview } from '../../state/preview';
import { RemoteEngine } from '../../state/remote-engine';
import type { Results } from '../../tools/arena/results-figure';
import type { Study } from '../../tools/studies';
import type { Snapshot } from '../../views/snapshot';
import { lateTools } from '../late';
import type { FigureOptions } from './options';
import { Lane, Playback } from './playback';
import { isContest } from './uses';

const MAX_RACERS = 6;

export interface Surroundings {
  /** Something needs redrawing. */
  changed(): void;
  /** The reader has changed a weight or the seed. */
  edited?(): void;
  /** The scene has code, which starts when this ends. It may throw. */
  beforeCode?(texts: string[]): Promise<unknown> | void;
  /** How long a game or a table, and a search, may be worked on before it is shown as far as it has got. */
  patienceMs: number;
  searchMs?: number;
  /** Nothing may start to move by itself. */
  still: boolean;
  /** The page holds results that were rendered beforehand. */
  prerendered?: boolean;
}

/** What the reader, or a phrase, points at. */
export interface Pointed {
  cells?: number[];
  term?: number;
  move?: Status['legal'][number];
  /** The cell under the pointer. */
  hovered?: number;
}

/** A figure's or an embed's snapshot, with what else the prose must know of it. */
export interface Topic extends Snapshot, Pick<Pointed, 'hovered'> {
  /** The search has nothing more to give. */
  settled: boolean;
  reason?: Reason;
  /** The game has left the position that it opened in. */
  hasMoved: boolean;
  /** An embed has none. */
  model?: FigureModel;
}

type Game = Pick<Snapshot, 'catalogue' | 'kit' | 'view'> & { session: RemoteSession };

/** What some kinds show of one position, beside its status. */
interface Details {
  status: Status;
  /** After each legal move. */
  boards?: PositionView[];
  plot?: Plot;
  trace?: Trace;
  study?: Study;
}

export class FigureModel {
  /** As the attributes give it, once the engine has read them. */
  written?: Scene;
  /** The writer has named a player, and not left it to the game. */
  hasPlayer = false;
  game?: Game;
  status?: Status;
  details?: Details;
  search?: LiveSearch;
  playback?: Playback;
  results?: Results;
  /** The cells of a board that is no legal position. */
  diagram?: number[];
  pointed: Pointed = {};
  /** It has been complete, so that all that comes now is a change. */
  wasComplete = false;
  /** The board after the move that is pointed at. */
  private readonly preview = new Preview(this);
  chosenStep = Infinity;
  private searches: boolean;
  private tellsReason = false;
  private hasMoved = false;
  /** Results that were rendered beforehand will not do. */
  private needsResults = false;
  private seed?: number;
  private network?: Uint8Array;
  private prepared = false;
  private closed = false;
  private resting = true;
  private failure?: string;
  readonly engine = new RemoteEngine({
    network: () => this.network,
    onDeath: () => void this.reopen(),
    onProgress: () => this.surroundings.changed(),
  });
  private racers: RemoteSession[] = [];

  constructor(
    readonly options: FigureOptions,
    readonly surroundings: Surroundings,
  ) {
    this.searches = options.show === 'moves' || options.show === 'tree';
  }

  /** What is wrong with the scene, if anything. */
  get error(): string | undefined {
    const usesFormula = this.game?.view.overlay !== 'none' || this.options.show === 'terms';
    const fault = (usesFormula && this.status?.look.fault) || this.search?.error;
    return this.failure ?? this.results?.error ?? fault?.message;
  }

  /** The step on show. At first that is the last, which has the whole result. */
  get step(): number {
    return Math.min(this.chosenStep, (this.details?.study?.length ?? 1) - 1);
  }

  setStep(step: number): void {
    this.chosenStep = Math.max(0, step);
    this.changed();
  }

  /** It names the rule by which its player chooses. */
  get tellsRule(): boolean {
    const { show, inline } = this.options;
    return this.hasPlayer && !inline && (show === 'board' || show === 'moves') && Boolean(this.status?.settings.rules);
  }

  /** A sentence for each attribute that has no effect. */
  get unused(): string[] {
    const { options, game } = this;
    const cropsRows = options.crop && typeof options.crop !== 'string' && game && !game.kit.painter.usedRows;
    const switches = options.show === 'tree' && game?.view.switches && !game.kit.textbook && !options.source.text;
    return [
      ...options.unused,
      ...(cropsRows ? ['In this game “crop” takes cells, as in crop="a1:c3".'] : []),
      ...(switches ? ['A game’s tree does not use “switches”. Write show="steps".'] : []),
    ];
  }

  private get isStudy(): boolean {
    return this.options.show === 'steps' || this.options.show === 'tables';
  }

  /** All that it shows has been worked out. */
  get complete(): boolean {
    const { search, results, details, status } = this;
    return (
      this.prepared &&
      search?.settled !== false &&
      !search?.owesReason &&
      !results?.running &&
      details?.status === status
    );
  }

  readonly changed = (): void => {
    this.wasComplete ||= this.complete;
    this.surroundings.changed();
  };

  private readonly fail = (thrown: unknown): void => {
    if (thrown !== CLOSED) this.failure = asEngineError(thrown).message;
    this.changed();
  };

  /** It never throws: see `error`. */
  async open(network?: Uint8Array): Promise<void> {
    this.network = network;
    try {
      const scene = await this.read();
      const texts = textsToRun(scene);
      if (texts.length > 0) await this.surroundings.beforeCode?.(texts);
      if (this.isStudy) await lateTools();
      if (this.closed) return;
      this.searches ||= Boolean(scene.view?.values);
      await this.openGame(scene).catch((thrown) => this.openDiagram(scene, thrown));
      await this.prepare();
    } catch (thrown) {
      this.fail(thrown);
    }
  }

  private async read(): Promise<Scene> {
    const { source, show } = this.options;
    const { scene, warnings } = await this.engine.scenes('read', source);
    for (const warning of warnings) console.warn(warning);
    const { preset, formula, code, rules } = scene.player ?? {};
    this.hasPlayer = Boolean(preset ?? formula ?? code ?? rules);
    const { overlay = this.hasPlayer && show === 'board' ? 'all' : 'none', values = false } = scene.view ?? {};
    // The engine takes a name in any case, and the views look for `none`.
    const view = { ...scene.view, overlay: overlay.toLowerCase(), values, show: undefined };
    return (this.written = { ...scene, view });
  }

  /** Its caller closes it. */
  private async openSession(scene: Scene): Promise<RemoteSession> {
    const session = await this.engine.open(scene).finally(() => this.closed && this.engine.release());
    session.onDeath = (cause) => cause && this.fail(cause);
    if (!this.closed) return session;
    session.close();
    throw CLOSED;
  }

  private async openGame(scene: Scene): Promise<void> {
    const session = await this.openSession(scene);
    const [catalogue, status] = await Promise.all([session.call('catalogue'), session.call('status')]);
    const kit = KITS.get(catalogue.game);
    if (this.closed || !kit) return session.close();
    this.game = { session, catalogue, kit, view: scene.view ?? {} };
    this.search?.suspend();
    this.search = undefined;
    this.engine.releaseFormer();
    this.accept(status, true);
  }

  /** In a new worker, when the last has died. */
  private async reopen(): Promise<void> {
    const { written, status } = this;
    if (!written || !status || this.diagram) return this.open(this.network);
    await this.openGame({ ...written, player: status.player }).then(this.prepareAgain, this.fail);
  }

  private async openDiagram(scene: Scene, refusal: unknown): Promise<void> {
    const { show, autoplay } = this.options;
    if (!scene.position || scene.moves || show !== 'board' || this.hasPlayer || autoplay) throw refusal;
    const plain = { ...scene, position: undefined, view: { overlay: 'none', values: false } };
    const session = await this.openSession(plain);
    const cells = await session.call('diagram', scene.position).finally(() => session.close());
    if (!cells) throw refusal;
    this.diagram = [...cells];
    await this.openGame(plain);
  }

  /** A new position, or else the same one with another player. */
  private accept(status: Status, moved: boolean): void {
    this.status = status;
    this.findDetails();
    this.searches ||= this.tellsRule;
    if (this.searches) this.startSearch(moved);
    if (this.pointed.move && moved) this.point({ ...this.pointed, move: undefined });
    else if (this.pointed.move) this.preview.refresh();
    this.changed();
  }

  private startSearch(moved: boolean): void {
    if (!this.game) return;
    const wantsReason = (): boolean => this.tellsReason;
    this.search ??= new LiveSearch(this, { limitMs: this.surroundings.searchMs, quiet: true, wantsReason });
    this.search.restart(moved);
  }

  /** A phrase shows what the search finds. */
  keepSearching(): void {
    this.tellsReason = true;
    if (!this.searches) this.startSearch(true);
    this.searches = true;
    this.search?.explain();
  }

  private findDetails(): void {
    const { game, status, options } = this;
    if (this.isStudy || game?.kit.textbook || options.show === 'moves' || options.show === 'plot') this.askForDetails();
    else this.details = status && { status };
  }

  private readonly askForDetails = coalesced(async () => {
    const { game, status } = this;
    if (!game || !status) return;
    const { session, kit, view } = game;
    const { show, piece } = this.options;
    const details: Details = { status };
    try {
      // Only some of the job's reports hold the trace.
      const keep = ({ trace }: { trace?: Trace }): unknown => (details.trace = trace ?? details.trace);
      if (show === 'steps')
        details.study = await (await lateTools()).stepsStudy(session, { ...game, status }, view.switches);
      else if (show === 'tables') details.study = await (await lateTools()).tableStudy(session, piece);
      else if (kit.textbook) keep(await session.follow('trace', [view.switches ?? '', []], keep));
      else if (show === 'plot') details.plot = await session.call('plot');
      else details.boards = await Promise.all(status.legal.map(({ text }) => session.call('look', [text])));
      this.details = details;
      this.changed();
    } catch (thrown) {
      // A figure that plays may have moved on meanwhile.
      if (!this.playback || show !== 'moves') this.fail(thrown);
    }
  });

  /** Starts the games or the results, in place of any earlier ones. */
  private async prepare(): Promise<void> {
    const { options, surroundings, written, game, status } = this;
    const { show, autoplay, metrics, published } = options;
    if (!game || !status || !written) return;
    const scene = { ...written, player: status.player, seed: this.seed ?? written.seed };
    this.release();
    if (isContest(show) && (this.needsResults || !surroundings.prerendered)) {
      const [players, tools] = await Promise.all([this.players(game.session, status), lateTools()]);
      const { network, changed } = this;
      const contest = { game: game.catalogue.game, scene, players, seats: status.seats.length, network };
      this.results = await tools.startResults({
        ...contest,
        show,
        metrics,
        published,
        patienceMs: surroundings.patienceMs,
        changed,
      });
      if (this.closed) this.release();
    } else if (show === 'race' || show === 'plot' || (autoplay && !isContest(show) && !this.isStudy)) {
      await this.play(scene, game, status);
    }
    this.prepared = true;
    this.changed();
  }

  private readonly prepareAgain = coalesced(() => this.prepare().catch(this.fail));

  private async play(scene: Scene, { session, catalogue }: Game, status: Status): Promise<void> {
    const { show, autoplay, loop, speed } = this.options;
    const { still, patienceMs } = this.surroundings;
    const replays = show !== 'race' && Boolean(scene.moves);
    const first = replays ? 0 : (this.playback?.settings.first ?? status.at);
    const own =
      show !== 'race' && new Lane(session, await session.call('seek', replays ? status.length : first), '', replays);
    const onFrame = (): void => {
      if (!own) return this.changed();
      this.hasMoved = true;
      this.accept(own.status, true);
    };
    const usual = catalogue.sides.length > 1 ? 1.5 : own ? 4 : 15;
    const lanes = own ? [own] : await this.race(scene, session, status);
    const playback = new Playback(lanes, { first, loop, speed: speed ?? usual, onFrame, onError: this.fail });
    this.playback = playback;
    const plays = autoplay && !still;
    // At rest, a race and a plot show how the games ended, and a board shows what was written.
    const showsEnd = !plays && (show === 'race' || show === 'plot');
    if (plays || showsEnd) await playback.record(showsEnd ? patienceMs : undefined);
    await playback.goTo(showsEnd ? playback.length : plays ? first : playback.at);
    playback.setResting(this.resting);
    playback.setPlaying(plays);
  }

  /** The scene's own player, if the writer named one, and then the rivals. A game for two needs two. */
  private async players(session: RemoteSession, { player, seats }: Status): Promise<Rival[]> {
    const rivals = await session.call('rivals');
    const text = player.formula?.trim().split(/[\n;]/).at(-1) || (player.code ? 'The code' : player.preset) || 'The AI';
    return this.hasPlayer || rivals.length < seats.length ? [{ name: undefined, text, player }, ...rivals] : rivals;
  }

  private async race(scene: Scene, session: RemoteSession, status: Status): Promise<Lane[]> {
    const players = await this.players(session, status);
    if (players.length < 2 || players.length > MAX_RACERS)
      throw new Error(
        `A race has 2 to ${MAX_RACERS} players. Split them by semicolons, as in rivals="Random: random; Mine: …".`,
      );
    const opponent = status.seats.slice(1).map((seat) => (seat === 'person' ? 'random' : seat));
    const enter = async ({ name, text, player }: Rival): Promise<Lane> => {
      try {
        const racer = await this.openSession({ ...scene, player, seats: ['ai', ...opponent] });
        this.racers.push(racer);
        return new Lane(racer, await racer.call('status'), name ?? text);
      } catch (thrown) {
        throw thrown === CLOSED ? thrown : new Error(`${name ?? text}: ${asEngineError(thrown).message}`);
      }
    };
    return Promise.all(players.map(enter));
  }

  point(pointed: Pointed): void {
    if (JSON.stringify(pointed) === JSON.stringify(this.pointed)) return;
    this.pointed = pointed;
    this.preview.pointAt(pointed.move);
    this.changed();
  }

  readonly setWeight = coalesced(async (term: number, weight: number) => {
    const status = await this.game?.session.call('setWeight', term, weight).catch(this.fail);
    if (!status) return;
    this.failure = undefined;
    this.accept(status, false);
    this.edited();
  });

  /** The race again, on another seed. */
  async reseed(): Promise<void> {
    this.seed = await this.engine.freshSeed();
    this.edited();
  }

  /** A phrase wants a result that was not rendered. */
  wantResults(): void {
    const isMissing = isContest(this.options.show) && !this.needsResults && this.surroundings.prerendered;
    this.needsResults = true;
    if (isMissing && this.prepared) this.prepareAgain();
  }

  private edited(): void {
    this.needsResults = true;
    this.prepareAgain();
    this.surroundings.edited?.();
  }

  async scene(): Promise<Scene | undefined> {
    const scene = await this.game?.session.call('scene').catch(() => undefined);
    return scene && { ...scene, seed: this.seed ?? scene.seed, view: this.game?.view };
  }

  setResting(resting: boolean): void {
    this.resting = resting;
    this.playback?.setResting(resting);
  }

  topic(palette: Palette): Topic | undefined {
    const { game, status, search, pointed, preview, hasMoved } = this;
    if (!game || !status) return undefined;
    return {
      ...game,
      status,
      palette,
      colours: termColours(status.look.evaluation, palette),
      look: preview.look ?? status.look,
      ahead: preview.shown?.path,
      analysis: search?.analysis,
      settled: Boolean(search?.settled),
      reason: search?.reason,
      highlighted: pointed.term,
      ringed: pointed.cells,
      hovered: pointed.hovered,
      hasMoved,
      model: this,
    };
  }

  private release(): void {
    this.playback?.close();
    this.results?.close();
    this.results = undefined;
    for (const racer of this.racers.splice(0)) racer.close();
  }

  close(): void {
    this.closed = true;
    this.release();
    this.search?.suspend();
    this.game?.session.close();
    this.engine.release();
  }
}
