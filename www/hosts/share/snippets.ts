// A scene as HTML. All its text is escaped, so it stays text on any page.

import type { Scene, Spelt } from '../../engine/types';
import type { Field } from '../../scene/fields';
import { readPanels } from '../../scene/show';
import { naturalHeights } from '../element/height';
import pageStyles from '../page.css?inline';
import type { Address } from './address';
import { attributes, escaped, scriptTag } from './figure-snippets';

/** The build wraps the lab's script in this function, so that it can read its own text. */
declare const plygroundBundle: () => void;

export interface Embedding {
  scene: Scene;
  spelt: Spelt;
  /** What it shows, in words. */
  title: string;
  present: boolean;
}

const fieldsOf = ({ spelt, present }: Embedding): Field[] => [
  ...spelt.fields,
  ...(present ? [['present', ''] as Field] : []),
];

/** A height that suits every width. Given in the page, it holds the place before the script arrives. */
const heightOf = ({ view, game }: Scene): number =>
  Math.max(...Object.values(naturalHeights(readPanels(view?.show), game)));

export function elementSnippet(embedding: Embedding, address: Pick<Address, 'release'>): string {
  const style: Field = ['style', `display:block;height:${heightOf(embedding.scene)}px`];
  return `${scriptTag(address)}
<ply-ground ${attributes([...fieldsOf(embedding), style])}>${escaped(embedding.title)}</ply-ground>`;
}

export function frameSnippet({ scene, spelt, title, present }: Embedding, { release }: Address, fits: boolean): string {
  const helped = fits || present;
  // Without the script a frame cannot see its page, and would follow the reader's system instead.
  const query = present ? '?present' : helped ? '' : '?theme=light';
  const fields: Field[] = [
    ['src', `${release}embed.html${query}${spelt.fragment}`],
    ['title', title],
    ['width', '100%'],
    ['height', String(heightOf(scene))],
    ['style', 'border:0;border-radius:12px'],
    ['loading', 'lazy'],
    ['allowfullscreen', ''],
    ...(helped ? [['data-plyground', fits ? 'fit' : ''] as Field] : []),
  ];
  const helper = helped ? `\n<script defer src="${escaped(release)}plyground-frame.js"></script>` : '';
  return `<iframe ${attributes(fields)}></iframe>${helper}`;
}

const pageWithLab = (title: string, body: string, scriptAttributes = ''): string => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${pageStyles}</style>
</head>
<body>
${body}
<script${scriptAttributes}>(${plygroundBundle})()</script>
</body>
</html>
`;

/** One file that needs no host. It holds the whole lab, which "Open in the lab" opens in the same file. */
export const standalonePage = (embedding: Embedding): string =>
  pageWithLab(
    `${escaped(embedding.title)} · Plyground`,
    `<main><h1 class="unseen">${escaped(embedding.title)}</h1>
<ply-ground ${attributes(fieldsOf(embedding))} lab="">This page needs JavaScript.</ply-ground></main>`,
  );

/** The lab, for the folder of someone's own site, where it finds the editor and Python. */
export const labPage = (): string => pageWithLab('Plyground', '<ply-lab></ply-lab>', ' data-files="./"');
