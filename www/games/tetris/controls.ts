import { letterOf, type Controls, type ControlsHost, type Gesture, type PadButton } from '../../controls/controls';
import type { Grid } from '../../views/board/grid';
import type { Point } from '../../draw/shapes';
import type { Falling, Steer } from '../../engine/types';
import type { Cause } from '../../state/core';
import { FallingPiece } from './falling-piece';
import { turnOf } from './placements';

type Action = Exclude<Steer, 'stay' | 'fall'> | 'drop' | 'hold';

const KEYS: Record<string, Action> = {
  arrowleft: 'left',
  arrowright: 'right',
  arrowdown: 'down',
  arrowup: 'clockwise',
  x: 'clockwise',
  z: 'anticlockwise',
  a: 'half',
  ' ': 'drop',
  c: 'hold',
};
/** While left or right is held: the milliseconds before the first repeat, and between the rest. */
export type Repeat = [delay: number, interval: number];

export const USUAL_REPEAT: Repeat = [160, 35];
const LOWERING: Repeat = [35, 35];
const HALF_TURN_ICON = 'M3.5 13V7a4 4 0 0 1 8 0v6M9 10.5l2.5 2.5 2.5-2.5';
/** A finger that is still for this long may begin a flick afresh. */
const REST_MS = 80;
const TAP_PIXELS = 8;
/** In pixels a millisecond. */
const FLICK_SPEED = 0.7;

export class TetrisControls implements Controls {
  readonly help = {
    keys: '← → move · ↑ Z turn · A half turn · ↓ lower · Space drop · C hold · P pause',
    touch: 'Drag to move, tap to turn, flick down to drop and up to hold.',
  };
  readonly pad = [
    this.button('hold', 'Hold', 'hold'),
    this.button('left', 'Move left', 'left'),
    this.button('right', 'Move right', 'right'),
    this.button('turn', 'Turn', 'clockwise'),
    this.button(HALF_TURN_ICON, 'Half turn', 'half'),
    this.button('down', 'Lower', 'down'),
    this.button('drop', 'Drop', 'drop'),
  ];
  readonly clock = new FallingPiece(this.host, () => this.held.forEach((_, action) => this.release(action)));
  /** The repeating actions that are held down, the latest last, each with its timer. */
  private readonly held = new Map<Action, number>();

  constructor(
    private readonly host: ControlsHost,
    private readonly sideways = (): Repeat => USUAL_REPEAT,
  ) {}

  get falling(): Falling | undefined {
    return this.clock.piece;
  }

  get turn(): number | undefined {
    return this.falling && turnOf(this.falling.landing);
  }

  onStatus(cause: Cause): void {
    if (cause === 'player') return;
    if (cause !== 'move' || !this.host.config().status?.last?.by_person) this.clock.pause();
    this.clock.renew();
  }

  keyDown(event: KeyboardEvent): boolean {
    const key = letterOf(event);
    const action = KEYS[key];
    if (action && !event.repeat) this.press(action);
    if (key === 'p' && !event.repeat) this.clock[this.clock.running ? 'pause' : 'resume']();
    return action !== undefined || key === 'p';
  }

  keyUp(event: KeyboardEvent): void {
    this.release(KEYS[letterOf(event)]);
  }

  gesture(from: Point, { pitch }: Grid): Gesture {
    const { running: wasRunning, serial } = this.clock;
    const start = { ...from, time: performance.now() };
    // Where the finger last was, and where it last rested or shifted the piece.
    let [last, turned] = [start, start];
    const anchor = { ...from };
    let dragged = false;
    this.clock.resume();
    return {
      move: ({ x, y }) => {
        // What is left of a drag must not steer the next piece.
        if (serial !== this.clock.serial) return;
        const time = performance.now();
        if (time - last.time > REST_MS) turned = { ...last, time };
        last = { x, y, time };
        dragged ||= Math.hypot(x - from.x, y - from.y) > TAP_PIXELS;
        // Only the main direction counts, so that a flick does not also shift the piece.
        if (Math.abs(x - anchor.x) > Math.abs(y - anchor.y)) {
          for (; Math.abs(x - anchor.x) >= pitch; anchor.x += Math.sign(x - anchor.x) * pitch, anchor.y = y) {
            this.act(x > anchor.x ? 'right' : 'left');
            turned = last;
          }
        } else {
          for (; y - anchor.y >= pitch; anchor.y += pitch, anchor.x = x) this.act('down');
        }
      },
      end: ({ x, y }) => {
        const flick = [start, turned].find(
          (origin) =>
            Math.abs(y - origin.y) >
            Math.max(2 * pitch, 2 * Math.abs(x - origin.x), FLICK_SPEED * (performance.now() - origin.time)),
        );
        if (flick && serial === this.clock.serial) this.act(y > flick.y ? 'drop' : 'hold');
        else if (!dragged && wasRunning) this.act('clockwise');
      },
    };
  }

  private button(icon: PadButton['icon'], label: string, action: Action): PadButton {
    return { icon, label, press: () => this.press(action), release: () => this.release(action) };
  }

  private press(action: Action): void {
    this.clock.resume();
    this.act(action);
    this.release(action);
    this.repeat(action, 0);
  }

  private release(action: Action | undefined): void {
    if (!action) return;
    clearTimeout(this.held.get(action));
    this.held.delete(action);
  }

  /** Repeats an action for as long as it is held. Of left and right, the one pressed last wins. */
  private repeat(action: Action, phase: 0 | 1): void {
    if (action !== 'left' && action !== 'right' && action !== 'down') return;
    const delay = (action === 'down' ? LOWERING : this.sideways())[phase];
    const again = (): void => {
      const sideways = [...this.held.keys()].findLast((other) => other !== 'down');
      if (action === 'down' || action === sideways) this.act(action);
      this.repeat(action, 1);
    };
    this.held.set(action, setTimeout(again, delay));
  }

  private act(action: Action): void {
    if (action === 'drop') this.clock.drop();
    else if (action === 'hold') this.clock.hold();
    else this.clock.steer(action);
  }
}
