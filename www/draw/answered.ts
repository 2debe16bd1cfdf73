// A switch or a list shows what the engine has accepted. Until the engine answers it keeps what the person chose, or a
// drawing in between would flip it back.

import { noChange } from 'lit-html';
import { directive, Directive, type PropertyPart } from 'lit-html/directive.js';

const waiting = new WeakMap<EventTarget, unknown>();

/** Leaves the event's control alone until `answer` has come. */
export async function handOver({ target }: Event, answer: unknown): Promise<void> {
  if (!target) return;
  waiting.set(target, answer);
  await Promise.allSettled([answer]);
  if (waiting.get(target) === answer) waiting.delete(target);
}

class Answered extends Directive {
  render(value: boolean): boolean {
    return value;
  }

  override update({ element, name }: PropertyPart, [value]: [boolean]): unknown {
    const isWaiting = waiting.has(element.closest('select') ?? element);
    if (!isWaiting && Reflect.get(element, name) !== value) Reflect.set(element, name, value);
    return noChange;
  }
}

/** For a control's `checked` or an option's `selected`. */
export const answered = directive(Answered);
