// A Markdown fence's lines, as a figure's attributes.

import { CODE_FIELDS, dedented } from '../../scene/code';
import { FIGURE_ATTRIBUTES, unknownAttribute } from './options';

/** A fence may come from a comment, so it cannot name files, styles or handlers. */
const NAMES = [...FIGURE_ATTRIBUTES, 'id', 'class'];

/** The classes by which Markdown's tools mark a fence's language. */
export const FENCE_CLASSES = ['language-plyground', 'lang-plyground', 'plyground'];

export class FenceError extends Error {
  /** `line` counts from 1. */
  constructor(
    readonly line: number,
    cause: string,
  ) {
    super(`Line ${line} of the figure: ${cause}`);
  }
}

/**
 * Each line is `name: value`. A value goes on over lines that are indented, or that follow a bare `name:`. Those of
 * `code` and `script` keep their own indentation.
 */
export function readFence(text: string): Map<string, string> {
  const values = new Map<string, string[]>();
  let last: { lines: string[]; indent: number } | undefined;
  for (const [index, line] of text
    .replace(/^\ufeff/, '')
    .split(/\r\n?|\n/)
    .entries()) {
    const indent = line.search(/\S/);
    const inCode = last !== undefined && CODE_FIELDS.some((name) => last?.lines === values.get(name));
    if (inCode && (indent < 0 || indent > (last?.indent ?? 0))) {
      last?.lines.push(line);
      continue;
    }
    if (indent < 0) continue;
    const [, written = '', sign, value = ''] = /^([a-z][\w-]*)\s*(?:([:=])(.*))?$/i.exec(line.trim()) ?? [];
    const name = written.toLowerCase();
    const known = NAMES.includes(name);
    if (
      last &&
      (indent > last.indent + 1 ||
        (!known && last.lines[0] === '' && !(sign === ':' && !inCode && values.get('rivals') !== last.lines)))
    ) {
      last.lines.push(inCode ? line : line.trim());
    } else if (!known || values.has(name)) {
      const cause = known ? `“${name}” is given twice.` : sign ? unknownAttribute(name) : 'Write it as “name: value”.';
      throw new FenceError(index + 1, cause);
    } else {
      // YAML's `|` announces more lines.
      last = {
        lines: [
          sign
            ? value
                .trim()
                .replace(/^\|$/, '')
                .replace(/^["'“](.*)["'”]$/, '$1')
            : 'on',
        ],
        indent,
      };
      values.set(name, last.lines);
    }
  }
  return new Map(
    [...values].map(([name, lines]) => [
      name,
      CODE_FIELDS.includes(name) ? dedented(lines.join('\n')) : lines.join('\n').trim(),
    ]),
  );
}

export const STAYED_CODE =
  'This reads like a plyground fence, but has lost its language, so it stayed code. The manual’s page “Your site’s generator” has the lines that keep it.';

/** `marks` are its block's attributes. One that is marked as YAML is meant to be read. */
export function readsAsFence(text: string, marks: string): boolean {
  try {
    return /^\s*game:/im.test(text) && !/ya?ml/i.test(marks) && readFence(text).size > 1;
  } catch {
    return false;
  }
}
