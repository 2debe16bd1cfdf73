// A figure's attributes as HTML, with its picture inside, or as a Markdown fence.

import type { TemplateResult } from 'lit-html';
import { svgOf, type Drawing } from '../../draw/svg';
import { attributeFor, CODE_FIELDS } from '../../scene/code';
import type { Field } from '../../scene/fields';
import type { Address } from './address';

/** In characters. Any one board fits, and a longer picture would bury the post's own text. */
export const MAX_PICTURE = 32_000;

const entity = (character: string): string => `&#${character.charCodeAt(0)};`;

// Braces would be read by Liquid, Hugo and MDX, and a blank line would end the element in Markdown.
export const escaped = (text: string): string => text.replaceAll('&', '&amp;').replace(/[<>"{}\r\n]/g, entity);

/** Some Markdown tools read on inside an element. */
const inMarkdown = (html: string): string => html.replace(/[*_`[\]\\$~|]/g, entity);

/** No screen shows a hundredth of a pixel, but a small number may be a scale, or a point on a scaled path. */
const shortened = (numbers: string): string =>
  numbers.replace(/\d+\.\d{2,}(?![\d.e])/g, (digits) => {
    const value = Number(digits);
    return String(Number(value < 10 ? value.toPrecision(3) : value.toFixed(1)));
  });

const PLACES = / (?:c?[xy]|rx?|width|height|transform|font-size|stroke-width)="[^"]*"/g;

/** One line of SVG. `textOf` writes a template out. */
export function inlinePicture(drawing: Drawing, textOf: (template: TemplateResult) => string): string {
  const picture = { ...drawing, title: summary(drawing), font: 'system-ui,sans-serif' };
  return textOf(svgOf(picture, { style: 'max-width:100%;height:auto' }))
    .replace(/ xmlns="[^"]*"/, '')
    .replace(/<[^>]*>/g, (tag) => tag.replace(PLACES, shortened))
    .replace(/(?<=>)[^<]+/g, inMarkdown)
    .replace(/[{}\r\n]/g, entity);
}

const MAX_WORDS = 400;

const summary = ({ title }: Drawing): string =>
  title.length > MAX_WORDS ? `${title.slice(0, MAX_WORDS).replace(/\s+\S*$/, '')} …` : title;

export const inlineWords = (drawing: Drawing): string => inMarkdown(escaped(summary(drawing)));

export const scriptTag = ({ release }: Pick<Address, 'release'>): string =>
  `<script defer src="${escaped(release)}plyground.js"></script>`;

export const attributes = (fields: Field[]): string =>
  fields
    .map(([name, text]) => (text || name === 'rules' ? `${attributeFor(name)}="${escaped(text)}"` : name))
    .join(' ');

/** With its opening tag alone on a line, Markdown takes all of it as HTML. `fallback` is HTML. */
export function figureElement(fields: Field[], fallback: string): string {
  const onOneLine = fields.map(([name, text]): Field => [
    name,
    name === 'rivals' ? text.replace(/\s*\n\s*/g, '; ') : text,
  ]);
  return [`<ply-figure ${attributes(onOneLine)}>`, fallback, '</ply-figure>'].filter(Boolean).join('\n');
}

export function fenceLines(fields: Field[]): string {
  const line = ([name, text]: Field): string => {
    if (CODE_FIELDS.includes(name)) return `${name}: |\n${text.trimEnd().replace(/^(?=.)/gm, '  ')}`;
    const lines = text.split(/\r?\n/).filter((part) => part.trim());
    if (lines.length > 1) return [`${name}:`, ...lines].join('\n  ');
    return lines[0] ? `${name}: ${lines[0]}` : name === 'rules' ? 'rules:' : name;
  };
  const codeLast = fields.toSorted(([a], [b]) => CODE_FIELDS.indexOf(a) - CODE_FIELDS.indexOf(b));
  return codeLast.map(line).join('\n');
}

export function fenced(body: string): string {
  const fence = '`'.repeat(Math.max(2, ...(body.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}plyground\n${body}\n${fence}`;
}
