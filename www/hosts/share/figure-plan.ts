// What a writer has chosen for a figure, and the fewest attributes that say it.

import type { Excerpt, Player, Scene, Status } from '../../engine/types';
import { positionOnly } from '../../scene/link';
import { KINDS, type Kind } from '../figure/options';
import { offers, type GameKit } from '../../panels/panel';
import type { Field } from '../../scene/fields';
import { withSetting } from '../../tools/settings';

/** A board stands still, replays the game so far, or lets the AI play on. */
export type Motion = 'still' | 'replay' | 'play';

/** What is typed stays text, so that the figure itself says what is wrong with it. */
export interface Plan {
  kind: Kind;
  overlay: string;
  values: boolean;
  crop: boolean;
  rotate: string;
  width: string;
  motion: Motion;
  /** For a race. */
  autoplay: boolean;
  loop: boolean;
  /** A race starts at the position on screen, and not with a new game. */
  fromHere: boolean;
  seed?: number;
  /** One on each line. */
  players: string;
  games: string;
  metrics: string[];
}

/** What a figure is made from. */
export interface Material {
  scene: Scene;
  status: Status;
  kit: GameKit & { defaults?: Record<string, string> };
  excerpt: Excerpt;
}

/** Enough for intervals that tell players apart, and few enough for a reader's phone. */
const USUAL_GAMES = 100;
/** One game of 2048 takes Python seconds, and a table must fit the renderer's time limit. */
const GAMES_IN_PYTHON = 5;

/** With the player's own, these fit in a race. */
const MAX_RIVALS = 5;

export function kindsFor(kit: GameKit): Kind[] {
  return kit.textbook ? ['tree'] : KINDS.filter((kind) => kind !== 'results' || offers(kit, 'arena'));
}

export function firstPlan({ scene, status, kit, excerpt }: Material): Plan {
  const { own, rivals } = excerpt;
  const gamesIn = (line = ''): string | undefined => /games=(\d+)/.exec(line)?.[1];
  const mostGames = status.code?.language === 'python' ? GAMES_IN_PYTHON : USUAL_GAMES;
  const others = rivals.length > 0 ? rivals.slice(0, MAX_RIVALS) : ['random'];
  return {
    kind: kit.textbook ? 'tree' : 'board',
    overlay: status.look.evaluation ? (scene.view?.overlay ?? 'all') : 'none',
    values: false,
    crop: kit.painter.usedRows !== undefined,
    rotate: '0',
    width: '',
    motion: 'still',
    autoplay: true,
    loop: false,
    fromHere: false,
    players: [...(own ? [own] : []), ...others].join('\n'),
    games: gamesIn(scene.view?.arena) ?? String(Math.min(Number(gamesIn(kit.defaults?.arena) ?? Infinity), mostGames)),
    metrics: [],
  };
}

export const plays = ({ kind, motion }: Plan): boolean => kind === 'race' || (kind === 'board' && motion !== 'still');

const compares = ({ kind }: Plan): boolean => kind === 'race' || kind === 'results';

const searches = ({ kind, values, motion }: Plan): boolean =>
  kind === 'board' ? values || motion === 'play' : kind !== 'terms';

/** The game's part of the scene: the whole game where the figure goes through it, and otherwise one position. */
function gameFor(plan: Plan, { scene, status, excerpt }: Material): Scene {
  const { kind, motion, fromHere } = plan;
  if (kind === 'results' || (kind === 'race' && !fromHere))
    return {
      version: scene.version,
      game: scene.game,
      seed: scene.seed,
      options: { ...scene.options, turn: undefined },
    };
  if (scene.moves && (kind === 'plot' ? motion !== 'play' : kind === 'board' && motion === 'replay'))
    return { ...scene, by_person: undefined, undone: undefined };
  // A board or a plot that has moves replays them, so one that is to play on has none.
  if (kind === 'plot' || (kind === 'board' && motion === 'play')) return positionOnly(scene, status);
  return searches(plan) ? excerpt.searched : excerpt.rated;
}

function playerFor(plan: Plan, { status: { player }, excerpt }: Material): Player {
  if (compares(plan)) return excerpt.own ? {} : player;
  if (searches(plan)) return player;
  const { preset, formula, code, rules } = player;
  return plan.kind === 'board' && plan.overlay === 'none' ? {} : { preset, formula, code, rules };
}

/** The arena's own settings go along, so that the table has the arena's numbers. */
function arenaFor({ games }: Plan, { scene }: Material): string {
  const line = ['experiment', 'plot'].reduce(
    (rest, name) => withSetting(rest, name, undefined),
    scene.view?.arena ?? '',
  );
  return withSetting(line, 'games', games.replace(/[\s,]/g, '') || undefined);
}

export function figureScene(plan: Plan, material: Material): Scene {
  const { kind, overlay } = plan;
  const { view } = material.scene;
  const player = playerFor(plan, material);
  const rates = Boolean(player.preset ?? player.formula ?? player.code ?? player.rules);
  const game = gameFor(plan, material);
  return {
    ...game,
    seed: (kind === 'race' ? plan.seed : undefined) ?? game.seed,
    player,
    seats: undefined,
    view: {
      for: rates && !compares(plan) ? view?.for : undefined,
      overlay: kind === 'board' && overlay !== (rates ? 'all' : 'none') ? overlay : undefined,
      switches: kind === 'tree' ? view?.switches : undefined,
      rivals: (compares(plan) && plan.players.trim()) || undefined,
      arena: (kind === 'results' && arenaFor(plan, material)) || undefined,
    },
  };
}

/** `sceneFields` spell the plan's scene. */
export function figureFields(plan: Plan, sceneFields: Field[]): Field[] {
  const { kind, values, crop, rotate, width, loop, metrics } = plan;
  const isBoard = kind === 'board';
  const moving = plays(plan) && (isBoard || plan.autoplay);
  const flag = (name: string, on: boolean): Field[] => (on ? [[name, '']] : []);
  const text = (name: string, on: boolean, value: string): Field[] =>
    on && value.trim() ? [[name, value.trim()]] : [];
  return [
    ...text('show', !isBoard, kind),
    ...flag(loop ? 'loop' : 'autoplay', moving),
    ...sceneFields,
    ...flag('values', isBoard && values),
    ...text('metrics', kind === 'results', metrics.join(' ')),
    ...flag('crop', isBoard && crop && !moving),
    ...text('rotate', (isBoard || kind === 'moves') && rotate !== '0', rotate),
    ...text('width', true, width),
  ];
}
