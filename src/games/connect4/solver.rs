//! Perfect play, by the methods of Pascal Pons's tutorial: negamax with null windows and a table of
//! bounds, over the moves that do not lose at once, those that make the most threats first.
//!
//! A win with one's last disc scores 1, with the one before it 2, and so on.

use super::board::{BOTTOM, COLUMNS, column, playable, threats};
use super::parity::most_against_follow_up;
use super::{ConnectFour, OPENING_DISCS};
use crate::game::{Move, Prover, Rules, Solver};

struct Negamax {
    root: ConnectFour,
    /// A position's key, and below it six bits for each bound. It is made for the first question.
    table: Vec<u64>,
    shift: u32,
    nodes_left: u64,
    /// For each node that a pause has left, the deepest first: how many of its moves are done.
    paused: Vec<usize>,
}

/// The score of a win with the next disc, when `left` cells are empty.
fn win_now(left: i32) -> i32 {
    (left + 1) / 2
}

impl Negamax {
    /// Whether the side to move, which cannot win at once, scores more than `bar`.
    fn beats(&mut self, mine: u64, filled: u64, left: i32, bar: i32) -> Option<bool> {
        let done = self.paused.pop();
        if done.is_none() {
            self.nodes_left = self.nodes_left.checked_sub(1)?;
        }
        let (danger, open) = (threats(mine ^ filled, filled), playable(filled));
        let forced = open & danger;
        let safe = if forced == 0 { open } else { forced } & !(danger >> 1);
        if safe == 0 || forced & forced.wrapping_sub(1) != 0 {
            return Some(-win_now(left - 1) > bar);
        }
        if left <= 2 {
            return Some(0 > bar);
        }
        if left % 2 == 0 && bar >= -1 && most_against_follow_up(mine, filled, danger) <= bar {
            return Some(false);
        }
        let key = mine + filled + BOTTOM;
        let slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> self.shift) as usize;
        let (mut low, mut high) = (-win_now(left - 3), win_now(left - 2));
        if self.table[slot] >> 12 == key {
            (low, high) = ((self.table[slot] >> 6 & 63) as i32 - 32, (self.table[slot] & 63) as i32 - 32);
        }
        if done.is_none() && (low > bar || high <= bar) {
            return Some(low > bar);
        }
        let (mut moves, mut count) = ([(0, 0); 7], 0);
        for disc in COLUMNS.into_iter().map(|x| safe & column(x)).filter(|&disc| disc != 0) {
            let (merit, mut place) = (threats(mine | disc, filled | disc).count_ones(), count);
            while place > 0 && moves[place - 1].0 < merit {
                (moves[place], place) = (moves[place - 1], place - 1);
            }
            (moves[place], count) = ((merit, disc), count + 1);
        }
        let mut does = false;
        for (place, &(_, disc)) in moves[..count].iter().enumerate().skip(done.unwrap_or(0)) {
            let Some(they_do) = self.beats(mine ^ filled, filled | disc, left - 1, -bar - 1) else {
                self.paused.push(place);
                return None;
            };
            does = !they_do;
            if does {
                break;
            }
        }
        (low, high) = if does { (bar + 1, high) } else { (low, bar) };
        self.table[slot] = key << 12 | ((low + 32) as u64) << 6 | (high + 32) as u64;
        Some(does)
    }

    /// The same for any position in which nobody has won yet.
    fn game_beats(&mut self, game: ConnectFour, bar: i32, nodes_left: &mut u64) -> Option<bool> {
        let (filled, left) = (game.filled(), game.empty_count());
        if left == 0 || game.threats(game.turn) & playable(filled) != 0 {
            return Some(win_now(left) > bar);
        }
        self.table.resize(1 << (64 - self.shift), 0);
        self.nodes_left = *nodes_left;
        let does = self.beats(game.of(game.turn), filled, left, bar);
        *nodes_left = self.nodes_left;
        does
    }
}

impl Prover for Negamax {
    fn reaches(&mut self, step: Move, score: i32, nodes_left: &mut u64) -> Option<bool> {
        let mut after = self.root;
        after.play(step);
        match self.root.threats(self.root.turn) & after.last {
            0 => self.game_beats(after, -score, nodes_left).map(|they_do| !they_do),
            _ => Some(win_now(self.root.empty_count()) >= score),
        }
    }

    fn score(&mut self, nodes_left: &mut u64) -> Option<i32> {
        let left = self.root.empty_count();
        let (mut low, mut high) = (-win_now(left - 1), win_now(left));
        while low < high {
            // A bar far from 0 is settled by a shallow search.
            let middle = low + (high - low) / 2;
            let bar = if middle <= 0 { middle.min(low / 2) } else { middle.max(high / 2) };
            if self.game_beats(self.root, bar, nodes_left)? { low = bar + 1 } else { high = bar }
        }
        Some(low)
    }
}

impl ConnectFour {
    fn empty_count(&self) -> i32 {
        42 - self.filled().count_ones() as i32
    }
}

impl Solver for ConnectFour {
    fn prover(&self, nodes: u64) -> Box<dyn Prover> {
        let bits = (self.empty_count() as u32 * 2 / 3).min((nodes / 4).max(1).ilog2()).clamp(8, 22);
        Box::new(Negamax {
            root: *self,
            table: Vec::new(),
            shift: 64 - bits,
            nodes_left: 0,
            paused: Vec::new(),
        })
    }

    fn is_quick(&self) -> bool {
        self.filled().count_ones() >= 22
    }

    fn usual_nodes(&self) -> u64 {
        let discs = self.filled().count_ones();
        1 << ((49 - discs) / 2 + OPENING_DISCS.saturating_sub(discs))
    }
}
