import { number } from '../../draw/format';
import type { Scene, Status } from '../../engine/types';
import { throttled } from '../../state/coalesced';
import type { Cause } from '../../state/core';
import type { Edit, Edits } from '../../state/edits';
import { addressFragment } from '../../state/external-scene';
import { apply, diff } from '../../state/patch';
import type { Store } from '../../state/store';
import { madeSomething, newestThatFit, WorkRecord } from '../../state/work';
import { startsAsSample } from '../play/new-game';
import type { Address } from './address';
import { continues, remember } from './recent';
import { PLACE, savedEdits, savedGame, SETTINGS, type Place, type Settings } from './records';
import { isInvited } from './student-page';

/** Safari allows a page only so many changes of address in a few seconds. */
const ADDRESS_PACE_MS = 320;

const gameIn = (scene?: Scene): unknown => ({ ...scene, player: undefined, seats: undefined, view: undefined });

/** With the panels and the overlay of `shown`, since those are each tab's own. */
export const shownAs = (scene: Scene, shown: Scene['view'] = {}): Scene => ({
  ...scene,
  view: { ...scene.view, show: shown.show, overlay: shown.overlay, values: shown.values },
});

/** What two tabs have made of `base`. The game, the player, the seats and each field of the view are ours if we changed them. */
function merged(base: Scene, ours: Scene, theirs: Scene): Scene {
  const source = (part: (scene: Scene) => unknown): Scene => (diff(part(base), part(ours)) ? ours : theirs);
  return {
    ...source(gameIn),
    player: source(({ player }) => player).player,
    seats: source(({ seats }) => seats).seats,
    view: apply(diff(base.view ?? {}, ours.view ?? {}), theirs.view) as Scene['view'],
  };
}

/** Keeps the game for a reload: one's own in storage, with its edits, and one from a link or a file in the address. */
export class Autosave {
  private readonly shared = new WorkRecord(SETTINGS, this.store);
  private readonly place = new WorkRecord(PLACE, this.store);
  /** The saved game as it was when this tab last agreed with it. Any other is another tab's. */
  private seen?: Scene;
  /** The person's own game as it last stood here. A tab that has not changed it writes nothing. */
  private kept?: Scene;
  private played = false;
  private edited = false;
  private readonly save: () => void;

  constructor(
    private readonly store: Store,
    private readonly address: Address,
    /** Called when what it saved holds another tab's changes too. */
    private readonly onMerged: () => void,
  ) {
    this.save = throttled(async () => {
      await this.saveNow();
      if (store.visit) await new Promise((resolve) => setTimeout(resolve, ADDRESS_PACE_MS));
    }, store);
  }

  get settings(): Settings {
    const { game, mode } = this.place.value;
    return game ? { ...this.shared.value, game, mode } : this.shared.value;
  }

  change(update: (settings: Settings) => Settings): void {
    this.shared.change((settings) => ({ ...settings, ...update(settings) }));
  }

  /** For this tab, and for those that are opened later. */
  setPlace(changes: Place): void {
    const { game, mode } = this.settings;
    this.place.change(() => ({ game, mode, ...changes }));
    this.change(() => changes);
  }

  saved(game: string): WorkRecord<Scene | undefined> {
    return new WorkRecord(savedGame(game), this.store);
  }

  onStatus(cause: Cause | 'view'): void {
    this.played = cause === 'move' || cause === 'fastForward' || (this.played && cause !== 'open');
    this.edited = cause === 'player' || (this.edited && cause !== 'open');
    if (!this.store.editor.active) this.save();
  }

  /** Called as a game opens, with the saved game that it was opened from. */
  resume(game: string, saved: Scene | undefined): void {
    const { past, future } = new WorkRecord(savedEdits(game), this.store).value;
    Object.assign(this.store.edits, { past: [...past], future: [...future] });
    this.seen = saved;
    this.kept = undefined;
    // This tells what was opened from what the person then changes.
    void this.store.scene().then((scene) => (this.kept ??= scene));
  }

  /** What another tab has made of the game on screen. */
  get newer(): Scene | undefined {
    const { game, visit } = this.store;
    const saved = game && !visit ? this.saved(game.catalogue.game).value : undefined;
    if (!saved || saved === this.seen) return undefined;
    return !this.kept || diff(shownAs(saved), shownAs(this.kept)) ? saved : undefined;
  }

  /** Makes the visit the saved game. Undo brings the old one back. */
  async adopt(): Promise<void> {
    const { store } = this;
    const game = store.game?.catalogue.game ?? '';
    const former = this.saved(game).value;
    store.startAfresh();
    this.resume(game, former);
    this.kept = { version: 1, game: '' };
    if (former) store.edits.add('game', former);
    await this.saveNow();
  }

  async saveNow(): Promise<void> {
    const { store } = this;
    const { game } = store;
    const shown = await store.scene();
    if (!shown || !store.status || store.editor.active || game !== store.game) return;
    const { visit, restsAt } = store;
    const scene = restsAt === undefined ? shown : { ...shown, undone: store.status.length - restsAt || undefined };
    if (this.played || this.edited) madeSomething(store);
    if (!visit) return this.keep(scene);
    if (this.played || this.edited) remember(store, { ...scene, player: this.edited ? scene.player : undefined });
    if (!visit.from) await this.keepInAddress(scene, store.status);
    // While the AI played, the saved game may have lagged behind.
    else if (!visit.from.visit) this.write(visit.from.scene, visit.from.edits);
  }

  private async keepInAddress(scene: Scene, status: Status): Promise<void> {
    const { store } = this;
    const { visit } = store;
    // The browser's history would show a student's formula to the next one.
    if (isInvited(store)) return;
    const fragment = await addressFragment(scene, status, store);
    // The person may have left meanwhile.
    if (visit === store.visit) this.address.follow(fragment);
  }

  private write(scene: Scene, { past, future }: Edits): void {
    const { store, kept, seen } = this;
    const record = this.saved(scene.game);
    const stored = record.value;
    this.kept = scene;
    if (kept ? !diff(kept, scene) && stored : stored) return;
    const other = stored === seen ? undefined : stored;
    // A board of another size may not suit the other tab's player.
    const merges = other && kept && !diff(other.options ?? {}, scene.options ?? {});
    const next = merges ? shownAs(merged(kept, scene, other), scene.view) : scene;
    const isOurs = !diff(shownAs(next), shownAs(scene));
    if (other && !continues(next, other)) remember(store, other);
    else if (other && diff(other.player, next.player)) remember(store, { game: other.game, player: other.player });
    record.change(() => next);
    this.seen = isOurs ? record.value : undefined;
    const storable = (edits: Edit[]): Edit[] => newestThatFit(edits.filter((edit) => !edit.record));
    new WorkRecord(savedEdits(scene.game), store).change(() => ({ past: storable(past), future: storable(future) }));
    if (!isOurs) this.onMerged();
  }

  private keep(scene: Scene): void {
    const { store } = this;
    this.write(scene, store.edits);
    // A game that was only opened, or began from a typed position or as the example, sets no record.
    const counts = this.played && (!scene.position || Boolean(scene.before?.moves)) && !this.isSample(scene);
    const key = this.recordKey();
    const score = counts ? (store.status?.stats[0]?.value ?? 0) : 0;
    this.setPlace({ game: scene.game });
    this.change(({ best }) => ({
      speed: store.autoplay.speed,
      best: score > (best?.[key] ?? 0) ? { ...best, [key]: score } : best,
    }));
  }

  /** It is the example of a first visit, whatever has been tried on it in Explain. */
  isSample(scene: Scene): boolean {
    return this.shared.value.samples?.includes(scene.game) === true && startsAsSample(scene);
  }

  markSample(game: string, isSample: boolean): void {
    this.change(({ samples = [] }) => {
      if (samples.includes(game) === isSample) return {};
      return { samples: isSample ? [...samples, game] : samples.filter((other) => other !== game) };
    });
  }

  private recordKey(): string {
    const { game, status } = this.store;
    const { sizes } = game?.catalogue ?? {};
    return [game?.catalogue.game, sizes && game?.options.size, !status?.unaided && 'ai'].filter(Boolean).join(' ');
  }

  get bestScore(): string | undefined {
    const best = this.store.visit ? undefined : this.shared.value.best?.[this.recordKey()];
    return best ? `${this.store.status?.unaided ? 'your best' : 'best with AI'} ${number(best, 0)}` : undefined;
  }
}
