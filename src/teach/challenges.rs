//! How each lesson's challenge is judged, from the scene as its reader has left it.

use crate::error::{Result, refuse};
use crate::game::Actor;
use crate::job::Job;
use crate::scene::{Group, Player, Scene};
use crate::session::registry::Registry;
use crate::session::{Decision, Session};
use serde::Serialize;

const TRAPS: [&str; 5] = ["XX./.O./...", ".X./X../..O", "X.O/.X./...", "O../.X./.X.", ".X./.O./..X"];
const ENDURANCE_GAMES: u32 = 3;
/// So many games that luck seldom decides: formulas that weigh their terms well take about 80%, and others under 50%.
const MATCH_GAMES: u32 = 40;
const MATCH_POINTS: f64 = 26.0;
const OPENING_PLIES: usize = 4;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Judgement {
    pub passed: bool,
    /// The verdict or, until there is one, how far the games have got.
    pub words: String,
    /// A position in which the reader's player goes wrong.
    pub position: Option<String>,
}

fn judged(passed: bool, words: impl Into<String>) -> Result<Judgement> {
    Ok(Judgement { passed, words: words.into(), position: None })
}

/// What a player of a game for one must reach.
#[derive(Clone, Copy)]
enum Goal {
    Tile(u32),
    Pieces(u64),
}

enum Trial {
    /// So many of the games must reach the goal.
    Endurance(Box<Scene>, Goal, u32),
    /// The reader's player against a rival, with each colour in turn.
    Match(&'static str, Box<[Player; 2]>),
    Settled,
}

/// The check of one challenge. Those that play games play one move at each step.
pub struct ChallengeJob {
    trial: Trial,
    /// It holds the reader's code, and a game's script.
    registry: Registry,
    /// The game under way, once for each side's player.
    sides: Vec<Session>,
    played: u32,
    points: f64,
    pub judgement: Judgement,
}

/// The reader's formula or code, in a search that the challenge fixes.
fn entered(work: &Scene, search: Player) -> Player {
    let Player { preset, formula, code, .. } = work.player.clone();
    Player { preset, formula, code, ..search }
}

fn at_depth(depth: u32) -> Player {
    Player { depth: Some(depth), ..Player::default() }
}

fn preset(name: &str) -> Player {
    Player { preset: Some(name.into()), ..Player::default() }
}

fn decide(game: &str, position: &str, player: &Player) -> Result<Decision> {
    let scene = Scene { position: Some(position.into()), player: player.clone(), ..Scene::new(game) };
    Session::open(&scene)?.best()?.finish()
}

fn beat_rules(work: &Scene) -> Result<Judgement> {
    if work.seats.get(1).is_none_or(|seat| seat != "rules") {
        return judged(false, "O must be the rule-based player.");
    }
    let game =
        Session::open(&Scene { moves: work.moves.clone(), undone: work.undone, ..Scene::new("tictactoe") })?;
    match game.now().winner() {
        Some(0) => judged(true, "X wins."),
        Some(_) => judged(false, "O wins. Reset, and try opposite corners."),
        None if game.is_over() => judged(false, "Draw. Reset, and try opposite corners."),
        None => judged(false, "The game is not over yet."),
    }
}

fn least_depth(work: &Scene) -> Result<Judgement> {
    let sees_loss = |depth: u32| -> Result<bool> {
        let player = Player { formula: Some("corners".into()), ..at_depth(depth) };
        let moves = decide("tictactoe", "X../.O./..X", &player)?.moves;
        Ok(moves.iter().any(|rated| rated.words.is_some() && rated.value < Some(0.0)))
    };
    let depth = work.player.depth.unwrap_or(1);
    if !sees_loss(depth)? {
        return judged(false, format!("At depth {depth} it does not see the loss."));
    }
    match sees_loss(depth - 1)? {
        true => judged(false, "It sees the loss, but a smaller depth would too."),
        false => judged(true, "A corner, the block that forks, one block, and the win."),
    }
}

fn five_traps(work: &Scene) -> Result<Judgement> {
    let player = entered(work, at_depth(2).with([("end", "formula")])?);
    for position in TRAPS {
        let truth = decide("tictactoe", position, &preset("perfect"))?;
        let outcome = |value: Option<f64>| value.partial_cmp(&Some(0.0));
        let rated = decide("tictactoe", position, &player)?.moves.into_iter().zip(&truth.moves);
        let mut wrong = rated.filter(|(own, exact)| own.tied && outcome(exact.value) < outcome(truth.value));
        if let Some((own, _)) = wrong.next() {
            let label = own.label.to_lowercase();
            let words = format!("On the board above it may play {label}, which throws the game away.");
            return Ok(Judgement { passed: false, words, position: Some(position.into()) });
        }
    }
    judged(true, "All five are right.")
}

fn poisoned_pawn(work: &Scene) -> Result<Judgement> {
    const CAPTURE: &str = "e3a7";
    let player = entered(work, Player { quiescence: Some(false), ..at_depth(2) });
    let choices = |rank: &str| -> Result<Vec<String>> {
        let moves = decide("chess", &format!("4k3/{rank}/8/8/8/4B3/PPP2PPP/4K3 w - - 0 1"), &player)?.moves;
        Ok(moves.into_iter().filter(|rated| rated.tied).map(|rated| rated.text).collect())
    };
    if choices("ppp1bppp")?.iter().any(|choice| choice == CAPTURE) {
        return judged(false, "It may still take on a7. The penalty must outweigh the pawn.");
    }
    match choices("p3bppp")? == [CAPTURE] {
        true => judged(true, "It declines the bait, and takes a pawn that is free."),
        false => judged(false, "Now it also declines a pawn that is free."),
    }
}

impl ChallengeJob {
    pub fn new(challenge: &str, session: &Session) -> Result<Self> {
        let work = &session.scene();
        let by = |formula: &str, search: Player| Player { formula: Some(formula.into()), ..search };
        let survival = |size: &str, pieces, needed| {
            let mut scene = Scene { player: entered(work, at_depth(1)), ..Scene::new("tetris") };
            scene.options.size = Some(size.into());
            Trial::Endurance(scene.into(), Goal::Pieces(pieces), needed)
        };
        let within = |nodes| Player { nodes: Some(nodes), ..Player::default() };
        let mut judgement = Judgement::default();
        let mut settled = |found| {
            judgement = found;
            Trial::Settled
        };
        let trial = match challenge {
            "beatRules" => settled(beat_rules(work)?),
            "leastDepth" => settled(least_depth(work)?),
            "fiveTraps" => settled(five_traps(work)?),
            "poisonedPawn" => settled(poisoned_pawn(work)?),
            "reach1024" => {
                let scene = Scene { player: entered(work, at_depth(2)), ..Scene::new("2048") };
                Trial::Endurance(scene.into(), Goal::Tile(1024), 2)
            }
            "survive200" => survival("10x10", 200, 3),
            "survive60" => survival("10x6", 60, 2),
            "outwit" => Trial::Match(
                "othello",
                [entered(work, within(300)), by("discs + 10*corners", within(1_500))].into(),
            ),
            "ownCode" => {
                Trial::Match("connect4", [entered(work, at_depth(2)), by("centre", at_depth(2))].into())
            }
            "newGame" => {
                Trial::Match("mancala", [entered(work, at_depth(2)), by("material", at_depth(2))].into())
            }
            _ => refuse!("There is no such challenge."),
        };
        Ok(Self {
            trial,
            registry: session.registry.clone(),
            sides: Vec::new(),
            played: 0,
            points: 0.0,
            judgement,
        })
    }

    /// Nothing while the games still to be played can change it.
    fn verdict(&self) -> Option<Result<Judgement>> {
        let Self { played, points, .. } = *self;
        match self.trial {
            Trial::Settled => Some(Ok(self.judgement.clone())),
            Trial::Endurance(_, goal, needed) => (played == ENDURANCE_GAMES).then(|| {
                let feat = match goal {
                    Goal::Tile(tile) => format!("reached {tile}"),
                    Goal::Pieces(pieces) => format!("survived {pieces} pieces"),
                };
                judged(points >= needed.into(), format!("This player {feat} in {points} of {played} games."))
            }),
            Trial::Match(..) => {
                let took = format!("Your player took {points} of the first {played} points");
                if points + f64::from(MATCH_GAMES - played) < MATCH_POINTS {
                    return Some(judged(false, format!("{took}, so {MATCH_POINTS} are out of reach.")));
                }
                (points >= MATCH_POINTS).then(|| judged(true, format!("{took}.")))
            }
        }
    }

    fn begin_game(&mut self) -> Result<()> {
        let number = self.played + 1;
        let open = |scene: &Scene| Session::open_with(scene, self.registry.clone());
        if let Trial::Endurance(scene, ..) = &self.trial {
            self.judgement.words = format!("Playing game {number} of {ENDURANCE_GAMES}…");
            self.sides = vec![open(&Scene { seed: number.into(), ..Scene::clone(scene) })?];
        } else if let Trial::Match(game, players) = &self.trial {
            let points = self.points;
            self.judgement.words =
                format!("Playing game {number} of {MATCH_GAMES}, with {points} of {MATCH_POINTS} points…");
            let seed = number.div_ceil(2).into();
            let mut opening = open(&Scene { seed, player: preset("random"), ..Scene::new(game) })?;
            for _ in 0..OPENING_PLIES {
                opening.play(&opening.best()?.finish()?.chosen)?;
            }
            let seated = |side: usize| {
                let player = players[(side + self.played as usize) % 2].clone();
                open(&Scene { player, ..opening.scene() })
            };
            self.sides = vec![seated(0)?, seated(1)?];
        }
        Ok(())
    }

    /// The reader's points from the game under way, once they are certain.
    fn result(&self, game: &Session) -> Option<f64> {
        let has_arrived = match self.trial {
            Trial::Endurance(_, Goal::Pieces(pieces), _) => game.history.now().totals.moves >= pieces,
            Trial::Endurance(_, Goal::Tile(tile), _) => {
                game.now().picture().cells.contains(&(tile.ilog2() as u8))
            }
            _ => false,
        };
        match (&self.trial, game.now().winner()) {
            _ if !game.is_over() => has_arrived.then_some(1.0),
            (Trial::Match(..), Some(side)) => Some(f64::from(u32::from(side) == self.played % 2)),
            (Trial::Match(..), None) => Some(0.5),
            _ => Some(0.0),
        }
    }
}

impl Job for ChallengeJob {
    type Output = Judgement;

    fn step(&mut self, _: u64) -> Result<Option<Judgement>> {
        let Some(game) = self.sides.first() else {
            return self.verdict().map_or_else(|| self.begin_game().map(|()| None), |found| found.map(Some));
        };
        if let Some(points) = self.result(game) {
            self.points += points;
            self.played += 1;
            self.sides.clear();
            return Ok(None);
        }
        let side = if let Actor::Player(side) = game.now().actor() { side } else { 0 };
        let chosen = self.sides[usize::from(side)].best()?.finish()?.chosen;
        self.sides.iter_mut().try_for_each(|side| side.play(&chosen))?;
        Ok(None)
    }
}
