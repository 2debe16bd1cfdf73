// The changes that put figures and values into one text of HTML.

import { createHash } from 'node:crypto';
import { html as template } from 'lit-html';
import release from 'virtual:release';
import { css } from '../../draw/css';
import { asEngineError } from '../../engine/protocol';
import { attributeFor, checkText, CODE_TEXT } from '../../scene/code';
import { FenceError, readFence, STAYED_CODE } from '../figure/fence';
import { fingerprint, readOptions, sourceOf, usualWidth } from '../figure/options';
import pageStyles from '../figure/page.css?inline';
import { noChanges, type Changes, type Edit } from './changes';
import { figureKey, phraseKey, type Rendered, type Renderer } from './renderer';
import { namesFiles, scan, type Found } from './scan';
import { escaped, textOf } from './text';

/** The text of the file that a figure's `code` names. Nothing, if that is not the site's own. */
export type ReadCode = (address: string) => string | undefined;

/** Only a text with one of these is worth parsing. */
export const MAY_HOLD_FIGURES = /ply-(figure|value|weight|point)|plyground|\bgame:/i;

const cssEscape = (letter: string): string => `\\${letter.codePointAt(0)?.toString(16)} `;
const STYLE = `<style data-plyground>${pageStyles.trim().replace(/[^\n -~]/gu, cssEscape)}</style>`;

const figureId = ({ attributes }: Found): string => attributes.get('figure')?.trim().replace(/^#/, '') ?? '';

function fill({ place }: Found, text: string): Edit {
  return { start: place.startTag?.endOffset ?? 0, end: place.endTag?.startOffset ?? 0, text };
}

function setAttribute({ tag, place }: Found, name: string, value: string): Edit {
  const old = place.attrs?.[name];
  const text = `${name}="${value}"`;
  const afterName = place.startOffset + 1 + tag.length;
  return old
    ? { start: old.startOffset, end: old.endOffset, text }
    : { start: afterName, end: afterName, text: ` ${text}` };
}

/** A feed has no style sheet to size its figures. */
function sized({ options, forFeed }: Rendered): unknown {
  const display = options.inline ? 'inline-block;vertical-align:middle' : 'block;margin:1.2em auto';
  return template`<span style=${css(`display:${display};width:${usualWidth(options)}px;max-width:100%`)}>${forFeed}</span>`;
}

/** A table would end the paragraph that it stands in, so there it is made of spans, which keep their roles. */
const withoutTables = (html: string): string => html.replace(/<(\/?)(table|thead|tbody|tr|th|td)\b/g, '<$1span');

/** With `keepsText`, the code of a file goes into the page, which then shows what was rendered and fetches nothing. */
function figureEdits(figure: Found, children: string, stamp: string, keepsText: boolean): Edit[] {
  const { attributes, place, fence } = figure;
  const marks = Object.entries({ 'data-rendered': fingerprint(sourceOf(attributes)), 'data-stamp': stamp });
  if (keepsText) marks.push([CODE_TEXT, escaped(attributes.get('code') ?? '')]);
  if (!fence) return [...marks.map(([name, value]) => setAttribute(figure, name, value)), fill(figure, children)];
  const written = [...marks, ...attributes]
    .map(([name, value]) => ` ${attributeFor(name)}="${escaped(value)}"`)
    .join('');
  return [{ start: place.startOffset, end: place.endOffset, text: `<ply-figure${written}>${children}</ply-figure>` }];
}

/** The offset of a line, counted from 1 at `start`. */
function lineOffset(html: string, start: number, line: number): number {
  return line > 1 ? lineOffset(html, html.indexOf('\n', start) + 1 || start, line - 1) : start;
}

/** A feed may hold only the start of a post, so there an element may be cut off, and a phrase may lack its figure. */
export async function renderHtml(
  html: string,
  renderer: Renderer,
  readCode: ReadCode,
  inFeed = false,
): Promise<Changes> {
  const changes = noChanges();
  const { figures, phrases, embeds, loadsFiles, style, unmarked } = scan(html);
  const remark = ({ place }: Found, message: string, warning = false): void =>
    void changes.remarks.push({ at: place.startOffset, message, warning });

  function isClosed(found: Found): boolean {
    if (found.place.endTag || found.fence) return true;
    if (!inFeed) remark(found, `<${found.tag}> needs its end tag, </${found.tag}>.`);
    return false;
  }

  /** The figures whose code was read from a file, and those whose file is another site's. */
  const [fromFile, foreign] = [new Set<Found>(), new Set<Found>()];

  /** From here on a figure's `code` is the text. */
  function takeCode(figure: Found): void {
    const { attributes, script } = figure;
    const address = attributes.get('code')?.trim();
    const code = address ? readCode(address) : (attributes.get(CODE_TEXT) ?? script?.code);
    checkText(code);
    if (address) (code === undefined ? foreign : fromFile).add(figure);
    if (code !== undefined) attributes.set('code', code);
  }

  function isReadable(figure: Found): boolean {
    const { fence } = figure;
    try {
      if (fence) figure.attributes = readFence(fence.text);
      else takeCode(figure);
      const { unused } = readOptions(sourceOf(figure.attributes));
      for (const words of inFeed ? [] : unused) remark(figure, words, true);
      return true;
    } catch (thrown) {
      const at = fence && thrown instanceof FenceError ? lineOffset(html, fence.start, thrown.line) : undefined;
      changes.remarks.push({ at: at ?? figure.place.startOffset, message: asEngineError(thrown).message });
      return false;
    }
  }

  async function render(figure: Found, own: Found[]): Promise<void> {
    const { attributes, inParagraph } = figure;
    // What is up to date is left alone, so that even a player limited by time gives the same bytes again.
    const inputs = [release.version, renderer.settings.theme, inParagraph, figureKey(attributes), own.map(phraseKey)];
    const stamp = createHash('sha256').update(JSON.stringify(inputs)).digest('hex').slice(0, 10);
    const filled = [figure, ...own].every(({ tag, empty }) => tag === 'ply-point' || !empty);
    if (attributes.get('data-stamp') === stamp && filled) return;

    const rendered = await renderer.render(attributes, own);
    for (const words of inFeed ? [] : rendered.unused.slice(rendered.options.unused.length))
      remark(figure, words, true);
    const picture = textOf(inFeed ? sized(rendered) : rendered.markup);
    const script = figure.script ? html.slice(figure.script.start, figure.script.end) : '';
    const children = script + (inParagraph ? withoutTables(picture) : picture);
    changes.edits.push(...figureEdits(figure, children, stamp, fromFile.has(figure)));
    for (const [index, phrase] of own.entries()) {
      const text = rendered.texts[index] ?? '';
      if (text instanceof Error) remark(phrase, text.message);
      else if (phrase.tag !== 'ply-point') changes.edits.push(fill(phrase, escaped(text)));
    }
  }

  for (const block of inFeed ? [] : unmarked) remark(block, STAYED_CODE, true);
  const sound = figures.filter((figure) => isClosed(figure) && isReadable(figure));
  const subjectOf = (phrase: Found): Found | undefined =>
    figures.find(({ attributes }) => attributes.get('id') === figureId(phrase));
  const bySubject = phrases.filter(isClosed).map((phrase) => [phrase, subjectOf(phrase)] as const);
  for (const [phrase, subject] of bySubject) {
    // A fence that cannot be read may have had the id.
    if (!subject && !embeds.has(figureId(phrase)) && !inFeed && sound.length === figures.length)
      remark(phrase, `No figure has the id “${figureId(phrase).slice(0, 40)}”.`);
  }

  for (const figure of sound) {
    if (namesFiles(figure.attributes)) {
      remark(figure, 'This figure names a file of features or a network, so it is left to the browser.', true);
      continue;
    }
    if (foreign.has(figure)) {
      remark(figure, 'This figure’s code is not a file of this site, so it is left to the browser’s sandbox.', true);
      continue;
    }
    const own = bySubject.flatMap(([phrase, subject]) => (subject === figure ? phrase : []));
    try {
      await render(figure, own);
      changes.figures++;
    } catch (thrown) {
      const excuse = loadsFiles
        ? 'This figure may need the page’s features or network, so it is left to the browser. '
        : '';
      remark(figure, excuse + asEngineError(thrown).message, loadsFiles);
    }
  }
  if (changes.figures > 0 && !inFeed) changes.edits.push({ ...style, text: STYLE });
  return changes;
}
