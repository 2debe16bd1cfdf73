// The panels that a scene can show or hide.

/** The panels that take the tree's place, one at a time, and their titles. They load when first used. */
export const TOOLS = {
  steps: 'Steps',
  compare: 'Compare',
  'why-not': 'Why not?',
  practice: 'Practice',
  mistakes: 'Mistakes',
  tables: 'Tables',
  rules: 'Rules',
  features: 'Features',
  arena: 'Arena',
  tournament: 'Tournament',
  learn: 'Learn',
};

export type ToolName = keyof typeof TOOLS;

const TOOL_NAMES = Object.keys(TOOLS) as ToolName[];
export const PANELS = ['board', 'score', 'controls', 'formula', 'terms', 'tree', 'plot', ...TOOL_NAMES] as const;

export type Panel = (typeof PANELS)[number];
export type Panels = ReadonlySet<Panel>;

export const ALL_PANELS: Panels = new Set(PANELS);
const USUAL_SHOW = 'board terms tree';

export function readPanels(show = USUAL_SHOW): Panels {
  const names = show
    .toLowerCase()
    .split(/[\s,;|+]+/)
    .filter(Boolean);
  const unknown = names.find((name) => name !== 'all' && !ALL_PANELS.has(name as Panel));
  if (unknown || names.length === 0) {
    throw new Error(`There is no panel “${(unknown ?? show).slice(0, 40)}”. Choose from: ${PANELS.join(', ')}, all.`);
  }
  return names.includes('all') ? ALL_PANELS : new Set(names as Panel[]);
}

export const writePanels = (panels: Panels): string =>
  panels.size === PANELS.length ? 'all' : PANELS.filter((panel) => panels.has(panel)).join(' ');

export const toolsOf = (panels: Panels): ToolName[] => TOOL_NAMES.filter((name) => panels.has(name));

/** The tool that is open at first. */
export const firstTool = (panels: Panels): ToolName | undefined =>
  panels.has('tree') ? undefined : toolsOf(panels)[0];
