// The kinds of figure, and the attributes that each has a use for.

/** The kinds that play many games. */
export const CONTESTS = ['results', 'reached', 'spread', 'chances', 'budgets'] as const;
export const KINDS = ['board', 'moves', 'terms', 'tree', 'steps', 'tables', 'plot', 'race', ...CONTESTS] as const;
export type Kind = (typeof KINDS)[number];

export const isContest = (kind: Kind): kind is (typeof CONTESTS)[number] => CONTESTS.some((own) => own === kind);

const BOARD = 'overlay crop rotate rings labels arrows';
const MOTION = 'autoplay loop speed';

/** Every kind has a use for what is not listed here: the game, the player, a caption and a size. */
const USES: Record<Kind, string> = {
  board: `values ${BOARD} ${MOTION}`,
  moves: `top ${BOARD} ${MOTION}`,
  terms: MOTION,
  tree: `switches ${MOTION}`,
  steps: 'switches',
  tables: 'piece',
  plot: MOTION,
  race: `rivals ${BOARD} ${MOTION}`,
  results: 'rivals arena metrics published',
  reached: 'rivals arena metrics published',
  spread: 'rivals arena metrics',
  chances: 'rivals arena',
  budgets: 'rivals arena',
};
const FOR_EMBEDS = ['versus', 'instead', 'practice', 'tournament', 'learn', 'gravity'];

export const usesOf = (kind: Kind): string[] => USES[kind].split(' ');

/** A sentence for each of these attributes that this kind passes over. */
export function unusedAmong(names: string[], kind: Kind): string[] {
  return names.flatMap((name) => {
    const users = KINDS.filter((other) => usesOf(other).includes(name));
    if (FOR_EMBEDS.includes(name)) return `A figure does not use “${name}”, which is for <ply-ground>.`;
    const isUsed = users.length === 0 || users.includes(kind);
    return isUsed ? [] : `With show="${kind}" a figure does not use “${name}”, which is for ${users.join(', ')}.`;
  });
}
