// The entry of the script that loads late: the tools, every game and the full engine. Importing it installs them.

import '../games/all';
import { BROWSER, Sandboxes } from '../engine/guest/sandbox';
import type { ToolClass } from '../panels/panel';
import type { Panel } from '../scene/show';
import type { Store } from '../state/store';
import { install } from '../state/tool-loader';
import { aidToggles } from '../tools/aids';
import { Arena } from '../tools/arena/arena';
import { chooseLanguage, CodePanel, takeCode } from '../tools/code/panel';
import { Compare } from '../tools/compare/compare';
import { Features } from '../tools/features/features';
import styles from '../tools/index.css?inline';
import { GAMES, guestsOf } from '../tools/kit';
import { Learn } from '../tools/learn/learn';
import { featuresFor, loadFiles } from '../tools/host-features';
import { Mistakes } from '../tools/mistakes/mistakes';
import { Practice } from '../tools/practice/practice';
import { Steps } from '../tools/steps/steps';
import { stepsStudy, tableStudy } from '../tools/studies';
import { TournamentTool } from '../tools/tournament/tournament';
import { visitBar } from '../tools/visit';
import { WhyNot } from '../tools/why-not/why-not';
import { startResults } from '../tools/arena/results-figure';

const panels: Partial<Record<Panel, ToolClass>> = {
  steps: Steps,
  compare: Compare,
  'why-not': WhyNot,
  practice: Practice,
  mistakes: Mistakes,
  arena: Arena,
  tournament: TournamentTool,
  features: Features,
  learn: Learn,
};

export const tools = {
  panels,
  startResults,
  stepsStudy,
  tableStudy,
  engine: { ...fullEngine, patience: 60 },
  sandboxes: new Sandboxes(fullEngine, BROWSER),
  guestsOf,
  code: { panel: (store: Store) => new CodePanel(store), chooseLanguage, take: takeCode },
  styles: styles + GAMES.map((kit) => kit.styles).join(''),
  featuresFor,
  loadFiles,
  visitBar,
  aidToggles,
};

export type Tools = typeof tools;

install(tools);
