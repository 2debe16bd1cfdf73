//! An n-tuple network for 2048 (Szubert and Jaśkowski): a table of weights for each of a few shapes of
//! cells, looked up in all eight ways that the board can be turned and mirrored. Its value is the
//! points still to come.
//!
//! Its file is `PLYNET`, the version and the cells in a tuple as a byte each, then for each weight that
//! is not 0 its index and its value in four bytes each, and last an FNV-1a checksum of all that in eight.
//! Numbers have their lowest byte first.

use super::board::Board;
use super::{G2048, Plain};
use crate::error::{Result, refuse};
use crate::game::{Cell, CustomFeature, Kind, Position, RawMark, Side};
use std::any::Any;

const MAGIC: &[u8] = b"PLYNET";
const VERSION: u8 = 1;
const FOURS: [&[Cell]; 5] = [&[0, 1, 2, 3], &[4, 5, 6, 7], &[0, 1, 4, 5], &[1, 2, 5, 6], &[5, 6, 9, 10]];
const FIVES: [&[Cell]; 4] = [&[0, 1, 2, 3, 4], &[4, 5, 6, 7, 8], &[0, 1, 2, 4, 5], &[4, 5, 6, 8, 9]];

/// The most look-ups for one board.
pub const LOOK_UPS: usize = 40;

pub struct Network {
    /// The cells in each tuple: 4 or 5.
    pub size: u8,
    pub weights: Vec<f32>,
}

#[inline(always)]
fn twins(board: Board) -> [u64; 8] {
    let mirror = |b: u64| {
        let b = (b & 0x00ff_00ff_00ff_00ff) << 8 | (b >> 8) & 0x00ff_00ff_00ff_00ff;
        (b & 0x0f0f_0f0f_0f0f_0f0f) << 4 | (b >> 4) & 0x0f0f_0f0f_0f0f_0f0f
    };
    let flip = |b: u64| {
        let b = b.rotate_left(32);
        (b & 0x0000_ffff_0000_ffff) << 16 | (b >> 16) & 0x0000_ffff_0000_ffff
    };
    let (plain, turned) = (board.0, board.transposed().0);
    let (a, b) = (mirror(plain), mirror(turned));
    [plain, a, flip(plain), flip(a), turned, b, flip(turned), flip(b)]
}

impl Network {
    pub fn new(size: u64) -> Result<Self> {
        let count = match size {
            4 => FOURS.len() << 16,
            5 => FIVES.len() << 20,
            _ => refuse!("A network's tuples have 4 cells or 5."),
        };
        Ok(Self { size: size as u8, weights: vec![0.0; count] })
    }

    /// Visits the index of each weight that counts on this board: every tuple's, for one twin after another.
    #[inline(always)]
    pub fn look_up(&self, board: Board, mut visit: impl FnMut(usize)) {
        let twins = twins(board);
        if self.size == 4 {
            for b in twins {
                let square = |first: u32| (b >> (4 * first) & 0xff | b >> (4 * first + 8) & 0xff00) as usize;
                let indices =
                    [b as usize & 0xffff, (b >> 16) as usize & 0xffff, square(0), square(1), square(5)];
                indices.into_iter().enumerate().for_each(|(tuple, index)| visit(tuple << 16 | index));
            }
        } else {
            for b in twins {
                let block = |b: u64| b & 0xfff | b >> 4 & 0xff000;
                let indices = [b & 0xfffff, b >> 16 & 0xfffff, block(b), block(b >> 16)];
                indices
                    .into_iter()
                    .enumerate()
                    .for_each(|(tuple, index)| visit(tuple << 20 | index as usize));
            }
        }
    }

    #[inline(always)]
    pub fn rate(&self, board: Board) -> f32 {
        // Four sums at once, since each addition waits for the one before it.
        let (mut sums, mut turn) = ([0.0; 4], 0);
        self.look_up(board, |index| {
            sums[turn % 4] += self.weights[index];
            turn += 1;
        });
        (sums[0] + sums[1]) + (sums[2] + sums[3])
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes =
            Vec::with_capacity(16 + 8 * self.weights.iter().filter(|&&weight| weight != 0.0).count());
        bytes.extend(MAGIC.iter().chain(&[VERSION, self.size]));
        for (index, weight) in (0u32..).zip(&self.weights).filter(|entry| *entry.1 != 0.0) {
            bytes.extend(index.to_le_bytes().into_iter().chain(weight.to_le_bytes()));
        }
        bytes.extend(checksum(&bytes));
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let Some([version, size, rest @ ..]) = bytes.strip_prefix(MAGIC) else {
            refuse!("This is not a Plyground network file.");
        };
        if *version != VERSION {
            refuse!("This network has format version {version}, and this release reads version {VERSION}.");
        }
        let entries = match rest.as_chunks::<8>() {
            ([entries @ .., sum], []) if *sum == checksum(&bytes[..bytes.len() - 8]) => entries,
            _ => refuse!("This network file is damaged: it is cut short, or its checksum is wrong."),
        };
        let mut network = Self::new((*size).into())?;
        for &[a, b, c, d, e, f, g, h] in entries {
            let value = f32::from_le_bytes([e, f, g, h]);
            match network.weights.get_mut(u32::from_le_bytes([a, b, c, d]) as usize) {
                Some(weight) if value.abs() < 1e30 => *weight = value,
                _ => refuse!("This network file is damaged: a weight is out of range."),
            }
        }
        Ok(network)
    }
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step).to_le_bytes()
}

#[inline]
fn board_of(position: &dyn Position) -> Board {
    let position = position as &dyn Any;
    let twin = position.downcast_ref::<G2048>().map(|twin| twin.board);
    twin.or_else(|| position.downcast_ref().map(Plain::packed)).unwrap_or(Board::EMPTY)
}

impl CustomFeature for Network {
    fn value(&self, position: &dyn Position, _: Side, _: &[f64], _: &mut Vec<f64>) -> f64 {
        let mut sum = 0.0;
        self.look_up(board_of(position), |index| sum += f64::from(self.weights[index]));
        sum
    }

    fn marks(&self, position: &dyn Position, _: Side, _: &[f64]) -> Vec<RawMark> {
        let tuples = if self.size == 4 { &FOURS[..] } else { &FIVES };
        // A board whose tiles are their own cells' numbers shows where each twin's cells come from.
        let places = twins(Board(0xfedc_ba98_7654_3210)).map(Board);
        let mut shapes = places.iter().flat_map(|place| {
            tuples
                .iter()
                .map(|tuple| tuple.iter().map(|&cell| Cell::from(place.rank(cell))).collect::<Vec<_>>())
        });
        let mut marks = Vec::new();
        self.look_up(board_of(position), |index| {
            let (cells, amount) = (shapes.next().unwrap_or_default(), self.weights[index].into());
            marks.push(RawMark { kind: Kind::Tuple, cells, amount });
        });
        marks
    }

    fn cost(&self) -> u32 {
        2
    }
}
