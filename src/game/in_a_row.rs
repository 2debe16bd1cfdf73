//! The effects of a move in a game that is won by filling a line.

use super::{Actor, Cell, CellFacts, Effect, Game, Move, Outcome, Topic, in_words};

/// A line that lacks one cell.
struct Threat<'a> {
    gap: Cell,
    line: &'a [Cell],
}

struct Look<'a, G> {
    game: G,
    lines: &'a [Vec<Cell>],
}

impl<'a, G: Game> Look<'a, G> {
    fn after(&self, step: Move) -> Self {
        let mut game = self.game.clone();
        game.play(step);
        Self { game, lines: self.lines }
    }

    /// Each move with the cell that it fills.
    fn moves(&self) -> Vec<(Move, Cell)> {
        let mut moves = Vec::new();
        if let Actor::Player(_) = self.game.actor() {
            self.game.moves(&mut moves);
        }
        moves.into_iter().flat_map(|step| Some((step, *self.game.move_cells(step).first()?))).collect()
    }

    /// Of the side that moved last, or else of the other. One for each gap.
    fn threats(&self, of_last: bool) -> Vec<Threat<'a>> {
        let (cells, code) = (self.game.picture().cells, 1 + (self.game.last_mover() ^ u8::from(!of_last)));
        let mut threats: Vec<Threat> = Vec::new();
        for line in self.lines {
            let mut lacking = line.iter().copied().filter(|&at| cells[usize::from(at)] != code);
            match (lacking.next(), lacking.next()) {
                (Some(gap), None)
                    if cells[usize::from(gap)] == 0 && threats.iter().all(|known| known.gap != gap) =>
                {
                    threats.push(Threat { gap, line });
                }
                _ => {}
            }
        }
        threats
    }

    /// Those whose gap can be filled now, each with the move that does it.
    fn open_threats(&self, of_last: bool) -> Vec<(Move, Threat<'a>)> {
        let moves = self.moves();
        let filling = |threat: Threat<'a>| Some((moves.iter().find(|step| step.1 == threat.gap)?.0, threat));
        self.threats(of_last).into_iter().filter_map(filling).collect()
    }

    /// If the last mover has two threats that cannot both be met: their gaps, a block, and the win that follows.
    fn trap(&self) -> Option<([Cell; 2], [Move; 2])> {
        let (block, first) = self.open_threats(true).into_iter().next()?;
        let (win, second) = self.after(block).open_threats(false).into_iter().next()?;
        self.open_threats(false).is_empty().then_some(([first.gap, second.gap], [block, win]))
    }
}

pub fn line_effects<G: Game + CellFacts>(game: &G, step: Move) -> Vec<Effect> {
    let lines = game.layout().lines;
    let before = Look { game: game.clone(), lines: &lines };
    let after = before.after(step);
    let row = format!("{} in a row", in_words(lines.first().map_or(0, Vec::len)));
    if let Actor::Nobody(Outcome::Lost(_)) = after.game.actor() {
        return vec![
            Effect::new(Topic::End, 1, format!("make~ [{row}]")).ringing(after.game.picture().accents),
        ];
    }
    let mut effects = Vec::new();
    if let Some((reply, Threat { line, .. })) = after.open_threats(false).first() {
        let effect = Effect::new(Topic::End, -1, format!("let~ {{them}} make [{row}]"));
        return vec![effect.ringing(line.iter().copied()).shown_by(&[step, *reply])];
    }
    if let Some((_, Threat { line, .. })) = before.open_threats(true).iter().find(|threat| threat.0 == step) {
        let effect = Effect::new(Topic::Defence, 1, format!("stop~ {{them}} from making [{row}]"));
        effects.push(effect.ringing(line.iter().copied()));
    }
    let known: Vec<Cell> = before.threats(false).iter().map(|threat| threat.gap).collect();
    if let Some((gaps, [block, win])) = after.trap() {
        let effect = Effect::new(Topic::Trap, 1, "make~ [two threats] that {them} cannot both block");
        effects.push(effect.ringing(gaps).shown_by(&[step, block, win]));
    } else if let Some((block, Threat { line, .. })) = after.open_threats(true).first() {
        let effect = Effect::new(Topic::Threat, 1, format!("threaten~ [{row}]"));
        effects.push(effect.ringing(line.iter().copied()).shown_by(&[step, *block]));
    } else if let Some(Threat { line, .. }) = after.threats(true).iter().find(|new| !known.contains(&new.gap))
    {
        let words =
            format!("build~ [a line of {}] whose last cell cannot be played yet", in_words(line.len() - 1));
        let effect = Effect::new(Topic::Threat, 1, words);
        effects.push(effect.ringing(line.iter().copied()));
    }
    let (cells, theirs) = (game.picture().cells, 1 + game.last_mover());
    let is_open = |line: &&Vec<Cell>| {
        line.iter().any(|at| game.move_cells(step).contains(at))
            && line.iter().all(|&at| cells[usize::from(at)] != theirs)
    };
    let open: Vec<&Vec<Cell>> = lines.iter().filter(is_open).collect();
    effects.extend(match open[..] {
        [] => None,
        [line] => Some(Effect::new(Topic::Fact, 1, "lie~ on [an open line]").ringing(line.iter().copied())),
        _ => Some(Effect::new(Topic::Fact, 1, format!("lie~ on {} open lines", in_words(open.len())))),
    });
    let springing = |(reply, _)| after.after(reply).trap().map(|trap| (reply, trap));
    if let Some((reply, (gaps, [block, win]))) = after.moves().into_iter().find_map(springing) {
        let effect = Effect::new(Topic::Trap, -1, "let~ {them} make [two threats] at once");
        effects.push(effect.ringing(gaps).shown_by(&[step, reply, block, win]));
    }
    effects
}
