//! A scripted board as a painter and a typed feature see it. What a move did is found by comparing two boards.

use super::position::sign;
use super::{Script, Scripted};
use crate::game::{
    BoardLayout, Cell, CellFacts, Drawing, Move, Picture, Piece, Side, Stat, Token, Totals, write_sides_of,
};

impl Script {
    pub(super) fn piece(&self, value: f64) -> Option<&Piece> {
        self.look.pieces.get((value.abs() as usize).wrapping_sub(1))
    }

    /// 1 for what is the first side's, −1 for the second's, and 0 for an empty cell or a block.
    pub(super) fn owner(&self, value: f64) -> f64 {
        let is_block = self.piece(value).is_some_and(|piece| piece.token == Token::Block);
        if value == 0.0 || is_block { 0.0 } else { value.signum() }
    }
}

fn code(value: f64) -> u8 {
    (2.0 * value.abs() - f64::from(value > 0.0)) as u8
}

impl Drawing for Scripted {
    fn cell_facts(&self) -> Option<&dyn CellFacts> {
        Some(self)
    }

    fn picture(&self) -> Picture {
        let (script, cells) = (&self.script, self.cells());
        let mut picture = Picture {
            width: script.size.width as u32,
            height: script.size.height as u32,
            cells: cells.iter().copied().map(code).collect(),
            look: Some(Box::new(script.look.clone())),
            ..Picture::default()
        };
        let Some((step, before)) = &self.last else { return picture };
        let (path, before) = (&script.step(before, *step).cells, &before.values);
        let changed = (0..).zip(cells).filter(|&(cell, &value)| value != before[usize::from(cell)]);
        picture.placed.extend(path.last());
        picture.accents = changed.map(|cell| cell.0).filter(|cell| !path.contains(cell)).collect();
        picture.slides =
            path.windows(2).map(|hop| (hop[0], hop[1], code(before[usize::from(path[0])]))).collect();
        picture
    }

    fn move_cells(&self, step: Move) -> Vec<Cell> {
        self.script.step(&self.board, step).cells.clone()
    }

    fn piece_name(&self, cell: Cell) -> Option<String> {
        self.script.piece(*self.cells().get(usize::from(cell))?).map(|piece| piece.name.clone())
    }

    fn stats(&self, totals: &Totals) -> Vec<Stat> {
        let score =
            (self.is_alone() && self.script.has_score).then(|| Stat { name: "points", value: self.score() });
        score
            .into_iter()
            .chain(self.is_alone().then_some(Stat { name: "moves", value: totals.moves as f64 }))
            .collect()
    }

    fn note(&self) -> Option<String> {
        self.script.sure(&self.board.values, self.script.rulebook.note(self.board.numbers()))
    }
}

impl CellFacts for Scripted {
    fn layout(&self) -> BoardLayout {
        let Script { size, facts, .. } = *self.script;
        BoardLayout { width: size.width, height: size.height, facts, lines: Vec::new(), definitions: &[] }
    }

    /// A board of counts has its `value` first, and one of pieces has a flag for each kind last.
    fn fact(&self, fact: usize, me: Side, out: &mut [f64]) {
        let cells = Scripted::cells(self);
        let mut write =
            |of: &dyn Fn(f64) -> f64| out.iter_mut().zip(cells).for_each(|(out, &value)| *out = of(value));
        let owner =
            |cell: usize| (self.script.owner(cells[cell]) * f64::from(sign(me))).rem_euclid(3.0) as u8;
        match fact.checked_sub(self.script.look.pieces.is_empty().into()) {
            None => CellFacts::cells(self, me, out),
            Some(own @ ..3) => write_sides_of(own, out, owner),
            Some(3) => write(&|value| f64::from(value != 0.0)),
            Some(flag) => write(&|value| f64::from(value.abs() == (flag - 3) as f64)),
        }
    }

    fn cells(&self, me: Side, out: &mut [f64]) {
        for (out, &value) in out.iter_mut().zip(Scripted::cells(self)) {
            *out = if me == 1 && self.script.owner(value) != 0.0 { -value } else { value };
        }
    }
}
