//! The root of a search with aids: choose first, explain after.
//!
//! One search with one table rates the moves in turn. Under [`Aid::Bounds`] each depth finds only the best
//! move's value, and of the others that they are no better. After the last depth the solver has its say, and
//! then the moves that are [`Shown`] get their values. That never changes the choice.

use super::proof::{OpenProver, Proof};
use super::{
    Aid, Aim, Bound, Budget, Divisible, MoveSearcher, Score, Searcher, Settings, Shown, Standing, State, ties,
};
use crate::error::Result;
use crate::game::{Move, WIN};
use std::any::Any;
use std::collections::VecDeque;

/// From this depth on, a value is first looked for this near to the last depth's, in the game's margins.
const ASPIRATION_DEPTH: u32 = 4;
const ASPIRATION: f64 = 0.25;
/// A window that has missed this often is opened wholly.
const MAX_MISSES: i32 = 3;
/// Rating the moves that are shown may take this many nodes, however quickly the move was chosen.
const LEAST_ALLOWANCE: u64 = 20_000;

/// What is known of one move.
#[derive(Clone, Default)]
struct Branch<T> {
    /// Unless it is exact, the most that the move is worth.
    score: Score,
    is_exact: bool,
    is_best: bool,
    /// Its value at the first depth.
    first_value: f64,
    depth: u32,
    nodes: u64,
    tracer: T,
}

/// A move to be rated, if it is among this many best.
#[derive(Clone, Copy)]
struct Task {
    index: usize,
    among: usize,
}

#[derive(Clone, Copy)]
struct Attempt {
    aim: Aim,
    /// What it must beat to be rated.
    bar: f64,
    /// The score that it had before.
    expected: Score,
    misses: i32,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Choosing,
    Proving(Shown),
    Explaining,
}

pub struct Root<T> {
    search: Box<dyn MoveSearcher<T>>,
    open_prover: OpenProver,
    proof: Option<Proof>,
    settings: Settings,
    moves: Vec<Move>,
    /// The likeliest first.
    order: Vec<usize>,
    /// At this depth, and at the one before it.
    branches: Vec<Branch<T>>,
    earlier: Vec<Branch<T>>,
    depth: u32,
    stage: Stage,
    tasks: VecDeque<Task>,
    attempt: Option<Attempt>,
    /// Those that follow, each with the nodes that it may take.
    rounds: VecDeque<(VecDeque<Task>, u64)>,
    /// The nodes of this depth or stage, the most that it may take, and those of the depths before.
    nodes: u64,
    allowed: u64,
    spent: u64,
    met_horizon: bool,
    /// For the whole search, and for one move.
    tracers: (T, T),
    scores: Vec<Score>,
    standings: Vec<Standing>,
}

impl<T: Divisible> Root<T> {
    pub fn new(search: Box<dyn MoveSearcher<T>>, open_prover: OpenProver, settings: Settings) -> Self {
        Self {
            search,
            open_prover,
            proof: None,
            settings,
            moves: Vec::new(),
            order: Vec::new(),
            branches: Vec::new(),
            earlier: Vec::new(),
            depth: 0,
            stage: Stage::Choosing,
            tasks: VecDeque::new(),
            attempt: None,
            rounds: VecDeque::new(),
            nodes: 0,
            allowed: 0,
            spent: 0,
            met_horizon: false,
            tracers: Default::default(),
            scores: Vec::new(),
            standings: Vec::new(),
        }
    }

    fn is_rated(&self, branch: &Branch<T>) -> bool {
        branch.is_exact && branch.depth == self.depth
    }

    /// The value of the move in this place among those that are rated, counting from 1.
    fn value_in_place(&self, place: usize) -> f64 {
        let rated = self.branches.iter().filter(|branch| self.is_rated(branch));
        let mut values: Vec<f64> = rated.map(|branch| branch.score.value).collect();
        values.sort_by(|a, b| b.total_cmp(a));
        values.get(place - 1).copied().unwrap_or(f64::NEG_INFINITY)
    }

    /// Once the move is chosen, no other may come out above it.
    fn ceiling(&self) -> f64 {
        if self.stage == Stage::Choosing { f64::INFINITY } else { self.value_in_place(1).next_up() }
    }

    fn tasks_for_best(&self, among: usize) -> VecDeque<Task> {
        self.order.iter().map(|&index| Task { index, among }).collect()
    }

    fn first_attempt(&self, Task { index, among }: Task) -> Attempt {
        let value = self.value_in_place(among);
        // A little lower, so that a tie is rated too.
        let bar = value - (2e-9 + 2e-12 * value.abs());
        let aim = Aim { index, depth: self.depth, place: 0, alpha: bar, beta: self.ceiling() };
        let expected = self.branches[index].score;
        let aim = match self.width(0).filter(|_| self.depth >= ASPIRATION_DEPTH && expected.over == 0.0) {
            _ if bar.is_finite() => {
                let place = self.order.iter().position(|&other| other == index).unwrap_or(0) as u32;
                Aim { place, beta: bar.next_up(), ..aim }
            }
            // A bad move can take far longer to rate than the best did. So it deepens, and has a value if it is cut off.
            _ if self.stage == Stage::Explaining => Aim { depth: 2 - self.depth % 2, ..aim },
            Some(width) => Aim { alpha: expected.value - width, beta: expected.value + width, ..aim },
            None => aim,
        };
        Attempt { aim, bar, expected, misses: 0 }
    }

    fn width(&self, misses: i32) -> Option<f64> {
        let narrows = self.settings.aids.has(Aid::Bounds) && self.settings.aids.has(Aid::Futility);
        let margin = self.search.margin().filter(|_| narrows && misses < MAX_MISSES)?;
        Some(ASPIRATION * margin * f64::from(1 << (2 * misses)))
    }

    /// The attempt that must follow one that found this value, if any.
    fn next_attempt(&self, attempt: Attempt, value: f64) -> Option<Attempt> {
        let Attempt { aim, bar, misses, .. } = attempt;
        let (ceiling, width) = (self.ceiling(), self.width(misses + 1).unwrap_or(f64::INFINITY));
        let aim = match aim.is_probe() {
            _ if aim.depth < self.depth => Aim { depth: aim.depth + 2, ..aim },
            _ if value <= bar => return None,
            true if self.search.reduces(aim) => Aim { place: 0, ..aim },
            true => Aim { place: 0, beta: ceiling, ..aim },
            false if value <= aim.alpha => Aim { alpha: bar.max(value - width), ..aim },
            false if value >= aim.beta && aim.beta < ceiling => {
                Aim { beta: ceiling.min(value + width), ..aim }
            }
            false => return None,
        };
        Some(Attempt { aim, misses: misses + 1, ..attempt })
    }

    fn start(&mut self, attempt: Attempt) {
        self.search.aim(attempt.aim, self.tracers.1.clone());
        self.attempt = Some(attempt);
    }

    fn take(&mut self, attempt: Attempt) {
        let State { scores, nodes, met_horizon, .. } = self.search.state();
        let (mut score, index) = (scores[0], attempt.aim.index);
        self.met_horizon |= met_horizon;
        self.branches[index].nodes += nodes;
        let next = self.next_attempt(attempt, score.value);
        let will_do_for_now = attempt.aim.depth < self.depth && score.value <= attempt.expected.value;
        if next.is_none() || will_do_for_now {
            // A search that reduces can think better of a move at a second look. It then counts as about as good.
            if score.value >= self.ceiling() {
                score = self.branches[self.order[0]].score;
            }
            let branch = &mut self.branches[index];
            (branch.score, branch.is_exact, branch.depth) = (score, score.value > attempt.bar, self.depth);
            branch.tracer = self.search.take_tracer();
        }
        self.attempt = None;
        next.into_iter().for_each(|next| self.start(next));
    }

    /// Works through the tasks, and says whether all are done or the allowance is spent.
    fn rate(&mut self, mut budget: u64) -> Result<bool> {
        while self.nodes < self.allowed {
            let Some(attempt) = self.attempt else {
                let Some(task) = self.tasks.pop_front() else { break };
                if !self.is_rated(&self.branches[task.index]) {
                    self.start(self.first_attempt(task));
                }
                continue;
            };
            if budget == 0 {
                return Ok(false);
            }
            let State { nodes: before, cost, .. } = self.search.state();
            let is_done = self.search.step(budget.min((self.allowed - self.nodes).saturating_mul(cost)))?;
            let nodes = self.search.state().nodes - before;
            self.nodes += nodes;
            budget = budget.saturating_sub(nodes.max(1) * cost);
            if is_done {
                self.take(attempt);
            }
        }
        Ok(true)
    }

    fn choose(&mut self) {
        let best = self.value_in_place(1);
        for branch in &mut self.branches {
            branch.is_exact &= branch.depth == self.depth;
            if self.depth == 1 {
                branch.first_value = branch.score.value;
            }
            branch.is_best = branch.is_exact && ties(branch.score.value, best);
        }
        // Of two moves with no value, the one that took longer to refute is likelier to be good.
        let merit = |&index: &usize| match &self.branches[index] {
            branch if branch.is_exact => (true, branch.score.value),
            branch => (false, branch.nodes as f64),
        };
        self.order.sort_by(|a, b| merit(b).0.cmp(&merit(a).0).then(merit(b).1.total_cmp(&merit(a).1)));
    }

    /// Each round has an allowance of its own, so that no value depends on what else is shown.
    fn plan_explanation(&mut self, shown: Shown) {
        let share = match self.settings.budget {
            Some(Budget::Nodes(nodes)) => (nodes / 2).max(LEAST_ALLOWANCE),
            Some(Budget::Seconds(_)) => self.spent / 16,
            _ => self.spent.max(LEAST_ALLOWANCE),
        };
        let alone = |index| ([Task { index, among: usize::MAX }].into(), share);
        let proved = self.proof.as_ref().and_then(Proof::choice).filter(|_| shown != Shown::default());
        let runner_up = (shown.best > 1).then(|| (self.tasks_for_best(2), share));
        let others = (shown.best > 2).then(|| {
            // Bounds do not tell a fair move from a blunder, and the allowance may end before all are tried.
            let (mut tasks, value) =
                (self.tasks_for_best(shown.best), |task: &Task| self.branches[task.index].first_value);
            tasks.make_contiguous().sort_by(|a, b| value(b).total_cmp(&value(a)));
            (tasks, share.saturating_mul(4))
        });
        let rounds = runner_up.into_iter().chain(proved.map(alone)).chain(others);
        self.rounds = rounds.chain(shown.asked(&self.moves).map(alone)).collect();
        self.stage = Stage::Explaining;
    }

    /// Sets the scores and standings by all that is known.
    fn publish(&mut self) {
        let proof = self.proof.as_ref().filter(|_| self.stage != Stage::Choosing);
        let proved = proof.and_then(|proof| proof.choice());
        let outcome = |index: usize| proof.and_then(|proof| proof.outcome(index));
        let score = |index: usize| {
            let Branch { score, is_exact, .. } = self.branches[index];
            // That a move wins no sooner than this does not tell when it does.
            let score = if is_exact || score.value < WIN / 2.0 || outcome(index).is_none() {
                score
            } else {
                Score::default()
            };
            outcome(index).map_or(score, |outcome| score.solved(outcome))
        };
        let best = score(proved.unwrap_or(self.order[0]));
        let rate = |(index, branch): (usize, &Branch<T>)| match score(index) {
            own if proved.map_or(branch.is_best, |proved| proved == index) => (own, Standing::Best),
            // The solver has tried in vain to refute its choice, which is worth as much as the formula's liking.
            own if own.value > best.value && branch.is_exact && best.over == 0.0 => (best, Standing::Rated),
            own if own.value > best.value => (best, Standing::Bounded),
            own if branch.is_exact || outcome(index).is_some() => (own, Standing::Rated),
            own => (own, Standing::Bounded),
        };
        (self.scores, self.standings) = self.branches.iter().enumerate().map(rate).unzip();
    }
}

impl<T: Divisible> Searcher<T> for Root<T> {
    fn begin(&mut self, root: &dyn Any, moves: &[Move], depth: u32, tracer: T) {
        self.search.begin(root, moves, depth, T::default());
        self.proof = Proof::new(root, moves, self.open_prover, &self.settings);
        moves.clone_into(&mut self.moves);
        self.order = (0..moves.len()).collect();
        self.branches = vec![Branch::default(); moves.len()];
        (self.nodes, self.spent) = (0, 0);
        self.restart(depth, tracer);
    }

    fn restart(&mut self, depth: u32, tracer: T) {
        self.earlier.clone_from(&self.branches);
        self.branches.iter_mut().for_each(|branch| branch.nodes = 0);
        self.spent += self.nodes;
        (self.depth, self.nodes, self.allowed, self.met_horizon) = (depth, 1, u64::MAX, false);
        self.tracers = (tracer.clone(), tracer.for_one_of(self.moves.len()));
        (self.stage, self.attempt) = (Stage::Choosing, None);
        self.rounds.clear();
        self.scores.clear();
        // The first depth is cheap, and puts the moves in order.
        self.tasks = self.tasks_for_best(if self.settings.aids.has(Aid::Bounds) && depth > 1 {
            1
        } else {
            usize::MAX
        });
    }

    fn step(&mut self, budget: u64) -> Result<bool> {
        if let Stage::Proving(shown) = self.stage {
            if let Some(nodes) = self.proof.as_mut().and_then(|proof| proof.step(&self.order, shown)) {
                self.nodes += nodes;
                return Ok(false);
            }
            self.plan_explanation(shown);
        }
        if !self.rate(budget)? {
            return Ok(false);
        }
        if let Some((tasks, allowance)) = self.rounds.pop_front() {
            (self.tasks, self.attempt, self.allowed) = (tasks, None, self.nodes.saturating_add(allowance));
            return Ok(false);
        }
        if self.stage == Stage::Choosing {
            self.choose();
        }
        self.publish();
        Ok(true)
    }

    fn state(&self) -> State<'_> {
        let (scores, standings, cost) = (&self.scores, &self.standings, self.search.state().cost);
        State { scores, standings, nodes: self.nodes, cost, met_horizon: self.met_horizon }
    }

    fn take_tracer(&mut self) -> T {
        let mut whole = self.tracers.0.clone();
        for ((branch, &score), &standing) in self.branches.iter().zip(&self.scores).zip(&self.standings) {
            let bound = if standing == Standing::Bounded { Bound::AtMost } else { Bound::Exact };
            whole.append(&branch.tracer, score, bound);
        }
        whole
    }

    fn interrupt(&mut self) -> bool {
        let (former, best) = (&self.branches[self.order[0]], self.value_in_place(1));
        let has_better =
            self.settings.aids.has(Aid::Bounds) && self.is_rated(former) && !ties(former.score.value, best);
        if has_better {
            self.choose();
        } else {
            std::mem::swap(&mut self.branches, &mut self.earlier);
            self.depth = self.branches[0].depth;
        }
        self.publish();
        has_better
    }

    fn conclude(&mut self, shown: Shown) -> bool {
        if let Some(proof) = &mut self.proof {
            self.branches
                .iter()
                .enumerate()
                .for_each(|(index, branch)| proof.learn(index, branch.score, branch.is_exact));
        }
        (self.spent, self.nodes) = (self.spent + self.nodes, 0);
        (self.stage, self.attempt) = (Stage::Proving(shown), None);
        self.tasks.clear();
        true
    }

    fn share_of_time(&self) -> f64 {
        if self.proof.is_some() { 0.5 } else { 1.0 }
    }
}
