// A figure that stands still, on no page: for a built site, a saved picture or a GIF.

import type { Palette } from '../../draw/palette';
import type { Drawing } from '../../draw/svg';
import type { Content } from './content';
import { figureDrawing } from './drawing';
import { contentOf } from './kinds';
import { FigureModel, type Surroundings, type Topic } from './model';
import { usualWidth, type FigureOptions } from './options';

export interface Still {
  model: FigureModel;
  /** Waits until all that the figure shows has been worked out. It throws what is wrong with it. */
  settled(): Promise<Topic>;
}

export interface Terms extends Pick<Surroundings, 'patienceMs' | 'searchMs' | 'beforeCode'> {
  palette: Palette;
  signal: AbortSignal;
}

/** Lends out a figure, and closes it afterwards. */
export async function withStill<T>(
  options: FigureOptions,
  terms: Terms,
  use: (still: Still) => Promise<T>,
): Promise<T> {
  const { palette, signal } = terms;
  let onChange: (() => void) | undefined;
  const changed = (): void => onChange?.();
  const model = new FigureModel(options, { ...terms, still: true, changed });
  async function settled(): Promise<Topic> {
    for (;;) {
      signal.throwIfAborted();
      if (model.error) throw new Error(model.error);
      const topic = model.complete && model.topic(palette);
      if (topic) return topic;
      await new Promise<void>((resolve) => (onChange = resolve));
    }
  }
  signal.addEventListener('abort', changed);
  void model.open();
  try {
    return await use({ model, settled });
  } finally {
    signal.removeEventListener('abort', changed);
    model.close();
  }
}

/** What a complete figure shows. */
export function stillContent(model: FigureModel, topic: Topic | undefined, width = usualWidth(model.options)): Content {
  const content = topic && contentOf(model, topic, width);
  if (!content) throw new Error(model.error ?? 'This figure has nothing to show.');
  return content;
}

/** What a figure shows now, for a file. */
export function drawingOf(model: FigureModel, palette: Palette): Drawing {
  const drawing = figureDrawing(
    stillContent(model, model.topic(palette)),
    palette,
    usualWidth(model.options),
    model.options.caption,
  );
  return { ...drawing, title: model.options.alt ?? drawing.title };
}

/** A figure as it looks at rest: a race shows how it ended, and a board what was written. */
export const restingDrawing = (options: FigureOptions, terms: Terms): Promise<Drawing> =>
  withStill(options, terms, async ({ model, settled }) => drawingOf(model, (await settled()).palette));
