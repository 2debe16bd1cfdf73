//! The seven pieces, their shapes in each turn, and collections of them.

/// A tetromino, by its index in `IOTSZJL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece(u8);

const LETTERS: &[u8; 7] = b"IOTSZJL";

impl Piece {
    pub const I: Self = Self(0);
    pub const T: Self = Self(2);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..7).map(Self)
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::all().find(|piece| piece.letter() == letter.to_ascii_uppercase())
    }

    pub fn letter(self) -> char {
        char::from(LETTERS[usize::from(self.0)])
    }

    pub fn from_code(code: u8) -> Option<Self> {
        (1..=7).contains(&code).then(|| Self(code - 1))
    }

    /// Its number in a picture, from 1 to 7.
    pub fn code(self) -> u8 {
        self.0 + 1
    }

    /// How many of its four turns differ in shape.
    pub fn distinct_turns(self) -> u8 {
        [2, 1, 4, 2, 2, 4, 4][usize::from(self.0)]
    }

    /// Its shape after `turn` quarter turns clockwise from the SRS spawn state.
    pub fn shape(self, turn: u8) -> &'static Shape {
        &SHAPES[usize::from(self.0)][usize::from(turn % 4)]
    }
}

/// A turned piece, measured from the bottom left of the smallest rectangle around it.
#[derive(Clone, Copy)]
pub struct Shape {
    pub width: u8,
    pub height: u8,
    /// Bit x of `rows[y]` is the cell (x, y).
    pub rows: [u8; 4],
    /// Bit y of `columns[x]` is the same.
    pub columns: [u8; 4],
    /// The same again in four bits for each column, with the top row lowest.
    pub nibbles: u16,
    /// The y of each column's lowest cell.
    pub underside: [u8; 4],
    /// The y of each column's top cell, plus 1.
    pub skyline: [u8; 4],
    /// Where the rectangle lies in the square that SRS turns.
    pub inset: (u8, u8),
}

impl Shape {
    const BLANK: Self = Self {
        width: 0,
        height: 0,
        rows: [0; 4],
        columns: [0; 4],
        nibbles: 0,
        underside: [4; 4],
        skyline: [0; 4],
        inset: (4, 4),
    };

    /// (x, y) of each cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..16).map(|i| (i % 4, 3 - i / 4)).filter(|&(x, y)| self.rows[y] >> x & 1 == 1)
    }

    const fn around(cells: Cells) -> Self {
        let mut shape = Self::BLANK;
        let mut i = 0;
        while i < 4 {
            shape.inset = (lesser(shape.inset.0, cells[i].0), lesser(shape.inset.1, cells[i].1));
            i += 1;
        }
        while i > 0 {
            i -= 1;
            let (x, y) = (cells[i].0 - shape.inset.0, cells[i].1 - shape.inset.1);
            shape.width = greater(shape.width, x + 1);
            shape.height = greater(shape.height, y + 1);
            shape.rows[y as usize] |= 1 << x;
            shape.columns[x as usize] |= 1 << y;
            shape.underside[x as usize] = lesser(shape.underside[x as usize], y);
            shape.skyline[x as usize] = greater(shape.skyline[x as usize], y + 1);
        }
        while i < 4 {
            let (x, y) = (cells[i].0 - shape.inset.0, cells[i].1 - shape.inset.1);
            shape.nibbles |= 1 << (4 * x + shape.height - 1 - y);
            i += 1;
        }
        shape
    }
}

// `Ord::min` and `Ord::max` cannot be called in a constant.
const fn lesser(a: u8, b: u8) -> u8 {
    if a < b { a } else { b }
}

const fn greater(a: u8, b: u8) -> u8 {
    if a > b { a } else { b }
}

type Cells = [(u8, u8); 4];

/// The side of each piece's SRS square, and its cells there as it spawns, with y upwards.
const SPAWN_STATES: [(u8, Cells); 7] = [
    (4, [(0, 2), (1, 2), (2, 2), (3, 2)]),
    (2, [(0, 0), (1, 0), (0, 1), (1, 1)]),
    (3, [(0, 1), (1, 1), (2, 1), (1, 2)]),
    (3, [(0, 1), (1, 1), (1, 2), (2, 2)]),
    (3, [(1, 1), (2, 1), (0, 2), (1, 2)]),
    (3, [(0, 1), (1, 1), (2, 1), (0, 2)]),
    (3, [(0, 1), (1, 1), (2, 1), (2, 2)]),
];

static SHAPES: [[Shape; 4]; 7] = {
    let mut shapes = [[Shape::BLANK; 4]; 7];
    let mut piece = 0;
    while piece < 7 {
        let (side, mut cells) = SPAWN_STATES[piece];
        let mut turn = 0;
        while turn < 4 {
            shapes[piece][turn] = Shape::around(cells);
            let mut i = 0;
            while i < 4 {
                cells[i] = (cells[i].1, side - 1 - cells[i].0);
                i += 1;
            }
            turn += 1;
        }
        piece += 1;
    }
    shapes
};

/// A turned piece at a place: `x` is that of its leftmost cell and `y` that of its lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub piece: Piece,
    pub turn: u8,
    pub x: u8,
    pub y: u8,
}

impl Placement {
    pub fn shape(self) -> &'static Shape {
        self.piece.shape(self.turn)
    }

    /// The same cells by the fewest turns, so that S2 is S0.
    pub fn canonical(self) -> Self {
        Self { turn: self.turn % self.piece.distinct_turns(), ..self }
    }

    /// (x, y) of each cell, even above the board.
    pub fn cells(self) -> impl Iterator<Item = (usize, usize)> {
        self.shape().cells().map(move |(x, y)| (usize::from(self.x) + x, usize::from(self.y) + y))
    }

    /// Each row that it reaches, from the lowest, as (y, its cells there).
    pub fn rows(self) -> impl Iterator<Item = (usize, u16)> {
        let shape = self.shape();
        let rows = shape.rows.iter().take(shape.height.into());
        (usize::from(self.y)..).zip(rows.map(move |&row| u16::from(row) << self.x))
    }

    pub fn pack(self) -> u32 {
        u32::from_le_bytes([self.piece.code(), self.turn, self.x, self.y])
    }

    pub fn unpack(packed: u32) -> Option<Self> {
        let [code, turn, x, y] = packed.to_le_bytes();
        Piece::from_code(code).filter(|_| turn < 4).map(|piece| Self { piece, turn, x, y })
    }
}

/// The known pieces: three bits for each one's code, with the piece in hand lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Queue(u64);

impl Queue {
    pub const LIMIT: usize = 21;

    pub fn len(self) -> usize {
        (u64::BITS - self.0.leading_zeros()).div_ceil(3) as usize
    }

    pub fn first(self) -> Option<Piece> {
        Piece::from_code((self.0 & 7) as u8)
    }

    pub fn pieces(mut self) -> impl Iterator<Item = Piece> {
        std::iter::from_fn(move || self.pop_front())
    }

    pub fn pop_front(&mut self) -> Option<Piece> {
        let first = self.first();
        self.0 >>= 3;
        first
    }

    /// There must be room, as there is after `pop_front`.
    pub fn push_front(&mut self, piece: Piece) {
        self.0 = self.0 << 3 | u64::from(piece.code());
    }

    /// Does nothing to a full queue.
    pub fn push_back(&mut self, piece: Piece) {
        if self.len() < Self::LIMIT {
            self.0 |= u64::from(piece.code()) << (3 * self.len());
        }
    }
}

/// What is left in a 7-bag. An empty one is refilled by the next deal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bag(u8);

impl Bag {
    pub const FULL: Self = Self(0x7f);

    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        Piece::all().filter(move |piece| self.0 >> piece.0 & 1 == 1)
    }

    pub fn refilled(self) -> Self {
        if self.0 == 0 { Self::FULL } else { self }
    }

    pub fn with(self, piece: Piece) -> Self {
        Self(self.0 | 1 << piece.0)
    }

    pub fn without(self, piece: Piece) -> Self {
        Self(self.0 & !(1 << piece.0))
    }
}
