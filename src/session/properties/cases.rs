//! Random positions, formulas and settings. A formula is drawn as data that can compute its own
//! value, so that the parser and the evaluator are checked against something that uses neither.

use crate::game::Dice;
use crate::job::Job;
use crate::scene::{Player, Scene};
use crate::session::decision::Best;
use crate::session::erased::AnyPosition;
use crate::session::live::LiveSession;
use crate::session::{Decision, Session};
use std::fmt;

const CASES_EACH: u64 = 120;
/// A case's depth is the greatest whose plain tree is about this small.
const MAX_NODES: u64 = 6_000;

pub struct Rolls(Dice, u64);

impl Rolls {
    pub fn new(seed: u64) -> Self {
        Self(Dice::for_game(seed, 99), 0)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.1 += 1;
        (self.0.roll(self.1) * limit as f64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Constant,
    Feature,
    Blend,
    Square,
    Ratio,
    Smaller,
    Choice,
    /// 0 or 1, which makes ties common.
    Comparison,
}

/// A weight times some function of the features `a` and `b`, which differ.
pub struct Term {
    weight: f64,
    shape: Shape,
    a: usize,
    b: usize,
}

impl Term {
    fn draw(rolls: &mut Rolls, shapes: &[Shape], feature_count: usize) -> Self {
        let a = rolls.below(feature_count);
        let b = (a + 1 + rolls.below(feature_count - 1)) % feature_count;
        Self { weight: rolls.pick(&[-7.0, -1.0, -0.25, 0.5, 1.0, 3.0]), shape: rolls.pick(shapes), a, b }
    }

    fn text(&self, names: &[&str]) -> String {
        let (a, b) = (names[self.a], names[self.b]);
        let factor = match self.shape {
            Shape::Constant => String::new(),
            Shape::Feature => format!("*{a}"),
            Shape::Blend => format!("*({a} - {b}/4 + 2)"),
            Shape::Square => format!("*min(abs({a}), 30)^2"),
            Shape::Ratio => format!("*{a}/(1 + abs({b}))"),
            Shape::Smaller => format!("*min({a}, {b})"),
            Shape::Choice => format!("*if({a} > 2, {b}, -1)"),
            Shape::Comparison => format!("*({a} >= {b})"),
        };
        format!("{:+}{factor}", self.weight)
    }

    pub fn value(&self, feature: &dyn Fn(usize) -> f64) -> f64 {
        let (a, b) = (feature(self.a), feature(self.b));
        let factor = match self.shape {
            Shape::Constant => 1.0,
            Shape::Feature => a,
            Shape::Blend => a - b / 4.0 + 2.0,
            Shape::Square => a.abs().min(30.0).powi(2),
            Shape::Ratio => a / (1.0 + b.abs()),
            Shape::Smaller => a.min(b),
            Shape::Choice if a > 2.0 => b,
            Shape::Choice => -1.0,
            Shape::Comparison => f64::from(a >= b),
        };
        self.weight * factor
    }

    pub fn is_linear(&self) -> bool {
        matches!(self.shape, Shape::Constant | Shape::Feature | Shape::Blend)
    }

    pub fn features(&self) -> Vec<usize> {
        match self.shape {
            Shape::Constant => vec![],
            Shape::Feature | Shape::Square => vec![self.a],
            _ => vec![self.a, self.b],
        }
    }
}

/// An unfinished game, with every setting of its player given.
pub struct Case {
    pub scene: Scene,
    pub terms: Vec<Term>,
}

pub fn cases() -> impl Iterator<Item = Case> {
    ["2048", "tetris", "tictactoe"]
        .into_iter()
        .flat_map(|game| (0..CASES_EACH).map(move |seed| Case::draw(game, seed)))
}

impl Case {
    fn draw(game: &str, seed: u64) -> Self {
        use Shape::*;
        let mut rolls = Rolls::new(seed);
        let session = random_game(game, seed, &mut rolls);
        let features = session.now().features();
        let names: Vec<&str> =
            features.iter().take_while(|info| info.cost == 1).map(|info| info.name).collect();
        let shapes = rolls.pick::<&[Shape]>(&[
            &[Constant, Feature, Feature, Blend],
            &[Feature, Blend, Square, Ratio, Smaller, Choice],
            &[Comparison],
        ]);
        let terms: Vec<Term> =
            (0..=rolls.below(3)).map(|_| Term::draw(&mut rolls, shapes, names.len())).collect();
        let leaf = rolls.pick(&["move", "expected"]);
        let player = Player {
            formula: Some(terms.iter().map(|term| term.text(&names)).collect::<Vec<_>>().join(" ")),
            depth: Some(depth(&session, if leaf == "move" { MAX_NODES } else { MAX_NODES / 3 })),
            search: Some(rolls.pick(&["minimax", "alphabeta", "expectimax"]).into()),
            ties: Some(rolls.pick(&["random", "first"]).into()),
            leaf: Some(leaf.into()),
            chance: Some(rolls.pick(&["average", "worst"]).into()),
            end: Some(rolls.pick(&["outcome", "outcome", "formula", "0", "-50"]).into()),
            accumulate: Some(rolls.pick(&[false, true])),
            ..Player::default()
        };
        Self { scene: Scene { player, ..session.scene() }, terms }
    }

    pub fn with_search(mut self, search: &str) -> Self {
        self.scene.player.search = Some(search.into());
        self
    }

    /// On every other seed, adds a cut-off, under which no plain search gives the same values.
    pub fn with_some_cutoff(mut self) -> Self {
        self.scene.player.cutoff = Some([0.0, 0.03][self.scene.seed as usize % 2]);
        self
    }

    pub fn session(&self) -> Session {
        Session::open(&self.scene).unwrap_or_else(|error| panic!("{error}: {self}"))
    }

    pub fn lab(&self) -> LiveSession {
        LiveSession::open(&self.scene).unwrap()
    }

    pub fn root(&self) -> Box<dyn AnyPosition> {
        self.session().now().boxed()
    }

    pub fn decision(&self) -> Decision {
        self.session().best().unwrap().finish().unwrap()
    }

    pub fn as_searched(&self) -> Decision {
        as_searched(self.session().best().unwrap(), u64::MAX)
    }
}

/// The decision with the positions that its own search entered, where a finished job gives the textbook's count.
pub fn as_searched(mut best: Best, slice: u64) -> Decision {
    while best.step(slice).unwrap().is_none() {}
    best.decider.decision(best.position.as_ref()).unwrap()
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.scene)
    }
}

/// A game played at random and then partly undone: often only a little, so that it can end inside
/// the search.
fn random_game(game: &str, seed: u64, rolls: &mut Rolls) -> Session {
    let mut scene = Scene { seed, ..Scene::new(game) };
    if game == "tetris" {
        scene.options.size = Some(rolls.pick(&["4x6", "5x7"]).into());
        scene.options.bag = Some(rolls.pick(&[false, true]));
        scene.options.preview = Some(rolls.pick(&[0, 1, 2]));
    }
    let mut session = Session::open(&scene).unwrap();
    while !session.is_over() {
        session.history.play(rolls.pick(&session.now().steps()), false);
    }
    let length = session.history.at();
    let reach = rolls.pick(&[length, length.min(6)]);
    session.history.seek(length - 1 - rolls.below(reach));
    session
}

fn depth(session: &Session, max_nodes: u64) -> u32 {
    let fits = |&depth: &u32| {
        let mut count = crate::session::Perft::new(session.now().boxed(), depth).unwrap();
        count.step(max_nodes).unwrap().is_some()
    };
    (2..=7).take_while(fits).last().unwrap_or(1)
}
