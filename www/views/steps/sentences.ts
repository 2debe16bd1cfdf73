// Each step of a search as one plain sentence, and as a line of its pseudocode.

import { counted, number, percent } from '../../draw/format';
import type { Switches, Trace, TreeNode, TraceStep } from '../../engine/types';
import { isCutOff, isInner } from '../tree/nodes';
import {
  capital,
  chooser,
  differ,
  exactOdds,
  nodeName,
  spoken,
  SPOKEN_BOUNDS,
  spokenResult,
  writerAt,
} from '../tree/values';
import type { Naming, Writer } from '../tree/values';
import type { CodeLine } from './steps';
import { averages, prunes } from './switches';

/** Of a long average, only the last few parts are written out. */
const MAX_SUMMANDS = 3;

export function sentence(trace: Trace, step: TraceStep, hasWindow: boolean, game: Naming): string {
  const [node, child] = [trace.nodes[step.node], trace.nodes[step.child ?? -1]];
  if (!node) return '';
  const name = capital(nodeName(node, game));
  if (step.event === 'enter') return entering(node, game);
  if (step.event === 'settle') return settling(name, node, game, writerAt(trace.nodes, node.parent ?? step.node));
  if (step.event === 'leave' || !child) return leaving(trace, step, node, game);
  if (step.event === 'cut') return cutting(step, node, game, writerAt(trace.nodes, step.node));
  if (step.event === 'aside')
    return trace.nodes[node.children[node.children.indexOf(step.child ?? -1) + 1] ?? -1]?.step === child.step
      ? `A quick look says that ${child.label} may be better, so it is searched again with more care.`
      : `${child.label} is not enough for a cut, so the real moves are searched.`;
  if (step.event === 'back')
    return node.role === 'chance'
      ? averaging(trace, step, node, game.catalogue.sides.length > 1 ? exactOdds : percent)
      : comparing(trace, step, node, hasWindow, game);
  return `${child.label} mirrors ${trace.nodes[child.twin ?? -1]?.label}, so it is worth the same and needs no search.`;
}

function entering(node: TreeNode, game: Naming): string {
  const [name, who] = [nodeName(node, game), chooser(node.role, game)];
  // A node's prompt names a side only where a player acts.
  const careless = game.catalogue.sides.length > 1 && game.catalogue.sides.find((side) => node.prompt.startsWith(side));
  const average = careless
    ? `${careless} plays at random, so the value is the average of ${counted(node.children.length, 'move')}`
    : `chance acts, so the value is the average of ${counted(node.children.length, 'outcome')}`;
  const aim =
    node.role === 'chance' ? average : `${who} looks for the ${node.role === 'max' ? 'highest' : 'lowest'} value`;
  return `${game.kit.textbook || node.parent === undefined ? 'At' : 'After'} ${name}, ${aim}.`;
}

function settling(name: string, node: TreeNode, { kit }: Naming, write: Writer): string {
  const value = spoken(node.value ?? 0, write);
  if (isInner(node.role))
    return `${name} comes to ${spokenResult(node, write)}, after ${counted(node.size, 'position')}. Press it to see inside.`;
  if (node.role === 'cached')
    return `${name} leads to a position that was searched before: the table has ${spokenResult(node, write)}.`;
  if (node.role === 'unlikely') return `${name} is too unlikely to follow, so the formula rates it now: ${value}.`;
  if (node.role === 'over' && node.parent === undefined) return 'The game is over, so there is nothing to search.';
  if (node.role === 'over') return `${name} ends the game, which is worth ${value}.`;
  if (kit.textbook && isCutOff(node))
    return `${name} is as deep as the search goes, so its estimate stands for it: ${value}.`;
  if (kit.textbook)
    return name.startsWith('Leaf') ? `This leaf is worth ${value}.` : `The leaf ${node.label} is worth ${value}.`;
  if (node.bound !== 'exact') return `${name} is rated ${value} as it stands, which is enough for a cut.`;
  return `${name} is as deep as the search goes: the formula rates it ${value}.`;
}

function comparing({ nodes }: Trace, step: TraceStep, node: TreeNode, hasWindow: boolean, game: Naming): string {
  const write = writerAt(nodes, step.node);
  const index = node.children.indexOf(step.child ?? -1);
  const values = node.children
    .slice(0, index + 1)
    .flatMap((id) => (nodes[id]?.set_aside ? [] : (nodes[id]?.value ?? [])));
  const latest = values.pop() ?? 0;
  const sign = node.role === 'max' ? 1 : -1;
  const who = chooser(node.role, game);
  const before = sign * Math.max(...values.map((value) => sign * value));
  if (sign * latest <= sign * before || !differ(latest, before))
    return `${capital(spoken(latest, write))} is no better for ${who} than ${spoken(before, write)}.`;
  const narrows = node.role === 'max' ? latest > node.window[0] && 'α rises' : latest < node.window[1] && 'β falls';
  const news =
    values.length > 0
      ? `is better for ${who} than ${spoken(before, write)}`
      : `is the first value that ${who} has here`;
  return `${capital(spoken(latest, write))} ${news}${hasWindow && narrows ? `, so ${narrows} to it` : ''}.`;
}

function averaging({ nodes }: Trace, step: TraceStep, node: TreeNode, odds: (share: number) => string): string {
  const write = writerAt(nodes, step.node);
  const index = node.children.indexOf(step.child ?? -1);
  const done = node.children.slice(0, index + 1).flatMap((id) => nodes[id] ?? []);
  const parts = done
    .slice(-MAX_SUMMANDS)
    .map(({ probability = 0, value = 0 }) => `${odds(probability)} × ${write(value)}`);
  const sum = [...(done.length > MAX_SUMMANDS ? ['…'] : []), ...parts].join(' + ');
  const covered = done.reduce((share, { probability = 0 }) => share + probability, 0);
  const rest = index + 1 < node.children.length ? `, with ${odds(1 - covered)} still to come` : '';
  return `The average ${rest ? 'so far ' : ''}is ${sum} = ${write(step.value)}${rest}.`;
}

/** Why the rest of a node's children cannot matter. */
export function cutting(step: TraceStep, node: TreeNode, game: Naming, write: Writer): string {
  const isMin = node.role === 'min';
  const [mover, other] = [chooser(node.role, game), chooser(isMin ? 'max' : 'min', game)];
  const left = node.children.length - node.children.indexOf(step.child ?? -1);
  const [one, many] = game.kit.textbook ? ['child', 'children'] : isMin ? ['reply', 'replies'] : ['move', 'moves'];
  const here = `${mover} can ${isMin ? 'hold this to' : 'get'} ${spoken(step.value, write)}${isMin ? '' : ' here'}`;
  const rest = left > 1 ? `other ${number(left, 0)} ${many}` : `last ${one}`;
  return `${capital(other)} already has ${spoken(isMin ? step.alpha : step.beta, write)} elsewhere and ${here}, so the ${rest} cannot matter.`;
}

/** What a root's search came to. */
export function choice(nodes: TreeNode[], root: number, game: Naming): string {
  const { principal = -1, role, value = 0 } = nodes[root] as TreeNode;
  const best = nodes[principal];
  const worth = spoken(value, writerAt(nodes, root));
  return best ? `${chooser(role, game)} picks ${nodeName(best, game)}, for ${worth}.` : `the average is ${worth}.`;
}

function leaving({ nodes, rounds }: Trace, step: TraceStep, node: TreeNode, game: Naming): string {
  const name = capital(nodeName(node, game));
  const { value = 0 } = node;
  const write = writerAt(nodes, step.node);
  const round = rounds.findIndex(([root]) => root === step.node);
  if (round >= 0) {
    const done = round + 1 < rounds.length ? `Depth ${rounds[round]?.[1]} is done` : 'The search is done';
    return `${done}: ${choice(nodes, step.node, game)}`;
  }
  const bound = SPOKEN_BOUNDS[node.bound];
  if (value !== step.value && node.bound !== 'exact')
    return `${name} found ${spoken(step.value, write)}, outside its window, and returns the bound: ${bound}${spoken(value, write)}.`;
  return `${name} is worth ${bound}${spoken(value, write)}.`;
}

export function pseudocode(switches: Switches, { nodes }: Trace): CodeLine[] {
  const has = (role: string): boolean => nodes.some((node) => node.role === role);
  const window = prunes(switches);
  const hasMin = switches.opponent === 'random' ? has('min') : !averages(switches);
  const averageAt = switches.opponent === 'random' ? 'random' : 'chance';
  const hasDepth = switches.offered.includes('depth');
  const call = (node: string, depth: string): string =>
    `search(${[node, hasDepth && depth, window && 'α, β'].filter(Boolean).join(', ')})`;
  const lines: (CodeLine | false)[] = [
    ['call', 0, `${call('node', 'depth')}:`],
    ['over', 1, hasDepth ? 'if over: return its result' : 'if it is a leaf: return its value'],
    hasDepth && ['leaf', 1, 'if depth = 0: return evaluate(node)'],
    has('unlikely') && ['unlikely', 1, 'if unlikely: return evaluate(node)'],
    switches.table && switches.offered.includes('table') && ['cached', 1, 'if in the table: return that'],
    ['enter', 1, hasMin ? `v = −∞ at max, ∞ at min${has('chance') ? ', or 0' : ''}` : `v = −∞, or 0 at ${averageAt}`],
    ['loop', 1, 'for each child:'],
    has('mirrored') && ['mirror', 2, 'if a mirror image: skip it'],
    ['child', 2, `x = ${call('child', 'depth − 1')}`],
    hasDepth && has('chance') && averageAt === 'chance' && ['child', 3, '(at chance the depth stays)'],
    ['max', 2, 'at max: v = max(v, x)'],
    window && ['max', 3, 'α = max(α, v)'],
    hasMin && ['min', 2, 'at min: v = min(v, x)'],
    window && ['min', 3, 'β = min(β, v)'],
    has('chance') && ['chance', 2, `at ${averageAt}: v = v + p·x`],
    window && ['cut', 2, `if α ${switches.equal ? '≥' : '>'} β: skip the rest`],
    ['leave', 1, window && switches.returns === 'bound' ? 'return v, kept from α to β' : 'return v'],
  ];
  return lines.filter((line) => line !== false);
}

/** The key of the pseudocode's lines that a step runs. */
export function codeKey({ event }: TraceStep, node: TreeNode): string {
  const { role } = node;
  if (event === 'settle') return isInner(role) ? 'child' : role === 'leaf' && !isCutOff(node) ? 'over' : role;
  return event === 'back' ? role : event === 'aside' ? 'child' : event;
}
