import { html, nothing, type TemplateResult } from 'lit-html';
import { number } from '../../draw/format';
import { termColours } from '../../draw/palette';
import type { Shape } from '../../draw/shapes';
import { memoized, Stage } from '../../draw/stage';
import { CLOSED, type RemoteSession } from '../../engine/client';
import { asEngineError } from '../../engine/protocol';
import type { Scene, SeatView, Standing, Status } from '../../engine/types';
import type { Context } from '../../panels/panel';
import type { Store } from '../../state/store';
import { describeBoard, drawBoard } from '../../views/board/board';
import { tightLegend } from '../../views/legend';
import { termKeys } from '../../views/terms';
import { verdictLine } from '../frame';

/** The pause between moves. A game for one has far more of them. */
const PACE_MS = { duel: 700, alone: 120 };
const MAX_TERMS = 5;
/** On a taller board the overlay's labels grow too, for the back of the room. */
const USUAL_HEIGHT = 440;

interface Table {
  session: RemoteSession;
  /** For a new worker, if this one dies. */
  scene: Scene;
  status: Status;
  views: SeatView[];
}

async function look(session: RemoteSession): Promise<Table> {
  const [scene, status, views] = await Promise.all([
    session.call('scene'),
    session.call('status'),
    session.call('seatViews'),
  ]);
  return { session, scene, status, views };
}

/** Two entries play live, apart from the game on the board: each other, or side by side on one seed. */
export class Final {
  playing = true;
  error?: string;
  private tables: Table[] = [];
  /** The tables whose worker has died, until they are being opened again. */
  private lost?: Table[];
  private timer?: number;
  private isMoving = false;
  private isClosed = false;
  private readonly lanes = [0, 1].map(() => ({ stage: new Stage(), memo: memoized<Shape[]>() }));

  constructor(
    private readonly store: Store,
    scene: Scene,
    readonly finalists: Standing[],
    private readonly duel: boolean,
  ) {
    // Each finalist has a table of its own, so that code meets no other code. In a duel the two hear each other's moves.
    const tableOf = ({ seat, code }: Standing, seed: number): Scene => ({
      ...scene,
      seed,
      player: code ? { code } : scene.player,
      seats: duel ? [seat, seat] : [seat],
    });
    store.engine.freshSeed().then((seed) => this.open(finalists.map((finalist) => tableOf(finalist, seed))), this.fail);
  }

  private open(scenes: Scene[]): void {
    const seat = async (scene: Scene): Promise<Table> => look(await this.store.engine.open(scene));
    Promise.all(scenes.map(seat)).then((tables) => {
      // Formulas share the game's worker, which is replaced once all its sessions have heard.
      const reopen = (): void => {
        if (this.tables !== this.lost) return;
        this.lost = undefined;
        for (const { session } of this.tables) session.close();
        this.open(this.tables.map(({ scene }) => scene));
      };
      for (const { session } of tables)
        session.onDeath = (cause) => {
          this.lost = this.tables;
          if (cause) this.fail(cause);
          else queueMicrotask(reopen);
        };
      this.show(tables);
    }, this.fail);
  }

  get isOver(): boolean {
    return this.error !== undefined || (this.tables.length > 0 && this.tables.every(({ status }) => status.outcome));
  }

  private readonly fail = (thrown: unknown): void => {
    if (thrown !== CLOSED) this.error = asEngineError(thrown).message;
    this.store.changed();
  };

  private show(tables: Table[]): void {
    this.tables = tables;
    this.isMoving = false;
    if (this.isClosed) return this.close();
    this.setPlaying(this.playing);
  }

  setPlaying(playing: boolean): void {
    clearTimeout(this.timer);
    this.playing = playing && !this.isOver;
    if (this.playing) this.timer = window.setTimeout(() => this.move(), PACE_MS[this.duel ? 'duel' : 'alone']);
    this.store.changed();
  }

  move(): void {
    if (this.isMoving || this.isOver || this.tables.length === 0) return;
    this.isMoving = true;
    const advance = async (table: Table): Promise<Table> => {
      if (table.status.outcome) return table;
      await table.session.finish('autoplay', 1);
      return look(table.session);
    };
    const relay = async (mover: Table): Promise<Table[]> => {
      const moved = await advance(mover);
      const follow = (table: Table): Promise<Table> =>
        table.session.call('play', moved.status.last?.text ?? '', false).then(() => look(table.session));
      return Promise.all(this.tables.map((table) => (table === mover ? moved : follow(table))));
    };
    const mover = this.duel && this.tables[this.tables[0]?.status.side ?? 0];
    (mover ? relay(mover) : Promise.all(this.tables.map(advance))).then((tables) => this.show(tables), this.fail);
  }

  close(): void {
    clearTimeout(this.timer);
    this.isClosed = true;
    for (const { session } of this.tables) session.close();
  }

  render(context: Context): TemplateResult {
    return html`${verdictLine(this.error ?? this.headline, this.playing)}
      <div class="finalists">${this.finalists.map((finalist, index) => this.lane(finalist, index, context))}</div>`;
  }

  private get headline(): string {
    const [first] = this.tables;
    if (!first) return '';
    const { outcome, winner, side, at } = first.status;
    if (!this.duel) return this.isOver ? 'Both games are over.' : 'Both have the same seed.';
    if (!outcome) return `Move ${at + 1}: ${this.finalists[side]?.name} to play.`;
    return winner === undefined ? outcome : `${this.finalists[winner]?.name} wins the final.`;
  }

  private lane({ name, formula }: Standing, index: number, { kit, palette, catalogue }: Context): unknown {
    const table = this.tables[index];
    const lane = this.lanes[index];
    if (!table || !lane) return nothing;
    const { status } = table;
    const { stage, memo } = lane;
    const evaluation = table.views[this.duel ? index : 0]?.evaluation;
    const colours = termColours(evaluation, palette);
    const unit = Math.max(palette.unit, Math.min(stage.width, stage.height) / USUAL_HEIGHT);
    const snapshot = {
      catalogue,
      kit,
      status,
      view: {},
      look: { ...status.look, evaluation },
      colours,
      palette: { ...palette, unit },
    };
    const shapes = memo([table, stage.width, stage.height, palette], () =>
      stage.width > 0
        ? drawBoard(snapshot, stage, { moves: [], framing: { quarterTurns: 0, values: false } }).shapes
        : [],
    );
    const keys = termKeys(snapshot).slice(0, MAX_TERMS);
    const total = evaluation ? [{ label: 'Total', value: number(evaluation.value), colour: palette.ink }] : [];
    const tally = status.stats.map((stat) => `${stat.name} ${number(stat.value, 0)}`);
    const about = this.duel ? catalogue.sides[index] : [...tally, status.outcome].filter(Boolean).join(' · ');
    return html`<div class="finalist centred column spaced" role="group" aria-label=${name}>
      <p class="who column"><b class="clipped"><bdi>${name}</bdi></b> <span class="muted clipped">${about}</span></p>
      <div class="stage" role="img" aria-label=${describeBoard(snapshot)}>${stage.render(shapes, palette.font)}</div>
      <p class="worths" title=${formula ?? nothing}>${tightLegend([...keys, ...total])}</p>
    </div>`;
  }
}
