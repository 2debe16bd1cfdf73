// An entry that is code, in a sandbox that nothing else has run in or ever will.

import { RemoteSession } from '../../engine/client';
import { codeFault } from '../../engine/guest/limits';
import { lease } from '../../engine/pool';
import { asEngineError } from '../../engine/protocol';
import type { Scene } from '../../engine/types';
import { loadTools } from '../../state/tool-loader';
import { guestsOf } from '../kit';

/** The limit on one call does not bind an entry whose every call is slow, or one that only says it is at work. */
const MOVE_SECONDS = 10;
const CHECK_SECONDS = 30;
const MAX_MESSAGE = 600;

export class Contestant {
  private readonly session: Promise<RemoteSession>;

  constructor(
    private readonly scene: Scene,
    code: string,
  ) {
    const guests = { ...guestsOf(scene), code };
    this.session = loadTools().then(({ sandboxes }) => RemoteSession.openOwning(scene, lease(sandboxes.alone(guests))));
    this.session.catch(() => undefined);
  }

  /** Its sandbox is ended if the answer does not come in time. */
  async ask<T>(question: (session: RemoteSession) => Promise<T>, seconds = CHECK_SECONDS): Promise<T> {
    const session = await this.session;
    const late = codeFault(`It took more than ${seconds} seconds to answer, so it was stopped.`, { isTooSlow: true });
    let waited = 0;
    // Ticks are counted, so that a computer that has slept blames nobody.
    const timer = setInterval(() => ++waited > seconds && session.close(late), 1000);
    return question(session).finally(() => clearInterval(timer));
  }

  seat(rules: string, entry: string): Promise<void> {
    return this.ask((session) => session.call('seatEntry', this.scene, rules, entry));
  }

  async bestMoves(isNewGame: boolean, steps: number[]): Promise<Uint32Array> {
    const best: unknown = await this.ask(
      (session) => session.call('bestMoves', isNewGame, Uint32Array.from(steps)),
      MOVE_SECONDS,
    );
    return best instanceof Uint32Array ? best : new Uint32Array();
  }

  close(): void {
    this.session.then((session) => session.close()).catch(() => undefined);
  }
}

/** What an entry's sandbox has thrown, in words of a bounded length. */
export const causeOf = (thrown: unknown): string => asEngineError(thrown).message.slice(0, MAX_MESSAGE);

/** The cause may lie outside the entry: in a neighbour that has taken all the memory, or in a busy computer. */
export const wasTooSlow = (thrown: unknown): boolean => asEngineError(thrown).in_code?.is_too_slow === true;
