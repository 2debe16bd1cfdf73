import { RemoteSession } from '../engine/client';
import { lease, type Lease } from '../engine/pool';
import { asEngineError, type ScenesCalls } from '../engine/protocol';
import type { Scene } from '../engine/types';
import { currentEngine, engineOf, loadedTools, loadTools } from './tool-loader';

interface EngineUser {
  /** The file of the network that its games are opened with, if not the page's. */
  network(): Uint8Array | undefined;
  /** The worker has died with its sessions. The next request starts another. */
  onDeath(): void;
  /** Its `pythonProgress` has changed. */
  onProgress?(): void;
}

/** One host's way to the engine: a place in a worker, and in the full engine once a scene needs that. */
export class RemoteEngine {
  /** While a scene waits for the first Python: the share of it that has arrived. */
  pythonProgress?: number;
  private lease?: Lease;
  /** In the small engine, where a game may still be open. */
  private former?: Lease;

  constructor(private readonly user: EngineUser) {}

  /** Its caller closes the session. One with code lies in that code's sandbox, and hears of a death by itself. */
  async open(scene: Scene): Promise<RemoteSession> {
    if (scene.player?.code || loadedTools?.guestsOf(scene)) return this.openInSandbox(scene);
    const features = await loadedTools?.featuresFor(scene, this.user.network());
    try {
      return await RemoteSession.open(scene, this.place(), features);
    } catch (thrown) {
      if (!asEngineError(thrown).needs_full_engine) throw thrown;
      await loadTools();
      return this.open(scene);
    }
  }

  private async openInSandbox(scene: Scene): Promise<RemoteSession> {
    const tools = await loadTools();
    const features = await tools.featuresFor(scene, this.user.network());
    const { python } = tools.sandboxes.platform;
    const show = (progress: number | undefined): void => {
      if (progress === this.pythonProgress) return;
      this.pythonProgress = progress;
      this.user.onProgress?.();
    };
    python.watchers.add(show);
    show(python.progress);
    return RemoteSession.openOwning(scene, lease(engineOf(scene)), features).finally(() => {
      python.watchers.delete(show);
      show(undefined);
    });
  }

  /** Asks in a session of its own, which no change of game closes. It throws if the engine refuses the scene. */
  async ask<T>(scene: Scene, question: (session: RemoteSession) => Promise<T>): Promise<T> {
    const session = await this.open(scene);
    return question(session).finally(() => session.close());
  }

  check(scene: Scene): Promise<void> {
    return this.ask(scene, async () => undefined);
  }

  /** Has the engine read or write a scene, which needs no open game. */
  scenes<Name extends keyof ScenesCalls>(
    name: Name,
    ...args: Parameters<ScenesCalls[Name]>
  ): Promise<ReturnType<ScenesCalls[Name]>> {
    const place = this.place();
    return RemoteSession.scenes(place, name, ...args).catch((thrown: unknown) =>
      place.isDead ? RemoteSession.scenes(this.place(), name, ...args) : Promise.reject(thrown),
    );
  }

  freshSeed(): Promise<number> {
    return this.scenes('freshSeed');
  }

  /** A fuller engine has been loaded than the one that the game was opened in. */
  get isOutgrown(): boolean {
    return this.former !== undefined || this.lease?.engine !== currentEngine();
  }

  /** Called once no session of the small engine is in use. */
  releaseFormer(): void {
    this.former?.release();
    this.former = undefined;
  }

  /** It can be used again afterwards. */
  release(): void {
    this.releaseFormer();
    this.lease?.release();
    this.lease = undefined;
  }

  private place(): Lease {
    if (this.lease && this.lease.engine !== currentEngine()) {
      this.former = this.lease;
      this.lease = undefined;
    }
    return (this.lease ??= lease(currentEngine(), this.mourn));
  }

  private readonly mourn = (): void => {
    if (!this.lease?.isDead) return;
    this.lease.release();
    this.lease = undefined;
    this.user.onDeath();
  };
}
