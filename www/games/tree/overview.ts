import { html, nothing, type TemplateResult } from 'lit-html';
import { keyed } from 'lit-html/directives/keyed.js';
import { number } from '../../draw/format';
import type { Drawing } from '../../draw/svg';
import type { Trace, TreeNode } from '../../engine/types';
import type { Context, Tool } from '../../panels/panel';
import { TreePane, type Shown } from '../../panels/tree/pane';
import type { Store } from '../../state/store';
import { TracedSearch } from '../../tools/traced-search';
import { choice, sentence } from '../../views/steps/sentences';
import { prunes } from '../../views/steps/switches';
import { along, isCutOff, isInner, rootOf, wayTo } from '../../views/tree/nodes';
import { finishedTree } from '../../views/tree/tree';
import { capital } from '../../views/tree/values';
import { entry, field, type Choice } from '../../views/widgets';
import { replaceTree } from './replace';

const ROLES: Choice[] = [
  ['leaf', 'A leaf'],
  ['max', 'MAX'],
  ['min', 'MIN'],
  ['chance', 'Chance'],
];

/** A textbook tree with its search done. A node that is pressed can be edited. */
export class Overview implements Tool {
  private readonly traced = new TracedSearch(this.store);
  private readonly pane = new TreePane();
  /** The steps to the node being edited. */
  private selected?: string[];
  private error?: string;

  constructor(private readonly store: Store) {}

  update(): void {
    this.traced.update();
  }

  render(context: Context): TemplateResult {
    const { traced, store } = this;
    const { trace, report } = traced;
    const last = trace?.steps.at(-1);
    const head = html`<header role="none" class="tool">
      <h2>Search</h2>${traced.stopControl()}<span class="subtitle">${traced.counts}</span>${traced.depthStepper()}${traced.menu('Switches')}</header>`;
    if (!trace || !report || !last) return html`${head}${traced.errorView()}`;
    const { nodes } = trace;
    const editable = store.panels.has('board') && !store.presenter.active;
    const current = (): number | undefined =>
      editable && this.selected ? along(nodes, rootOf(trace), this.selected)[this.selected.length] : undefined;
    const shown: Shown = {
      tree: () => ({ ...finishedTree(trace, this.selected), current: current() }),
      inputs: () => [trace, this.selected, editable],
      press: ({ id }) => {
        this.selected = id === current() ? undefined : wayTo(nodes, id).path;
        this.error = undefined;
      },
    };
    const verdict =
      last.event === 'leave'
        ? capital(choice(nodes, last.node, context))
        : sentence(trace, last, prunes(report.switches), context);
    const node = nodes[current() ?? -1];
    const editor = node ? this.editor(node, trace) : html`<p class="note">Press a node to change it.</p>`;
    return html`${head}
      <p class="verdict" part="verdict">${verdict}</p>
      <div class="stepping fill loose tool">${this.pane.render(shown, context)}</div>
      ${editable ? html`<div class="node-editor tool row" role="group" aria-label="Edit the node">${editor}</div>` : nothing}`;
  }

  private editor(node: TreeNode, { nodes }: Trace): TemplateResult {
    const path = Uint32Array.from(this.selected ?? [], (step) => Number(step) - 1);
    const edit = async (action: string, text = ''): Promise<void> => {
      this.error = (await replaceTree(this.store, (session) => session.call('editTree', path, action, text)))?.message;
      if (action === 'remove' && !this.error) this.selected = undefined;
      this.store.changed();
    };
    // Keyed, so that what was typed for one node does not stay for the next.
    const input = (label: string, action: string, text: string): unknown =>
      keyed(
        this.selected,
        entry(label, text, (typed) => edit(action, typed)),
      );
    const cutOff = isCutOff(node);
    const inner = cutOff || isInner(node.role);
    // Where the search has stopped, only the prompt says who would act.
    const kind = cutOff ? node.prompt.toLowerCase() : inner ? node.role : 'leaf';
    const probability = node.probability !== undefined && (nodes[node.parent ?? -1]?.children.length ?? 0) > 1;
    return html`${inner ? nothing : input('Value', 'value', String(node.value))}
      ${inner && node.parent !== undefined ? input('Estimate', 'estimate', String(node.estimate ?? '')) : nothing}
      ${input('Label', 'label', !inner && Number(node.label) === node.value ? '' : node.label)}
      ${probability ? input('Probability', 'probability', number(node.probability ?? 0, 4)) : nothing}
      ${field('Kind', ROLES, kind, (role) => (role === 'leaf' ? edit('value', String(node.value ?? 0)) : edit(role)))}
      <button @click=${() => edit('add')}>Add a child</button>
      <button ?disabled=${node.parent === undefined} @click=${() => edit('remove')}>Remove</button>
      <p class="error" role="status">${this.error}</p>`;
  }

  drawing(context: Context): Drawing | undefined {
    const { trace } = this.traced;
    return trace && this.pane.drawing(finishedTree(trace, this.selected), context);
  }
}
