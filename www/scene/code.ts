// The code that an element holds or names.

import type { Scene } from '../engine/types';
import type { Attributed } from './attributes';

export const CODE_FIELDS = ['script', 'code'];

/** The texts of a scene that would be run: its rules, and its player's code. */
export const textsToRun = ({ options, player }: Scene): string[] =>
  [...new Set([options?.script, player?.code])].flatMap((text) => text || []);

/** Holds the text itself where a child cannot: for a fence, and for a file that the renderer has read. */
export const CODE_TEXT = 'data-code';

/** An element's `code` is an address, so a scene's code goes into another attribute. */
export const attributeFor = (field: string): string => (field === 'code' ? CODE_TEXT : field);

export const isCodeScript = (script: Attributed): boolean =>
  /^text\/(x-)?python$/i.test(script.getAttribute('type') ?? '') ||
  (script.getAttribute('type')?.toLowerCase() === 'text/plain' &&
    /^j(ava)?s(cript)?$/i.test(script.getAttribute('lang') ?? ''));

/** Without the blank lines round it, and without the indentation that all its lines share. */
export function dedented(text: string): string {
  const lines = text
    .replace(/^(\s*[\r\n])?/, '')
    .trimEnd()
    .split(/\r\n?|\n/);
  const indent = Math.min(...lines.map((line) => line.search(/\S/)).filter((at) => at >= 0));
  return lines.map((line) => line.slice(indent)).join('\n');
}

/** The element as its scene is read from it: `code` is then the text, and not an address. */
export async function withCode(element: Element): Promise<Attributed & Pick<Element, 'getAttributeNames'>> {
  // The parser may be in the middle of its children.
  if (document.readyState === 'loading' && !element.nextSibling)
    await new Promise((resolve) => document.addEventListener('DOMContentLoaded', resolve));
  const child = [...element.querySelectorAll(':scope > script')].find(isCodeScript);
  const address = element.getAttribute('code')?.trim();
  const code =
    element.getAttribute(CODE_TEXT) ?? (address ? await fetchCode(address) : child && dedented(child.textContent));
  checkText(code);
  return {
    getAttribute: (name) => (name === 'code' ? (code ?? null) : element.getAttribute(name)),
    getAttributeNames: () => element.getAttributeNames(),
  };
}

/** An empty field is left out of a scene, and the game's usual player would then pass for the code. */
export function checkText(code: string | undefined): void {
  if (code?.trim() === '') throw new Error('The code is empty. It must define evaluate(board).');
}

export function checkAddress(address: string): void {
  if (!/^[^\n]*\.(py|m?js)([?#].*)?$/i.test(address))
    throw new Error(
      '“code” must be the address of a .py or .js file. Put the code itself in a <script> inside the element.',
    );
}

async function fetchCode(address: string): Promise<string> {
  checkAddress(address);
  const response = await fetch(new URL(address, document.baseURI)).catch(() => undefined);
  if (!response?.ok) throw new Error(`The code at ${address.slice(0, 200)} could not be loaded.`);
  return response.text();
}
