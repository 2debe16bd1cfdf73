//! Folders and zips as courses name them, and the limits.

use super::*;

fn names_and_ids(files: &[(&str, &str)]) -> Vec<String> {
    let loose = deliver(files.iter().map(|&(path, text)| Upload::new(path, text)).collect());
    assert_eq!(deliver(vec![Upload::new("all.zip", zipped(files))]).added, loose.added);
    let work = entries();
    let line = |own: &plyground::engine::inbox::HandIn| {
        let formula =
            work.0.check(&own.text).ok().and_then(|player| player.formula).unwrap_or("set aside".into());
        format!("{}, {}, {}", own.name, own.id, formula.lines().last().unwrap())
    };
    loose.added.iter().map(line).collect()
}

#[test]
fn moodles_names_give_the_student_and_the_id() {
    let link = entry_link("Someone else", "-twos").replace('&', "&amp;");
    let page = format!(
        r#"<!DOCTYPE html><html><body><p>Mine: <a href="{link}">{}…</a></p></body></html>"#,
        &link[..40]
    );
    let read = names_and_ids(&[
        ("Ada Lane_1001_assignsubmission_file/formula.txt", "twos"),
        ("Ada Lane_1001_assignsubmission_file/report.pdf", "%PDF"),
        ("Ada Lane_1002_assignsubmission_file_/deep/formula.txt", "threes"),
        ("Bo_1003_assignsubmission_file_formula.txt", "centre"),
        ("Cy_1004_assignsubmission_onlinetext/onlinetext.html", &page),
        (
            "Di_1005_assignsubmission_onlinetext/onlinetext.html",
            "<html><body><p>if(twos &gt; 1,&nbsp;1, 0)</p></body></html>",
        ),
        ("Ed_1006_assignsubmission_file/formula.docx", "PK"),
        ("José_1007_assignsubmission_file/a.txt", "2*twos"),
        ("__MACOSX/José_1007_assignsubmission_file/._a.txt", "\0\0"),
    ]);
    assert_eq!(
        read,
        [
            "Ada Lane, 1001, twos",
            "Ada Lane, 1002, threes",
            "Bo, 1003, centre",
            "Cy, 1004, -twos",
            "Di, 1005, if(twos > 1, 1, 0)",
            "Ed, 1006, set aside",
            "José, 1007, 2*twos"
        ]
    );
}

#[test]
fn canvas_names_give_the_id_and_the_best_name_that_there_is() {
    let page = "<html><head><title>Week 3: Cy O&#39;Neil</title></head><body><h1>Week 3: Cy</h1><div><p>threes</p></div></body></html>";
    let read = names_and_ids(&[
        ("anon_qX3zT_207803_mine.txt", "2*twos"),
        ("laneada_LATE_1002_207801_formula-1.txt", "# Entry of Ada Lane\ntwos"),
        ("libo_1003_207802_my_formula.txt", "centre"),
        ("oneilcy_1004_text.html", page),
    ]);
    assert_eq!(
        read,
        ["anon, qX3zT, 2*twos", "Ada Lane, 1002, twos", "libo, 1003, centre", "Cy O'Neil, 1004, threes"]
    );
}

#[test]
fn plain_files_go_by_their_names_or_their_folders() {
    assert_eq!(
        names_and_ids(&[("c/Ada.txt", "twos\n+ 2*twos"), ("c/Bo_2026_01_x.md", "2*twos")]),
        ["Ada, , + 2*twos", "Bo_2026_01_x, , 2*twos"]
    );
    assert_eq!(
        names_and_ids(&[("Ada/formula.txt", "twos"), ("Bo/mine.txt", "2*twos")]),
        ["Ada, , twos", "Bo, , 2*twos"]
    );
}

#[test]
fn past_a_limit_a_file_is_set_aside_or_all_is_refused() {
    let cause = |path: &str, bytes: Vec<u8>| {
        let items = deliver(vec![Upload::new(path, bytes), Upload::new("zed.txt", "twos")]).items;
        assert_eq!(
            items.iter().map(|item| item.fate).collect::<Vec<_>>(),
            [Fate::SetAside, Fate::Entered],
            "{path}"
        );
        items[0].note.clone().unwrap()
    };
    let inner = zipped(&[("formula.txt", "twos")]);
    let outer = zipped(&[("Ada_1_assignsubmission_file/work.zip", &inner)]);
    assert_eq!(account(&deliver(vec![Upload::new("all.zip", outer.clone())])), ["Ada: twos"]);
    let mut lying = zipped(&[("big.txt", vec![b' '; 10_000_001])]);
    assert!(cause("a.zip", lying.clone()).contains("limit of 10 MB"));
    let size = 10_000_001u32.to_le_bytes();
    while let Some(at) = lying.windows(4).position(|bytes| bytes == size) {
        lying[at..at + 4].copy_from_slice(&9u32.to_le_bytes());
    }
    cause("a.zip", lying);
    assert!(cause("a.zip", zipped(&[("all.zip", outer)])).contains("deeper than the limit"));
    assert!(cause("a.zip", inner[..40].to_vec()).contains("damaged"));
    assert!(cause("a.xlsx", inner).contains("cannot be opened"));
    assert!(
        cause("a.xlsx", workbook_of("", r#"<sst uniqueCount="9999999999999999"></sst>"#))
            .contains("cannot be opened")
    );
    assert!(
        cause(
            "a.xlsx",
            workbook_of(r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#, "<sst></sst>")
        )
        .contains("limit")
    );
    assert!(cause("a.txt", b"GIF89a\x01\0\x01\0".to_vec()).contains("not text"));

    let refusal = |uploads| receive(uploads, &Columns::default(), &[], &entries()).unwrap_err().message;
    let bomb = zipped(&[("a.txt", vec![b' '; 10_000_000])]);
    assert!(
        refusal((0..21).map(|n| Upload::new(format!("{n}.zip"), bomb.clone())).collect()).contains("200 MB")
    );
    assert!(refusal(vec![Upload::new("", "twos\n".repeat(10_001))]).contains("10000 lines"));
    assert!(
        refusal((0..10_001).map(|n| Upload::new(format!("{n}.txt"), "")).collect()).contains("10000 files")
    );
}
