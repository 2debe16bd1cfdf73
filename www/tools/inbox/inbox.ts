import { html, nothing, type TemplateResult } from 'lit-html';
import { guard } from 'lit-html/directives/guard.js';
import { live } from 'lit-html/directives/live.js';
import { counted } from '../../draw/format';
import { CLOSED, type RemoteSession } from '../../engine/client';
import { asEngineError } from '../../engine/protocol';
import type { Columns, Delivery, HandIn } from '../../engine/types';
import { valueOf } from '../../views/widgets';
import { undoButton, unsavedNote, wayBack } from '../../panels/work-notes';
import { PREFIX } from '../../state/browser-storage';
import type { Store } from '../../state/store';
import { isListOf, WorkRecord, type RecordSpec } from '../../state/work';
import { errorNote, filePicker } from '../frame';
import { bareScene } from '../kit';
import { report } from './report';
import type { Member } from './roster';
import { dropped, pasted, picked, type Upload } from './uploads';

/** A record that holds a class. */
export interface Class {
  entries: HandIn[];
}

/** What differs between the kinds of work. */
export interface InboxKind {
  /** For one of them, and for several. */
  nouns: [string, string];
  /** The name of the column that holds the work. */
  work: string;
  /** Of the box for pasting. */
  label: string;
  placeholder: string;
  receive(session: RemoteSession, uploads: Upload[], columns: Columns, known: HandIn[]): Promise<Delivery>;
  /** Called when something has arrived, before the class changes. */
  onArrival(): void;
}

/** The last delivery, which can be read again with other columns. */
interface Arrival {
  uploads: Upload[];
  columns: Columns;
  delivery: Delivery;
  replaced: HandIn[];
  /** The record's last edit after it. Once that is undone or followed by another, the report is out of date. */
  edit?: string;
}

export const areHandIns = (stored: unknown): boolean =>
  isListOf<HandIn>(stored, ({ name, text }) => typeof name === 'string' && typeof text === 'string');

function without(entries: HandIn[], gone: HandIn[]): HandIn[] {
  const texts = new Set(gone.map((own) => JSON.stringify(own)));
  return entries.filter((own) => !texts.has(JSON.stringify(own)));
}

/** What stands in the box of this class's inbox, and has not been added. */
const pastedFor = (classKey: string): RecordSpec<{ text: string }> => ({
  key: `pasted.${classKey.slice(PREFIX.length)}`,
  area: 'tab',
  empty: { text: '' },
  isSound: ({ text }) => typeof text === 'string',
});

/** Takes in what a class hands in, and accounts for all of it. */
export class Inbox<T extends Class> {
  private readonly box = new WorkRecord(pastedFor(this.record.key), this.store);
  private last?: Arrival;
  private showsAll = false;
  private error?: string;
  private reading = 0;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly store: Store,
    private readonly record: WorkRecord<T>,
    private readonly kind: InboxKind,
  ) {}

  private get text(): string {
    return this.box.value.text;
  }

  private set text(text: string) {
    this.box.change(() => ({ text }));
  }

  addDropped(data: DataTransfer): Promise<boolean> {
    return this.take(dropped(data));
  }

  addText(text: string): Promise<boolean> {
    return this.take(
      text.trim() ? pasted(text) : Promise.reject(new Error('There is nothing to add. Paste it first.')),
    );
  }

  /** Takes in what is still in the box for pasting, and says whether that is now empty. */
  async takePasted(): Promise<boolean> {
    await this.queue;
    if (this.text.trim()) await this.submit();
    if (!this.text.trim()) return true;
    this.error = `${this.error ?? ''} Mend or clear the text in the box first.`;
    this.store.changed();
    return false;
  }

  readonly remove = (gone: HandIn[]): void => {
    const what = gone.length === 1 ? gone[0]?.name : this.counted(gone.length);
    this.record.edit(`Removed ${what}.`, (old) => ({ ...old, entries: without(old.entries, gone) }));
  };

  private counted(count: number): string {
    const [one, many] = this.kind.nouns;
    return count === 1 ? counted(1, one) : `${count} ${many}`;
  }

  private async submit(): Promise<void> {
    const { text } = this;
    if ((await this.addText(text)) && this.text === text) this.text = '';
    this.store.changed();
  }

  /** Deliveries are read in turn, each beside the class that the one before has left. Says whether it held work. */
  private take(uploads: Upload[] | Promise<Upload[]>, picks?: Columns): Promise<boolean> {
    // A failure is reported in its turn.
    Promise.resolve(uploads).catch(() => undefined);
    this.reading++;
    this.error = undefined;
    this.kind.onArrival();
    const read = async (): Promise<boolean> => {
      try {
        return await this.read(await uploads, picks);
      } catch (thrown) {
        this.error =
          thrown === CLOSED ? 'The game changed while this was read. Add it again.' : asEngineError(thrown).message;
        if (!picks) this.last = undefined;
        return false;
      } finally {
        this.reading--;
        this.store.changed();
      }
    };
    this.store.changed();
    const done = this.queue.then(read);
    this.queue = done;
    return done;
  }

  /** With `picks`, it takes the place of the last delivery. */
  private async read(uploads: Upload[], picks: Columns | undefined): Promise<boolean> {
    const { record, store } = this;
    if (!store.game) throw CLOSED;
    const former = picks && this.last;
    const before = ({ entries }: T): HandIn[] =>
      former ? [...without(entries, former.delivery.added), ...former.replaced] : entries;
    const columns = { ...former?.columns, ...picks };
    const known = before(record.value);
    // The game's own session may lie in a student's sandbox.
    const delivery = await store.engine.ask(bareScene(store), (session) =>
      this.kind.receive(session, uploads, columns, known),
    );
    const { added, items } = delivery;
    const replaced = delivery.replaced.flatMap((index) => known[index] ?? []);
    const what = `Added ${this.counted(added.length)}${replaced.length > 0 ? `, ${replaced.length} in place of earlier ones` : ''}.`;
    record.edit(what, (old) => ({ ...old, entries: [...without(before(old), replaced), ...added] }));
    this.last = { uploads, columns, delivery, replaced, edit: record.steps(-1).at(-1)?.id };
    this.showsAll &&= former !== undefined;
    if (delivery.holds_work || added.length > 0) return true;
    this.error = `There is no ${this.kind.nouns[0]} in this${items.length > 0 ? ', so nothing was added' : ''}.`;
    return false;
  }

  /** The last delivery's report, and the way back. Where both are about that delivery, the report speaks for the two. */
  private account(members: Member[]): unknown {
    const { last, record, showsAll } = this;
    const done = record.steps(-1).at(-1);
    if (!last || last.edit !== done?.id) return wayBack(record);
    const { delivery } = last;
    const isLastEdit = done && delivery.added.length > 0 && record.steps(1).length === 0;
    const undo = isLastEdit ? undoButton(record, done.what) : undefined;
    const showAll = (all: boolean): unknown => (this.showsAll = all);
    const pick = (columns: Columns): unknown => this.take(last.uploads, columns);
    const view = { delivery, work: this.kind.work, members, undo, showsAll, showAll, pick };
    const faults = members.map(({ fault }) => fault).join();
    return [guard([last, showsAll, isLastEdit, faults], () => report(view)), isLastEdit ? nothing : wayBack(record)];
  }

  /** `members` are those that the host lists under it. */
  render(members: Member[]): TemplateResult {
    const { label, placeholder } = this.kind;
    const submit = (event: Event): void => {
      event.preventDefault();
      void this.submit();
    };
    const pick = (files: File[]): Promise<boolean> => this.take(picked(files));
    const type = (event: Event): unknown => (this.text = valueOf(event));
    return html`<form class="hand-in wrap" @submit=${submit}>
        <textarea rows="2" aria-label=${label} placeholder=${placeholder} spellcheck="false" .value=${live(this.text)} @input=${type}></textarea>
        <button>Add</button>${filePicker('Pick files', pick, 'several')}${filePicker('Pick a folder', pick, 'folder')}
      </form>
      ${this.reading > 0 ? html`<p class="note" role="status">Reading…</p>` : nothing}
      ${errorNote(this.error)}
      ${this.account(members)} ${this.store.keepsWork ? nothing : unsavedNote()}`;
  }
}
