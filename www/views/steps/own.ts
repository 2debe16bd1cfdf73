// A student's own search, as far as its calls on the board show it, and its first wrong step in Practice's words.

import { html, type TemplateResult } from 'lit-html';
import type { SearchCheck, SearchMistake, TreeNode, WatchedSearch } from '../../engine/types';
import { fullName, takes, whyUncut } from '../exercise/marking';
import { isInner } from '../tree/nodes';
import { capital, nodeName, short, spoken, type Naming } from '../tree/values';
import { walkthroughOf } from './minimax';
import { cutting } from './sentences';
import type { Step, Walkthrough } from './steps';

const words = (value: number): string => spoken(value, short);

export const searchNameOf = ({ convention }: SearchCheck, isSolitaire: boolean): string =>
  isSolitaire ? 'expectimax' : convention.prunes ? 'alpha-beta' : 'minimax';

export function checkTally({ cases, right_values, right_visits, convention }: SearchCheck): TemplateResult {
  const share = (right: number): TemplateResult =>
    html`<b class=${right < cases ? 'error' : ''}>${right} of ${cases}</b>`;
  return html`right value in ${share(right_values)} cases · right ${convention.prunes ? 'cuts' : 'tree'} in ${share(right_visits)}`;
}

/** Which of the books' conventions the search was found to keep to. */
export function conventionWords({ convention }: SearchCheck, isSolitaire: boolean): string {
  const { prunes, cuts_when_equal, returns_bound, levels } = convention;
  if (prunes)
    return `It cuts when α ${cuts_when_equal ? '≥' : '>'} β${returns_bound ? ', and a node returns its bound' : ''}.`;
  if (!isSolitaire) return '';
  return {
    moves: 'Its depth counts moves, and it rates a board just after the move.',
    moves_and_their_chance: 'Its depth counts moves, and it rates a board after chance has acted.',
    all: 'Its depth counts moves and steps of chance alike.',
  }[levels];
}

/** How each kind of node in this tree gets its value. */
const rules = (nodes: TreeNode[], game: Naming): string =>
  [...new Set(nodes.filter(({ role }) => isInner(role)).map((node) => takes(node, game)))].join('. ');

export function mistakeWords(search: WatchedSearch, mistake: SearchMistake, game: Naming): string {
  const { nodes } = search.trace;
  const { slip, node: id, alpha, beta, value } = mistake;
  const node = nodes[id] as TreeNode;
  const parent = nodes[node.parent ?? 0] as TreeNode;
  const [name, root] = [fullName(nodes, id, game), fullName(nodes, 0, game)];
  const step = { event: 'back' as const, node: node.parent ?? 0, child: id, alpha, beta, value };
  const depth = `At depth ${search.depth}`;
  switch (slip) {
    case 'fault':
      return search.fault ?? '';
    case 'unrated':
      return 'Your search never calls evaluate(board). The check rates its leaves through that call.';
    case 'shallow':
      return `Your search rates ${name} and goes no further. ${depth} that is no leaf: it stops too soon.`;
    case 'deep':
      return `Your search does not rate ${name}, and looks for moves there. ${depth} that is a leaf: it goes too deep.`;
    case 'missing_cut':
      return `Your search looks at ${name}, which should be cut. ${cutting(step, parent, game, short)}`;
    case 'wrong_cut': {
      const before = parent.children[0] === id ? { ...step, event: 'enter' as const } : step;
      const why = whyUncut(parent, before, search.prunes, short);
      return `Your search passes over ${name}, which is not cut. ${why}`;
    }
    case 'value':
      return `Your search returns ${words(search.value)} for ${root}, which is worth ${words(value)}. ${rules(nodes, game)}.`;
    case 'move':
      return id === 0
        ? `Your search returns ${search.chosen ? `“${search.chosen}”, which is not among` : 'none of'} the moves at ${root}.`
        : `Your search returns the right value with the wrong move: ${name} is worth only ${words(value)}.`;
  }
}

export function ownWalkthrough(search: WatchedSearch, game: Naming): Walkthrough {
  const { trace, mistake } = search;
  const plain = walkthroughOf(trace, false, game);

  /** Why it cuts is its own affair: all that shows is that it does. */
  function sentenceAt(index: number, usual: string): string {
    const { event, node: id = 0, child = 0 } = trace.steps[index] ?? {};
    const node = trace.nodes[id] as TreeNode;
    if (mistake?.step === index) return mistakeWords(search, mistake, game);
    if (index === trace.steps.length - 1)
      return `Your search returns ${words(search.value)}${search.chosen ? `, with the move ${search.chosen}` : ''}.`;
    if (event === 'settle' && node.role === 'leaf' && !game.kit.textbook)
      return `Your search rates ${fullName(trace.nodes, id, game)}: ${words(node.value ?? 0)}.`;
    if (event !== 'cut' || !isInner(node.role)) return usual;
    const left = node.children.length - node.children.indexOf(child);
    return `At ${nodeName(node, game)} your search skips the ${left > 1 ? `other ${left} moves` : 'last move'}.`;
  }

  function at(index: number): Step {
    const step = plain.at(index);
    const { styleOf } = step.tree;
    const isWrong = (id: number): boolean => mistake?.node === id && index >= mistake.step;
    const tree: Step['tree'] = {
      ...step.tree,
      styleOf: (id) => (isWrong(id) ? { ...styleOf(id), isWrong: true } : styleOf(id)),
    };
    return { ...step, tree, sentence: capital(sentenceAt(index, step.sentence)), readings: [] };
  }
  return { ...plain, at, code: [], notes: [] };
}
