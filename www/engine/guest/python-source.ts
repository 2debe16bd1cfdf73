// Python's files, for all sandboxes of a page. The build packs them as a few classic scripts, which load from any origin
// and from disk, and whose count is the download's progress.

import packed from 'virtual:python';
import type { PythonFiles } from '../protocol';
import { unpack } from '../unpack';

export const PYTHON_PARTS = packed.parts;

const MISSING = 'Python could not be loaded. It needs a network the first time, and the site’s folder “python”.';

type Start = (files: PythonFiles, snapshot?: Uint8Array) => Promise<unknown>;

export class PythonSource {
  /** While the first Python is on its way: the share of it that has arrived. */
  progress?: number;
  readonly watchers = new Set<(progress: number | undefined) => void>();
  private first?: Promise<{ files: PythonFiles; snapshot: Uint8Array }>;

  /** `part` gives one script's share of the packed files. */
  constructor(readonly part: (path: string) => Promise<string | undefined>) {}

  private tell(progress: number | undefined): void {
    this.progress = progress;
    for (const watcher of this.watchers) watcher(progress);
  }

  private async download(): Promise<PythonFiles> {
    let arrived = 0;
    const fetchPart = async (path: string): Promise<string | undefined> => {
      const text = await this.part(path);
      this.tell(++arrived / PYTHON_PARTS.length);
      return text;
    };
    this.tell(0);
    const parts = await Promise.all(PYTHON_PARTS.map(fetchPart));
    if (parts.includes(undefined)) throw new Error(MISSING);
    const whole = new Uint8Array(await unpack(parts.join('')));
    let at = 0;
    const files = Object.entries(packed.sizes).map(([name, size]) => [name, whole.slice(at, (at += size))]);
    return Object.fromEntries(files);
  }

  /** The first worker makes the snapshot that the others start from, before it is given any code. */
  async start(start: Start): Promise<void> {
    if (this.first) {
      const { files, snapshot } = await this.first;
      await start(files, snapshot);
      return;
    }
    this.first = this.download().then(async (files) => ({ files, snapshot: (await start(files)) as Uint8Array }));
    this.first.catch(() => (this.first = undefined));
    await this.first.finally(() => this.tell(undefined));
  }
}
