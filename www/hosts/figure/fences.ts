// Turns a page's `plyground` fences into figures, now and as they come.

import { attributeFor } from '../../scene/code';
import { FENCE_CLASSES, readFence, readsAsFence, STAYED_CODE } from './fence';
import { stylePage } from './life';

const MARKED = FENCE_CLASSES.map((name) => `.${name}`).join();
/** The class is on the block, on its code or on a wrapper, as each tool has it. */
const FENCES = `pre:is(${MARKED}), pre:has(> code:is(${MARKED})), div.language-plyground pre`;

const seen = new WeakSet<Element>();
/** What stands in for each block. A block is only hidden, since a framework may still hold it, and remove it. */
const standIns = new Map<HTMLElement, Element>();

/** Docusaurus ends each line in a `<br>`. */
const textOf = (node: Node): string =>
  node.nodeName === 'BR' ? '\n' : node instanceof Text ? node.data : [...node.childNodes].map(textOf).join('');

function report(block: Element, message: string): void {
  stylePage(block);
  const note = Object.assign(document.createElement('p'), {
    className: 'ply-error',
    role: 'alert',
    textContent: message,
  });
  block.before(note);
  standIns.set(block as HTMLElement, note);
}

function convert(fence: HTMLElement): void {
  let block = fence.closest<HTMLElement>('div.language-plyground') ?? fence;
  while (block.parentElement?.matches('.highlight, .sourceCode')) block = block.parentElement;
  try {
    const figure = document.createElement('ply-figure');
    for (const [name, value] of readFence(textOf(fence.querySelector('code') ?? fence)))
      figure.setAttribute(attributeFor(name), value);
    standIns.get(block)?.remove();
    block.before(figure);
    block.style.setProperty('display', 'none', 'important');
    standIns.set(block, figure);
  } catch (thrown) {
    report(block, (thrown as Error).message);
  }
}

/** The writer's own preview says so on the page. A published post may be quoting a fence. */
function reportIfUnmarked(block: HTMLElement): void {
  const marks = [block, block.firstElementChild, block.parentElement, block.parentElement?.parentElement];
  if (!readsAsFence(textOf(block), marks.map((own) => `${own?.className} ${block.dataset.language}`).join())) return;
  console.warn(STAYED_CODE, block);
  if (/^(|localhost|127\.0\.0\.1)$/.test(location.hostname)) report(block, STAYED_CODE);
}

function convertAll(): void {
  for (const [block, standIn] of standIns) {
    if (block.isConnected) continue;
    // Where both have left together, they may come back together.
    if (standIn.isConnected) standIn.remove();
    standIns.delete(block);
  }
  for (const block of document.querySelectorAll('pre')) {
    if (seen.has(block) || block.closest('[contenteditable]')) continue;
    seen.add(block);
    if (block.matches(FENCES)) convert(block);
    else reportIfUnmarked(block);
  }
}

export function watchFences(): void {
  // While the page loads, a fence may have only some of its lines.
  if (document.readyState === 'loading') return document.addEventListener('DOMContentLoaded', watchFences);
  convertAll();
  const addsElements = ({ addedNodes }: MutationRecord): boolean =>
    [...addedNodes].some((node) => node instanceof Element);
  new MutationObserver((records) => records.some(addsElements) && convertAll()).observe(document, {
    childList: true,
    subtree: true,
  });
}
