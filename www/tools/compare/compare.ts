import { html, nothing, type TemplateResult } from 'lit-html';
import { css } from '../../draw/css';
import { rect } from '../../draw/shapes';
import type { Drawing } from '../../draw/svg';
import type { Trace, TreeNode } from '../../engine/types';
import type { Context, Tool } from '../../panels/panel';
import { TreePane, type Shown } from '../../panels/tree/pane';
import type { Store } from '../../state/store';
import { rootOf } from '../../views/tree/nodes';
import { finishedTree } from '../../views/tree/tree';
import { nodeName, spokenResult, valuesOf, writerAmong } from '../../views/tree/values';
import { stopControl } from '../query';
import { TracedSearch } from '../traced-search';

interface Side {
  name: string;
  traced: TracedSearch;
  pane: TreePane;
}

/** Two settings of the search, side by side on one position. */
export class Compare implements Tool {
  private readonly sides: Side[] = [
    { name: 'First search', traced: new TracedSearch(this.store) },
    { name: 'Second search', traced: new TracedSearch(this.store, 'versus', () => this.contrast()) },
  ].map((side) => ({ ...side, pane: new TreePane() }));

  constructor(private readonly store: Store) {}

  /** The second search's switches, until the reader sets them. The two must differ in nothing else. */
  private contrast(): string {
    const first = this.sides[0]?.traced.report?.switches;
    const difference = this.difference(first?.opponent === 'random');
    // Both have the same depth unless the first's was set, and naming it would start the second search again.
    const takesDepth = /depth/i.test(this.store.view.switches ?? '') && !difference.includes('depth');
    return takesDepth && first?.offered.includes('depth') ? `${difference} depth=${first.depth}` : difference;
  }

  private difference(expectsRandom: boolean): string {
    const { status, game } = this.store;
    const { search, quiescence, opponent, leaf } = status?.settings ?? {};
    const { depth = 0, look } = status ?? {};
    if (opponent || expectsRandom) return 'opponent=best';
    // Among pieces that are already known, chance has no say.
    if (leaf === 'move' && depth <= (look?.picture.queue.length ?? 0)) return `depth=${depth > 1 ? depth - 1 : 2}`;
    if (search === 'expectimax' && game?.catalogue.chance) return 'chance=worst table=off';
    if (search === 'alphabeta' && status?.settings.aids?.includes(' ')) return 'aids=off table=off deepening=off';
    // Without pruning, the captures would take minutes to play out.
    return quiescence ? 'quiescence=off' : `pruning=${search === 'alphabeta' ? 'off' : 'on'}`;
  }

  /** The values at the top of both trees, which a reader compares across them. */
  private get topValues(): number[] {
    return this.sides.flatMap(({ traced: { trace } }) => {
      const root = trace && trace.nodes[rootOf(trace)];
      return root ? valuesOf([root, ...root.children.map((child) => trace?.nodes[child])]) : [];
    });
  }

  update(): void {
    for (const { traced } of this.sides) traced.update();
  }

  render(context: Context): TemplateResult {
    return html`<div class="sides fill tiles tool">${this.sides.map((side) => this.side(side, context))}</div>`;
  }

  private side({ traced, pane, name }: Side, context: Context): TemplateResult {
    const { topValues } = this;
    const { report, trace } = traced;
    const both = this.sides.map((side) => side.traced);
    const most = Math.max(1, ...both.flatMap((one) => [one.report?.visited ?? 0, one.report?.unpruned ?? 0]));
    const width = (count = 0): unknown => css({ width: `${(100 * count) / most}%` });
    const stop = traced === both[0] ? stopControl(this.store, ...both.map(({ query }) => query)) : nothing;
    const shown: Shown | undefined = trace && {
      tree: () => finishedTree(trace, traced.path, topValues),
      inputs: () => [trace, traced.path, topValues.join()],
      label: name,
      press: ({ id }) => traced.press(id),
    };
    return html`<div class="side column tight" role="group" aria-label=${name}>
      <div class="side-head row spread">${stop}${traced.menu(name)}${traced.depthStepper()}</div>
      <div class="meter" aria-hidden="true"><s style=${width(report?.unpruned)}></s><i style=${width(report?.visited)}></i></div>
      <p class="tally row spread">
        <span class="note">${traced.counts}</span>
        <span>${trace && choice(trace, context, topValues)}</span>
      </p>
      ${traced.errorView() ?? (shown && pane.render(shown, context))}
    </div>`;
  }

  drawing(context: Context): Drawing | undefined {
    const [left, right] = this.sides.map(
      ({ traced: { trace, path }, pane }) => trace && pane.drawing(finishedTree(trace, path, this.topValues), context),
    );
    if (!left || !right) return undefined;
    const width = left.width + right.width;
    const height = Math.max(left.height, right.height);
    const ground = rect({ x: 0, y: 0, w: width, h: height }, 0, { fill: context.palette.surface });
    const shapes = [ground, ...left.shapes, { kind: 'group', shapes: right.shapes, x: left.width } as const];
    return { ...left, title: `${left.title}. Beside it: ${right.title}`, width, height, shapes };
  }
}

function choice(trace: Trace, context: Context, beside: number[]): TemplateResult {
  const root = trace.nodes[rootOf(trace)] as TreeNode;
  const best = trace.nodes[root.principal ?? -1];
  return html`${best ? html`Picks <b>${nodeName(best, context)}</b>:` : 'Worth'} ${spokenResult(root, writerAmong(beside))}`;
}
