//! Any player as one line: `Ada: 3*centre + threes at depth 3`, or `Bo: threes with work 500, ties first`. Seats
//! and rivals are written so.

use super::erased::AnyPosition;
use super::registry::Registry;
use super::strategy::Strategy;
use crate::error::{Error, Result};
use crate::scene::{Field, Group, Player, Spelling};
use crate::text::quoted;

/// A seat's own setting, beside a player's: the tournament's budget.
const WORK: Field = Field { name: "work", key: "work", spelling: Spelling::Whole, help: "" };
/// The seat's formula names what the scene's code returns. [`ALL_OF_THE_CODE`] is then the sum of those names.
const CODE: Field = Field { name: "code", key: "code", spelling: Spelling::Switch, help: "" };
const ALL_OF_THE_CODE: &str = "code";

/// The line's name, if it has one, and the rest. A name ends at a colon and a space, since `pattern:ldrd` has a
/// colon of its own.
pub fn named(text: &str) -> (Option<&str>, &str) {
    let is_blind = |name: &str| ["pattern", "mix"].iter().any(|kind| kind.eq_ignore_ascii_case(name.trim()));
    match text.split_once(": ") {
        Some((name, rest)) if !is_blind(name) => (Some(name.trim()), rest.trim()),
        _ => (None, text),
    }
}

/// The parts of a line after its name.
pub struct PlayerLine<'a> {
    /// A preset or a formula.
    pub method: &'a str,
    depth: Option<u32>,
    settings: Vec<(&'a str, &'a str)>,
}

impl<'a> PlayerLine<'a> {
    pub fn read(text: &'a str) -> Self {
        let (rest, settings) = with_settings(text);
        let (method, depth) = at_depth(rest);
        Self { method, depth, settings }
    }

    fn is_bare(&self) -> bool {
        self.depth.is_none() && self.settings.is_empty()
    }

    pub fn is_metered(&self) -> bool {
        self.work() != Ok(None)
    }

    /// The method's `plain` player, with the line's depth and settings.
    pub fn over(&self, plain: &Player) -> Result<Player> {
        let has_budget = self.settings.iter().any(|(name, _)| [WORK.name, "nodes", "seconds"].contains(name));
        let player = plain.with(
            self.settings.iter().copied().filter(|setting| ![WORK.name, CODE.name].contains(&setting.0)),
        )?;
        Ok(Player { depth: self.depth.or(plain.depth.filter(|_| !has_budget)), ..player })
    }

    fn has_code(&self) -> Result<bool> {
        let given = self.settings.iter().rfind(|setting| setting.0 == CODE.name);
        Ok(given.map_or(Ok(None), |setting| CODE.read(setting.1))?.is_some_and(|on| on == true))
    }

    fn work(&self) -> Result<Option<u64>> {
        let given = self.settings.iter().rfind(|setting| setting.0 == WORK.name);
        Ok(given.map_or(Ok(None), |setting| WORK.read(setting.1))?.and_then(|work| work.as_u64()))
    }
}

/// A formula searches as the game's first preset does, so a seat never depends on the scene's player.
pub fn formula_player(formula: &str, position: &dyn AnyPosition, registry: &Registry) -> Result<Player> {
    Ok(Strategy::new(&Player::default(), position, registry)?.with_formula(formula.into()))
}

fn is_preset(text: &str, position: &dyn AnyPosition) -> bool {
    position.is_preset(text) && !text.contains(['#', '/', '\n'])
}

fn plain_player(method: &str, position: &dyn AnyPosition, registry: &Registry) -> Result<Player> {
    if is_preset(method, position) {
        return Ok(Player { preset: Some(method.into()), ..Player::default() });
    }
    formula_player(method, position, registry)
}

fn code_player(method: &str, position: &dyn AnyPosition, registry: &Registry) -> Result<Player> {
    let code = registry
        .code
        .as_ref()
        .ok_or_else(|| Error::new("It plays by the scene's code, and there is none."))?;
    let formula = (method != ALL_OF_THE_CODE).then(|| method.into());
    Ok(Player { code: Some(code.text.clone()), formula, ..formula_player(method, position, registry)? })
}

pub fn read(text: &str, position: &dyn AnyPosition, registry: &Registry) -> Result<Strategy> {
    let (name, rest) = named(text.trim());
    let line = PlayerLine::read(rest);
    if name.is_none() && line.is_bare() {
        return Strategy::named(text, position, registry);
    }
    let made = || {
        let plain = if line.has_code()? { code_player } else { plain_player };
        let player = line.over(&plain(line.method, position, registry)?)?;
        let strategy = Strategy::new(&player, position, registry)?;
        match line.work()? {
            Some(work) => unlimited(strategy, player.depth).metered(work, position),
            None => Ok(strategy),
        }
    };
    made()
        .map_err(|error| Error::new(format!("In the seat {}: {error}", quoted(name.unwrap_or(line.method)))))
}

/// A formula that was given no depth goes as deep as its work allows. A preset keeps its own.
fn unlimited(mut strategy: Strategy, given: Option<u32>) -> Strategy {
    if let super::strategy::Method::Search { depth, .. } = &mut strategy.method
        && strategy.given.preset.is_none()
    {
        *depth = given;
    }
    strategy
}

/// The fields of a player that a line gives after `with`.
fn settings() -> impl Iterator<Item = &'static Field> {
    Player::FIELDS.iter().filter(|field| !["player", "formula", "code", "depth"].contains(&field.name))
}

/// Parts the settings from the end, unless those words belong to a comment.
fn with_settings(text: &str) -> (&str, Vec<(&str, &str)>) {
    let parted = text.rsplit_once(" with ").and_then(|(head, tail)| {
        let is_setting = |name: &str| settings().chain([&WORK, &CODE]).any(|field| field.name == name);
        let settings = (tail.split(','))
            .map(|setting| setting.trim().split_once([' ', '=']).filter(|(name, _)| is_setting(name)));
        Some((head.trim_end(), settings.collect::<Option<_>>()?))
    });
    parted.unwrap_or((text, Vec::new()))
}

fn at_depth(text: &str) -> (&str, Option<u32>) {
    const WORDS: &str = " at depth ";
    let digits = text.bytes().rev().take_while(u8::is_ascii_digit).count();
    let (head, depth) = text.split_at(text.len() - digits);
    match head.len().checked_sub(WORDS.len()).and_then(|at| head.split_at_checked(at)) {
        Some((method, words)) if words.eq_ignore_ascii_case(WORDS) && digits > 0 => {
            (method.trim(), Some(depth.parse().unwrap_or(u32::MAX)))
        }
        _ => (text, None),
    }
}

/// A formula is bracketed if it would be taken for a preset.
fn as_method(formula: &str, position: &dyn AnyPosition) -> String {
    let formula = formula.trim();
    if !PlayerLine::read(formula).is_bare() {
        // Those words end a comment, and must not be read as the line's own.
        return format!("{formula}.");
    }
    if is_preset(formula, position) { format!("({formula})") } else { formula.into() }
}

pub fn method_of(strategy: &Strategy, position: &dyn AnyPosition) -> String {
    match &strategy.given {
        Player { formula: Some(formula), .. } => as_method(formula, position),
        _ if strategy.guest.is_some() => ALL_OF_THE_CODE.into(),
        Player { preset, .. } => preset.as_deref().unwrap_or("rules").into(),
    }
}

pub fn of_formula(name: &str, formula: &str, position: &dyn AnyPosition) -> String {
    of_method(name, &as_method(formula, position))
}

/// A tournament's seat for the scene's code.
pub fn of_code(name: &str, formula: Option<&str>, work: u64) -> String {
    format!("{} with code on, work {work}", of_method(name, formula.map_or(ALL_OF_THE_CODE, str::trim)))
}

pub fn of_method(name: &str, method: &str) -> String {
    // These two would be read as the start of a blind player.
    let name = if named(&format!("{name}: ")).0.is_some() { name.into() } else { format!("{name}.") };
    format!("{}: {method}", name.replace(": ", " "))
}

/// What follows a method to turn its `plain` player into this one. Both have every setting filled in.
pub fn ending(player: &Player, plain: &Player) -> String {
    let has_budget = player.nodes.is_some() || player.seconds.is_some();
    let depth = player.depth.filter(|_| player.depth != plain.depth || has_budget);
    let (own, usual) = (player.fields(), plain.fields());
    let change = |field: &Field| {
        let [own, usual] =
            [&own, &usual].map(|all| all.iter().find(|one| one.0 == field.name).map(|one| one.1.as_str()));
        let text = own.or((field.spelling == Spelling::Switch).then_some("off"))?;
        (own != usual).then(|| format!("{} {text}", field.name))
    };
    let changed: Vec<String> = settings().filter_map(change).collect();
    let depth = depth.map(|depth| format!(" at depth {depth}")).unwrap_or_default();
    if changed.is_empty() { depth } else { format!("{depth} with {}", changed.join(", ")) }
}

/// The seat that plays as `strategy` does.
pub fn write(
    name: &str,
    strategy: &Strategy,
    position: &dyn AnyPosition,
    registry: &Registry,
) -> Result<String> {
    let head = of_method(name, &method_of(strategy, position));
    if strategy.guest.is_none() {
        return Ok(head.clone() + &ending(&strategy.resolved, &read(&head, position, registry)?.resolved));
    }
    let plain = read(&format!("{head} with code on"), position, registry)?.resolved;
    let ending = ending(&strategy.resolved, &plain);
    Ok(format!("{head}{ending}{} code on", if ending.contains(" with ") { "," } else { " with" }))
}
