// Works out figures and their phrases, each only once, however many pages and feeds repeat them.

import type { TemplateResult } from 'lit-html';
import { asEngineError } from '../../engine/protocol';
import { WIDTHS, type Tiles } from '../figure/content';
import { figureMarkup } from '../figure/markup';
import { FIGURE_ATTRIBUTES, readOptions, sourceOf, usualWidth, type FigureOptions } from '../figure/options';
import { needsSearch, readPointed, readReference, valueText, weightText } from '../figure/prose';
import { stillContent, withStill, type Still, type Terms } from '../figure/still';
import { themePalette, type Theme } from './palette';

export interface Settings {
  theme: Theme;
  /** The longest that one figure is worked on. */
  seconds: number;
  /** Called before a figure's code is run. It may refuse. */
  beforeCode?(texts: string[]): void;
}

export interface Phrase {
  tag: string;
  attributes: Map<string, string>;
}

export interface Rendered {
  options: FigureOptions;
  markup: TemplateResult;
  /** With no second picture for a phone. */
  forFeed: TemplateResult;
  unused: string[];
  /** For each phrase, its text or what is wrong with it. */
  texts: (string | Error)[];
}

/** All that a figure's picture depends on. */
export const figureKey = (attributes: Map<string, string>): string =>
  JSON.stringify([...FIGURE_ATTRIBUTES, 'style'].map((name) => attributes.get(name)));

export const phraseKey = ({ tag, attributes }: Phrase): string => JSON.stringify([tag, ...attributes]);

/** The time limit starts now. */
export function termsFor(options: FigureOptions, { theme, seconds, beforeCode }: Settings): Terms {
  const limit = new AbortController();
  const advice = `This takes more than ${seconds} s. Ask for less depth or fewer games, or raise --time-limit.`;
  setTimeout(() => limit.abort(new Error(advice)), seconds * 1000);
  // Its patience outlasts the limit, since half a result would differ from one build to the next.
  const patienceMs = seconds * 2000 + 60_000;
  return {
    palette: { ...themePalette(options.theme ?? theme), text: 'currentColor' },
    signal: limit.signal,
    patienceMs,
    beforeCode,
  };
}

/** A `<ply-point>` keeps its writer's words, so it is only checked, and gives none. */
async function phraseText({ tag, attributes }: Phrase, { model, settled }: Still): Promise<string> {
  const source = sourceOf(attributes);
  if (tag === 'ply-value' && needsSearch(source)) model.keepSearching();
  const topic = await settled();
  if (tag === 'ply-value') return valueText(source, topic) ?? '';
  if (tag === 'ply-weight') return weightText(readReference(source, topic), topic);
  readPointed(source, topic);
  return '';
}

export class Renderer {
  private readonly known = new Map<string, Promise<Rendered>>();

  constructor(readonly settings: Settings) {}

  /** It throws if the figure itself is wrong. */
  render(attributes: Map<string, string>, phrases: Phrase[]): Promise<Rendered> {
    const key = figureKey(attributes) + phrases.map(phraseKey).join();
    const rendered = this.known.get(key) ?? this.workOut(readOptions(sourceOf(attributes)), phrases);
    this.known.set(key, rendered);
    return rendered;
  }

  private workOut(options: FigureOptions, phrases: Phrase[]): Promise<Rendered> {
    return withStill(options, termsFor(options, this.settings), async (still) => {
      const [{ model }, topic] = [still, await still.settled()];
      const content = stillContent(model, topic);
      const shrinks = 'tiles' in content && content.fixedHeight && usualWidth(options) > WIDTHS.phone;
      const narrow = shrinks ? (stillContent(model, topic, WIDTHS.phone) as Tiles) : undefined;
      const [markup, forFeed] = [figureMarkup(model, content, false, narrow), figureMarkup(model, content, false)];
      const texts: Rendered['texts'] = [];
      for (const phrase of phrases)
        texts.push(await phraseText(phrase, still).catch((thrown) => new Error(asEngineError(thrown).message)));
      return { options, markup, forFeed, texts, unused: model.unused };
    });
  }
}
