// Turns a page's `plyground` fences into figures, now and as they come.

import { attributeFor } from '../../scene/code';
import { FENCE_CLASSES, readFence } from './fence';
import { stylePage } from './life';

const MARKED = FENCE_CLASSES.map((name) => `.${name}`).join();
/** The class is on the block, on its code or on a wrapper, as each tool has it. */
const FENCES = `pre:is(${MARKED}), pre > code:is(${MARKED}), div.language-plyground pre`;

const seen = new WeakSet<Element>();

function convert(): void {
  for (const found of document.querySelectorAll(FENCES)) {
    const fence = found.closest('pre');
    if (!fence || seen.has(fence) || fence.closest('[contenteditable]')) continue;
    seen.add(fence);
    let block: Element = fence;
    while (block.parentElement?.matches('.highlight, .language-plyground, .sourceCode')) block = block.parentElement;
    try {
      const figure = document.createElement('ply-figure');
      for (const [name, value] of readFence((fence.querySelector('code') ?? fence).textContent))
        figure.setAttribute(attributeFor(name), value);
      block.replaceWith(figure);
    } catch (thrown) {
      stylePage(block);
      block.before(
        Object.assign(document.createElement('p'), {
          className: 'ply-error',
          role: 'alert',
          textContent: (thrown as Error).message,
        }),
      );
    }
  }
}

export function watchFences(): void {
  // While the page loads, a fence may have only some of its lines.
  if (document.readyState === 'loading') return document.addEventListener('DOMContentLoaded', watchFences);
  convert();
  const addsElements = ({ addedNodes }: MutationRecord): boolean =>
    [...addedNodes].some((node) => node instanceof Element);
  new MutationObserver((records) => records.some(addsElements) && convert()).observe(document, {
    childList: true,
    subtree: true,
  });
}
