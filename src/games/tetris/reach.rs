//! Every place where the keys can bring a piece to rest. It is `steering`'s moves made from all places at once:
//! for each turn and column, a word has a bit for each height.

use super::board::{Board, MAX_WIDTH, OVERHANG_ROWS, bits};
use super::pieces::{Piece, Placement};
use super::scoring::Spin;
use super::steering::{HEADROOM, is_long_kick, kicks, spawn};

/// By turn and x, a bit for each y.
type Places = [[u64; MAX_WIDTH]; 4];

pub struct Reach {
    piece: Piece,
    fitting: Places,
    reached: Places,
    /// Those that a turn leads to, and those that one does by its last kick.
    turned: Places,
    kicked_far: Places,
}

fn shifted(heights: u64, dy: i8) -> u64 {
    if dy < 0 { heights >> -dy } else { heights << dy }
}

/// These heights, and all that a piece falls through from them.
fn fallen(mut heights: u64, mut open: u64) -> u64 {
    for rows in [1, 2, 4, 8, 16, 32] {
        heights |= open & heights >> rows;
        open &= open >> rows;
    }
    heights
}

fn fitting(board: &Board, piece: Piece) -> Places {
    let mut filled = [0; MAX_WIDTH];
    filled.iter_mut().zip(board.columns()).for_each(|(own, &column)| *own = u64::from(column));
    for y in board.height()..board.height() + OVERHANG_ROWS {
        bits(board.row_or_overhang(y).into()).for_each(|x| filled[x] |= 1 << y);
    }
    let allowed = (2 << (board.height() + HEADROOM)) - 1;
    [0, 1, 2, 3].map(|turn| {
        let (shape, mut places) = (piece.shape(turn), [0; MAX_WIDTH]);
        let places_across = &mut places[..=board.width() - usize::from(shape.width)];
        places_across.fill(allowed);
        for (dx, dy) in shape.cells() {
            places_across.iter_mut().zip(&filled[dx..]).for_each(|(own, column)| *own &= !(column >> dy));
        }
        places
    })
}

impl Reach {
    pub fn new(board: &Board, piece: Piece) -> Self {
        let (none, start) = (Places::default(), spawn(board, piece));
        let mut reach =
            Self { piece, fitting: fitting(board, piece), reached: none, turned: none, kicked_far: none };
        reach.reached[0][usize::from(start.x)] = 1 << start.y;
        // The places from which every turn has been tried.
        let mut tried = none;
        while let Some(turn) = (0..4).find(|&turn| reach.reached[turn] != tried[turn]) {
            reach.slide(turn, board.width());
            let fresh = std::array::from_fn(|x| reach.reached[turn][x] & !tried[turn][x]);
            tried[turn] = reach.reached[turn];
            (1..4).for_each(|quarters| reach.rotate(turn, quarters, &fresh));
        }
        reach
    }

    /// Adds all that shifts and falls lead to.
    fn slide(&mut self, turn: usize, width: usize) {
        let (reached, open) = (&mut self.reached[turn], &self.fitting[turn]);
        let mut before = [0; MAX_WIDTH];
        while std::mem::replace(&mut before, *reached) != *reached {
            let mut beside = 0;
            for x in (0..width).chain((0..width).rev()) {
                reached[x] = fallen(reached[x] | beside & open[x], open[x]);
                beside = reached[x];
            }
        }
    }

    fn rotate(&mut self, turn: usize, quarters: u8, from: &[u64; MAX_WIDTH]) {
        let (to, kicks) = ((turn + usize::from(quarters)) % 4, kicks(self.piece, turn as u8, quarters));
        for (x, mut waiting) in from.iter().copied().enumerate() {
            for (index, &(dx, dy)) in kicks.iter().enumerate() {
                if waiting == 0 {
                    break;
                }
                let Some(x) = x.checked_add_signed(dx.into()).filter(|&x| x < MAX_WIDTH) else { continue };
                let landed = shifted(waiting, dy) & self.fitting[to][x];
                waiting &= !shifted(landed, -dy);
                self.reached[to][x] |= landed;
                self.turned[to][x] |= landed;
                self.kicked_far[to][x] |= if is_long_kick(quarters, index) { landed } else { 0 };
            }
        }
    }

    /// By turn, then from the left, and then from the top. Turns with the same shape count as one.
    pub fn placements(&self) -> impl Iterator<Item = Placement> {
        let (piece, turns) = (self.piece, usize::from(self.piece.distinct_turns()));
        (0..turns).flat_map(|turn| (0..MAX_WIDTH).map(move |x| (turn, x))).flat_map(move |(turn, x)| {
            let reached = (turn..4).step_by(turns).fold(0, |all, like| all | self.reached[like][x]);
            let mut resting = reached & !(self.fitting[turn][x] << 1);
            std::iter::from_fn(move || {
                let y = resting.checked_ilog2()?;
                resting ^= 1 << y;
                Some(Placement { piece, turn: turn as u8, x: x as u8, y: y as u8 })
            })
        })
    }

    /// The best spin that the piece can come to rest here with.
    pub fn spin(&self, board: &Board, at: Placement) -> Spin {
        let has = |places: &Places| places[usize::from(at.turn)][usize::from(at.x)] >> at.y & 1 == 1;
        if has(&self.turned) { Spin::after_turn(board, at, has(&self.kicked_far)) } else { Spin::None }
    }
}
