//! The flags that spell a scene. Names and ranges are left to the engine, so that the command and
//! the page refuse the same things in the same words.

use crate::failure::{Failure, Result, warn};
use crate::field_flags::FieldFlags;
use crate::input;
use clap::Args;
use plyground::engine::{GAME_NAMES, Registry, Session};
use plyground::scene::{self, Group, Options, Player, Scene, Totals};

const MAX_THREADS: usize = 1_024;

pub fn game_names() -> String {
    format!("One of {}", GAME_NAMES.join(", "))
}

#[derive(Args)]
pub struct GameFlags {
    #[arg(required_unless_present = "scene", help = game_names())]
    game: Option<String>,
    /// A whole game as JSON or a link; other flags replace its fields
    #[arg(long, value_name = "TEXT|@FILE")]
    scene: Option<String>,
    /// Where to start, in the game's notation; @- reads stdin [default: a new game]
    #[arg(long, value_name = "TEXT|@FILE", allow_hyphen_values = true)]
    position: Option<String>,
    /// Moves to play from there, split by spaces or commas
    #[arg(long, value_name = "TEXT|@FILE", allow_hyphen_values = true)]
    moves: Option<String>,
    /// Decides new tiles and pieces, and a player's random choices [default: 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole::<u64>)]
    pub seed: Option<u64>,
    #[command(flatten)]
    options: FieldFlags<Options>,
}

impl GameFlags {
    /// Opens the scene, with the player's flags laid over its player.
    pub fn open(
        self,
        registry: &Registry,
        change_player: impl FnOnce(Player) -> Result<Player>,
    ) -> Result<Session> {
        let mut scene = self.scene()?;
        scene.player = change_player(scene.player)?;
        Session::open_with(&scene, registry.clone())
            .map_err(|error| Failure::in_formula_of(&scene.player, error))
    }

    /// A position that is given as a game, such as a PGN, is opened with all its moves.
    pub fn open_whole_game(self, registry: &Registry) -> Result<Session> {
        let scene = self.scene()?;
        let session = Session::open_with(&scene, registry.clone())?;
        let whole = scene.position.and_then(|text| session.unfolded(&text));
        Ok(whole.map_or(Ok(session), |scene| Session::open_with(&scene, registry.clone()))?)
    }

    fn scene(self) -> Result<Scene> {
        let mut scene = self.base()?;
        scene.options = self.options.over(&scene.options);
        scene.seed = self.seed.unwrap_or(scene.seed);
        // Other commands read stdin for it, and a list of moves would take it for an empty list.
        if self.position.as_deref() == Some("-") {
            return Err(Failure::new("A dash alone is no position. To read stdin, write --position @-."));
        }
        let is_file = self.position.as_ref().is_some_and(|value| value.starts_with('@'));
        if let Some(position) = input::resolve(self.position)? {
            // Tetris would take what a failed export or pipe leaves for an empty board.
            if is_file && position.trim_matches(['\u{feff}', '\r', '\n']).is_empty() {
                return Err(Failure::new(
                    "The position's file is empty. For a new game, leave out --position.",
                ));
            }
            // A scene's moves and totals belong to its own position.
            (scene.position, scene.before) = (Some(position), Totals::default());
            replace_moves(&mut scene, String::new());
        }
        if let Some(moves) = input::resolve(self.moves)? {
            replace_moves(&mut scene, moves);
        }
        Ok(scene)
    }

    /// For whole games, which have the lab's preview unless they are told otherwise.
    pub fn open_for_play(
        mut self,
        registry: &Registry,
        change_player: impl FnOnce(Player) -> Result<Player>,
    ) -> Result<Session> {
        if self.scene.is_none() && self.base()?.options.preview.is_some() {
            self.options.given.insert(0, ("preview", "1".into()));
        }
        self.open(registry, change_player)
    }

    /// The scene that the other flags change.
    fn base(&self) -> Result<Scene> {
        let catalogue = |game| Session::open(&Scene::new(game)).map(|session| session.catalogue());
        let Some(text) = input::resolve(self.scene.clone())? else {
            let game = self.game.as_deref().unwrap_or_default();
            let mut scene = Scene::new(game);
            // A preview would deal pieces behind the typed queue, and the search would see them.
            scene.options.preview = catalogue(game)?.options.contains(&"preview").then_some(0);
            return Ok(scene);
        };
        if std::path::Path::new(&text).extension().is_some() && !scene::is_scene(&text) {
            return Err(Failure::new(
                "A scene is a JSON object or a link. To read a file, write --scene @FILE.",
            ));
        }
        let scene = read_scene(&text)?;
        if let Some(game) = &self.game {
            let (asked, held) = (catalogue(game)?.game, catalogue(&scene.game)?.game);
            if asked != held {
                return Err(Failure::new(format!(
                    "The scene is of {held}, not {asked}. Leave out the game."
                )));
            }
        }
        Ok(scene)
    }
}

pub fn read_scene(text: &str) -> Result<Scene> {
    let scene::Reading { scene, warnings, .. } = scene::read(text)?;
    warnings.iter().for_each(|warning| warn(warning));
    Ok(scene)
}

fn replace_moves(scene: &mut Scene, moves: String) {
    (scene.moves, scene.by_person, scene.undone) = (moves, Vec::new(), 0);
}

#[derive(Args)]
pub struct RatingFlags {
    /// How to rate a position, such as "20*empty - smoothness"; higher is better
    #[arg(long, value_name = "TEXT|@FILE", allow_hyphen_values = true)]
    formula: Option<String>,
    /// A preset, as listed by `features`; other flags replace its settings
    #[arg(long, value_name = "PRESET")]
    player: Option<String>,
}

impl RatingFlags {
    pub fn over(self, mut player: Player) -> Result<Player> {
        // A scene's own formula and settings would hide the preset that was asked for.
        if self.player.is_some() {
            player = Player::default();
            player.preset = self.player;
        }
        if let Some(formula) = input::resolve(self.formula)? {
            (player.formula, player.rules) = (Some(formula), None);
        }
        Ok(player)
    }
}

#[derive(Args)]
pub struct PlayerFlags {
    #[command(flatten)]
    rating: RatingFlags,
    /// If-then rules in place of a formula, in the order in which they are tried
    #[arg(long, value_name = "NAME,…")]
    rules: Option<String>,
    #[command(flatten)]
    search: SearchFlags,
}

impl PlayerFlags {
    pub fn over(self, mut player: Player) -> Result<Player> {
        if self.rules.is_some() {
            player.formula = None;
        }
        let player = self.rating.over(player)?.with(self.rules.as_deref().map(|names| ("rules", names)))?;
        Ok(self.search.over(player))
    }
}

#[derive(Args, Clone)]
pub struct SearchFlags {
    #[command(flatten)]
    settings: FieldFlags<Player>,
}

impl SearchFlags {
    pub fn over(self, mut player: Player) -> Player {
        // A player has one budget.
        if self.settings.given.iter().any(|field| matches!(field.0, "nodes" | "seconds")) {
            (player.nodes, player.seconds) = (None, None);
        }
        self.settings.over(&player)
    }
}

/// Rust's own message, "invalid digit found in string", does not say what is wanted.
pub fn whole<T: std::str::FromStr>(text: &str) -> std::result::Result<T, &'static str> {
    let is_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    text.parse()
        .map_err(|_| if is_digits { "this number is too large" } else { "give a whole number, not negative" })
}

/// One for each core, unless the number is given.
pub fn thread_count(given: Option<usize>) -> Result<usize> {
    match given {
        None => Ok(std::thread::available_parallelism().map_or(1, usize::from)),
        Some(threads @ 1..=MAX_THREADS) => Ok(threads),
        Some(_) => Err(Failure::new(format!("The threads must number from 1 to {MAX_THREADS}."))),
    }
}
