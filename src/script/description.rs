//! What a script says of its game, checked and turned into a catalogue.

use super::{Rulebook, Script, Scripted};
use crate::code::Language;
use crate::error::{Error, Result, refuse};
use crate::formula::is_reserved;
use crate::game::{
    Fact, Feature, FeatureInfo, GameInfo, Look, Odds, Piece, Preset, SIDE_FACTS, Share, Size, Style, Surface,
    Token, Tuning,
};
use crate::text::{find, quoted, same_name};
use serde::Deserialize;

const MAX_KINDS: usize = 8;
const MAX_FEATURES: usize = 30;
const MAX_EXTRAS: usize = 16;
const MAX_WORDS: usize = 300;
/// What `strong` searches for a move, in JavaScript and in Python.
const NODES: [u64; 2] = [40_000, 1_500];

const SURFACES: [(&str, Surface); 4] = [
    ("squares", Surface::Squares),
    ("checkered", Surface::Checkered),
    ("lines", Surface::Lines),
    ("pits", Surface::Pits),
];
const TOKENS: [(&str, Token); 7] = [
    ("disc", Token::Disc),
    ("crown", Token::Crown),
    ("star", Token::Star),
    ("ring", Token::Ring),
    ("square", Token::Square),
    ("triangle", Token::Triangle),
    ("block", Token::Block),
];

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "ScriptDescription"))]
pub struct Description {
    pub title: String,
    pub sides: Vec<String>,
    pub start: String,
    pub board: Option<String>,
    /// Each kind's name and shape. With none, a cell holds a count.
    pub pieces: Vec<(String, String)>,
    /// Each one's name and first value.
    pub extras: Vec<(String, f64)>,
    /// Each one's name and definition.
    pub features: Vec<(String, String)>,
    pub formula: Option<String>,
    pub odds: Option<f64>,
    pub has_chance: bool,
    pub has_score: bool,
}

/// A worker runs one script, so what it says lasts as long as the engine does.
fn kept(text: String) -> &'static str {
    text.leak()
}

fn check_names<T>(field: &str, named: &[(String, T)], most: usize, taken: &[&str]) -> Result<()> {
    if named.len() > most {
        refuse!("game.{field} has {} names, and the limit is {most}.", named.len());
    }
    for (index, (name, _)) in named.iter().enumerate() {
        let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.len() <= 40
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_name {
            refuse!("{} cannot be a name in game.{field}. Use up to 40 letters, digits and _.", quoted(name));
        }
        let mut others = named[..index].iter().map(|other| other.0.as_str()).chain(taken.iter().copied());
        if is_reserved(name) || others.any(|other| same_name(other, name)) {
            refuse!(
                "The name {} in game.{field} already means something else. Choose another.",
                quoted(name)
            );
        }
    }
    Ok(())
}

fn chosen<T: Copy>(what: &str, word: &str, choices: &[(&str, T)]) -> Result<T> {
    Ok(choices[find(what, word, &choices.iter().map(|choice| choice.0).collect::<Vec<_>>())?].1)
}

impl Description {
    fn check(&self) -> Result<()> {
        if !(1..=2).contains(&self.sides.len()) || self.sides.iter().any(|side| side.trim().is_empty()) {
            refuse!("game.sides must list one name or two, as in [\"White\", \"Black\"].");
        }
        if self.sides.iter().chain([&self.title]).any(|name| name.chars().count() > 40) {
            refuse!("The title and the sides' names may have 40 characters each.");
        }
        if let [first, second] = &self.sides[..]
            && same_name(first, second)
        {
            refuse!("Both of game.sides are named {}.", quoted(first));
        }
        if self.odds.is_some_and(|odds| !(odds > 0.0 && odds.is_finite())) {
            refuse!("game.odds must be a number above 0.");
        }
        let facts =
            ["owner", "mine", "theirs", "filled", "empty", "x", "y", "left", "right", "above", "below"];
        check_names("pieces", &self.pieces, MAX_KINDS, &facts)?;
        check_names("extras", &self.extras, MAX_EXTRAS, &["cells", "turn"])?;
        check_names("features", &self.features, MAX_FEATURES, &[])
    }

    fn look(&self) -> Result<Look> {
        let piece = |(name, shape): &(String, String)| {
            Ok(Piece { name: name.replace('_', " "), token: chosen("shape of piece", shape, &TOKENS)? })
        };
        let surface =
            self.board.as_deref().map(|name| chosen("kind of board", name, &SURFACES)).transpose()?;
        let pieces = self.pieces.iter().map(piece).collect::<Result<_>>()?;
        Ok(Look {
            surface: surface.unwrap_or(Surface::Squares),
            pieces,
            sides: self.sides.clone(),
            gaps: Vec::new(),
        })
    }

    fn facts(&self) -> Vec<Fact> {
        let flag = |(name, _): &(String, String)| {
            Fact::flag(
                kept(name.to_lowercase()),
                kept(format!("1 if the cell holds a {name}, of either side.")),
            )
        };
        let count = Fact::of_cell("value", "The cell's number, which is negative if it is the opponent's.");
        match self.pieces.is_empty() {
            true => [count].into_iter().chain(SIDE_FACTS).collect(),
            false => SIDE_FACTS.into_iter().chain(self.pieces.iter().map(flag)).collect(),
        }
    }

    fn features(&self) -> Vec<Feature<Scripted>> {
        let own = |(name, about): &(String, String)| {
            let (words, about) = (name.replace('_', " "), kept(about.chars().take(MAX_WORDS).collect()));
            let better = kept(format!("rate~ better than {{rival}} on [“{words}”]"));
            let info = FeatureInfo {
                name: kept(name.clone()),
                gist: kept(about.split([',', '.', ':']).next().unwrap_or_default().to_lowercase()),
                description: about,
                ..Scripted::OWN.info
            };
            Feature { info, ..Scripted::OWN }.compares(Share::All, better)
        };
        let is_free =
            |built_in: &Feature<_>| self.features.iter().all(|own| !same_name(&own.0, built_in.info.name));
        self.features.iter().map(own).chain(Scripted::BUILT_IN.into_iter().filter(is_free)).collect()
    }

    fn presets(&self, language: Language) -> Vec<Preset> {
        let names: Vec<&str> = self.features.iter().map(|feature| feature.0.as_str()).collect();
        let sum = if names.is_empty() { "material".into() } else { names.join(" + ") };
        let (formula, is_slow) = (kept(self.formula.clone().unwrap_or(sum)), language == Language::Python);
        let (is_plain_duel, nodes) = (self.sides.len() == 2 && !self.has_chance, NODES[usize::from(is_slow)]);
        let odds = self.odds.filter(|_| self.sides.len() == 2).map(|slope| Odds {
            slope,
            offset: 0.0,
            lasting: None,
        });
        let strong = Tuning {
            depth: None,
            nodes: Some(nodes),
            aids: if is_plain_duel { "deepening killers history table null_windows bounds" } else { "" },
            closer_look: Some(5),
            // A lead that changes the chance of winning by less than two points.
            least_lead: odds.map_or(0.0, |odds| 0.08 / odds.slope),
            odds,
            ..Tuning::PLAIN
        };
        let (depth, plies) = if is_plain_duel && !is_slow { (3, "three") } else { (2, "two") };
        vec![
            Preset::searching(
                "starter",
                kept(format!("The game's own formula, {plies} plies ahead.")),
                formula,
                Some(depth),
            ),
            Preset::uct(nodes as u32 / 100),
            Preset::RANDOM,
            Preset::BEGINNER,
            Preset::searching("casual", "The game's own formula, one ply ahead.", formula, Some(1)),
            Preset {
                name: "strong",
                description: kept(format!("The game's own formula, as deep as {nodes} positions allow.")),
                style: Style::Search(formula, strong),
            },
        ]
    }
}

/// The first kind is X and O, a block is #, and any other has its initial, which is a capital for the first side.
fn signs(pieces: &[Piece]) -> Result<Vec<[char; 2]>> {
    let mut all: Vec<[char; 2]> = Vec::new();
    for Piece { name, token } in pieces {
        let initial = name.chars().next().unwrap_or_default();
        let own = match token {
            Token::Block => ['#'; 2],
            _ if all.iter().all(|known| known[0] == '#') => ['X', 'O'],
            _ => [initial.to_ascii_uppercase(), initial.to_ascii_lowercase()],
        };
        if all.iter().flatten().any(|known| known.eq_ignore_ascii_case(&own[0])) {
            refuse!("Two of game.pieces would be written {} in a diagram. Change {}.", own[0], quoted(name));
        }
        all.push(own);
    }
    Ok(all)
}

impl Script {
    /// `name` is the game that it stands for in a scene.
    pub fn new(
        name: &'static str,
        text: &str,
        given: &Description,
        rulebook: Box<dyn Rulebook>,
    ) -> Result<Self> {
        given.check()?;
        let (look, presets) = (given.look()?, given.presets(Language::read(text)?));
        let sides = given.sides.iter().map(|side| kept(side.clone())).collect::<Vec<_>>();
        let info = GameInfo {
            options: &["script"],
            chance: given.has_chance.then_some("Chance"),
            ..GameInfo::new(name, kept(given.title.clone()), sides.leak(), presets.leak())
        };
        let mut script = Self {
            text: text.into(),
            info: Box::leak(Box::new(info)),
            rulebook,
            size: Size::new(0, 0),
            signs: signs(&look.pieces)?,
            look,
            extras: given.extras.iter().map(|extra| extra.0.clone()).collect(),
            start: [1.0].into_iter().chain(given.extras.iter().map(|extra| extra.1)).collect(),
            features: given.features().leak(),
            own_features: given.features.len(),
            facts: given.facts().leak(),
            has_score: given.has_score,
        };
        script.take_start(&given.start).map_err(|error| Error::new(format!("In game.start: {error}")))?;
        Ok(script)
    }
}
