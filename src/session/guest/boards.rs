//! The boards that a program holds while it is called, and the answers to what it asks of them. During a search they
//! also keep a record of its calls.

use super::BoardId;
use crate::error::{Error, Result, refuse};
use crate::game::{Actor, Move, Outcome, Side};
use crate::session::erased::AnyPosition;
use crate::text::{find, quoted, same_name};
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// In one call of `evaluate` or `search`.
const MAX_BOARDS: usize = 200_000;

pub struct Board {
    id: BoardId,
    pub position: Box<dyn AnyPosition>,
    /// Whose cells are positive. It stays the same from move to move.
    pub side: Side,
    /// Whether that side made the last move.
    has_moved: bool,
    /// The overlay has emptied or filled this cell.
    pub flipped: Option<usize>,
    /// Its place in the search that is being watched.
    node: Option<usize>,
}

/// What a search did. It comes from a sandbox, so its reader trusts none of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Calls {
    /// Each node but the root, which is 0: its parent, and the step from there.
    pub nodes: Vec<(usize, u32)>,
    /// In their order: a node, and whether it was rated or else asked for its moves.
    pub visits: Vec<(usize, bool)>,
}

pub type Rating = Rc<dyn Fn(&dyn AnyPosition) -> Result<f64>>;

struct Watch {
    calls: Calls,
    known: BTreeMap<(usize, u32), usize>,
    rating: Rating,
}

#[derive(Default)]
struct Boards {
    /// By rising id.
    held: Vec<Board>,
    last_id: BoardId,
    watch: Option<Watch>,
    /// In a tournament, the features that are banned. There `evaluate` may not look ahead either.
    banned: Option<Vec<String>>,
}

thread_local! {
    static BOARDS: Cell<Option<Box<Boards>>> = const { Cell::new(None) };
}

/// They are taken out and put back: a program's stack may overflow in here, which would leave a `RefCell` borrowed.
fn with_boards<T>(work: impl FnOnce(&mut Boards) -> T) -> T {
    let mut boards = BOARDS.take().unwrap_or_default();
    let result = work(&mut boards);
    BOARDS.set(Some(boards));
    result
}

impl Boards {
    fn get(&self, id: BoardId) -> Result<&Board> {
        let at = self.held.binary_search_by_key(&id, |board| board.id);
        at.map(|at| &self.held[at])
            .map_err(|_| Error::new("This board was kept from an earlier call. Keep its rows instead."))
    }

    fn add(&mut self, board: Board) -> BoardId {
        self.last_id += 1;
        self.held.push(Board { id: self.last_id, ..board });
        self.last_id
    }

    fn visit(&mut self, id: BoardId, is_rated: bool) -> Result<&Board> {
        if let Some((node, watch)) = self.get(id)?.node.zip(self.watch.as_mut()) {
            if watch.calls.visits.len() == 2 * MAX_BOARDS {
                return Err(too_many());
            }
            watch.calls.visits.push((node, is_rated));
        }
        self.get(id)
    }
}

fn too_many() -> Error {
    Error::new(format!("One call may look at {MAX_BOARDS} positions, and this one goes on."))
}

impl Board {
    pub fn new(position: Box<dyn AnyPosition>, side: Side, flipped: Option<usize>) -> Self {
        Self { id: 0, has_moved: position.last_mover() == side, position, side, flipped, node: None }
    }

    /// In reading order, written over `cells`. See [`crate::game::CellFacts::cells`].
    pub fn write_cells(&self, cells: &mut [f64]) {
        self.position.cell_facts().inspect(|facts| facts.cells(self.side, cells));
        if let Some(cell) = self.flipped.and_then(|cell| cells.get_mut(cell)) {
            *cell = f64::from(*cell == 0.0);
        }
    }

    pub fn cells(&self, count: usize) -> Vec<f64> {
        let mut cells = vec![0.0; count];
        self.write_cells(&mut cells);
        cells
    }

    /// 1 if I am to move, −1 if the opponent is, and 0 for chance. Where nobody is, it goes on alternating.
    pub fn turn(&self) -> i32 {
        match self.position.actor() {
            Actor::Player(side) if side == self.side => 1,
            Actor::Chance => 0,
            Actor::Nobody(_) if !self.has_moved || self.position.is_solitaire() => 1,
            _ => -1,
        }
    }

    /// 1 if I have won, −1 if I have lost, and 0 for a draw.
    pub fn outcome(&self) -> Option<i32> {
        outcome(self.position.as_ref(), self.side)
    }
}

pub fn outcome(position: &dyn AnyPosition, side: Side) -> Option<i32> {
    match position.actor() {
        Actor::Nobody(Outcome::Lost(loser)) => Some(if loser == side { -1 } else { 1 }),
        Actor::Nobody(Outcome::Draw) => Some(0),
        Actor::Nobody(Outcome::Rated) if position.is_solitaire() => Some(0),
        _ => None,
    }
}

/// Lends `board` to a program for one call. All that the call makes of it ends with the call.
pub fn lend<T>(board: Board, call: impl FnOnce(BoardId) -> T) -> T {
    let (before, id) = with_boards(|boards| (boards.held.len(), boards.add(board)));
    let result = call(id);
    with_boards(|boards| boards.held.truncate(before));
    result
}

/// The same for a search, which rates its leaves by `rating`.
pub fn watch<T>(board: Board, rating: Rating, call: impl FnOnce(BoardId) -> T) -> (T, Calls) {
    with_boards(|boards| {
        boards.watch = Some(Watch { calls: Calls::default(), known: BTreeMap::new(), rating })
    });
    let result = lend(Board { node: Some(0), ..board }, call);
    (result, with_boards(|boards| boards.watch.take()).map(|watch| watch.calls).unwrap_or_default())
}

/// During this call, `evaluate` keeps to a tournament's rules.
pub fn restricted<T>(banned: &[String], call: impl FnOnce() -> T) -> T {
    with_boards(|boards| boards.banned = Some(banned.to_vec()));
    let result = call();
    with_boards(|boards| boards.banned = None);
    result
}

pub fn read<T>(id: BoardId, read: impl FnOnce(&Board) -> T) -> Result<T> {
    with_boards(|boards| boards.get(id).map(read))
}

/// To ask how a finished game ended is to rate it.
pub fn outcome_of(id: BoardId) -> Result<Option<i32>> {
    with_boards(|boards| {
        let outcome = boards.get(id)?.outcome();
        outcome.map(|_| boards.visit(id, true)).transpose()?;
        Ok(outcome)
    })
}

/// A player's moves, or what chance may do.
pub fn moves(id: BoardId) -> Result<Vec<String>> {
    with_boards(|boards| {
        let position = &boards.visit(id, false)?.position;
        Ok(position.steps().into_iter().map(|step| position.move_text(step)).collect())
    })
}

/// The probability of each of those, where chance acts.
pub fn probabilities(id: BoardId) -> Result<Vec<f64>> {
    read(id, |Board { position, .. }| {
        if position.actor() != Actor::Chance {
            refuse!("Chance does not act here. It does where board.turn is 0.");
        }
        let mut chances = Vec::new();
        position.chances(&mut chances);
        Ok(chances.into_iter().map(|chance| chance.1).collect())
    })?
}

fn step_named(position: &dyn AnyPosition, text: &str) -> Result<Move> {
    let steps = position.steps();
    if steps.is_empty() {
        refuse!("The game is over, so {} cannot be played.", quoted(text));
    }
    let listed = steps.iter().copied().find(|&step| position.move_text(step) == text);
    listed
        .or_else(|| position.read_move(text).ok().filter(|step| steps.contains(step)))
        .ok_or_else(|| Error::new(format!("{} is not among board.moves().", quoted(text))))
}

pub fn play(id: BoardId, text: &str) -> Result<BoardId> {
    with_boards(|boards| {
        let board = boards.get(id)?;
        if boards.banned.is_some() && board.node.is_none() {
            refuse!("In a tournament evaluate may not call board.play, since all search as many positions.");
        }
        if boards.held.len() >= MAX_BOARDS {
            return Err(too_many());
        }
        let step = step_named(board.position.as_ref(), text)?;
        let has_moved = if board.turn() == 0 { board.has_moved } else { board.turn() == 1 };
        let mut next = Board { has_moved, ..Board::new(board.position.after(step), board.side, None) };
        if let Some((parent, Watch { calls, known, .. })) = board.node.zip(boards.watch.as_mut()) {
            next.node = Some(*known.entry((parent, step.0)).or_insert_with(|| {
                calls.nodes.push((parent, step.0));
                calls.nodes.len()
            }));
        }
        Ok(boards.add(next))
    })
}

pub fn feature(id: BoardId, name: &str) -> Result<f64> {
    with_boards(|boards| {
        let Board { position, side, .. } = boards.get(id)?;
        let infos = position.features();
        let exact = infos.iter().position(|info| info.name == name);
        let by_alias =
            || infos.iter().position(|info| info.alias.is_some_and(|alias| same_name(alias, name)));
        let by_likeness = || find("feature", name, &infos.iter().map(|info| info.name).collect::<Vec<_>>());
        let feature = exact.or_else(by_alias).map_or_else(by_likeness, Ok)?;
        if boards.banned.iter().flatten().any(|banned| banned == infos[feature].name) {
            refuse!("The rules ban the feature {}.", quoted(infos[feature].name));
        }
        Ok(position.feature_value(feature, *side))
    })
}

/// What `evaluate` gives inside a search. The rating may call the program again.
pub fn rate(id: BoardId) -> Result<f64> {
    let (position, rating) = with_boards(|boards| {
        let position = boards.visit(id, true)?.position.boxed();
        Ok::<_, Error>((position, boards.watch.as_ref().map(|watch| watch.rating.clone())))
    })?;
    rating.ok_or_else(|| Error::new("No search is under way."))?(position.as_ref())
}
