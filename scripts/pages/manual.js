// Turns the Markdown in docs/ into the site's manual, where an example that can run stands above its source.

import { readdirSync, readFileSync } from 'node:fs';
import { Marked } from 'marked';
import { escaped } from './gallery.js';

/** As GitHub makes it, so that one link serves both. */
const anchorOf = (title) =>
  title
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

const pageName = (file) => file.replace('.md', '').replace('README', 'index');

/** An example that needs a file, a frame or a deck of the reader's cannot run here. */
function liveExample(language, source) {
  if (language === 'plyground') return `<pre><code class="language-plyground">${escaped(source)}</code></pre>`;
  const runs = language === 'html' && source.includes('<ply-') && !/ features=| network=|<section/.test(source);
  return runs ? source.replace(/<script defer.*\n/, '').replace(/ style="display: block; height: \d+px"/, '') : '';
}

function code({ lang, text }) {
  const source = lang === 'plyground' ? `\`\`\`plyground\n${text}\n\`\`\`` : text;
  const [live, listing] = [liveExample(lang, text), `<pre class="source"><code>${escaped(source)}</code></pre>`];
  return live ? `<div class="live">${live}</div>${listing}` : listing;
}

function heading({ depth, text, tokens }) {
  return `<h${depth} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>`;
}

function walkTokens(token) {
  if (token.type !== 'link' || /^(https:|#)/.test(token.href)) return;
  const [, file, anchor] = /^([\w-]+\.md)(#.*|)$/.exec(token.href) ?? [];
  if (!file) throw new Error(`The manual links to ${token.href}, which the site does not hold.`);
  token.href = `${pageName(file)}.html${anchor}`;
}

const markdown = new Marked({ renderer: { code, heading }, walkTokens });

/** A wide table scrolls by itself, also by keys. */
const scrolling = (html) => html.replace(/<table>.*?<\/table>/gs, '<div class="table" tabindex="0">$&</div>');

function outline(html) {
  const links = [...html.matchAll(/<h2 id="(.*?)">(.*?)<\/h2>/g)].map(([, id, text]) => `<a href="#${id}">${text}</a>`);
  return links.length > 2 ? `<nav class="outline" aria-label="On this page">${links.join('')}</nav>` : '';
}

export function manualPages() {
  const files = readdirSync('docs').filter((file) => file.endsWith('.md'));
  return files.map((file) => {
    const text = readFileSync(`docs/${file}`, 'utf8');
    const body = scrolling(markdown.parse(text));
    const html = `<article>${body}</article>${outline(body)}`;
    return { name: pageName(file), title: /^# (.*)/.exec(text)[1], kind: 'manual', html };
  });
}
