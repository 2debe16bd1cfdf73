use super::*;

fn refusal(text: &str) -> String {
    G2048::read(text, &Options::default()).expect_err(text).message
}

#[test]
fn text_round_trips() {
    for game in random_games() {
        assert_eq!(read(&game.text()), game);
        assert_eq!(game.text_with(&game.picture().cells), game.text());
    }
}

#[test]
fn pasted_boards_are_read() {
    let indented = format!("[\n\t[\n\t\t{}\n\t]\n]", EXAMPLE.replace(' ', ",\n\t\t"));
    for text in [
        "\u{feff}4 2 4 .\r\n\r\n 2  32 . .\r\n2 16 64 128\r\n4 16 - _\r\n",
        "4 2 4 0 2 32 0 0 2 16 64 128 4 16 0 0",
        "My best game, move 64\n4\t2\t4\t\n2\t32\t\t\n2\t16\t64\t128\n4\t16\t\t\n",
        "2048\n====\n\t4 2 4 0\n\t2 32 0 0\n\t2 16 64 128\n\t4 16 0 0",
        "a,b,c,d\n4,2,4,\n2,32,,\n2,16,64,128\n4,16,,",
        ";4;2;4;\n;2;32;;\n;2;16;64;128\n;4;16;;",
        "4,2,4,0,\n2,32,0,0,\n2,16,64,128,\n4,16,0,0",
        "[[4,2,4,0], [2,32,0,0], [2,16,64,128], [4,16,0,0]]",
        "{\"board\": [\"4\",2,4,NULL,2,32,\"\",null,2,16,64,128,4,16,0,0]}",
        "[\"4 2 4 0\", \"2 32 0 0\", \"2 16 64 128\", \"4 16 0 0\"]",
        "[4 2 4 0; 2 32 0 0; 2 16 64 128; 4 16 0 0]",
        "[[4. 2. 4. 0.]\n [2.0 32.0 0.0 0.0]\n [2 16 64 128]\n [4 16 0 0]]",
        "+--+--+\n| 4 | 2 | 4 | |\n|---|:-:|\n| 2 | 32 | | |\n-+-+-\n|2|16|64|128|\n|4|16|||",
        "┌──┬──┐\n│4│2│4│ │\n│2│32│ │ │\n│2│16│64│128│\n│4│16│ │ │\n└──┴──┘",
        &indented.replace('/', "\n\t],\n\t[\n\t\t"),
    ] {
        assert_eq!(read(text).text(), EXAMPLE, "{text:?}");
    }
    assert_eq!(read("\t\t\t\n\t2\t\t\n\t\t\t\n\t\t\t").text(), "0 0 0 0/0 2 0 0/0 0 0 0/0 0 0 0");
}

#[test]
fn thousands_separators_are_never_misread() {
    let board = |row: &str| format!("{row}/0,0,0,0/0,0,0,0/0,0,0,0");
    for row in ["1,024 2,048 2 128", "\"1,024\",\"2,048\",2,128", "1.024;2\u{202f}048;2;128"] {
        assert_eq!(read(&board(row)), read(&board("1024 2048 2 128")), "{row}");
    }
    for row in ["2,128 4 8", "2,000 4 8", "\"2,000\",4,8"] {
        assert!(refusal(&board(row)).contains("ambiguous"), "{row}");
    }
    assert!(refusal(&board("2,048 4 8")).starts_with("Row 1 has 3 cells"));
}

#[test]
fn refusals_name_the_place_and_the_cause() {
    let third = |row: &str| format!("2 0 0 0/0 0 0 0/{row}/0 0 0 0");
    for (text, start) in [
        (third("0 3 0 0"), "Row 3, column 2: \"3\" is not a tile"),
        (third("0 0 0 1"), "Row 3, column 4: \"1\" is not a tile"),
        (third("-2 0 0 0"), "Row 3, column 1: \"-2\" is not a tile"),
        (third("0 0 99999999999999 0"), "Row 3, column 3: \"99999999999999\" is too large"),
        (third("0 0 0"), "Row 3 has 3 cells"),
        (third("0 0 0 0 2"), "Row 3 has 5 cells"),
        (third("0 0 0 0/0 0 0 0"), "This board has 5 rows"),
        ("x,,,/2,,,/,,,/,,,".into(), "Row 1, column 1: \"x\""),
        (format!("2 4 x 8/{EXAMPLE}"), "This board has 5 rows"),
        (",2,,,/,,,,/,,,,/,,,,".into(), "It is unclear"),
        ("2 4 8".into(), "This line has 3 cells"),
        ("0 ".repeat(16), "This board is empty"),
        (" \n".into(), "This position has no cells"),
        ("2 ".repeat(20_000), "This position is too long"),
    ] {
        assert!(refusal(&text).starts_with(start), "{text:?}: {}", refusal(&text));
    }
}

#[test]
fn any_cells_can_be_written_and_bad_ones_are_refused_on_reading() {
    for cells in [&[][..], &[1; 15], &[1; 17], &[16; 16], &[31; 16], &[255; 16]] {
        refusal(&read(EXAMPLE).text_with(cells));
    }
}

#[test]
fn moves_are_read_by_name_letter_or_arrow() {
    let game = read(EXAMPLE);
    for spelling in ["down", " DOWN\r\n", "D", "↓", "⬇\u{fe0f}", "ArrowDown"] {
        assert_eq!(game.read_move(spelling), Ok(Move(1)), "{spelling}");
    }
    assert!(game.read_move("rihgt").unwrap_err().message.ends_with("Did you mean \"right\"?"));
    assert!(game.read_move("").is_err() && game.read_move("2@3").is_err());
}

#[test]
fn damaged_text_never_panics() {
    let noise: Vec<char> = "0248,;|/\t\n .-+[]\"xé│".chars().collect();
    for number in 0..3_000 {
        let dice = Dice::for_game(5, number);
        let rate = dice.roll(999) * dice.roll(998);
        let damage = |(c, n)| {
            if dice.roll(n) < rate { noise[(dice.roll(n + 100) * noise.len() as f64) as usize] } else { c }
        };
        let text: String = EXAMPLE.chars().zip(0..).map(damage).collect();
        if let Ok(game) = G2048::read(&text, &Options::default()) {
            assert_eq!(read(&game.text()), game);
        }
    }
}
