//! Sheets and pasted lines, as people write and save them.

use super::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

#[test]
fn sheets_are_read_as_people_write_them() {
    for sheet in [
        "Ada\tmax(twos, threes)\nBo\tk = 2; k*twos",
        "Ada: max(twos, threes)\n\nBo: k = 2; k*twos\n",
        "Ada,max(twos, threes)\r\nBo,k = 2; k*twos",
        "Ada, \"max(twos, threes)\"\nBo, \"k = 2; k*twos\"",
        "Week 3\nName;Formula\nAda;max(twos, threes)\nBo;k = 2; k*twos",
        "| Name | Formula |\n|---|---|\n| Ada | max(twos, threes) |\n| Bo | k = 2; k*twos |",
        "Timestamp,Email,Your name,Your formula,Note\n1/2/2026 10:00,a@b.c,Ada,\"max(twos, threes)\",\n,,,,\n\
         1/2/2026 10:05,b@b.c,Bo,k = 2; k*twos,late",
        "2026-01-02 10:00\ta@b.c\tAda\tmax(twos, threes)\n2026-01-02 10:05\tb@b.c\tBo\tk = 2; k*twos",
        "ID\tEmail\tName\tYour name\tFormula\n1\tanonymous\t\tAda\tmax(twos, threes)\n2\tanonymous\t\tBo\tk = 2; k*twos",
        "Name,Your name,Formula\nAda,Ada,\"max(twos, threes)\"\nBo,Bo,k = 2; k*twos",
    ] {
        for path in ["", "class.csv", "class.txt"] {
            let read: Vec<_> = account(&deliver(vec![Upload::new(path, sheet)]))
                .into_iter()
                .filter(|line| line != "skipped")
                .collect();
            assert_eq!(read, ["Ada: max(twos, threes)", "Bo: k = 2; k*twos"], "{path}: {sheet}");
        }
    }
}

#[test]
fn what_is_unclear_is_set_aside_until_a_column_is_picked() {
    for sheet in ["Ada,twos,threes", "Ada,0,5*twos", "Ada,twos*0,5"] {
        let item = &paste(sheet).items[0];
        assert_eq!((item.fate, item.place.as_str()), (Fate::SetAside, "Line 1"), "{sheet}");
        assert!(item.note.as_ref().unwrap().to_lowercase().contains("pick"), "{item:?}");
    }
    let with =
        |sheet: &str, columns: Columns| receive(vec![Upload::new("", sheet)], &columns, &[], &entries());
    let work = |column: &str| Columns { work: Some(column.into()), ..Columns::default() };
    assert_eq!(account(&with("Ada,twos,threes", work("C")).unwrap()), ["Ada: threes"]);
    assert_eq!(
        account(&with("Wer;Erst;Dann\nAda;twos;threes", work("erst")).unwrap()),
        ["skipped", "Ada: twos"]
    );
    assert!(with("Ada,twos", work("Q")).unwrap_err().message.contains("from A to B"));
    let no_header = Columns { header: Some(false), ..Columns::default() };
    assert_eq!(account(&with("Team\tcentr\nBo\ttwos", no_header).unwrap()), ["Team set aside", "Bo: twos"]);
}

#[test]
fn every_pasted_line_is_accounted_for() {
    let (ada, bo) = (entry_link("Ada", "twos"), entry_link("Bo", "-centre"));
    for (text, expected) in [
        ("Team 1\t3*centr\nTeam 2\tcentre".into(), &["Team 1 set aside", "Team 2: centre"][..]),
        (format!("Hi, here is mine: {ada}\n{bo}"), &["Ada: link", "Bo: link"]),
        (format!("Hi, here is mine ({ada})."), &["Ada: link"]),
        (format!("{ada}\n{bo}\nDan: centre + twos"), &["Ada: link", "Bo: link", "Dan: centre + twos"]),
        (format!("{ada}\nSent from my phone\n{bo}"), &["Ada: link", "Line 2 set aside", "Bo: link"]),
        (format!("{ada} {bo}"), &["Ada: link", "Bo: link"]),
        (
            format!("Name,Link\nAda Lane,{ada}\nBo Li,{}", &bo[..70]),
            &["skipped", "Ada Lane: link", "Bo Li set aside"],
        ),
        ("\"Ada\ttwos\nBo\tcentre\nCy\t\"threes\"".into(), &["\"Ada: twos", "Bo: centre", "Cy: threes"]),
        (
            "Name,Formula\nAda,#NAME?\nBo,twos\nCy,".into(),
            &["skipped", "Ada set aside", "Bo: twos", "Cy set aside"],
        ),
        ("# Entry of Ada\ntwos\n+ centre".into(), &["Ada: # Entry of Ada\ntwos\n+ centre"]),
    ] {
        assert_eq!(account(&paste(&text)), expected, "{text}");
    }
    let listed = deliver(vec![Upload::new("links.txt", format!("{ada}\n{bo}\n"))]);
    assert_eq!(account(&listed), ["Ada: link", "Bo: link"]);
}

#[test]
fn an_entry_that_names_no_player_or_has_an_unknown_field_is_set_aside() {
    for (text, cause) in [
        (r#"{"version":7,"game":"connect4","player":{"formula":"twos"}}"#, "version 7"),
        (r#"{"version":1,"game":"connect4"}"#, "names no formula"),
        ("https://example.org/#game=connect4&fromula=-centre", "\"fromula\""),
        ("https://example.org/#game=connect4&tournament=games%3D4", "names no formula"),
    ] {
        let item = &paste(text).items[0];
        assert!(item.fate == Fate::SetAside && item.note.as_ref().unwrap().contains(cause), "{item:?}");
    }
    let bare = r#"{"version":1,"game":"connect4","formula":"-centre"}"#;
    assert_eq!(entries().0.check(bare).unwrap().formula.unwrap(), "-centre");
    let best = printed(&scratch("bare"), &format!("best --json --scene {bare}"));
    assert!(best.contains(r#""formula":"-centre""#), "{best}");
}

#[test]
fn of_one_students_two_the_later_counts_and_both_say_so() {
    let sheet =
        "Name,Id,Formula\nAda,1001,twos\nBo,1002,centre\nada l,1001,threes\nBo,1003,-twos\nCy,1003,-centre";
    let first = paste(sheet);
    assert_eq!(
        account(&first),
        ["skipped", "skipped", "Bo: centre", "ada l: threes", "Bo: -twos", "Cy: -centre"]
    );
    assert_eq!(first.items[1].note.as_deref(), Some("The same student has line 4, which counts."));
    assert_eq!(first.items[3].note.as_deref(), Some("It replaces line 2."));

    let more = vec![Upload::new("", "Name,Id,Formula\nBo,1003,2*twos\nCy,1003,-centre")];
    let second = receive(more, &Columns::default(), &first.added, &entries()).unwrap();
    assert_eq!(account(&second), ["skipped", "Bo: 2*twos", "skipped"]);
    assert_eq!(
        second.replaced.iter().map(|&at| first.added[at].text.as_str()).collect::<Vec<_>>(),
        ["-twos"]
    );
}

#[test]
fn a_correction_keeps_the_id_and_a_cut_link_or_a_wrong_file_replaces_nobody() {
    let class =
        deliver(vec![Upload::new("Ada Lane_1001_assignsubmission_file/formula.txt", "My formula:\ntwos")])
            .added;
    assert_eq!((class[0].text.as_str(), class[0].id.as_str()), ("twos", "1001"));
    let add =
        |text: &str| receive(vec![Upload::new("", text)], &Columns::default(), &class, &entries()).unwrap();
    let corrected = add("Ada Lane: -5*centre");
    assert_eq!((corrected.added[0].id.as_str(), corrected.replaced), ("1001", vec![0]));

    let cut = |name: &str| entry_link(name, "3*centre").replace("typed", "ty");
    let mailed = add(&format!("{}\n{}\nCy: twos", cut("Ada Lane"), cut("Bo")));
    assert_eq!(account(&mailed), ["skipped", "Bo set aside", "Cy: twos"]);
    assert!(mailed.replaced.is_empty());

    let mistakes = add("Name\tFormula\nAda Lane\tpresent\nLou Ray\t5*thres");
    assert_eq!(mistakes.added.iter().map(|own| own.name.as_str()).collect::<Vec<_>>(), ["Lou Ray"]);
    assert!(mistakes.replaced.is_empty());
}

const NAMES: &[&str] = &["José", "Ada Lane", "Lane, Bo", "O'Neil", "Team 7", "Zoë \"Z\" Ek", "Name", "Dan"];
/// With whether each is sound.
const FORMULAS: &[(&str, bool)] = &[
    ("3×centre", true),
    ("-centre", true),
    ("max(twos, threes)", true),
    ("k = 2; k*twos", true),
    ("k = 2\nk*threes", true),
    ("0,5*twos + centre", true),
    ("3*centr", false),
    ("threes +", false),
    ("", false),
];

#[derive(Debug)]
struct Saving {
    /// Each student's formula, and whether a blank row follows.
    rows: Vec<(usize, bool)>,
    title: bool,
    header: bool,
    /// The order of name, formula, time and address.
    order: Vec<usize>,
    /// A separator, or a workbook.
    separator: Option<u8>,
    quotes_all: bool,
    line_end: &'static str,
    encoding: usize,
}

fn savings() -> impl Strategy<Value = Saving> {
    let orders = vec![vec![0, 1], vec![1, 0], vec![2, 3, 0, 1], vec![2, 0, 1, 3]];
    (
        prop::collection::vec((0..FORMULAS.len(), prop::bool::weighted(0.2)), 2..=NAMES.len()),
        any::<[bool; 3]>(),
        prop::sample::select(orders),
        prop::sample::select(vec![Some(b','), Some(b';'), Some(b'\t'), None]),
        prop::sample::select(vec!["\n", "\r\n", "\r"]),
        0..4usize,
    )
        .prop_map(|(mut rows, [title, header, quotes_all], order, separator, line_end, encoding)| {
            // One formula must show where the formulas are.
            rows[1].0 %= 6;
            // Without a header, a name alone in the first row is taken for a title.
            rows[0].0 %= FORMULAS.len() - usize::from(!header);
            Saving { rows, title, header, order, separator, quotes_all, line_end, encoding }
        })
}

impl Saving {
    /// The file, and its number of lines.
    fn save(&self) -> (Upload, usize) {
        let arranged =
            |cells: [&str; 4]| self.order.iter().map(|&at| cells[at].to_string()).collect::<Vec<_>>();
        let blank = arranged([""; 4]);
        let mut rows = Vec::new();
        if self.title {
            rows.push([vec!["Week 3 of the course".into()], blank[1..].to_vec()].concat());
        }
        rows.extend(self.header.then(|| arranged(["Your name", "Your formula", "Timestamp", "Email"])));
        for (index, &(formula, is_followed)) in self.rows.iter().enumerate() {
            rows.push(arranged([
                NAMES[index],
                FORMULAS[formula].0,
                "1/2/2026 10:00",
                &format!("s{index}@example.org"),
            ]));
            rows.extend((is_followed && index + 1 < self.rows.len()).then(|| blank.clone()));
        }
        let Some(separator) = self.separator else {
            return (Upload::new("class.xlsx", workbook(&rows)), rows.len());
        };
        let style = if self.quotes_all { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
        let mut writer =
            csv::WriterBuilder::new().delimiter(separator).quote_style(style).from_writer(Vec::new());
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
        let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
        let (lines, text) = (text.lines().count(), text.replace('\n', self.line_end));
        let bytes = match self.encoding {
            0 => text.into_bytes(),
            1 => format!("\u{feff}{text}").into_bytes(),
            2 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => text.chars().map(|letter| u8::try_from(letter).unwrap()).collect(),
        };
        (Upload::new("class.csv", bytes), lines)
    }
}

fn seeded(cases: u32) -> TestRunner {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

#[test]
fn however_a_sheet_is_saved_every_student_is_read_and_every_line_counted() {
    let check = |saving: Saving| {
        let (upload, lines) = saving.save();
        let delivery = deliver(vec![upload]);
        prop_assert_eq!(delivery.items.iter().map(|item| item.lines).sum::<usize>(), lines);
        let expected = saving.rows.iter().zip(NAMES).map(|(&(formula, _), name)| match FORMULAS[formula] {
            (formula, true) => format!("{name}: {formula}"),
            _ => format!("{name} set aside"),
        });
        let read: Vec<_> = account(&delivery).into_iter().filter(|line| line != "skipped").collect();
        prop_assert_eq!(read, expected.collect::<Vec<_>>());
        let ids = (0..saving.rows.len()).map(|index| format!("s{index}@example.org"));
        prop_assert!(saving.order.len() == 2 || delivery.added.iter().map(|own| own.id.clone()).eq(ids));
        Ok(())
    };
    seeded(1_000).run(&savings(), check).unwrap();
}

#[test]
fn every_line_of_any_text_is_counted_once_and_has_a_cause_unless_it_is_entered() {
    let link = entry_link("Ada", "twos");
    let pieces = [
        "\n", "\n", "\r\n", "\t", ",", ";", "|", ":", "\"", " ", "(", "#", "é", "Name", "link", "twos", "Bo",
        "7", &link,
    ];
    let texts = prop::collection::vec(prop::sample::select(pieces.map(String::from).to_vec()), 1..40);
    let check = |pieces: Vec<String>| {
        let text = pieces.concat();
        let Delivery { items, added, holds_work, .. } = paste(&text);
        prop_assert_eq!(items.iter().map(|item| item.lines).sum::<usize>(), text.lines().count());
        prop_assert!(items.iter().all(|item| item.fate == Fate::Entered || item.note.is_some()));
        prop_assert!(
            !holds_work || added.len() == items.iter().filter(|item| item.fate != Fate::Skipped).count()
        );
        prop_assert!(holds_work || items.iter().all(|item| item.fate != Fate::Entered));
        Ok(())
    };
    seeded(3_000).run(&texts, check).unwrap();
}
