// The changes to a feed, whose posts are HTML that is either escaped or in CDATA sections.

import { noChanges, type Changes } from './changes';
import { MAY_HOLD_FIGURES, renderHtml, type ReadCode } from './page';
import type { Renderer } from './renderer';
import { escaped } from './text';

const IS_FEED = /<(rss|feed|rdf:RDF)[\s>]/;
/** A CDATA section, a comment, a tag, or text. */
const TOKEN = /<!\[CDATA\[(?<raw>[^]*?)(?:\]\]>|$)|<!--[^]*?(?:-->|$)|<[^<>]*>?|(?<text>[^<]+)/g;
const ENTITY = /&(?:(lt|gt|amp|quot|apos)|#(\d{1,7}|x[\da-f]{1,6}));/gi;
const LETTERS: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

/** The text that XML means, and the way from an offset in it back to one in the XML. */
function unescaped(xml: string): [text: string, offsetOf: (at: number) => number] {
  const shifts: { after: number; by: number }[] = [];
  let by = 0;
  const text = xml.replace(ENTITY, (entity, name: string | undefined, digits: string, at: number) => {
    const letter = name ? (LETTERS[name] ?? entity) : String.fromCodePoint(Math.min(Number(`0${digits}`), 0x10ffff));
    by += entity.length - letter.length;
    shifts.push({ after: at + entity.length - by, by });
    return letter;
  });
  return [text, (at) => at + (shifts.findLast(({ after }) => after <= at)?.by ?? 0)];
}

export async function renderFeed(xml: string, renderer: Renderer, readCode: ReadCode): Promise<Changes> {
  const all = noChanges();
  if (!IS_FEED.test(xml)) return all;
  let tag = '';
  for (const { 0: token, index, groups: { raw, text } = {} } of xml.matchAll(TOKEN)) {
    const post = raw ?? text;
    if (post === undefined) tag = token;
    // A title is plain text, which may speak of our tags.
    if (!post || !/^<(description|summary|content(:encoded)?)[\s>]/.test(tag) || !MAY_HOLD_FIGURES.test(post)) continue;
    const [html, within] = raw ? [raw, (at: number) => at + '<![CDATA['.length] : unescaped(post);
    const offsetOf = (at: number): number => index + within(at);
    const { edits, remarks, figures } = await renderHtml(html, renderer, readCode, true);
    for (const { start, end, text: added } of edits)
      all.edits.push({ start: offsetOf(start), end: offsetOf(end), text: raw ? added : escaped(added) });
    all.remarks.push(...remarks.map((remark) => ({ ...remark, at: offsetOf(remark.at) })));
    all.figures += figures;
  }
  return all;
}
