// The tournament: its `Roster` of rules and entries, their run, and the pages that show each.

import { html, nothing, type TemplateResult } from 'lit-html';
import { guard } from 'lit-html/directives/guard.js';
import { withElement } from '../../draw/css';
import type { Options, Results, Rules, Scene, Submission, Tournament } from '../../engine/types';
import type { Context, Tool } from '../../panels/panel';
import { fragmentOf } from '../../state/external-scene';
import type { Store } from '../../state/store';
import type { Corner, Tabled } from '../../views/table/tournament';
import { field, namedChoices, tabs } from '../../views/widgets';
import { Answer } from '../answer';
import { copyText } from '../clipboard';
import { button, Feedback, placeholder, runButton, runHead, saveCsv } from '../frame';
import { bareScene, classAddress, kitOf } from '../kit';
import { LastRun } from '../last-run';
import { settingsIn, sizesOf, withTyped } from '../settings';
import { visit } from '../visit';
import { EntriesPage } from './entries-page';
import { Final } from './final';
import { tournamentFixtures } from './fixtures';
import { forecast } from './forecast';
import { classScene, invitation } from './invitation';
import { crossPage, printedStandings, standingsPage } from './pages';
import { refereed } from './referee';
import { Roster } from './roster';
import { ruleControls, rulesInWords } from './rules';

const PAGES = { entries: 'Entries', link: 'Class link', standings: 'Standings', cross: 'Cross-table', final: 'Final' };
type Page = keyof typeof PAGES;

const PROMPT = 'Press Run, and the entries play. The same entries and rules always give the same table.';

/** What a run plays, beside its entries. */
type About = Omit<Tournament, 'entries'> & { isSample: boolean };
type From = { entries: Submission[]; rules: string[]; board: Options };

/** The last run, once it has a table. */
interface Shown {
  tournament: Tournament;
  isSample: boolean;
  tabled: Tabled;
  results: Results;
}

/** A class's formulas and code play each other, or the same seeds. */
export class TournamentTool implements Tool {
  private readonly feedback = new Feedback(this.store.changed);
  private readonly classLink = new Answer<string>(this.store.changed);
  private readonly roster = new Roster(this.store);
  private readonly entries = new EntriesPage(this.store, this.roster, () => this.welcomeEntries());
  private readonly last = new LastRun<About, Tabled, From>(this.store, {
    name: 'standings',
    inputs: () => this.inputs,
    count: ({ results }) => ({ noun: 'round', done: results.rounds, asked: results.total_rounds }),
    isWorthKeeping: ({ isSample }) => !isSample,
    unasked: { ms: 8000, mostMs: 30_000 },
  });
  private page: Page = this.roster.isSample ? 'standings' : 'entries';
  private corner: Corner = [0, 0];
  private final?: Final;
  /** The cross-table's game that is on the board. */
  private opened?: { name: string; rival?: string; game: number };
  private hasStarted = false;
  private isProjected = false;
  private showsAll = false;

  constructor(private readonly store: Store) {}

  update(): void {
    const { roster, last, page, store, shown } = this;
    roster.update();
    const { rules, isSample, entries } = roster;
    const wantsSample = isSample && entries.length > 0 && page === 'standings' && !last.result;
    if (wantsSample && last.mayStartUnasked && !this.hasStarted) this.start(true);
    if (page === 'link' && rules) {
      const seats = store.status?.seats.length === 2 ? ['person', 'ai'] : undefined;
      const scene = classScene({ ...sized(bareScene(store), rules.size), seats }, rules);
      this.classLink.ask(scene, () => fragmentOf(scene, store));
    }
    if (page === 'final' && shown && !this.final && !this.whyNoFinal(shown)) {
      const entriesFirst = shown.results.standings.toSorted((a, b) => Number(a.benchmark) - Number(b.benchmark));
      this.beginFinal(shown, entriesFirst[0]?.name, entriesFirst[1]?.name);
    }
  }

  suspend(): void {
    if (this.final?.playing) this.final.setPlaying(false);
  }

  stop(): void {
    this.last.run?.stop();
    this.suspend();
  }

  close(): void {
    this.final?.close();
    this.roster.examiner.close();
    void this.last.close();
  }

  canStep(direction: 1 | -1): boolean {
    return direction > 0 && (this.page === 'final' ? this.final?.isOver === false : !this.last.run);
  }

  step(): void {
    if (this.page === 'final') this.final?.move();
    else this.start();
  }

  takeDrop(dropped: DataTransfer): boolean {
    void this.entries.addDropped(dropped);
    return true;
  }

  takePaste(text: string): boolean {
    void this.entries.addText(text);
    return true;
  }

  private welcomeEntries(): void {
    if (this.last.result?.value.about.isSample) this.forgetRun();
    this.turnTo('entries');
  }

  private forgetRun(): void {
    this.last.forget();
    this.final?.close();
    this.final = undefined;
    this.opened = undefined;
    this.corner = [0, 0];
  }

  /** A replay on the board has the tournament's size of board, which is not a change of the teacher's. */
  private get tournament(): Tournament {
    const { tournament } = this.roster;
    const own = this.store.visit?.from?.scene;
    return own ? { ...tournament, scene: { ...tournament.scene, options: own.options } } : tournament;
  }

  private get inputs(): From {
    const { entries, rules, scene } = this.tournament;
    return { entries, rules: settingsIn(rules), board: scene.options ?? {} };
  }

  private get shown(): Shown | undefined {
    const { from, value } = this.last.result ?? {};
    if (!from || !value?.summary) return undefined;
    const { scene, rules, isSample } = value.about;
    const tournament = { scene, rules, entries: from.entries };
    return { tournament, isSample, tabled: value.summary, results: value.summary.results };
  }

  private start(isUnasked = false): void {
    const { tournament } = this;
    this.hasStarted = true;
    this.forgetRun();
    this.turnTo('standings');
    const fixtures = tournamentFixtures(tournament, () => this.corner);
    const about = { scene: tournament.scene, rules: tournament.rules, isSample: this.roster.isSample };
    this.last.start(fixtures, about, this.inputs, isUnasked);
  }

  private async addAndStart(): Promise<void> {
    if (await this.entries.takePasted()) this.start();
  }

  private turnTo(page: Page): void {
    if (page !== this.page) this.suspend();
    this.page = page;
    this.feedback.say();
  }

  render(context: Context): TemplateResult {
    if (!this.isProjected) return this.panel(context);
    return html`<dialog class="projector" aria-label="Tournament" ${withElement(showModal)}
      @close=${() => (this.isProjected = false)} @keydown=${keepKeys}>${this.panel(context)}</dialog>`;
  }

  private panel(context: Context): TemplateResult {
    const { page, isProjected } = this;
    const { run } = this.last;
    const pages = tabs('tool-tabs', 'Tournament page', Object.entries(PAGES), page, (name) =>
      this.turnTo(name as Page),
    );
    const buttons = [
      button(isProjected ? 'Close' : 'Full window', () => (this.isProjected = !isProjected), ''),
      runButton(run?.running === true, () => (run?.running ? run.stop() : this.addAndStart())),
    ];
    return html`${runHead('tournament', pages, this.last.progress(), buttons)}
      <div class="scroller tool long-run column spaced tournament" tabindex="0" role="group" aria-label=${PAGES[page]}>
        ${this.feedback.render(this.roster.rulesFault ?? run?.error)} ${this.body(context)}
      </div>`;
  }

  private body(context: Context): unknown {
    const { shown, page, last } = this;
    if (page === 'entries') return [this.rules(context), this.forecast(), this.entries.render()];
    if (page === 'link') return this.link(context);
    if (!shown && !last.run?.running) return [this.forecast(), placeholder(PROMPT)];
    if (!shown) return placeholder('The first games are being played.');
    if (page === 'standings') return [last.staleNote(), this.standings(shown)];
    return [last.staleNote(), page === 'cross' ? this.cross(shown) : this.finalPage(shown, context)];
  }

  private rules({ catalogue }: Context): TemplateResult {
    const { roster } = this;
    const set = (name: string, value: string): Promise<void> =>
      this.feedback.attempt(() => roster.setRule(name, value));
    return html`${roster.rules && ruleControls(roster.rules, catalogue, sizesOf(this.store), set)}
      ${roster.rulesFault ? html`<p>${button('Use the usual rules', () => roster.setLine(''), '')}</p>` : nothing}`;
  }

  private forecast(): unknown {
    const { roster } = this;
    const { field: timed, rules, examined } = roster;
    if (examined.done < examined.all)
      return html`<p class="setup note"><progress aria-label="Code tried" max=${examined.all} value=${examined.done}></progress>
        Trying the code: ${examined.done} of ${examined.all}.</p>`;
    const choose = ({ swiss, games }: Pick<Rules, 'swiss' | 'games'>): void =>
      roster.setLine(withTyped(withTyped(roster.line, 'swiss', String(swiss)), 'games', String(games)));
    return timed && rules ? forecast(timed, rules, choose) : nothing;
  }

  private link({ catalogue }: Context): unknown {
    const { rules } = this.roster;
    const { value: fragment, isCurrent } = this.classLink;
    if (!rules || !fragment || !isCurrent) return nothing;
    const { lab, warning } = classAddress(this.store);
    const link = lab + fragment;
    const copy = ({ target }: Event): Promise<void> =>
      this.feedback.attempt(async () =>
        (await copyText(link, target as Element)) ? 'Copied.' : 'Select the link and copy it.',
      );
    return guard([link], () => invitation(link, warning !== undefined, rules, catalogue, copy));
  }

  private standings({ tournament: { scene, entries }, isSample, results }: Shown): TemplateResult {
    const { isProjected, showsAll, last } = this;
    const { isStale } = last;
    const save = async (): Promise<void> => {
      const { examiner } = this.roster;
      await examiner.finished;
      const marked = entries.map((entry) => ({ ...entry, search: examiner.results.get(entry.text)?.search }));
      const csv = await this.store.engine.ask(scene, (session) => session.call('tournamentCsv', results, marked));
      saveCsv(`plyground-tournament-${scene.game}${isStale ? '-out-of-date' : ''}.csv`, csv);
    };
    const showAll = (): void => {
      this.showsAll = true;
      this.isProjected = false;
    };
    const actions = { showAll, addOwn: () => this.turnTo('entries'), save: () => this.feedback.attempt(save) };
    return standingsPage({
      results,
      ownMetrics: kitOf(this.store).metrics,
      isSample,
      isProjected,
      isStale,
      showsAll,
      ...actions,
    });
  }

  private cross({ tournament, tabled, results }: Shown): TemplateResult {
    const { store, opened, corner } = this;
    const turnTo = (from: Corner): void => {
      this.corner = from;
      this.last.run?.hurry();
    };
    const open = (name: string, rival: string | undefined, game: number): Promise<void> =>
      this.feedback.attempt(async () => {
        const call = await store.engine.ask(tournament.scene, async (session) => {
          await session.call('beginReplay', tournament, name, rival, game);
          return refereed(session, tournament);
        });
        const scene = call && 'scene' in call && call.scene;
        const what = `${rival === undefined ? name : `${name} against ${rival}`}, game ${game + 1}.`;
        if (scene) await store.takeOver(() => visit(store, { ...scene, undone: 1 }, what));
        this.opened = { name, rival, game };
        this.isProjected = false;
      });
    const next =
      opened?.rival !== undefined && store.visit?.from
        ? html`<p>${button('Their next game', () => open(opened.name, opened.rival, (opened.game + 1) % results.rules.games))}</p>`
        : nothing;
    return html`${guard([tabled, corner], () => crossPage(tabled, corner, turnTo, open))}${next}`;
  }

  private whyNoFinal({ results }: Shown): string | undefined {
    if (results.standings.length < 2) return 'A final needs two entries.';
    if (this.last.run?.isOver === false)
      return 'The two leaders meet here when the last round is over, or when you press Stop.';
    return results.rounds === 0 ? 'No round was finished, so nobody leads yet.' : undefined;
  }

  private beginFinal({ tournament, results }: Shown, ...names: (string | undefined)[]): void {
    const finalists = names.flatMap((name) => results.standings.find((entry) => entry.name === name) ?? []);
    this.final?.close();
    this.final = new Final(this.store, sized(tournament.scene, results.rules.size), finalists, results.duel);
    this.store.changed();
  }

  private finalPage(shown: Shown, context: Context): unknown {
    const { final } = this;
    if (!final) return placeholder(this.whyNoFinal(shown) ?? '');
    const { standings, duel } = shown.results;
    const [first, second] = final.finalists.map(({ name }) => name);
    const begin = this.beginFinal.bind(this, shown);
    const pickers = (): unknown => [
      field('First', namedChoices(standings), first, (name) => begin(name, name === second ? first : second)),
      field('Second', namedChoices(standings), second, (name) => begin(name === first ? second : first, name)),
    ];
    const step = (): void => {
      final.setPlaying(false);
      final.move();
    };
    return html`<div class="setup final-controls">${guard([final, standings], pickers)}
        <button ?disabled=${final.isOver} @click=${() => final.setPlaying(!final.playing)}>${final.playing ? 'Pause' : 'Play on'}</button>
        <button ?disabled=${final.isOver} @click=${step}>One move</button>
        ${duel ? button('Swap sides', () => begin(second, first), '') : button('New seed', () => begin(first, second), '')}
      </div>
      ${final.render(context)}`;
  }

  printout({ catalogue }: Context): unknown {
    const { results, isSample } = this.shown ?? {};
    const { rules } = this.roster;
    const title = `${catalogue.title} tournament`;
    if (!results?.rounds)
      return html`<h2>${title}</h2><p>${rules && rulesInWords(rules, catalogue)}</p><p>No round has been played yet.</p>`;
    return html`<h2>${title}${isSample ? ': a sample class' : ''}</h2>
      ${this.last.staleNote()} ${printedStandings(results, catalogue, kitOf(this.store).metrics)}`;
  }
}

/** On the board that the rules name, if they name one. */
const sized = (scene: Scene, size: string | undefined): Scene =>
  size ? { ...scene, options: { ...scene.options, size } } : scene;

/** A dialog can be shown only once it is on the page. */
function showModal(node?: Element): void {
  const dialog = node as HTMLDialogElement | undefined;
  queueMicrotask(() => dialog?.isConnected && !dialog.open && dialog.showModal());
}

/** The game behind the dialog must not move, and Esc only closes it. */
const keepKeys = (event: Event): void => event.stopPropagation();
