// A lesson's challenge: its verdict, its solution, and the reader's work, which is kept in the browser.

import type { Scene } from '../../engine/types';
import { coalesced } from '../../state/coalesced';
import { SITE, WorkRecord, type RecordSpec } from '../../state/work';
import type { PlyGround } from '../element/ply-ground';

/** How soon a change in the embed is noticed. */
const WATCH_MS = 100;
/** The attributes that stay beside a scene, since the reader cannot change them. */
const FIXED = /^(game|show|lab|theme|id|class|style)$/;

type Result = [passed: boolean, words: string];

/** The part of a scene that a check's verdict is about. */
const judged = (check: string, { player, moves, undone, seats }: Scene): string =>
  JSON.stringify(check === 'beatRules' ? [moves, undone, seats] : [player]);

interface Work {
  scene: Scene;
  /** The check's words, if this scene passed it. */
  solved?: string;
}

const workOn = (name: string): RecordSpec<Work | undefined> => ({
  key: `challenge.${name}`,
  empty: undefined,
  isWhole: true,
  isSound: ({ scene }) => scene instanceof Object,
});

class Challenge {
  /** The embed's attributes as the lesson wrote them. */
  private readonly start = Object.fromEntries([...this.embed.attributes].map(({ name, value }) => [name, value]));
  /** It takes up another tab's work at its next load. */
  private readonly record = new WorkRecord(workOn(this.name), SITE);
  private work = this.record.value;
  /** What the verdict "Solved" is about, while it stands. */
  private passed?: string;
  private showsSolution = false;

  constructor(
    private readonly name: string,
    private readonly embed: PlyGround,
    private readonly output: HTMLOutputElement,
  ) {
    embed.addEventListener('ply-ready', () => embed.forLesson.watchers.add(this.watch) && this.watch());
    embed.addEventListener('click', (event) => this.beforeReset(event), true);
    if (this.work) void this.restore();
  }

  private say(words: string, state = ''): void {
    Object.assign(this.output, { value: words, className: state });
  }

  private setAttributes(attributes: Record<string, string>): void {
    const { embed } = this;
    for (const name of embed.getAttributeNames())
      if (!FIXED.test(name) && !(name in attributes)) embed.removeAttribute(name);
    for (const [name, value] of Object.entries(attributes)) if (!FIXED.test(name)) embed.setAttribute(name, value);
  }

  /** Reset goes back to the attributes, which must then be the lesson's and not the restored work. */
  private beforeReset(event: Event): void {
    const isReset = event.composedPath().some((target) => target instanceof Element && target.part.contains('reset'));
    if (isReset && !this.showsSolution) this.setAttributes(this.start);
  }

  private async restore(): Promise<void> {
    const { work, embed } = this;
    this.setAttributes(work ? { scene: JSON.stringify(work.scene) } : this.start);
    await customElements.whenDefined('ply-ground');
    try {
      await embed.reset();
      if (work?.solved) this.approve(work.scene, work.solved);
    } catch {
      if (work === this.record.value) this.record.setAside();
      this.setAttributes(this.start);
    }
  }

  private approve(scene: Scene, words: string): void {
    this.passed = judged(this.name, scene);
    this.say(`Solved. ${words}`, 'solved');
  }

  private readonly watch = coalesced(async () => {
    await new Promise((resolve) => setTimeout(resolve, WATCH_MS));
    await this.keep();
  });

  /** Withdraws a verdict that no longer holds, and saves the reader's own work if it has changed. */
  private async keep(): Promise<void> {
    const { name, showsSolution } = this;
    const scene = await this.embed.getScene().catch(() => undefined);
    if (!scene || showsSolution !== this.showsSolution) return;
    if (this.passed && (this.embed.forLesson.hasFault || this.passed !== judged(name, scene))) {
      this.passed = undefined;
      this.say('This has changed since it was solved. Check it again.');
    }
    if (showsSolution) return;
    const { work } = this;
    this.work = { scene, solved: work && judged(name, work.scene) === judged(name, scene) ? work.solved : undefined };
    if (work && JSON.stringify(work.scene) !== JSON.stringify(scene)) this.save();
  }

  private async judge(): Promise<Result> {
    const { name, embed, showsSolution } = this;
    await embed.forLesson.flush();
    const scene = await embed.getScene();
    if (embed.forLesson.hasFault)
      return [false, `The ${scene.player?.code ? 'code' : 'formula'} has an error. Mend it first.`];
    const { passed, words, position } = await embed.forLesson.judge(name, (progress) => this.say(progress.words));
    // A new position starts the embed again from its attributes, so the reader's formula becomes one.
    if (position)
      Object.assign(embed, {
        position,
        formula: scene.player?.formula,
        scene: embed.scene && { ...scene, moves: undefined, undone: undefined },
      });
    if (!passed) return [false, words];
    if (this.embed.forLesson.hasFault || judged(name, await embed.getScene()) !== judged(name, scene))
      return [false, 'It changed during the check. Check it again.'];
    this.approve(scene, words);
    if (showsSolution) return [true, words];
    this.work = { scene, solved: words };
    this.save();
    return [true, words];
  }

  private save(): void {
    this.record.change(() => this.work);
  }

  async check(): Promise<void> {
    this.passed = undefined;
    const [passed, words] = await this.judge().catch((thrown: Error): Result => [false, thrown.message]);
    if (!passed) this.say(`Not yet. ${words}`, 'unsolved');
  }

  /** Shows these attributes in place of the reader's work or, without any, brings that work back. */
  async showSolution(solution: Record<string, string> | undefined): Promise<void> {
    if (solution) await this.keep();
    this.showsSolution = solution !== undefined;
    this.passed = undefined;
    this.say('');
    if (!solution) return this.restore();
    this.setAttributes({ ...this.start, ...solution });
    await this.embed.reset();
    this.say('This is one solution. Check it.');
  }
}

export function activateChallenge(section: HTMLElement): void {
  const embed = section.querySelector<PlyGround>('ply-ground');
  const output = section.querySelector('output');
  const [ask, reveal] = section.querySelectorAll<HTMLButtonElement>('.marking button');
  if (!embed || !output || !ask || !reveal) return;
  const challenge = new Challenge(section.dataset.check ?? '', embed, output);
  ask.addEventListener('click', async () => {
    if (ask.ariaDisabled) return;
    ask.ariaDisabled = 'true';
    await challenge.check();
    ask.ariaDisabled = null;
  });
  // In turn, so that a second press finds the first one done.
  let isOn = false;
  let turn = Promise.resolve();
  reveal.addEventListener('click', () => {
    isOn = !isOn;
    const solution = isOn ? JSON.parse(section.dataset.solution ?? '{}') : undefined;
    reveal.textContent = isOn ? 'Back to the challenge' : 'Show a solution';
    turn = turn.then(() => challenge.showSolution(solution));
  });
}
