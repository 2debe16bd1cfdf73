//! Each feature counts for the side to move, and against the other.

use super::Nim;
use crate::game::{Feature, Kind, Side, Sink, Theme, feature};

pub const FEATURES: &[Feature<Nim>] = &[
    feature!(
        nim_sum,
        Board,
        "odd binary columns",
        "The heaps' sizes added in binary without carrying, for the side to move, who loses just when it is 0. In misère Nim, 0 and 1 change places once no heap has two counters."
    )
    .of(Theme::Tempo),
    feature!(counters, Board, "counters left", "The counters in all heaps, for the side to move.").of(Theme::Material),
    feature!(heaps, Board, "heaps left", "The heaps that are not empty, for the side to move.").of(Theme::Material),
    feature!(largest, Board, "the largest heap", "The size of the largest heap, for the side to move.").of(Theme::Material),
    feature!(singles, Board, "heaps of one", "The heaps with one counter, for the side to move.").of(Theme::Shape),
    feature!(unpaired, Board, "heaps without a twin", "The heaps left over when equal ones pair off, for the side to move.")
        .of(Theme::Shape),
    feature!(heap_a, Board, "size of heap a", "The counters in heap A, for the side to move.").of(Theme::Material),
    feature!(heap_b, Board, "size of heap b", "The counters in heap B, for the side to move.").of(Theme::Material),
    feature!(heap_c, Board, "size of heap c", "The counters in heap C, for the side to move.").of(Theme::Material),
    feature!(heap_d, Board, "size of heap d", "The counters in heap D, for the side to move.").of(Theme::Material),
    feature!(heap_e, Board, "size of heap e", "The counters in heap E, for the side to move.").of(Theme::Material),
    feature!(heap_f, Board, "size of heap f", "The counters in heap F, for the side to move.").of(Theme::Material),
];

pub const DEFINITIONS: &[(&str, &str)] = &[
    ("counters", "sum(cells, counter)"),
    ("heaps", "sum(cells, counter*(x == 0))"),
    ("singles", "sum(cells, counter*(x == 0 and not right.filled))"),
];

/// A heap splits into groups of 8, 4, 2 and 1, its binary digits. Groups of one size cancel in pairs.
fn nim_sum(game: &Nim, me: Side, sink: &mut impl Sink) {
    sink.mark_all(
        || game.sign(me) * f64::from(game.nim_sum()),
        |sink| {
            for group in [8, 4, 2, 1] {
                let mut amount = game.sign(me) * f64::from(group);
                for (heap, size) in game.heaps().iter().enumerate().filter(|(_, size)| *size & group != 0) {
                    let first = size - size % (2 * group);
                    sink.mark(Kind::Line, game.cells(heap, first..first + group), amount);
                    amount = -amount;
                }
            }
            if game.is_reversed() {
                sink.mark(Kind::Constant, [], game.sign(me) * (2.0 * f64::from(game.nim_sum()) - 1.0));
            }
        },
    );
}

fn mark_heap(game: &Nim, me: Side, heap: usize, amount: u8, sink: &mut impl Sink) {
    sink.mark(Kind::Row, game.cells(heap, 0..game.sizes[heap]), game.sign(me) * f64::from(amount));
}

fn count_heaps(game: &Nim, me: Side, sink: &mut impl Sink, counts: impl Fn(usize, u8) -> bool) {
    for (heap, &size) in game.heaps().iter().enumerate() {
        mark_heap(game, me, heap, u8::from(size > 0 && counts(heap, size)), sink);
    }
}

fn counters(game: &Nim, me: Side, sink: &mut impl Sink) {
    game.heaps().iter().enumerate().for_each(|(heap, &size)| mark_heap(game, me, heap, size, sink));
}

fn heaps(game: &Nim, me: Side, sink: &mut impl Sink) {
    count_heaps(game, me, sink, |_, _| true);
}

fn largest(game: &Nim, me: Side, sink: &mut impl Sink) {
    if let Some((heap, &size)) = game.heaps().iter().enumerate().max_by_key(|(_, size)| **size) {
        mark_heap(game, me, heap, size, sink);
    }
}

fn singles(game: &Nim, me: Side, sink: &mut impl Sink) {
    count_heaps(game, me, sink, |_, size| size == 1);
}

/// The last of an odd number of equal heaps is the one left over.
fn unpaired(game: &Nim, me: Side, sink: &mut impl Sink) {
    count_heaps(game, me, sink, |heap, size| {
        let is_last = !game.heaps()[heap + 1..].contains(&size);
        is_last && game.heaps().iter().filter(|&&other| other == size).count() % 2 == 1
    });
}

macro_rules! heap_sizes {
    ($($name:ident: $heap:literal),*) => {$(
        fn $name(game: &Nim, me: Side, sink: &mut impl Sink) {
            mark_heap(game, me, $heap, game.sizes[$heap], sink);
        }
    )*};
}
heap_sizes!(heap_a: 0, heap_b: 1, heap_c: 2, heap_d: 3, heap_e: 4, heap_f: 5);
