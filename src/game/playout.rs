//! Playing on at random: an evaluation that needs only the rules.

use super::{Actor, Dice, Kind, Move, Outcome, Position, Side, Sink};

/// Random play ends every game long before this.
const MAX_PLIES: u32 = 10_000;

/// Draws one random step after another.
pub struct RandomPlay {
    dice: Dice,
    /// The steps drawn so far.
    pub rolls: u64,
    moves: Vec<Move>,
    chances: Vec<(Move, f64)>,
}

impl RandomPlay {
    pub fn new(dice: Dice) -> Self {
        Self { dice, rolls: 0, moves: Vec::new(), chances: Vec::new() }
    }

    /// A step of chance by its odds, or any legal move; none once the game is over.
    pub fn draw(&mut self, position: &dyn Position) -> Option<Move> {
        self.rolls += 1;
        self.moves.clear();
        self.chances.clear();
        match position.actor() {
            Actor::Player(_) => position.moves(&mut self.moves),
            Actor::Chance => position.chances(&mut self.chances),
            Actor::Nobody(_) => {}
        }
        let any_move = self.moves.get(self.dice.below(self.rolls, self.moves.len())).copied();
        any_move.or_else(|| self.dice.pick(self.rolls, &self.chances))
    }

    /// Plays to the end, and gives the number of plies.
    pub fn finish(&mut self, position: &mut dyn Position) -> u32 {
        let mut plies = 0;
        while let Some(step) = self.draw(position).filter(|_| plies < MAX_PLIES) {
            plies += u32::from(self.chances.is_empty());
            position.play(step);
        }
        plies
    }
}

/// A feature: the mean of about `count` random games. In a game for two that is their result for
/// `me`, and each first move marks its share; alone, it is their length. The dice follow from the
/// position, so its value never changes.
pub fn playouts<G: super::Game>(game: &G, me: Side, count: usize, sink: &mut impl Sink) {
    let mut random = RandomPlay::new(Dice::for_player(game.key().unwrap_or(0), 0));
    let alone = game.own_info().sides.len() == 1;
    let mut firsts = Vec::new();
    if !alone && matches!(game.actor(), Actor::Player(_)) {
        game.moves(&mut firsts);
    }
    let shares = firsts.len().max(1);
    for first in (0..shares).map(|index| firsts.get(index).copied()) {
        let (games, mut sum) = (count.div_ceil(shares), 0.0);
        for _ in 0..games {
            let mut position = game.clone();
            first.into_iter().for_each(|step| position.play(step));
            let plies = random.finish(&mut position);
            sum += match position.actor() {
                _ if alone => plies.into(),
                Actor::Nobody(Outcome::Lost(side)) if side == me => -1.0,
                Actor::Nobody(Outcome::Lost(_)) => 1.0,
                _ => 0.0,
            };
        }
        let (kind, cells) =
            first.map_or((Kind::Constant, Vec::new()), |step| (Kind::Cell, game.move_cells(step)));
        sink.mark(kind, cells, sum / (games * shares) as f64);
    }
}
