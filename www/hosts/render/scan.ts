// Finds the figures, fences and phrases in a text of HTML, and where each lies in it.

import { parse, type DefaultTreeAdapterTypes as Tree } from 'parse5';
import { dedented, isCodeScript } from '../../scene/code';
import { FENCE_CLASSES, readsAsFence } from '../figure/fence';

export interface Found {
  tag: string;
  attributes: Map<string, string>;
  place: NonNullable<Tree.Element['sourceCodeLocation']>;
  inParagraph: boolean;
  empty: boolean;
  /** The code in its child, and where that child lies. */
  script?: { code: string; start: number; end: number };
  /** A fence's lines, and their offset. Its `place` includes its wrappers. */
  fence?: { text: string; start: number };
}

export interface Scan {
  figures: Found[];
  phrases: Found[];
  /** Blocks of code that read like a fence. */
  unmarked: Found[];
  /** The ids of `<ply-ground>`s, which phrases may name too. */
  embeds: Set<string | undefined>;
  /** Some element loads features or a network, which all figures on its page may then use. */
  loadsFiles: boolean;
  /** Where our style sheet is, or should go. */
  style: { start: number; end: number };
}

const PHRASES = ['ply-value', 'ply-weight', 'ply-point'];
const WRAPPERS = ['highlight', 'language-plyground', 'sourceCode'];

const attributesOf = ({ attrs }: Tree.Element) => new Map(attrs.map(({ name, value }) => [name, value]));
const childrenOf = (node: Tree.ParentNode): Tree.Element[] => node.childNodes.filter((child) => 'tagName' in child);
const textOf = (node: Tree.Node): string =>
  node.nodeName === 'br'
    ? '\n'
    : 'value' in node
      ? node.value
      : 'childNodes' in node
        ? node.childNodes.map(textOf).join('')
        : '';

function hasClass(element: Tree.Element, names: string[]): boolean {
  const own = attributesOf(element).get('class')?.split(/\s+/) ?? [];
  return names.some((name) => own.includes(name));
}

export const namesFiles = (attributes: Map<string, string>): boolean =>
  attributes.has('features') || attributes.has('network');

/** The same markings as in `../figure/fences.ts`. `above` starts with the parent. */
function isFence(pre: Tree.Element, above: Tree.Element[]): boolean {
  const marked =
    [pre, ...childrenOf(pre).filter(({ tagName }) => tagName === 'code')].some((one) => hasClass(one, FENCE_CLASSES)) ||
    above.some((one) => one.tagName === 'div' && hasClass(one, ['language-plyground']));
  return marked && ![pre, ...above].some((one) => attributesOf(one).has('contenteditable'));
}

function scriptIn(figure: Tree.Element): Found['script'] {
  const holdsCode = (child: Tree.Element): boolean =>
    child.tagName === 'script' && isCodeScript({ getAttribute: (name) => attributesOf(child).get(name) ?? null });
  const script = childrenOf(figure).find(holdsCode);
  const place = script?.sourceCodeLocation;
  return place ? { code: dedented(textOf(script)), start: place.startOffset, end: place.endOffset } : undefined;
}

function firstOffset(node: Tree.ChildNode | undefined): number | undefined {
  return (
    node?.sourceCodeLocation?.startOffset ??
    (node && 'childNodes' in node ? firstOffset(node.childNodes[0]) : undefined)
  );
}

/** The tags of the head and the body may all be left out. */
function endOfHead(document: Tree.Document): number {
  const [head, body] = childrenOf(document).flatMap(childrenOf);
  return (
    head?.sourceCodeLocation?.endTag?.startOffset ??
    head?.childNodes.at(-1)?.sourceCodeLocation?.endOffset ??
    firstOffset(body) ??
    0
  );
}

export function scan(html: string): Scan {
  // The parser would take a byte order mark for the body's first letter.
  const document = parse(html.replace(/^\ufeff/, ' '), { sourceCodeLocationInfo: true });
  const end = endOfHead(document);
  const result: Scan = {
    figures: [],
    phrases: [],
    unmarked: [],
    embeds: new Set(),
    loadsFiles: false,
    style: { start: end, end },
  };

  function visit(element: Tree.Element, above: Tree.Element[]): void {
    const { tagName: tag, sourceCodeLocation: place } = element;
    if (place) {
      const attributes = attributesOf(element);
      const inParagraph = above.some(({ tagName }) => tagName === 'p');
      const found = { tag, attributes, place, inParagraph, empty: element.childNodes.length === 0 };
      if (tag === 'ply-figure' || tag === 'ply-ground') result.loadsFiles ||= namesFiles(attributes);
      if (tag === 'ply-ground') result.embeds.add(attributes.get('id'));
      if (tag === 'style' && attributes.has('data-plyground'))
        result.style = { start: place.startOffset, end: place.endOffset };
      if (PHRASES.includes(tag)) result.phrases.push(found);
      if (tag === 'ply-figure') result.figures.push({ ...found, script: scriptIn(element) });
      // What these hold is replaced.
      if (tag === 'ply-figure' || tag === 'ply-value' || tag === 'ply-weight') return;
      if (tag === 'pre' && isFence(element, above)) {
        const code = childrenOf(element).find(({ tagName }) => tagName === 'code') ?? element;
        const marked = above.findIndex((one) => one.tagName === 'div' && hasClass(one, ['language-plyground']));
        const block = above[Math.max(marked, above.findIndex((one) => !hasClass(one, WRAPPERS)) - 1)];
        // A wrapper that holds anything else stays.
        const whole = block && textOf(block).trim() === textOf(element).trim() ? block.sourceCodeLocation : undefined;
        const fence = { text: textOf(code), start: firstOffset(code.childNodes[0]) ?? place.startOffset };
        result.figures.push({ ...found, attributes: new Map(), place: whole ?? place, fence });
        return;
      }
      const marks = (): string =>
        [element, ...childrenOf(element), ...above.slice(0, 2)]
          .flatMap(({ attrs }) => attrs.map(({ value }) => value))
          .join();
      if (tag === 'pre' && readsAsFence(textOf(element), marks())) result.unmarked.push(found);
    }
    for (const child of childrenOf(element)) visit(child, [element, ...above]);
  }

  for (const root of childrenOf(document)) visit(root, []);
  return result;
}
