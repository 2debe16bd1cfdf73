import type { Panel, ToolName } from '../scene/show';
import type { StoreCore } from './core';
import { Preview } from './preview';

/** What the store needs of a tool. */
export interface ToolState {
  /** The moves' values on the board would give its answer away. */
  hidesValues?: boolean;
  /** It sets an exercise that hides its solution, so the game must not be played or changed. */
  readonly isSealed?: boolean;
  /** Starts whatever work the state now calls for. It is called after each change, while the tool is on show. */
  update?(): void;
  /** Stops whatever it has running beside its queries, until its next update. */
  suspend?(): void;
  /** Stops its long work, as its own Stop does. */
  stop?(): void;
  /** Frees what it holds. */
  close?(): void;
  /** For a clicker. */
  canStep?(direction: 1 | -1): boolean;
  step?(direction: 1 | -1): void;
}

/** Which tool is open. Each keeps its state until the game is changed for another. */
export class ActiveTool<Tool extends ToolState = ToolState> {
  name?: ToolName;
  onChosen?: (name: ToolName | undefined) => void;
  /** Opens the dialog for sharing, where there is one. */
  share?: () => void;
  /** Where others can reach the lab, in a host whose user can set that, and why they may not. */
  address?: () => { lab: string; warning?: string };
  /** The tools' jobs in the engine. Each starts again at its tool's next update. */
  queries: { slow: boolean; suspend(): void; stop(): void }[] = [];
  private readonly made = new Map<string, Tool>();
  private isHidden = false;
  private isDue = false;

  constructor(
    private readonly store: StoreCore & { preview: Preview },
    private readonly make: (panel: Panel) => Tool | undefined,
  ) {}

  /** What is in the tree's place, if anything. */
  get tool(): Tool | undefined {
    return this.standIn(this.name ?? 'tree');
  }

  standIn(panel: Panel): Tool | undefined {
    const tool = this.made.get(panel) ?? this.make(panel);
    if (tool) this.made.set(panel, tool);
    return tool;
  }

  choose(name: ToolName | undefined): Promise<void> {
    return this.store.takeOver(async () => {
      if (name) await this.store.useFullEngine();
      this.set(name);
      this.store.preview.clear();
      this.onChosen?.(name);
    });
  }

  /** The tools must have been loaded. */
  set(name: ToolName | undefined): void {
    if (name !== this.name) this.suspend();
    this.name = name;
    this.changed();
  }

  /** Updates the tool once for all the changes that are under way. */
  changed(): void {
    if (this.isDue) return;
    this.isDue = true;
    queueMicrotask(() => {
      const { status, playing } = this.store;
      try {
        if (status && !playing && !this.isHidden) this.tool?.update?.();
      } finally {
        this.isDue = false;
      }
    });
  }

  /** A tool that its host has no room for does no work. */
  setHidden(isHidden: boolean): void {
    if (isHidden === this.isHidden) return;
    this.isHidden = isHidden;
    if (isHidden) this.suspend();
    else this.store.changed();
  }

  suspend(): void {
    for (const work of [...this.queries, ...this.made.values()]) work.suspend?.();
  }

  stop(): void {
    for (const tool of this.made.values()) tool.stop?.();
  }

  forget(): void {
    this.suspend();
    for (const tool of this.made.values()) tool.close?.();
    this.made.clear();
    this.queries = [];
  }
}
