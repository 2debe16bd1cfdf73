//! The rules, as one line: `games=20 work=500 ban=threes allow=playouts benchmarks=random,starter seed=1`.

use super::bans::{BUILT_IN, PRESETS, TYPED};
use crate::error::{Error, Result, refuse};
use crate::formula::Vocabulary;
use crate::session::erased::AnyPosition;
use crate::session::registry::Registry;
use crate::session::strategy::Strategy;
use crate::text::{find, same_name};
use crate::tool_settings::SettingsLine;
use serde::{Deserialize, Serialize};

const NAMES: &[&str] = &["games", "work", "ban", "allow", "benchmarks", "seed", "max-moves", "size", "swiss"];
const MAX_GAMES: u64 = 10_000;
const MAX_SWISS_ROUNDS: u64 = 100;
const USUAL_GAMES: u64 = 20;
/// About three plies where there are seven moves.
const USUAL_WORK: u64 = 500;
/// In a game for one, and in a game for two.
const USUAL_MAX_MOVES: [u64; 2] = [2_000, 300];

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Rules {
    /// For each pair, or in a game for one the number of seeds.
    pub games: u64,
    /// The positions that each player may enter for a move.
    pub work: u64,
    /// Features, and the kinds `typed`, `built-in` and `presets`: those named, and the usual ones that are not allowed.
    pub banned: Vec<String>,
    /// Presets that take part.
    pub benchmarks: Vec<String>,
    pub seed: u64,
    /// A game for two that lasts this long is a draw.
    pub max_moves: u64,
    /// The rules name no seed, so the entries draw it.
    pub is_seed_drawn: bool,
    /// What is banned unless the rules allow it.
    pub usually_banned: Vec<String>,
    /// The built-in features that an entry may use.
    pub features: Vec<String>,
    /// The board, unless it is the game's usual one.
    pub size: Option<String>,
    /// In place of all against all: so many rounds, in each of which those with like scores meet.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub swiss: Option<u64>,
}

impl Rules {
    /// `size` is the scene's, if it names one.
    pub(super) fn read(
        text: &str,
        start: &dyn AnyPosition,
        size: Option<&str>,
        registry: &Registry,
    ) -> Result<Self> {
        let given = SettingsLine::read(&with_lists_joined(text));
        given.check("rule", NAMES)?;
        let usual = SettingsLine::read(&with_lists_joined(start.capabilities().tournament_rules()));
        let count = |name: &str| Ok::<_, Error>(given.count(name)?.or(usual.count(name)?));
        let mut benchmarks = Vec::new();
        for word in list(&given, "benchmarks") {
            let name = Strategy::named(&word, start, registry)?.resolved.preset;
            benchmarks.extend(name.filter(|name| !benchmarks.contains(name)));
        }
        let vocabulary = registry.vocabulary(start);
        let searching =
            vocabulary.features.iter().filter(|info| info.cost > 1).map(|info| info.name.to_string());
        let usually_banned: Vec<String> =
            searching.chain(list(&usual, "ban")).chain([PRESETS.into()]).collect();
        let allowed = bannable(&given, "allow", &vocabulary)?;
        let mut banned: Vec<String> =
            usually_banned.iter().filter(|name| !allowed.contains(name)).cloned().collect();
        for name in bannable(&given, "ban", &vocabulary)? {
            banned.extend((!banned.contains(&name)).then_some(name));
        }
        let is_free = |name: &String| banned.iter().all(|other| other != name && other != BUILT_IN);
        let seed = given.count("seed")?;
        let is_duel = !start.is_solitaire();
        let rules = Self {
            games: count("games")?.unwrap_or(USUAL_GAMES),
            work: count("work")?.unwrap_or(USUAL_WORK),
            features: vocabulary.features.iter().map(|info| info.name.to_string()).filter(is_free).collect(),
            banned,
            usually_banned,
            benchmarks,
            seed: seed.unwrap_or(0),
            is_seed_drawn: seed.is_none(),
            max_moves: count("max-moves")?.unwrap_or(USUAL_MAX_MOVES[usize::from(is_duel)]),
            size: given.text("size").or(size.map(String::from)).or(usual.text("size")),
            swiss: given.count("swiss")?.filter(|&rounds| rounds > 0),
        };
        if rules.swiss.is_some_and(|rounds| !is_duel || rounds > MAX_SWISS_ROUNDS) {
            refuse!("Swiss rounds are for a game for two, and number up to {MAX_SWISS_ROUNDS}.");
        }
        if !(1..=MAX_GAMES).contains(&rules.games) {
            refuse!("The games must number from 1 to {MAX_GAMES}.");
        }
        if is_duel && !rules.games.is_multiple_of(2) {
            refuse!("The games must be even in number, since each opening is played from both sides.");
        }
        if rules.work == 0 || rules.max_moves == 0 {
            refuse!("The positions for a move, and the moves that a game may take, must be above 0.");
        }
        Ok(rules)
    }

    pub(super) fn bans(&self, name: &str) -> bool {
        self.banned.iter().any(|banned| banned == name)
    }
}

fn list(line: &SettingsLine, name: &str) -> Vec<String> {
    let text = line.text(name).unwrap_or_default();
    text.split('+').filter(|item| !matches!(*item, "" | "none")).map(String::from).collect()
}

/// A list of features and kinds, each by its proper name.
fn bannable(line: &SettingsLine, name: &str, vocabulary: &Vocabulary) -> Result<Vec<String>> {
    let names: Vec<&str> = (vocabulary.features.iter().map(|info| info.name))
        .chain(vocabulary.host_features.iter().map(|feature| feature.0.as_str()))
        .chain([TYPED, BUILT_IN, PRESETS])
        .collect();
    let proper = |word: &String| {
        let by_alias = vocabulary
            .features
            .iter()
            .position(|info| info.alias.is_some_and(|alias| same_name(alias, word)));
        Ok(names[by_alias.map_or_else(|| find("feature", word, &names), Ok)?].to_string())
    };
    list(line, name).iter().map(proper).collect()
}

/// In a line of settings a comma before a name starts the next one, so a list's own become `+`.
fn with_lists_joined(text: &str) -> String {
    let mut pieces = text.split(',');
    let mut joined = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        let item = piece.trim_start();
        let after = item.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_' || c == '-');
        let is_blind = item.starts_with("mix:") || item.starts_with("pattern:");
        let is_setting = after.trim_start().starts_with(['=', ':']) && !is_blind;
        joined += &if item.starts_with(char::is_alphabetic) && !is_setting {
            format!("+{item}")
        } else {
            format!(",{piece}")
        };
    }
    joined
}
