//! A tournament's entries as work for the inbox, and its standings as a sheet of marks.

use super::{HandIn, SearchMark, Work};
use crate::arena::csv_text;
use crate::decimal;
use crate::error::Result;
use crate::teach::own_search;
use crate::tournament::{Competition, Results, Standing, Submission, author_of, unique_names, unsigned};
use std::collections::BTreeMap;

/// A field with nobody in it yet, for its game and its rules.
pub struct Entries(pub Competition);

impl Work for Entries {
    fn check(&self, text: &str) -> Result<()> {
        self.0.parses(text)
    }

    fn author(&self, text: &str) -> Option<String> {
        author_of(text)
    }

    fn faults(&self, class: &[HandIn]) -> Vec<Option<String>> {
        let fault = |own: &HandIn| own.fault.clone().or_else(|| Some(self.0.check(&own.text).err()?.message));
        class.iter().map(fault).collect()
    }
}

impl HandIn {
    pub fn submission(&self) -> Submission {
        Submission { name: self.name.clone(), text: self.text.clone() }
    }
}

/// Each hand-in by the name that it has in the results.
fn by_name<'a>(results: &Results, class: &'a [HandIn]) -> BTreeMap<String, &'a HandIn> {
    let submissions: Vec<Submission> = class.iter().map(HandIn::submission).collect();
    unique_names(&submissions, &results.rules.benchmarks).into_iter().zip(class).collect()
}

/// The results, with the inbox's own cause for each entry whose text could not be had.
pub fn with_causes(mut results: Results, class: &[HandIn]) -> Results {
    let class = by_name(&results, class);
    for rejection in &mut results.rejected {
        if let Some(fault) = class.get(&rejection.name).and_then(|hand_in| hand_in.fault.clone()) {
            rejection.message = fault;
        }
    }
    results
}

/// A row for each entry. Those that were set aside come last, with the cause.
pub fn standings_csv(results: &Results, class: &[HandIn]) -> String {
    let results = with_causes(results.clone(), class);
    let class = by_name(&results, class);
    let id = |name: &str| {
        class.get(name).filter(|own| !own.id.is_empty()).map_or(String::new(), |own| csv_text(&own.id))
    };
    let has_searches = class.values().any(|own| own.search.is_some());
    let search = |name: &str| match class.get(name).and_then(|own| own.search.as_ref()) {
        Some(SearchMark { cases, right_values, right_visits, mistake }) => {
            // A search that had to be stopped has none right.
            let cases = if *cases == 0 { own_search::CASES } else { *cases };
            format!(
                ",{cases},{right_values},{right_visits},{}",
                csv_text(mistake.as_deref().unwrap_or_default())
            )
        }
        None => if has_searches { ",,,," } else { "" }.into(),
    };
    let number = |number: Option<f64>| number.map_or(String::new(), decimal::write);
    let benchmarks = &results.rules.benchmarks;
    let mut csv = String::from(
        "rank,name,score,low,high,games,wins,draws,losses,benchmark,formula,set_aside,id,points,cut_off",
    );
    csv.extend(benchmarks.iter().map(|name| format!(",{}", csv_text(&format!("against_{name}")))));
    csv.extend(
        has_searches.then_some(",search_cases,search_right_values,search_right_visits,search_mistake"),
    );
    for standing in &results.standings {
        let Standing {
            rank,
            name,
            score,
            ci95,
            games,
            wins,
            draws,
            losses,
            benchmark,
            formula,
            against,
            cut_off,
            ..
        } = standing;
        let formula = csv_text(unsigned(formula.as_deref().unwrap_or_default()));
        let [low, high] = [ci95.map(|ends| ends.0), ci95.map(|ends| ends.1)].map(number);
        let (record, points) = match results.duel {
            true => (format!("{wins},{draws},{losses}"), *wins as f64 + *draws as f64 / 2.0),
            false => (",,".into(), *score),
        };
        let [score, points] = [*score, points].map(decimal::write);
        csv += &format!(
            "\n{rank},{},{score},{low},{high},{games},{record},{benchmark},{formula},",
            csv_text(name)
        );
        csv += &format!(",{},{points},{cut_off}", id(name));
        csv.extend(against.iter().map(|&share| format!(",{}", number(share))));
        csv += &search(name);
    }
    for rejection in &results.rejected {
        let (name, cause) = (csv_text(&rejection.name), csv_text(&rejection.message));
        csv +=
            &format!("\n,{name},,,,,,,,,,{cause},{},,{}", id(&rejection.name), ",".repeat(benchmarks.len()));
        csv += &search(&rejection.name);
    }
    csv + "\n"
}
