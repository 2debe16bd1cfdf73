//! From files to what each file or line holds. A file is one student's work, or a list of the class's.

use super::columns::{Columns, SAMPLE, SheetLayout, letter};
use super::prose::{links_in, name_in_title, text_of_page};
use super::rows::{Grid, Row, unquoted};
use super::sender::Sender;
use super::unpack::Upload;
use super::{HandIn, Work, workbook};
use crate::code::Language;
use crate::error::{Error, Result};
use crate::scene::is_scene;
use crate::text::{decode, is_invisible, trimmed};

/// Lines and files at a time.
pub const MAX_ITEMS: usize = 10_000;
/// A longer text that does not read is not kept whole.
const MAX_UNREAD: usize = 2_000;
/// An unquoted weight table has this many commas at most.
const MAX_SPILL: usize = 600;
const HEADER: &str = "It is the header.";
const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

pub struct Found {
    pub place: String,
    pub lines: usize,
    pub is_file: bool,
    pub hand_in: HandIn,
    /// Why it is nobody's work.
    pub skipped: Option<String>,
}

pub fn read(
    files: Vec<Upload>,
    picks: &Columns,
    work: &dyn Work,
) -> Result<(Vec<Found>, Option<SheetLayout>)> {
    let paths = files.iter().filter(|file| !file.is_litter()).map(|file| file.path.as_str()).collect();
    let mut reader = Reader { work, picks, paths, found: Vec::new(), layout: None };
    for file in &files {
        reader.file(file)?;
        if reader.found.len() > MAX_ITEMS {
            return Err(too_many());
        }
    }
    Ok((reader.found, reader.layout))
}

fn too_many() -> Error {
    Error::new(format!("These are more than the limit of {MAX_ITEMS} lines and files at a time."))
}

/// A sheet may hold code in its cells, and is still a sheet.
fn is_code(file: &Upload, text: &str) -> bool {
    file.has_extension(&["py", "js", "mjs"])
        || (Language::of(text).is_some()
            && !is_scene(text)
            && !file.has_extension(&["csv", "tsv", "html", "htm"]))
}

fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or_default();
    name.rsplit_once('.').map_or(name, |parts| parts.0)
}

fn folder(path: &str) -> &str {
    path.rsplit_once('/').unwrap_or_default().0
}

fn tidy(name: &str) -> String {
    name.replace(is_invisible, "").split_whitespace().collect::<Vec<_>>().join(" ")
}

struct Reader<'a> {
    work: &'a dyn Work,
    picks: &'a Columns,
    paths: Vec<&'a str>,
    found: Vec<Found>,
    layout: Option<SheetLayout>,
}

impl Reader<'_> {
    /// A date or a student's number would read as a formula too, so work must name something.
    fn is_work(&self, text: &str) -> bool {
        text.contains(char::is_alphabetic) && self.work.check(text).is_ok()
    }

    fn looks_like_work(&self, text: &str) -> bool {
        self.is_work(text) || links_in(text) == [text]
    }

    fn skip(&mut self, place: String, lines: usize, text: &str, why: &str) {
        let hand_in = HandIn { text: text.into(), ..HandIn::default() };
        self.found.push(Found { place, lines, is_file: false, hand_in, skipped: Some(why.into()) });
    }

    fn push(&mut self, place: String, lines: usize, mut hand_in: HandIn) {
        hand_in.name = tidy(&hand_in.name);
        hand_in.unnamed = hand_in.name.is_empty();
        if hand_in.unnamed {
            hand_in.name = place.clone();
        }
        if matches!(hand_in.text.as_str(), "#NAME?" | "#ERROR!") {
            let fault =
                "The spreadsheet took this for a formula of its own. Save it as .xlsx, or put a ' in front.";
            hand_in.fault = Some(fault.into());
        }
        if hand_in.text.len() > MAX_UNREAD && hand_in.fault.is_none() {
            hand_in.fault = self.work.check(&hand_in.text).err().map(|error| error.message);
        }
        self.found.push(Found { place, lines, is_file: false, hand_in, skipped: None });
    }

    fn file(&mut self, file: &Upload) -> Result<()> {
        if file.is_litter() {
            self.skip(file.path.clone(), 0, "", "It is a hidden or system file.");
            return Ok(());
        }
        let sender = Sender::of(&file.path);
        let bytes = file.bytes.as_deref().map_err(Error::clone);
        if file.is_workbook() && sender.is_none() {
            return match bytes.and_then(workbook::sheets) {
                Ok(sheets) => self.workbook(&file.path, sheets),
                Err(error) => {
                    self.own_file(file, None, Err(error));
                    Ok(())
                }
            };
        }
        match bytes.and_then(decode).map(|text| text.replace("\r\n", "\n").replace('\r', "\n")) {
            Ok(text) if sender.is_none() && self.is_list(file, &text) => self.list(&file.path, &text)?,
            text => self.own_file(file, sender, text),
        }
        Ok(())
    }

    fn is_list(&self, file: &Upload, text: &str) -> bool {
        let is_signed = self.work.author(text).is_some() && !is_scene(text);
        if is_signed
            || is_code(file, text)
            || trimmed(text).starts_with('{')
            || file.has_extension(&["html", "htm"])
        {
            return false;
        }
        let is_alone = self.paths.len() == 1;
        if file.path.is_empty() || file.has_extension(&["csv", "tsv"]) || (is_alone && self.has_picks()) {
            return true;
        }
        if self.is_work(trimmed(text)) {
            return false;
        }
        let lines = text.lines().map(trimmed).filter(|line| !line.is_empty());
        let named = lines.take(SAMPLE).filter(|line| self.is_named_work(line)).count();
        named.max(links_in(text).len()) > 1 || (is_alone && named > 0)
    }

    /// Whether a line has work after a name, and so is no line of a longer formula.
    fn is_named_work(&self, line: &str) -> bool {
        let follows = |(at, cut): (usize, &str)| {
            let rest = &line[at + 1..];
            let cell = rest.split(cut).next().unwrap_or_default();
            !line[..at].contains(['(', '=', '#'])
                && [rest, cell].iter().any(|text| self.is_work(unquoted(text)))
        };
        // In a student's own file, words and a colon before a link are a greeting.
        let is_cut = |c: char| SEPARATORS.contains(&c) || (c == ':' && !line.contains("://"));
        !self.is_work(line) && line.match_indices(is_cut).take(SAMPLE).any(follows)
    }

    fn has_picks(&self) -> bool {
        *self.picks != Columns::default()
    }

    /// One student's file.
    fn own_file(&mut self, file: &Upload, sender: Option<Sender>, text: Result<String>) {
        let mut hand_in = HandIn::default();
        let mut text = text.unwrap_or_else(|error| {
            hand_in.fault = Some(error.message);
            String::new()
        });
        let mut title = None;
        if file.has_extension(&["html", "htm"]) {
            title = name_in_title(&text);
            text = text_of_page(&text);
        }
        let mut links = links_in(&text);
        // Beside the work there may be the class's link, or the work's own in a shortened form.
        if links.iter().any(|link| self.is_work(link)) {
            links.retain(|link| self.is_work(link));
        }
        hand_in.text = match links[..] {
            // Its first lines stay, so that a fault's line is the one in the student's editor.
            _ if is_code(file, &text) => {
                hand_in.fault = hand_in.fault.or_else(|| Some(Language::read(&text).err()?.message));
                text.trim_end().into()
            }
            _ if self.is_work(&text) => trimmed(&text).into(),
            [link] => link.into(),
            [_, _, ..] => {
                hand_in.fault = Some("It holds several links, so it is not clear which one counts.".into());
                text.clone()
            }
            [] => self.without_label(trimmed(&text)).into(),
        };
        let author = self.work.author(&hand_in.text);
        hand_in.name = match sender {
            Some(Sender { name, id, is_garbled }) => {
                hand_in.id = id;
                title.or(author).filter(|_| is_garbled).unwrap_or(name)
            }
            None => self.name_of(&file.path, author, is_scene(&hand_in.text)),
        };
        let place = if file.path.is_empty() { "The text" } else { &file.path };
        self.push(place.into(), 0, hand_in);
        self.found.last_mut().into_iter().for_each(|found| found.is_file = true);
    }

    /// A student may write "My formula:" in front.
    fn without_label<'t>(&self, text: &'t str) -> &'t str {
        let is_label = |words: &str| words.chars().all(|c| c.is_alphabetic() || " ,.!'’\n".contains(c));
        let labelled = text.split_once(':').filter(|(label, rest)| is_label(label) && self.is_work(rest));
        labelled.map_or(text, |parts| trimmed(parts.1))
    }

    /// Files that lie side by side go by their own names. Where each student has a folder, the file's says little.
    fn name_of(&self, path: &str, author: Option<String>, is_link: bool) -> String {
        let own = folder(path);
        let others = || self.paths.iter().filter(|&&other| other != path);
        let is_shared_name = || others().any(|other| folder(other) != own && stem(other) == stem(path));
        let has_own_folder = !own.is_empty()
            && others().next().is_some()
            && (others().all(|other| folder(other) != own) || is_shared_name());
        match author {
            Some(author) if has_own_folder || path.is_empty() || (is_link && self.paths.len() == 1) => author,
            _ if has_own_folder => own.rsplit('/').next().unwrap_or_default().trim_end_matches(".zip").into(),
            _ => stem(path).into(),
        }
    }

    /// The first sheet that holds work is read.
    fn workbook(&mut self, path: &str, sheets: Vec<(String, Grid)>) -> Result<()> {
        let holds_work =
            |grid: &Grid| self.layout(grid, &Columns::default()).is_ok_and(|layout| layout.hits > 0);
        let chosen = sheets.iter().position(|sheet| holds_work(&sheet.1)).unwrap_or(0);
        for (index, (name, grid)) in sheets.iter().enumerate() {
            if index == chosen {
                self.table(path, grid)?;
            } else if !grid.rows.is_empty() {
                self.skip(format!("{path}, sheet {name}"), 0, "", "Only one sheet of a workbook is read.");
            }
        }
        Ok(())
    }

    fn layout(&self, grid: &Grid, picks: &Columns) -> Result<SheetLayout> {
        grid.layout(picks, &|text| self.is_work(text))
    }

    /// The separator is the one that gives a header, or else the most work. Plain lines must do better than that.
    fn list(&mut self, path: &str, text: &str) -> Result<()> {
        if text.lines().count() > MAX_ITEMS {
            return Err(too_many());
        }
        let lines = Grid::of_lines(text);
        let sample = lines.rows.iter().filter(|row| row.filled() > 0).take(SAMPLE);
        let in_lines =
            sample.filter(|row| self.parts_of(row.cell(0)).iter().any(|part| self.is_work(part.1))).count();
        let merit = |grid: &Grid| {
            let layout = self.layout(grid, &Columns::default()).unwrap_or_default();
            let is_headed = layout.header.is_some_and(|index| grid.rows[index].filled() > 1);
            let has_tabs = grid.separator == Some('\t') && layout.columns.len() > 1;
            // Commas in lines that are wholly work, such as links, part nothing.
            let beats_lines = layout.hits > in_lines
                || (layout.hits == in_lines && (has_tabs || (layout.hits > 0 && layout.work > 0)));
            let is_table = is_headed || self.has_picks() || beats_lines;
            is_table.then_some((layout.hits > 0, is_headed, layout.hits, layout.work > 0))
        };
        let grids = SEPARATORS.into_iter().rev().filter(|&c| text.contains(c)).map(|c| Grid::cut(text, c));
        let best = grids.filter_map(|grid| Some((merit(&grid)?, grid))).max_by_key(|candidate| candidate.0);
        match best {
            Some((_, grid)) => self.table(path, &grid),
            None => {
                let header = self.layout(&lines, &Columns::default())?.header;
                for (index, row) in lines.rows.iter().enumerate() {
                    if Some(index) == header
                        && !row.text.contains([':', '#'])
                        && row.text.split(' ').count() < 4
                    {
                        self.skip(place(path, row), 1, &row.text, HEADER);
                    } else {
                        self.line(path, row, row.cell(0));
                    }
                }
                Ok(())
            }
        }
    }

    /// The names and the work in a line that has no columns: links among other words, `Name: work`, or work alone.
    fn parts_of<'t>(&self, line: &'t str) -> Vec<(&'t str, &'t str)> {
        let links = links_in(line);
        let label = |link: &str| {
            let before = line.split_once(link).filter(|_| links.len() == 1).unwrap_or_default().0;
            before.trim_end_matches(|c: char| c.is_whitespace() || ":,;-–<(".contains(c))
        };
        match line.split_once([':', '\t']) {
            _ if !links.is_empty() => links.iter().map(|&link| (label(link), link)).collect(),
            Some((name, rest))
                if !name.contains(['#', '{']) && !rest.starts_with("//") && !self.is_work(line) =>
            {
                vec![(name, trimmed(rest))]
            }
            _ => vec![("", line)],
        }
    }

    fn line(&mut self, path: &str, row: &Row, text: &str) {
        if !text.contains(char::is_alphanumeric) || text.starts_with("```") {
            return self.skip(place(path, row), row.lines, text, "It is blank.");
        }
        for (index, (label, text)) in self.parts_of(text).into_iter().enumerate() {
            let name = self.work.author(text).unwrap_or(label.into());
            let lines = if index == 0 { row.lines } else { 0 };
            self.push(place(path, row), lines, HandIn { name, text: text.into(), ..HandIn::default() });
        }
    }

    fn table(&mut self, path: &str, grid: &Grid) -> Result<()> {
        let layout = self.layout(grid, self.picks)?;
        let header = layout.header.map(|index| &grid.rows[index]);
        for (index, row) in grid.rows.iter().enumerate() {
            let is_header = |header: &Row| (0..header.width()).all(|at| header.cell(at) == row.cell(at));
            let is_stray = row.filled() == 1 && row.cell(layout.work).is_empty();
            let only = row.cell(row.width().saturating_sub(1));
            let holds_work = || self.parts_of(only).iter().any(|part| self.looks_like_work(part.1));
            if !row.text.contains(char::is_alphanumeric) || row.text.starts_with("```") {
                self.line(path, row, "");
            } else if header.is_some_and(is_header) {
                self.skip(place(path, row), row.lines, &row.text, HEADER);
            } else if is_stray && holds_work() {
                self.line(path, row, only);
            } else if index < layout.first {
                self.skip(place(path, row), row.lines, &row.text, "It comes before the table.");
            } else {
                let hand_in = self.row(grid, &layout, row);
                self.push(place(path, row), row.lines, hand_in);
            }
        }
        self.layout.get_or_insert(layout);
        Ok(())
    }

    fn row(&self, grid: &Grid, layout: &SheetLayout, row: &Row) -> HandIn {
        let column = layout.work;
        let mut hand_in = HandIn { text: row.cell(column).into(), ..HandIn::default() };
        // The cells that the work takes beyond its own.
        let mut spill = 0;
        if let Some(separator) = grid.loose_separator() {
            let to = |spill: usize| row.joined(column..column + spill + 1, separator);
            let after = row.width().saturating_sub(column + 1);
            if let Some(header) = layout.header {
                spill = row.cells.len().saturating_sub(grid.rows[header].cells.len());
            } else if !self.is_work(&hand_in.text) {
                let named_after =
                    layout.name.iter().chain(&layout.id).map(|at| at.saturating_sub(column)).max();
                let most = after.saturating_sub(named_after.unwrap_or(0));
                spill = (1..=after.min(MAX_SPILL)).rfind(|&spill| self.is_work(&to(spill))).unwrap_or(most);
            } else if after > 0 && self.picks.work.is_none() && self.is_work(&to(after)) {
                hand_in.fault = Some(
                    "It is not clear where the work ends. Put quotes round it, or pick its column.".into(),
                );
            }
            hand_in.text = to(spill);
        }
        if let Some(rival) = layout.rival {
            let (first, second) = (letter(column), letter(rival));
            hand_in.fault =
                Some(format!("The work could start in column {first} or {second}. Pick one of them."));
        }
        if let ([link], false) = (&links_in(&hand_in.text)[..], self.is_work(&hand_in.text)) {
            hand_in.text = link.to_string();
        }
        let cell = |at: usize| row.cell(if at > column { at + spill } else { at });
        let given = layout.name.iter().map(|&at| cell(at)).collect::<Vec<_>>().join(" ");
        let author =
            self.work.author(&hand_in.text).filter(|_| layout.is_name_guessed || given.trim().is_empty());
        hand_in.name = author.unwrap_or(given);
        hand_in.id = layout.id.map_or("", cell).into();
        hand_in
    }
}

fn place(path: &str, row: &Row) -> String {
    if path.is_empty() { format!("Line {}", row.line) } else { format!("{path}, line {}", row.line) }
}
