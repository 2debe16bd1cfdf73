// The engine's marking, in words.

import { counted } from '../../draw/format';
import type { Assignment, ExerciseMistake, Marking, TraceStep, TreeNode } from '../../engine/types';
import { cutting } from '../steps/sentences';
import { prunes } from '../steps/switches';
import { isInner, wayTo } from '../tree/nodes';
import { capital, chooser, nodeName, spoken, SPOKEN_BOUNDS, type Naming, type Writer } from '../tree/values';
import { answerKey, type Answers, type Exercise } from './exercise';

const ASKED = { value: 'The value of', alpha: 'α on entering', beta: 'β on entering' };

/** Tells apart the nodes of one name. */
export function fullName(nodes: TreeNode[], id: number, game: Naming): string {
  const [node, parent] = [nodes[id], nodes[nodes[id]?.parent ?? -1]];
  if (!node) return '';
  if (!game.kit.textbook) return wayTo(nodes, id).labels.join(' → ') || 'the root';
  return isInner(node.role) || !parent
    ? node.label
    : `the ${nodeName(node, game).replace(/^(leaf )?/, 'leaf ')} under ${parent.label}`;
}

export function explained(mistake: ExerciseMistake, exercise: Exercise, answers: Answers, game: Naming): string {
  const { asked, slip } = mistake;
  const { trace, switches, write, decimals } = exercise;
  const { nodes, steps } = trace;
  const node = nodes[mistake.node] as TreeNode;
  const step = steps[mistake.step] as TraceStep;
  const name = fullName(nodes, mistake.node, game);
  if (asked === 'cut') {
    const parent = nodes[node.parent ?? -1];
    return slip === 'missing' && parent
      ? `${capital(name)} should be cut. ${cutting(step, parent, game, write)}`
      : `${capital(name)} is not cut. ${whyUncut(parent, steps[mistake.step - 1], prunes(switches), write)}`;
  }
  const what = `${ASKED[asked]} ${name}`;
  const text = answers[answerKey(mistake.node, asked)]?.trim();
  const value = { value: node.value ?? 0, alpha: node.window[0], beta: node.window[1] }[asked];
  if (slip === 'missing') return `${what} is still to be filled in.`;
  if (slip === 'rough')
    return `${what} is only roughly ${text}. Give it to ${decimals} decimal places, or as a fraction.`;
  if (slip === 'wrong_bound') {
    const truth = `${(asked === 'value' && SPOKEN_BOUNDS[node.bound]) || 'exactly '}${spoken(value, write)}`;
    return `${what} is not ${text}. The number is right, but the search shows that it is ${truth}.`;
  }
  const why = asked === 'value' ? whyValue(node, step, exercise, game) : whyWindow(asked, value, write, game);
  return `${what} is not ${text}. ${why}`;
}

/** How a node's value follows from its children's. */
export const takes = ({ role }: TreeNode, game: Naming): string =>
  role === 'chance'
    ? 'Chance weighs each by its probability'
    : `${capital(chooser(role, game))} takes the ${role === 'max' ? 'highest' : 'lowest'}`;

function whyValue(node: TreeNode, step: TraceStep, { trace: { nodes }, write }: Exercise, game: Naming): string {
  const seen = node.children.flatMap((id) => (nodes[id]?.size ? write(nodes[id].value ?? 0) : [])).join(', ');
  const bound = node.value === step.value ? '' : ' That lies outside its window, so it returns the bound.';
  return `The children that were searched gave ${seen}. ${takes(node, game)}.${bound}`;
}

function whyWindow(asked: 'alpha' | 'beta', value: number, write: Writer, game: Naming): string {
  const who = chooser(asked === 'alpha' ? 'max' : 'min', game);
  return Number.isFinite(value)
    ? `It is the best that ${who} is already sure of on the way there: ${spoken(value, write)}.`
    : `On the way there, ${who} is sure of nothing yet, so it is ${write(value)}.`;
}

/** `before` is the parent's last step. */
export function whyUncut(
  parent: TreeNode | undefined,
  before: TraceStep | undefined,
  hasWindow: boolean,
  write: Writer,
): string {
  if (!parent || !before || !hasWindow) return 'Without pruning, every node is searched.';
  if (parent.role === 'chance') return 'An average needs all of its children.';
  if (before.event === 'enter') return 'A node that is entered always searches its first child.';
  const [alpha, beta] = [write(before.alpha), write(before.beta)];
  return before.alpha === before.beta
    ? `α and β are both ${alpha} there, and this exercise cuts only when α > β.`
    : `At that point α is ${alpha} and β is ${beta}, so it could still change the result.`;
}

/** Whose answers these are and, once they are marked, how many are wrong. */
export function handedInBy({ handed_in }: Assignment, marking?: Marking): string {
  const count = marking?.mistakes.length;
  const tally = count ? `, with ${counted(count, 'mistake')}` : '';
  return `Handed in ${handed_in?.name ? `by ${handed_in.name}` : 'without a name'}${tally}.`;
}

export const pointsOf = ({ points, out_of }: Marking): string => `${points} of ${counted(out_of, 'point')}`;
