//! What a move is said to do, read from the words and checked on the pictures of the boards that it leads to.

use crate::game::{Actor, Cell, Effect, Move, Outcome, Saying, Share, in_words};
use crate::session::Session;
use crate::session::erased::AnyPosition;

const PIECES: [(&str, i32); 6] =
    [("pawn", 1), ("knight", 3), ("bishop", 3), ("rook", 5), ("queen", 9), ("king", 0)];

struct Claim<'a> {
    root: &'a dyn AnyPosition,
    after: Box<dyn AnyPosition>,
    /// At the end of the effect's line.
    end: Box<dyn AnyPosition>,
    effect: &'a Effect,
}

/// `rival` is the line of the move that it is compared with.
pub fn holds(root: &dyn AnyPosition, step: Move, rival: &[Move], effect: &Effect) -> bool {
    let plies = if effect.words.ends_with("a move later") { effect.line.len() } else { 1 };
    let plies = plies + usize::from(rival.first().copied() == root.hold_move());
    let other = rival.iter().take(plies).fold(root.boxed(), |position, &step| position.after(step));
    holds_beside(root, step, other.as_ref(), effect)
}

fn holds_beside(root: &dyn AnyPosition, step: Move, other: &dyn AnyPosition, effect: &Effect) -> bool {
    // The words after "which" are those of the next move.
    if let Some((_, words)) = effect.words.split_once(", which ").filter(|_| effect.words.contains('^')) {
        let (after, mut words) = (root.after(step), words.replace('^', "~"));
        if !root.is_solitaire() {
            let swaps = [
                ("{your}", "#1"),
                ("{you}", "#2"),
                ("{their}", "{your}"),
                ("{them}", "{you}"),
                ("#1", "{their}"),
                ("#2", "{them}"),
            ];
            words = swaps.iter().fold(words, |words, (from, to)| words.replace(from, to));
        }
        let moved = |&cell: &Cell| {
            after.picture().slides.iter().find(|slide| slide.0 == cell).map_or(cell, |slide| slide.1)
        };
        let rings = effect
            .rings
            .iter()
            .skip(usize::from(root.is_solitaire()))
            .map(|ring| ring.iter().map(moved).collect())
            .collect();
        let next = Effect { words, rings, line: effect.line[1..].to_vec(), ..effect.clone() };
        return holds_beside(after.as_ref(), effect.line[1], other, &next);
    }
    let line = if effect.line.is_empty() { &[step][..] } else { &effect.line };
    let end = line.iter().fold(root.boxed(), |position, &step| {
        assert!(position.steps().contains(&step) || position.hold_move() == Some(step));
        position.after(step)
    });
    let claim = Claim { root, after: root.after(step), end, effect };
    let by_rules = match root.info().name {
        "connect4" | "tictactoe" => claim.in_a_row(step),
        "othello" => claim.othello(step),
        "nim" => claim.nim(),
        "2048" => claim.g2048(),
        "tetris" => claim.tetris(step),
        _ => claim.chess(step),
    };
    line[0] == step && by_rules.unwrap_or_else(|| claim.by_feature(other))
}

fn can_win_now(position: &dyn AnyPosition) -> bool {
    let Actor::Player(side) = position.actor() else { return false };
    position.steps().iter().any(|&step| position.after(step).winner() == Some(side))
}

/// Whatever the side to move does, the other wins next.
fn is_trapped(position: &dyn AnyPosition) -> bool {
    position.steps().iter().all(|&step| can_win_now(position.after(step).as_ref()))
}

fn cells(position: &dyn AnyPosition) -> Vec<u8> {
    position.picture().cells
}

impl Claim<'_> {
    fn says(&self, start: &str) -> bool {
        self.effect.words.starts_with(start)
    }

    fn names(&self, count: usize, noun: &str) -> bool {
        let forms = [
            format!("[{} {noun}", in_words(count)),
            format!(" {} {noun}", in_words(count)),
            format!("[a {noun}]"),
        ];
        forms[..if count == 1 { 3 } else { 2 }].iter().any(|form| self.effect.words.contains(form))
    }

    fn ring(&self) -> &[Cell] {
        &self.effect.rings[0]
    }

    fn ringed(&self, position: &dyn AnyPosition) -> Vec<u8> {
        self.ring().iter().map(|&cell| cells(position)[usize::from(cell)]).collect()
    }

    fn mover(&self) -> u8 {
        self.after.last_mover()
    }

    /// The words are a feature's, and its marks have changed that way.
    fn by_feature(&self, other: &dyn AnyPosition) -> bool {
        let fits = |template: &str| {
            let mut rest = Some(self.effect.words.trim_end_matches(", a move later"));
            for part in template
                .replace("{piece}", "#")
                .replace("{0}", "#")
                .replace("{1}", "#")
                .replace("{2}", "#")
                .replace("only [{n}", "#")
                .replace("{n}", "#")
                .replace("{s}", "#")
                .split('#')
            {
                rest = rest.and_then(|rest| rest.split_once(part)).map(|halves| halves.1);
            }
            !template.is_empty() && rest == Some("")
        };
        self.root.features().iter().enumerate().any(|(feature, info)| {
            info.sayings.iter().flatten().any(|&Saying { share, compares, better, worse }| {
                let total = |position: &dyn AnyPosition| -> f64 {
                    let amounts =
                        position.feature_marks(feature, self.mover()).into_iter().map(|mark| mark.amount);
                    amounts
                        .filter(|&amount| share == Share::All || (amount > 0.0) == (share == Share::Plus))
                        .sum()
                };
                let from = if compares { other } else { self.root };
                let gain =
                    (total(self.end.as_ref()) - total(from)) * if info.lower_is_better { -1.0 } else { 1.0 };
                (fits(better) && gain > 0.0) || (fits(worse) && gain < 0.0)
            })
        })
    }

    fn in_a_row(&self, step: Move) -> Option<bool> {
        let (mine, after) = (self.mover() + 1, self.after.as_ref());
        let lacking = |position: &dyn AnyPosition, code: u8| -> Vec<u8> {
            self.ringed(position).into_iter().filter(|&own| own != code).collect()
        };
        Some(match () {
            _ if self.says("make~ [two threats]") => is_trapped(after),
            _ if self.says("make~ [") && self.effect.words.contains("in a row") => {
                after.winner() == Some(self.mover())
            }
            _ if self.says("let~ {them} make [two") => is_trapped(after.after(self.effect.line[1]).as_ref()),
            _ if self.says("let~ {them} make [") => {
                can_win_now(after) && lacking(self.end.as_ref(), 3 - mine).is_empty()
            }
            _ if self.says("stop~") => {
                lacking(self.root, 3 - mine) == [0] && lacking(after, 3 - mine) == [mine]
            }
            _ if self.says("threaten~") => {
                lacking(after, mine) == [0] && lacking(self.end.as_ref(), mine) == [3 - mine]
            }
            _ if self.says("build~ [a line of three]") => {
                lacking(after, mine) == [0] && lacking(self.root, mine) == [0, 0]
            }
            _ if self.says("lie~ on") => {
                let (cell, board) = (self.root.move_cells(step)[0], cells(after));
                let is_open = |line: &&Vec<Cell>| {
                    line.contains(&cell) && line.iter().all(|&at| board[usize::from(at)] != 3 - mine)
                };
                let count = self.root.cell_facts()?.layout().lines.iter().filter(is_open).count();
                self.names(count, "open line") || (count == 1 && self.says("lie~ on [an"))
            }
            _ => return None,
        })
    }

    fn othello(&self, step: Move) -> Option<bool> {
        let (mine, after) = (self.mover() + 1, self.after.as_ref());
        let replies: Vec<Cell> = after.steps().iter().flat_map(|&reply| after.move_cells(reply)).collect();
        let corner = || self.ring().iter().all(|cell| [0, 7, 56, 63].contains(cell));
        Some(match () {
            _ if self.says("end~") => after.winner() == Some(self.mover()),
            _ if self.says("leave~ {them} without") => replies.is_empty(),
            _ if self.says("take~ [a corner]") => corner() && self.ring() == self.root.move_cells(step),
            _ if self.says("let~ {them} take") => corner() && replies.contains(&self.ring()[0]),
            _ if self.says("keep~ {them} out") => {
                let text = self.root.text();
                let theirs = format!("{}{}", &text[..text.len() - 1], ["O", "X"][usize::from(self.mover())]);
                let waiting = Session::open(&super::coached("othello", Some(&theirs), "")).unwrap();
                let could = waiting
                    .now()
                    .steps()
                    .iter()
                    .any(|&step| waiting.now().move_cells(step) == self.ring()[..1]);
                corner() && could && !replies.contains(&self.ring()[0])
            }
            _ if self.says("open~ the way") => corner() && self.ringed(self.end.as_ref()) == [mine],
            _ if self.says("give~ {them} a way") => corner() && self.ringed(self.end.as_ref()) == [3 - mine],
            _ if self.says("limit~") => {
                let most =
                    self.root.steps().iter().map(|&other| self.root.after(other).steps().len()).max()?;
                self.names(replies.len(), "move") && self.effect.words.ends_with(&in_words(most))
            }
            _ => return None,
        })
    }

    fn nim(&self) -> Option<bool> {
        let picture = self.end.picture();
        let size = |row: &[u8]| row.iter().filter(|&&code| code != 0).count();
        let mut heaps: Vec<usize> =
            picture.cells.chunks(picture.width as usize).map(size).filter(|&size| size > 0).collect();
        let words = &self.effect.words;
        if let Some((sums, _)) = words.replace(['[', ']'], "").rsplit("leave").next()?.split_once(": split") {
            let sums = sums.split([',', ' ']).filter(|word| word.starts_with(|c: char| c.is_ascii_digit()));
            let parts: Vec<Vec<usize>> =
                sums.map(|sum| sum.split('+').map(|part| part.parse().unwrap()).collect()).collect();
            let has_twin =
                |part: &usize| parts.concat().iter().filter(|&other| other == part).count() % 2 == 0;
            return Some(
                parts.iter().map(|parts| parts.iter().sum::<usize>()).eq(heaps)
                    && parts.concat().iter().all(has_twin),
            );
        }
        heaps.sort_unstable();
        let are_pairs = heaps.chunks(2).all(|pair| pair.len() == 2 && pair[0] == pair[1]);
        Some(if words.contains("all that is left") {
            heaps.is_empty()
        } else {
            are_pairs && words.contains("two equal") == (heaps.len() == 2)
        })
    }

    fn g2048(&self) -> Option<bool> {
        let numbers = self
            .effect
            .words
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|digits| digits.parse::<u32>().ok());
        let ranks: Vec<u8> = numbers
            .filter(|_| !self.effect.words.contains("free"))
            .map(|number| number.ilog2() as u8)
            .collect();
        let (rank, before, after) = (*ranks.first()?, cells(self.root), cells(self.after.as_ref()));
        let lines = (0..4).flat_map(|at| {
            [[0, 1, 2, 3].map(|i| after[4 * at + i]), [0, 1, 2, 3].map(|i| after[at + 4 * i])]
        });
        let lies_in_line = |tiles: &[u8], gaps: bool| {
            lines.clone().any(|line| {
                line.into_iter()
                    .filter(|&own| own > 0 || !gaps)
                    .collect::<Vec<_>>()
                    .windows(tiles.len())
                    .any(|run| run == tiles)
            })
        };
        // A feature's words must hold of its marks too.
        let by_tiles = match ranks[..] {
            [a, b] => lies_in_line(&[a, b], false),
            [middle, a, b] => lies_in_line(&[a, middle, b], false),
            _ => !self.says("line~ up") || lies_in_line(&[rank, rank], true),
        };
        if !by_tiles || ranks.len() > 1 || self.says("line~ up") {
            return (!by_tiles).then_some(false);
        }
        let sum_above =
            |board: &[u8]| board.iter().filter(|&&own| own > rank).map(|&own| 1 << own).sum::<u32>();
        let is_cornered = |board: &[u8]| [0, 3, 12, 15].iter().any(|&cell| board[cell] == rank);
        let is_pair = |at: usize, next: usize| after[at] == rank && after.get(next) == Some(&rank);
        Some(match () {
            _ if self.says("join~") => {
                self.ringed(self.root) == [rank, rank] && sum_above(&after) > sum_above(&before)
            }
            _ if self.effect.words.ends_with("side by side") => {
                (0..16).any(|at| is_pair(at, at + 4) || (at % 4 < 3 && is_pair(at, at + 1)))
            }
            _ if self.effect.words.ends_with("cannot slide") => {
                let (mut line, is_row) =
                    (self.ringed(self.after.as_ref()), self.ring()[1] == self.ring()[0] + 1);
                line.dedup();
                line.len() == 4
                    && !line.contains(&0)
                    && line.contains(&rank)
                    && is_row == self.says("leave~ [the row")
            }
            _ if self.ringed(self.root) != [rank] => false,
            _ if self.says("keep~") => {
                [0, 3, 12, 15].contains(&self.ring()[0]) && self.ringed(self.after.as_ref()) == [rank]
            }
            _ if self.says("move~") => !is_cornered(&before) && is_cornered(&after),
            _ if self.says("take~") => is_cornered(&before) && is_cornered(&after),
            _ => self.says("pull~") && is_cornered(&before) && !is_cornered(&after),
        })
    }

    fn tetris(&self, step: Move) -> Option<bool> {
        let (width, before, piece) =
            (self.root.picture().width as usize, cells(self.root), self.root.move_cells(step));
        let filled: Vec<bool> =
            (0..before.len()).map(|at| before[at] != 0 || piece.contains(&(at as Cell))).collect();
        let is_full = |at: usize| filled[at - at % width..][..width].iter().all(|&own| own);
        let above = |at: usize| (at % width..at).step_by(width);
        let was_hole = |at: usize| before[at] == 0 && above(at).any(|up| before[up] != 0);
        let is_hole = |at: usize| !filled[at] && above(at).any(|up| filled[up] && !is_full(up));
        let count = |is: &dyn Fn(usize) -> bool| (0..before.len()).filter(|&at| is(at)).count();
        let made = count(&|at| is_hole(at) && !was_hole(at));
        Some(match () {
            _ if self.says("swap~") || self.says("put~ this") => self.root.hold_move() == Some(step),
            _ if self.says("end~") => self.after.actor() == Actor::Nobody(Outcome::Lost(0)),
            _ if self.says("clear~ [") && self.effect.words.contains("line") => {
                self.names(count(&is_full) / width, "line")
            }
            _ if self.says("make~ no hole") => made == 0,
            _ if self.says("make~ [") && self.effect.words.contains("hole") && self.names(made, "hole") => {
                true
            }
            _ if self.says("get~ rid") && self.names(count(&|at| was_hole(at) && !is_hole(at)), "hole") => {
                true
            }
            _ => return None,
        })
    }

    /// How many of each piece the mover has, and then the other side.
    fn counts(&self, position: &dyn AnyPosition) -> [[i32; 6]; 2] {
        let board = cells(position);
        [0, 1].map(|other| {
            [1, 2, 3, 4, 5, 6].map(|piece| {
                board.iter().filter(|&&code| code == piece + 6 * (self.mover() ^ other)).count() as i32
            })
        })
    }

    /// The pieces that some words name, as in "Black's rook and two pawns".
    fn listed(words: &str) -> [i32; 6] {
        let words: Vec<&str> = words.split([' ', '[', ']', ',']).collect();
        PIECES.map(|(name, _)| {
            let count = |at: usize| {
                (2..9).find(|&count| at > 0 && words[at - 1] == in_words(count)).unwrap_or(1) as i32
            };
            (0..words.len()).filter(|&at| words[at].trim_end_matches('s') == name).map(count).sum()
        })
    }

    /// The same board with the other side to move.
    fn passed(position: &dyn AnyPosition) -> Box<dyn AnyPosition> {
        let fen = position.text();
        let fields: Vec<&str> = fen.split(' ').collect();
        let fen = format!("{} {} {} - 0 1", fields[0], if fields[1] == "w" { "b" } else { "w" }, fields[2]);
        Session::open(&super::coached("chess", Some(&fen), "")).unwrap().now().boxed()
    }

    /// The most that the side to move gains by captures on one square.
    fn gain_on(position: &dyn AnyPosition, cell: Cell) -> i32 {
        let worth = PIECES[usize::from(cells(position)[usize::from(cell)] + 5) % 6].1;
        let captures = position.steps().into_iter().filter(|&step| position.move_cells(step)[1] == cell);
        captures.map(|step| worth - Self::gain_on(position.after(step).as_ref(), cell)).fold(0, i32::max)
    }

    fn chess(&self, step: Move) -> Option<bool> {
        let (words, root, after) = (self.effect.words.as_str(), self.root, self.after.as_ref());
        // Each phrase that names somebody's piece rings one.
        for (phrase, ring) in
            words.split('[').skip(1).filter_map(|rest| rest.split(']').next()).zip(&self.effect.rings)
        {
            let other =
                [("{your} ", 0), ("{their} ", 1)].into_iter().find(|whose| phrase.starts_with(whose.0));
            let piece = PIECES.iter().position(|piece| phrase.ends_with(piece.0));
            if let Some(((_, other), piece)) = other.zip(piece) {
                let code = 1 + piece as u8 + 6 * (self.mover() ^ other);
                if ring.first().is_none_or(|&cell| cells(root)[usize::from(cell)] != code) {
                    return Some(false);
                }
            }
        }
        let (start, end) = (self.counts(root), self.counts(self.end.as_ref()));
        let [given, taken] =
            [0, 1].map(|side| std::array::from_fn::<_, 6, _>(|piece| start[side][piece] - end[side][piece]));
        let worth =
            |counts: [i32; 6]| counts.iter().zip(PIECES).map(|(count, piece)| count * piece.1).sum::<i32>();
        let has_promotion = self.effect.line.iter().any(|step| step.0 >> 12 != 0);
        let bargain = |words: &str, [most, least]: [[i32; 6]; 2]| {
            let (own, other) = words.split_once(" for ").unwrap_or((words, ""));
            let (own, other) = (Self::listed(own), Self::listed(other));
            let is_exact = (0..6).all(|piece| own[piece] <= most[piece] && other[piece] <= least[piece])
                && worth(own) - worth(other) == worth(most) - worth(least);
            worth(most) > worth(least) && (is_exact || has_promotion)
        };
        let mates_by = |position: &dyn AnyPosition| {
            let mate = position.read_move(words.rsplit(['[', ']']).nth(1).unwrap());
            mate.is_ok_and(|mate| position.after(mate).winner().is_some())
        };
        let label = root.move_label(step);
        Some(match () {
            _ if self.says("checkmate~") => after.winner().is_some(),
            _ if self.says("draw~") || self.says("head~ for a draw") => {
                self.end.actor() == Actor::Nobody(Outcome::Draw)
            }
            _ if self.says("allow~ mate") => mates_by(after),
            _ if self.says("threaten~ mate") => mates_by(Self::passed(after).as_ref()),
            _ if self.says("stop~ the threat") => {
                mates_by(Self::passed(root).as_ref()) && !can_win_now(after)
            }
            _ if self.says("fork~") => bargain(words.split_once("winning")?.1, [taken, given]),
            _ if self.says("win~") || words.ends_with("in return") => bargain(words, [taken, given]),
            _ if self.says("lose~") => bargain(words, [given, taken]),
            _ if words.contains("promote") => {
                (if self.says("let~") { taken } else { given })[0] > 0 && has_promotion
            }
            _ if self.says("trade~") => taken == given && taken == Self::listed(words),
            _ if self.says("give~ [") && words.contains(" for a ") => {
                words.split_once(" for ").is_some_and(|(own, other)| {
                    has_promotion || [given, taken] == [own, other].map(Self::listed)
                })
            }
            _ if self.says("take~ [{their}") => label.contains('x') && taken == Self::listed(words),
            _ if self.says("offer~") => worth(given) > 0,
            _ if self.says("protect~") || words.ends_with("out of danger") => {
                let (from, way) = (self.ring()[0], root.move_cells(step));
                Self::gain_on(Self::passed(root).as_ref(), from) > 0
                    && Self::gain_on(after, if way[0] == from { way[1] } else { from }) == 0
            }
            _ if self.says("attack~") && words.ends_with(']') && !words.contains("unguarded") => self
                .effect
                .rings
                .concat()
                .iter()
                .all(|&cell| Self::gain_on(Self::passed(after).as_ref(), cell) > 0),
            _ if self.says("pin~") => {
                let mut without = cells(after);
                without[usize::from(self.ring()[0])] = 0;
                let opened =
                    Session::open(&super::coached("chess", Some(&after.text_with(&without)), "")).unwrap();
                !opened.now().picture().accents.is_empty()
            }
            _ if self.says("castle~") => label.starts_with("O-O"),
            _ if self.says("check~") => label.ends_with('+'),
            _ if words.ends_with("out of check") => !root.picture().accents.is_empty(),
            _ => return None,
        })
    }
}
