//! A flag for each field in one of a scene's groups, with the field's own name, reader and help.

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use plyground::scene::{Field, Group, Spelling};
use std::marker::PhantomData;

/// Who plays has flags of its own, since they read files and replace one another.
const OWN_FLAGS: [&str; 4] = ["player", "formula", "code", "rules"];

#[derive(Clone)]
pub struct FieldFlags<G> {
    /// Each has been read once, by its flag.
    pub given: Vec<(&'static str, String)>,
    group: PhantomData<G>,
}

impl<G: Group + Clone> FieldFlags<G> {
    fn fields() -> impl Iterator<Item = &'static Field> {
        G::FIELDS.iter().filter(|field| !OWN_FLAGS.contains(&field.name))
    }

    pub fn over(&self, group: &G) -> G {
        group
            .with(self.given.iter().map(|(name, text)| (*name, text.as_str())))
            .unwrap_or_else(|_| group.clone())
    }
}

fn flag(field: &'static Field) -> Arg {
    let checked = |text: &str| match field.read(text) {
        Ok(Some(_)) => Ok(text.to_string()),
        Ok(None) => Err("it is empty".to_string()),
        Err(error) => Err(error.message),
    };
    let help = field.help.trim().trim_end_matches('.').replace('`', "");
    let flag = Arg::new(field.name).long(field.name).help(help).value_parser(checked);
    match field.spelling {
        Spelling::Switch => {
            flag.value_name("BOOL").num_args(0..=1).require_equals(true).default_missing_value("on")
        }
        Spelling::Count | Spelling::Whole | Spelling::Number => {
            flag.value_name("N").allow_negative_numbers(true)
        }
        _ => flag.value_name("WORD").allow_negative_numbers(true),
    }
}

impl<G: Group + Clone> Args for FieldFlags<G> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::fields().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<G: Group + Clone> FromArgMatches for FieldFlags<G> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = Self::fields()
            .filter_map(|field| Some((field.name, matches.get_one::<String>(field.name)?.clone())));
        Ok(Self { given: given.collect(), group: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.given.extend(Self::from_arg_matches(matches)?.given);
        Ok(())
    }
}
