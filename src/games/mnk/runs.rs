//! Gomoku's open and closed runs. A run is two or more stones of one side along a line, with at most one gap of one
//! cell, and with room to grow to five. It is open if it has an empty cell at each end.

use super::Mnk;
use crate::game::{Cell, Side};

/// Closed and open, for two stones, three and four.
pub const RUNS: usize = 6;

pub const fn kind(stones: usize, is_open: bool) -> usize {
    2 * (stones - 2) + is_open as usize
}

/// Visits each run in a lane, with its side, its kind and its cells.
#[inline]
pub fn scan(codes: &[u8], lane: &[Cell], mut visit: impl FnMut(Side, usize, &[Cell])) {
    let code_at = |place: usize| lane.get(place).map(|&cell| codes[usize::from(cell)]);
    let (mut start, mut is_joined) = (0, false);
    while let Some(code) = code_at(start) {
        if code == 0 {
            start += 1;
            continue;
        }
        let end_from = |place: usize| (place..).find(|&place| code_at(place) != Some(code)).unwrap_or(place);
        let end = end_from(start);
        // Four in a row need no help from a stone beyond a gap.
        let beyond = if code_at(end) == Some(0) { end_from(end + 1) - end - 1 } else { 0 };
        let joins = (1..4).contains(&beyond) && end - start < 4;
        let (last, stones) =
            if joins { (end + 1 + beyond, end - start + beyond) } else { (end, end - start) };
        if (joins || !is_joined) && stones >= 2 && end - start < 5 {
            let is_free = |place: &usize| code_at(*place).is_some_and(|own| own == 0 || own == code);
            let (before, after) =
                ((0..start).rev().take_while(is_free).count(), (last..).take_while(is_free).count());
            let room = before + last - start + after;
            // A four with a gap has only that one cell to win on.
            let is_open = before > 0 && after > 0 && room > 5 && !(joins && stones >= 4);
            if room >= 5 {
                visit(code - 1, kind(stones.min(4), is_open), &lane[start..last]);
            }
        }
        (start, is_joined) = (end, joins);
    }
}

impl Mnk {
    /// Adds the runs along this cell's lanes to the counts, or takes them off.
    pub(super) fn count_runs(&mut self, cell: Cell, change: i16) {
        let Self { geometry, state, runs, .. } = self;
        for &lane in geometry.lanes_at[usize::from(cell)].iter().filter(|_| geometry.variant.counts_runs) {
            scan(state, &geometry.lanes[usize::from(lane)], |side, kind, _| {
                let count = &mut runs[usize::from(side)][kind];
                *count = count.wrapping_add_signed(change);
            });
        }
    }
}
