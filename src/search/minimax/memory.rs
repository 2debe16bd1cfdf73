//! What an aided search remembers: the transposition table, and the moves that have caused cuts.

use super::{Frame, Path, Search};
use crate::formula::Formula;
use crate::game::{Actor, Game, MOVE_SLOTS, Move, WIN};
use crate::search::{Aid, Aids, Algorithm, Bound, MAX_DEPTH, NoTracer, Order, Role, Score, Settings, Tracer};
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// A player's table holds this many positions, in about 50 MB.
const MAX_ENTRIES: usize = 800_000;
const NEAR_PLIES: u8 = 4;
/// A history score stays within this, either way.
pub(super) const MAX_HISTORY: i32 = 8_192;

#[derive(Clone, Copy)]
struct Entry {
    score: Score,
    /// Missing if the entry is only kept for its move.
    bound: Option<Bound>,
    best: Option<Move>,
    /// The score holds only after a past with this key. The move is worth trying after any.
    history_key: u32,
    ply: u8,
    plies_left: u8,
    /// The depth of the search that wrote it.
    depth: u8,
}

/// Spreads a key, which may be a bare bitboard, over all bits.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(self.0 ^ u64::from(byte)));
    }

    fn write_u64(&mut self, key: u64) {
        let product = (key ^ key >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = product ^ product >> 32;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub(super) struct Memory<G> {
    pub aids: Aids,
    /// By key, and by the ply too wherever only an equal search will do. It loses nothing by chance.
    table: HashMap<(u64, u8), Entry, BuildHasherDefault<KeyHasher>>,
    max_entries: usize,
    /// For each ply, the slots of the last two quiet moves that caused a cut.
    pub killers: Vec<[usize; 2]>,
    /// For each role and slot, how often its move has caused a cut, less how often it was tried in vain.
    pub history: Vec<i16>,
    /// Scratch space for putting moves in order.
    pub merits: Vec<i32>,
    /// Looks ahead to put moves in the best or worst order. Its nodes are not counted.
    pub orderer: Option<Search<G, NoTracer, true>>,
}

impl<G: Game> Memory<G> {
    pub fn new(root: &G, formula: &Formula, settings: Settings, aids: Aids) -> Self {
        let plain = Settings { algorithm: Algorithm::AlphaBeta, ..settings };
        Self {
            aids,
            table: HashMap::default(),
            max_entries: MAX_ENTRIES / 4,
            killers: vec![[usize::MAX; 2]; MAX_DEPTH as usize + 1],
            history: vec![0; if aids.set.has(Aid::History) { 2 * MOVE_SLOTS } else { 0 }],
            merits: Vec::new(),
            orderer: matches!(aids.order, Order::Best | Order::Worst)
                .then(|| Search::new(root, formula, plain)),
        }
    }

    /// Starts afresh on a player's decision.
    pub fn forget(&mut self) {
        self.table.clear();
        self.max_entries = MAX_ENTRIES;
        self.killers.fill([usize::MAX; 2]);
        self.history.fill(0);
    }

    /// Drops the entries that are cheapest to find again.
    #[cold]
    fn make_room(&mut self) {
        let mut least = 0;
        while self.table.len() > self.max_entries / 2 {
            least += 1;
            self.table.retain(|_, entry| entry.plies_left >= least);
        }
    }
}

pub(super) fn history_index(role: Role, slot: usize) -> usize {
    2 * slot + usize::from(role == Role::Max)
}

impl<G: Game, T: Tracer, const TUNED: bool> Search<G, T, TUNED> {
    /// A game without a key of its own is known by the FNV-1a hash of its text.
    #[inline(always)]
    fn key(&self, position: &G, line: &Path, symmetric: bool) -> (u64, u8) {
        let hash = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let own = symmetric.then(|| position.symmetric_key()).flatten().or_else(|| position.key());
        let key = own.unwrap_or_else(|| position.text().bytes().fold(0xcbf2_9ce4_8422_2325, hash));
        let ply = if self.has(Aid::Reductions) { 0 } else { line.ply as u8 };
        let is_chance = G::INFO.chance.is_some() && position.actor() == Actor::Chance;
        (key, ply | u8::from(is_chance) << 7)
    }

    /// A search that is not exact anyway heeds only the draws that are near.
    #[inline(always)]
    fn history_key(&self, position: &G, plies_left: u8) -> u32 {
        position.history_key(
            if self.has(Aid::Reductions) { plies_left.min(NEAR_PLIES) } else { plies_left }.into(),
        )
    }

    /// Expectimax has its own cache.
    #[inline(always)]
    fn has_table(&self) -> bool {
        self.has(Aid::Table)
            && self.settings.algorithm != Algorithm::Expectimax
            && self.evaluator.is_cacheable()
    }

    /// A stored value, or a stored bound that puts the node outside its window; and the move to try first.
    #[inline(always)]
    pub(super) fn look_up(&mut self, position: &G, line: &Path) -> (Option<(Score, Bound)>, Option<Move>) {
        let Some(memory) = self.memory.as_ref().filter(|_| self.has_table() || self.has(Aid::Deepening))
        else {
            return (None, None);
        };
        let find = |symmetric: bool| memory.table.get(&self.key(position, line, symmetric)).copied();
        let own = find(false);
        let guess = own.filter(|entry| self.has_table() || u32::from(entry.depth) < self.depth);
        // An open window is searched all the same, so that the line behind a move's value is whole.
        let may_recall = self.has_table() && (!self.has(Aid::NullWindows) || line.has_null_window());
        let entry = if memory.aids.symmetry { find(true) } else { own };
        let recalled = entry.filter(|_| may_recall).and_then(|mut entry| {
            // The worth of a win counts the plies from the root.
            if self.has(Aid::Reductions) && entry.score.plies_to_end().is_some() {
                entry.score.value +=
                    entry.score.value.signum() * (f64::from(entry.ply) - f64::from(line.ply));
            }
            let reaches = |a: f64, b: f64| a > b || (a == b && memory.aids.cuts_at_equality);
            let settles = match entry.bound? {
                Bound::Exact => true,
                Bound::AtMost => reaches(line.alpha, entry.score.value),
                Bound::AtLeast => reaches(entry.score.value, line.beta),
            };
            let suits = match self.has(Aid::Reductions) {
                true => {
                    u32::from(entry.plies_left) >= line.plies_left()
                        && (entry.score.value.abs() < WIN / 2.0 || entry.score.plies_to_end().is_some())
                }
                false => {
                    u32::from(entry.depth) == self.depth && u32::from(entry.plies_left) == line.plies_left()
                }
            };
            let is_alike = || entry.history_key == self.history_key(position, entry.plies_left);
            (settles && suits && is_alike()).then_some((entry.score, entry.bound?))
        });
        self.met_horizon |= recalled.is_some() && self.has(Aid::Reductions);
        (recalled, guess.filter(|_| self.has(Aid::Deepening)).and_then(|entry| entry.best))
    }

    #[inline(always)]
    pub(super) fn store(&mut self, position: &G, line: &Path, frame: &Frame, bound: Bound, fails_low: bool) {
        let is_capture = line.plies_left() == 0 && self.has(Aid::Forcing);
        if is_capture || !(self.has_table() || self.has(Aid::Deepening)) {
            return;
        }
        let Aids { returns_bound, symmetry, .. } = self.memory().aids;
        // Where the window is a single value, a result that equals it may be a bound from either side.
        let bound = Some(bound).filter(|_| self.has_table() && !(returns_bound && line.alpha == line.beta));
        // Under a null window, moves that all fail say nothing about which is best.
        let is_telling = !(fails_low && self.has(Aid::NullWindows)) && Some(frame.best) != G::PASS;
        let best = Some(frame.best).filter(|_| frame.role != Role::Chance && is_telling);
        let (ply, plies_left, depth) = (line.ply as u8, line.plies_left() as u8, self.depth as u8);
        let history_key = self.history_key(position, plies_left);
        let new = Entry { score: frame.score, bound, best, history_key, ply, plies_left, depth };
        let own = self.key(position, line, false);
        let shared = if symmetry { self.key(position, line, true) } else { own };
        let reduces = self.has(Aid::Reductions);
        let memory = self.memory();
        if memory.table.len() >= memory.max_entries {
            memory.make_room();
        }
        let entry = memory.table.entry(own).or_insert(new);
        // A reduced search does not displace a much deeper one.
        if !(reduces && entry.plies_left > plies_left + 3 && entry.history_key == history_key) {
            *entry = Entry { best: best.or(entry.best), ..new };
        }
        if shared != own {
            // A twin's moves are other moves.
            let entry = memory.table.entry(shared).or_insert(Entry { best: None, ..new });
            *entry = Entry { best: entry.best, ..new };
        }
    }

    /// Favours the quiet move that caused a cut, over those that were tried before it.
    pub(super) fn reward_cut(&mut self, position: &G, line: &Path, frame: &Frame) {
        let is_quiet = |step: Move| Some(step) != G::PASS && position.is_quiet(step);
        let (has_killers, has_history) = (self.has(Aid::Killers), self.has(Aid::History));
        let Some(memory) = self.memory.as_mut().filter(|_| !frame.by_chance && line.plies_left() > 0) else {
            return;
        };
        if !is_quiet(frame.best) {
            return;
        }
        let (slot, killers) = (position.move_slot(frame.best), &mut memory.killers[line.ply as usize]);
        if has_killers && killers[0] != slot {
            *killers = [slot, killers[0]];
        }
        let bonus = (32 * line.plies_left().pow(2) as i32).min(MAX_HISTORY / 4);
        for &step in self.moves[frame.first..frame.end].iter().filter(|&&step| has_history && is_quiet(step))
        {
            let score = &mut memory.history[history_index(frame.role, position.move_slot(step))];
            let change = if step == frame.best { bonus } else { -bonus };
            *score += (change - i32::from(*score) * bonus / MAX_HISTORY) as i16;
            if step == frame.best {
                break;
            }
        }
    }
}
