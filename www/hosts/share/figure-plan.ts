// The first fence for each kind of figure: the fewest attributes that show what the lab does.

import type { Catalogue, Excerpt, Player, Scene, Status } from '../../engine/types';
import { offers, type GameKit } from '../../panels/panel';
import type { Field } from '../../scene/fields';
import { positionOnly } from '../../scene/link';
import { withSetting } from '../../tools/settings';
import { isContest, KINDS, type Kind } from '../figure/uses';

/** A replay is a board that goes through the game so far. */
export type Starter = Kind | 'replay';

/** What a figure is made from. */
export interface Material {
  scene: Scene;
  status: Status;
  catalogue: Catalogue;
  kit: GameKit & { defaults?: Record<string, string> };
  excerpt: Excerpt;
}

/** Enough for intervals that tell players apart, and few enough for a reader's phone. */
const USUAL_GAMES = 100;
/** The plot of chances takes one position from each game. */
const GAMES_FOR_CHANCES = 1000;
/** One game of 2048 takes Python seconds, and a table must fit the renderer's time limit. */
const GAMES_IN_PYTHON = 5;
/** A time would give each reader other results. */
const USUAL_BUDGETS = '50,200,800';
/** With the player's own, these fit in a race. */
const MAX_RIVALS = 5;

const kindOf = (starter: Starter): Kind => (starter === 'replay' ? 'board' : starter);

/** All of its players are rivals, so that each has a name. */
const compares = (starter: Starter): boolean => ['race', 'results', 'reached', 'spread'].includes(starter);

export function startersFor({ scene, catalogue, kit }: Material): Starter[] {
  if (kit.textbook) return ['tree', 'steps'];
  const forTwo = catalogue.sides.length > 1;
  const suits: Partial<Record<Starter, unknown>> = {
    replay: scene.moves,
    tables: offers(kit, 'tables'),
    reached: !forTwo,
    budgets: forTwo,
  };
  const [first, ...others] = KINDS.filter((kind) => !isContest(kind) || offers(kit, 'arena'));
  return [first as Kind, 'replay' as const, ...others].filter((starter) => !(starter in suits) || suits[starter]);
}

/** The game's part of the scene: the whole game where the figure goes through it, and otherwise one position. */
function gameFor(starter: Starter, { scene, status, excerpt }: Material): Scene {
  const { version, game, seed, options, moves } = scene;
  if (starter === 'race' || isContest(kindOf(starter)))
    return { version, game, seed, options: { ...options, turn: undefined } };
  if (starter === 'replay' || starter === 'plot')
    return moves ? { ...scene, by_person: undefined, undone: undefined } : positionOnly(scene, status);
  return starter === 'terms' ? excerpt.rated : excerpt.searched;
}

function playerFor(
  starter: Starter,
  { scene, status: { player, look, settings }, catalogue, excerpt }: Material,
): Player {
  if (compares(starter)) return excerpt.own ? {} : player;
  const { preset, formula, code, rules } = player;
  // A deep search would finish few of these plots' games. The arena's own settings stay as they are.
  if ((starter === 'chances' || starter === 'budgets') && look.evaluation && !scene.view?.arena)
    return {
      ...player,
      nodes: undefined,
      seconds: undefined,
      aids: /^(none)?$/.test(settings.aids ?? '') ? undefined : 'none',
      depth: catalogue.sides.length,
    };
  return starter === 'terms' || starter === 'replay' ? { preset, formula, code, rules } : player;
}

function rivalsFor(starter: Starter, { excerpt: { own, rivals } }: Material): string[] {
  const others = rivals.length > 0 ? rivals.slice(0, MAX_RIVALS) : ['random'];
  if (compares(starter)) return [...(own ? [own] : []), ...others];
  return starter === 'budgets' ? others.filter((rival) => rival !== 'random') : [];
}

/** The arena's own settings go along, so that the figure has the arena's numbers. */
function arenaFor(starter: Starter, { scene, status, kit }: Material): string {
  const gamesIn = (line = ''): string | undefined => /games=(\d+)/.exec(line)?.[1];
  const given = scene.view?.arena ?? '';
  const most =
    status.code?.language === 'python' ? GAMES_IN_PYTHON : starter === 'chances' ? GAMES_FOR_CHANCES : USUAL_GAMES;
  const settings = {
    experiment: undefined,
    plot: undefined,
    games: gamesIn(given) ?? Math.min(Number(gamesIn(kit.defaults?.arena) ?? Infinity), most),
    ...(starter === 'budgets' && !given.includes('budgets=') && { budgets: USUAL_BUDGETS }),
  };
  return Object.entries(settings).reduce((line, [name, value]) => withSetting(line, name, value), given);
}

export function figureScene(starter: Starter, material: Material): Scene {
  const {
    scene: { view },
    kit,
  } = material;
  const kind = kindOf(starter);
  return {
    ...gameFor(starter, material),
    player: playerFor(starter, material),
    seats: undefined,
    view: {
      for: compares(starter) ? undefined : view?.for,
      overlay: kind === 'board' && view?.overlay !== 'all' ? view?.overlay : undefined,
      switches: kind === 'steps' || kit.textbook ? view?.switches : undefined,
      rivals: rivalsFor(starter, material).join('\n') || undefined,
      arena: isContest(kind) ? arenaFor(starter, material) : undefined,
    },
  };
}

/** `sceneFields` spell that scene. */
export function figureFields(starter: Starter, sceneFields: Field[], { kit }: Material): Field[] {
  const given: [boolean, Field][] = [
    [kindOf(starter) !== 'board', ['show', starter]],
    [starter === 'race' || starter === 'replay', ['autoplay', '']],
    [starter === 'board' && kit.painter.usedRows !== undefined, ['crop', '']],
  ];
  return [...given.filter(([isGiven]) => isGiven).map(([, field]) => field), ...sceneFields];
}
