//! Writing positions, and writing and reading moves. `T2x3y0` is the T after two quarter turns
//! clockwise, with its leftmost cell at x = 3 and its lowest at y = 0; a straight drop has no `y`.
//! The first piece to leave cells above the board ends in `up`. Without that they are lost, so that
//! a game stored before cells could stay there replays as it was played.
//! Under `bonuses` a T-spin adds `spin` or `mini`, and a drop of other points than usual adds them: `T2x3y0spind12`.

use super::board::{Board, OVERHANG_ROWS};
use super::pieces::{Piece, Placement};
use super::reach::Reach;
use super::scoring::{MAX_DROP_POINTS, Manner, Spin};
use super::{Step, Tetris};
use crate::error::{Result, refuse};
use crate::text::{is_invisible, quoted};

const STAYS_UP: &str = "up";
const SPINS: [(Spin, &str); 3] = [(Spin::Full, "spin"), (Spin::Mini, "mini"), (Spin::None, "")];

/// The text of `position` with these cell codes, less any `over`. Missing cells are empty.
pub fn position_text(position: &Tetris, codes: &[u8]) -> String {
    let board = &position.board;
    let mut text = String::new();
    for y in (0..board.height()).rev() {
        let row = || board.row_cells(y).map(|cell| codes.get(usize::from(cell)).copied().unwrap_or(0));
        if y > 0 && text.is_empty() && !position.height_from_rows && row().all(|code| code == 0) {
            continue;
        }
        // A last row of nothing but letters could be taken for the queue.
        let lettered = y > 0 || row().any(|code| code == 0);
        text.extend(row().map(|code| match Piece::from_code(code) {
            Some(piece) if lettered => piece.letter(),
            _ if code == 0 => '.',
            _ => '#',
        }));
        if y > 0 {
            text.push('/');
        }
    }
    if position.queue.first().is_some() {
        text.push(' ');
        text.extend(position.queue.pieces().map(Piece::letter));
    }
    if let Some(piece) = position.hold {
        text.push_str(if position.hold_used { " held=" } else { " hold=" });
        text.push(piece.letter());
    }
    if let Some(bag) = position.bag {
        text.push_str(" bag=");
        text.extend(bag.pieces().map(Piece::letter));
    }
    if let Some(streak) = position.streak {
        text.extend((streak.combo > 0).then(|| format!(" combo={}", streak.combo)));
        text.extend(streak.back_to_back.then_some(" backtoback=yes"));
    }
    let mut separator = " above=";
    for up in (0..OVERHANG_ROWS).rev().skip_while(|up| board.row_or_overhang(board.height() + up) == 0) {
        let letter = |code| Piece::from_code(code).map_or(if code == 0 { '.' } else { '#' }, Piece::letter);
        text.push_str(std::mem::replace(&mut separator, ","));
        text.extend(position.overhang_codes(up).map(letter));
    }
    text
}

pub fn step_text(position: &Tetris, step: Step) -> String {
    let place = |at: Placement| match position.board.is_tuck(at) {
        true => format!("{}{}x{}y{}", at.piece.letter(), at.turn, at.x, at.y),
        false => format!("{}{}x{}", at.piece.letter(), at.turn, at.x),
    };
    match step {
        Step::Place(at, Manner { spin, drop }) => {
            let up = if position.starts_overhang(at) { STAYS_UP } else { "" };
            let spin = SPINS.iter().find(|known| known.0 == spin).map_or("", |known| known.1);
            place(at) + up + spin + &drop.map_or(String::new(), |drop| format!("d{drop}"))
        }
        Step::PlaceCut(at) => place(at),
        Step::Deal(piece) => piece.letter().into(),
        Step::Hold => "hold".into(),
    }
}

pub fn step_label(board: &Board, step: Step) -> String {
    let (at, spin) = match step {
        Step::Place(at, manner) => (at, manner.spin),
        Step::PlaceCut(at) => (at, Spin::None),
        Step::Deal(piece) => return format!("{} piece", piece.letter()),
        Step::Hold => return "Hold".into(),
    };
    let pose = match (at.piece.distinct_turns(), at.turn) {
        (1, _) => "",
        (_, 0) => " flat",
        (2, _) => " upright",
        (_, 1) => " turned right",
        (_, 2) => " upside down",
        _ => " turned left",
    };
    let label = format!("{}{pose}, column {}", at.piece.letter(), at.x + 1);
    match spin {
        Spin::None if board.is_tuck(at) => format!("{label}, tucked into row {}", at.y + 1),
        Spin::None => label,
        _ => format!("{label}, spun into row {}", at.y + 1),
    }
}

pub fn read_move(position: &Tetris, text: &str) -> Result<Step> {
    let Some(piece) = position.in_hand() else {
        let cause = if position.over { "the game is over" } else { "no piece is in hand" };
        refuse!("There is no move to play: {cause}.");
    };
    let visible = text.chars().filter(|&c| !c.is_whitespace() && !is_invisible(c));
    let plain: String = visible.map(|c| c.to_ascii_lowercase()).collect();
    if plain == "hold" {
        if position.hold_used {
            refuse!("The hold has been used this turn. Place the {} first.", piece.letter());
        }
        return Ok(Step::Hold);
    }
    let (text, letter) = (quoted(text), piece.letter());
    let (plain, manner) = without_manner(&plain);
    let staying = plain.strip_suffix(STAYS_UP);
    let step = |at| {
        if manner != Manner::default() {
            check_manner(position, at, manner, &text)?;
        }
        // Games with bonuses began after cells could stay.
        Ok(match staying.is_none() && position.streak.is_none() && position.starts_overhang(at) {
            true => Step::PlaceCut(at),
            false => Step::Place(at, position.scored(at, manner)),
        })
    };
    let Some((named, turn, x, y)) = move_parts(staying.unwrap_or(plain)) else {
        refuse!(
            "{text} is not a move. Write the piece, its quarter turns clockwise (0 to 3) and the x of its \
             leftmost cell, as in {letter}0x0, or \"hold\". A tuck adds the y of its lowest cell: \
             {letter}0x0y0."
        );
    };
    if let Some(other) = named.filter(|&named| named != piece) {
        refuse!("{text} places the {}, but the piece in hand is the {letter}.", other.letter());
    }
    let board = &position.board;
    let at = Placement { piece, turn, x, y: y.unwrap_or(0) }.canonical();
    if !board.is_between_walls(at) {
        let last = board.width() - usize::from(at.shape().width);
        refuse!("{text} goes through the right wall. In this turn, x runs from 0 to {last}.");
    }
    if y.is_none() {
        return step(board.straight_drop(piece, at.turn, x));
    }
    if !board.fits(at) {
        refuse!("{text} overlaps a filled cell.");
    }
    let rest = board.fall(at);
    if rest != at {
        refuse!("{text} rests on nothing: the piece would fall to y{}.", rest.y);
    }
    step(at)
}

/// Takes the spin and the drop's points off the end of a move in lower case.
fn without_manner(text: &str) -> (&str, Manner) {
    let dropped = text.rsplit_once('d').and_then(|(rest, digits)| Some((rest, Some(number(digits)?))));
    let (text, drop) = dropped.unwrap_or((text, None));
    let spun = SPINS.iter().find_map(|&(spin, word)| Some((text.strip_suffix(word)?, Manner { spin, drop })));
    spun.unwrap_or((text, Manner::default()))
}

fn check_manner(position: &Tetris, at: Placement, manner: Manner, text: &str) -> Result<()> {
    if position.streak.is_none() {
        refuse!("{text} has a spin or points for its drop, which count only under the option bonuses.");
    }
    if manner.drop > Some(MAX_DROP_POINTS) {
        refuse!("{text} has too many points for a drop: the limit is {MAX_DROP_POINTS}.");
    }
    let spins = || Reach::new(&position.board, at.piece).spin(&position.board, at);
    if manner.spin != Spin::None && manner.spin > spins() {
        refuse!(
            "{text} is no such T-spin: the piece cannot turn into that place with enough corners filled."
        );
    }
    Ok(())
}

/// The piece, turn, x and y of a move in lower case.
fn move_parts(text: &str) -> Option<(Option<Piece>, u8, u8, Option<u8>)> {
    let piece = Piece::from_letter(text.chars().next()?);
    let (turn, place) = text.get(usize::from(piece.is_some())..)?.split_once('x')?;
    let (x, y) = match place.split_once('y') {
        Some((x, y)) => (x, Some(number(y)?)),
        None => (place, None),
    };
    Some((piece, number(turn).filter(|&turn| turn < 4)?, number(x)?, y))
}

/// Reads digits. Too large a number becomes 255, which every caller finds out of range.
pub fn number(digits: &str) -> Option<u8> {
    let add = |sum: u8, c: u8| c.is_ascii_digit().then(|| sum.saturating_mul(10).saturating_add(c - b'0'));
    digits.bytes().try_fold(0, add).filter(|_| !digits.is_empty())
}
