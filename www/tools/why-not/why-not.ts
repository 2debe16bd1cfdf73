import { html, nothing, type TemplateResult } from 'lit-html';
import { percent, signed } from '../../draw/format';
import type { RatedMove, Reason, Variation, Variations } from '../../engine/types';
import type { Context, Tool } from '../../panels/panel';
import type { Store } from '../../state/store';
import { miniature } from '../../views/miniature';
import { meritOf } from '../../views/moves';
import { table, type Cell, type Column, type Row } from '../../views/table/table';
import { termName } from '../../views/terms';
import { short, writerAmong } from '../../views/tree/values';
import { whyNot } from '../../views/why';
import { field, type Choice } from '../../views/widgets';
import { Answer } from '../answer';
import { placeholder } from '../frame';
import { Query, searchKey, stopControl } from '../query';

interface Option extends RatedMove {
  line: Variation;
  /** Its value, with enough decimals to tell it from the other moves'. */
  worth: string;
}

/** What a term comes to after the chosen move, and after the other. */
interface Part {
  name: string;
  colour?: string;
  term?: number;
  a: number;
  b: number;
}

/** Values that tie differ only by the order of their sums. */
const difference = ({ a, b }: Pick<Part, 'a' | 'b'>): number =>
  Math.abs(a - b) <= 1e-9 + 1e-12 * Math.abs(a) ? 0 : a - b;

/** The player's choice against any other move: their two lines, and the difference term by term. */
export class WhyNot implements Tool {
  private readonly query = new Query(this.store, 'lines');
  private readonly reason = new Answer<Reason | undefined>(this.store.changed);
  private asked?: unknown;
  /** A move that the search had only a bound for, until it was asked about. */
  private bounded?: { key: string; move: string };

  constructor(private readonly store: Store) {}

  /** In large type the table needs the player's room, and names the terms itself. */
  get keepsPlayer(): boolean {
    return !this.store.presenter.active;
  }

  update(): void {
    const { query, store } = this;
    const key = searchKey(store);
    const instead = store.view.instead?.toLowerCase();
    if (this.bounded?.key !== key) this.bounded = undefined;
    const rated = query.done
      ? query.current?.decision.moves.find(({ move }) => move.toLowerCase() === instead)
      : undefined;
    if (rated?.at_most) this.bounded = { key, move: rated.move };
    query.ask(key, this.bounded?.move, store.liveSearch.overturned);
    const { move } = (query.done && query.current && this.pair(query.current)[1]) || {};
    this.asked = [key, move, store.liveSearch.overturned];
    const isCloser = Boolean(store.liveSearch.overturned);
    this.reason.ask(this.asked, () => (move ? store.game?.session.finish('whyNot', move, isCloser, false) : undefined));
  }

  /** The player's choice, and the move that is asked about. */
  private pair(lines: Variations): [Option?, Option?] {
    const [chosen, ...others] = ranked(lines);
    return [
      chosen,
      others.find(({ move }) => move.toLowerCase() === this.store.view.instead?.toLowerCase()) ?? others[0],
    ];
  }

  render(context: Context): TemplateResult {
    const { query, store } = this;
    const lines = query.stopped ? query.current : query.report;
    const stop = stopControl(store, query);
    const [chosen, other] = lines ? this.pair(lines) : [];
    if (!lines || !chosen || !other) {
      const words = chosen ? `${chosen.label} is the only move.` : query.stopped ? 'Stopped.' : query.error;
      return html`<header role="none"><h2>Why not?</h2>${stop}</header>${placeholder(words)}`;
    }
    const choices = ranked(lines)
      .slice(1)
      .map(({ move, label, worth }): Choice => [move, `${label} (${worth})`]);
    const depth = `${lines.decision.depth} of ${context.status.depth}`;
    const parts = partsOf(chosen.line, other.line, context);
    const [cause] = parts.toSorted((first, second) => difference(second) - difference(first));
    const point = ({ target }: Event): void => {
      const term = (target as Element).closest<HTMLElement>('[data-term]')?.dataset.term;
      store.highlight(term ? Number(term) : undefined);
    };
    const tooMany = html`<p class="note">This formula has too many terms to follow through so large a search.</p>`;
    return html`<header role="none" class="tool asking">
        ${field('Why not', choices, other.move, (instead) => store.setView({ instead }))} ${stop}
        <span class="subtitle">${query.done ? nothing : query.stopped ? `Stopped at depth ${depth}` : `Depth ${depth}…`}</span>
      </header>
      <p class="verdict" part="verdict" aria-live="polite">${whyNot(this.reason.to(this.asked).value, [other, chosen], cause, { cells: (cells) => store.ring(cells) })}</p>
      <div class="scroller tool" @pointerover=${point} @pointerleave=${point}>
        <div class="lines tiles">${[chosen, other].map((option) => this.line(option, [chosen, other], context))}</div>
        ${cause ? comparison(parts, chosen, other, context) : other.at_most ? nothing : tooMany}
      </div>`;
  }

  private line({ label: move, line, worth }: Option, both: Option[], context: Context): TemplateResult {
    const { preview } = this.store;
    const nodes = line.nodes.slice(1);
    const pictures = both.flatMap((option) => option.line.nodes.slice(1).map(({ picture }) => picture));
    const stop = (node: Variation['nodes'][number], index: number): TemplateResult => {
      const way = nodes.slice(0, index + 1);
      const ahead = { path: way.map(({ step }) => step), labels: way.map(({ label }) => label) };
      const words = node.probability === undefined ? node.label : `${node.label}, ${percent(node.probability)}`;
      return html`<li><button class="quiet entry" aria-label=${ahead.labels.join(', then ')} @click=${() => preview.pin(ahead)}
        @pointerenter=${(event: PointerEvent) => event.pointerType === 'mouse' && preview.point(ahead)} @pointerleave=${() => preview.point(undefined)}
        >${miniature(node.picture, context, words, pictures)}${words}</button></li>`;
    };
    return html`<div><p><b>${move}</b> <span class="note">${worth}</span></p><ol aria-label="The line after ${move}">${nodes.map(stop)}</ol></div>`;
  }
}

/** The player's choice, and then the others from the best down. */
function ranked({ decision, lines }: Variations): Option[] {
  const merit = (option: Option): number => (option.move === decision.move ? Infinity : meritOf(option));
  const values = decision.moves.flatMap(({ value = 0, at_most }) => (at_most ? [] : [value]));
  const worthOf = ({ words, at_most, value: a = 0 }: RatedMove): string =>
    words ?? (at_most ? `at most ${short(a)}` : writerAmong(values.filter((b) => difference({ a, b })))(a));
  return decision.moves
    .flatMap((move, index) => (lines[index] ? [{ ...move, line: lines[index], worth: worthOf(move) }] : []))
    .sort((a, b) => merit(b) - merit(a));
}

function partsOf(chosen: Variation, other: Variation, { status, colours, palette }: Context): Part[] {
  if (chosen.terms.length === 0 || other.terms.length === 0) return [];
  const terms = (status.look.evaluation?.terms ?? []).map((value, term): Part => {
    return {
      name: termName(value),
      colour: colours[term],
      term,
      a: chosen.terms[term] ?? 0,
      b: other.terms[term] ?? 0,
    };
  });
  const endings = { name: 'finished games', colour: palette.ink, a: chosen.endings, b: other.endings };
  return endings.a || endings.b ? [...terms, endings] : terms;
}

function comparison(parts: Part[], chosen: Option, other: Option, { catalogue, status }: Context): TemplateResult {
  const largest = Math.max(...parts.map((part) => Math.abs(difference(part)))) || 1;
  const row = (part: Part): Row => {
    const { name, colour, term, a, b } = part;
    const gap = difference(part);
    const write = writerAmong(gap ? [a, b] : []);
    const bar: Cell = colour ? { marks: [{ kind: 'bar', from: 0.5, to: 0.5 + gap / largest / 2, colour }] } : {};
    const head = { text: name, key: colour ? { colour, filled: true } : undefined };
    return {
      term,
      total: !colour,
      cells: [head, { text: write(a) }, { text: write(b) }, bar, { text: signed(gap), strong: true }],
    };
  };
  const { chance, opponent, leaf } = status.settings;
  const isAveraged =
    ((catalogue.chance && chance === 'average') || opponent) && (status.depth > 1 || leaf === 'expected');
  const columns: Column[] = [
    { title: isAveraged ? 'Expected value' : 'At the line’s end', type: 'name' },
    { title: chosen.label },
    { title: other.label },
    { title: '', type: 'scale', kind: 'gap' },
    { title: 'Difference' },
  ];
  return table({ columns, rows: [...parts, { name: 'Total', a: chosen.value ?? 0, b: other.value ?? 0 }].map(row) });
}
