//! Rosters in `.xlsx` and `.ods` workbooks.

use std::fs;
use std::io::{Cursor, Read, Write};

use serde_json::Value;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::run::{Ran, folder_with, run_in, tests_folder};

const FORMATS: [&str; 2] = ["xlsx", "ods"];

fn fixture(name: &str) -> Vec<u8> {
    fs::read(tests_folder().join("fixtures/workbooks").join(name)).unwrap()
}

/// Runs the program beside a file named `book`. Only its bytes can tell what it is.
fn run_on(book: &[u8], arguments: &str) -> Ran {
    let folder = folder_with(&[]);
    fs::write(folder.path().join("book"), book).unwrap();
    run_in(folder.path(), arguments, "")
}

fn names(table: &Value) -> Vec<&str> {
    table["characters"].as_array().unwrap().iter().map(|character| character["name"].as_str().unwrap()).collect()
}

/// A fixture with one part changed or added.
fn altered(name: &str, part: &str, change: impl Fn(&str) -> String) -> Vec<u8> {
    let (mut old, mut text) = (ZipArchive::new(Cursor::new(fixture(name))).unwrap(), String::new());
    let mut new = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        match old.by_index(index).unwrap() {
            mut file if file.name_raw() == part.as_bytes() => _ = file.read_to_string(&mut text).unwrap(),
            file => new.raw_copy_file(file).unwrap(),
        }
    }
    let changed = change(&text);
    assert!(changed != text);
    new.start_file(part, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
    new.write_all(changed.as_bytes()).unwrap();
    new.finish().unwrap().into_inner()
}

#[track_caller]
fn assert_refused(ran: &Ran, reason: &str) {
    assert!(ran.status == Some(1) && ran.err.contains(reason), "{ran:?}");
}

#[test]
fn a_workbook_gives_what_its_csv_gives_and_names_what_is_passed_over() {
    let csv = "name,strength,constitution,dexterity\nВитязь,5,10,10\n\"Ox, the\",8,11,10\n";
    for format in FORMATS {
        let ran = run_on(&fixture(&format!("cast.{format}")), "balance book");
        assert!(ran.err.contains("Sheet `Cast` is read, and not `Notes` and `Old cast`."), "{}", ran.err);
        assert!(ran.err.contains("row 7 (`Mist`)"), "{}", ran.err);
        assert_eq!(ran.ok(), run_on(csv.as_bytes(), "balance book").ok());
    }
}

#[test]
fn a_workbook_is_tuned_into_csv() {
    for format in FORMATS {
        let (folder, book) = (folder_with(&[]), format!("cast.{format}"));
        fs::write(folder.path().join(&book), fixture(&book)).unwrap();
        let tune = |flags: &str| run_in(folder.path(), &format!("tune {book} --hero Витязь {flags}"), "");
        assert_eq!(tune("--json").json()["monsters"][0]["target"], 0.7);
        let table = run_in(folder.path(), "balance cast-tuned.csv --json", "").json();
        assert!((table["best"][0][1].as_f64().unwrap() - 0.7).abs() <= 0.01);
        assert_eq!(tune(&format!("--out new.{format}")).status, Some(2));
    }
}

#[test]
fn the_user_picks_among_sheets_that_could_be_the_roster() {
    for format in FORMATS {
        let book = fixture(&format!("two-casts.{format}"));
        let unpicked = run_on(&book, "balance book");
        assert_refused(&unpicked, "--sheet Heroes\n");
        assert_refused(&unpicked, "Wild beasts");
        assert_eq!(names(&run_on(&book, "balance book --sheet heroes --json").json()), ["Marcus"]);
        assert_refused(&run_on(&book, "balance book --sheet Heros"), "did you mean `Heroes`?");
    }
    assert_eq!(run_on(b"name,str,con,dex\nA,1,1,1", "balance book --sheet Heroes").status, Some(2));
}

#[test]
fn a_story_takes_its_cast_from_a_workbook() {
    let story = r##"{"inkVersion":21,"root":[["#","^roster: cast.ods","/#",SHEET"^Hello","\n","end",null],"done",null],"listDefs":{}}"##;
    let folder = folder_with(&[
        ("unsaid.json", &story.replace("SHEET", "")),
        ("said.json", &story.replace("SHEET", r##""#","^sheet: Wild beasts","/#","##)),
    ]);
    fs::write(folder.path().join("cast.ods"), fixture("two-casts.ods")).unwrap();
    assert_refused(&run_in(folder.path(), "story unsaid.json", ""), "2 sheets could be the roster");
    for call in ["story unsaid.json --sheet Heroes", "story said.json"] {
        assert!(run_in(folder.path(), call, "").ok().contains("Hello"));
    }
}

#[test]
fn a_bad_cell_is_named_as_the_spreadsheet_shows_it() {
    for format in FORMATS {
        let ran = run_on(&fixture(&format!("bad-cells.{format}")), "balance book");
        assert_refused(&ran, "row 4, column C (strength): `2026-01-02`");
        assert_refused(&ran, "row 4, column E (dexterity): `7.5`");
    }
}

#[test]
fn a_small_file_that_unpacks_to_a_huge_one_is_refused() {
    let sheet = |cells: String| {
        altered("cast.xlsx", "xl/worksheets/sheet2.xml", |xml| {
            xml.replace("</sheetData>", &format!("{cells}</sheetData>"))
        })
    };
    let content = |rows: u32, cells: &str| {
        let row = format!(r#"<table:table-row table:number-rows-repeated="{rows}">{cells}</table:table-row>"#);
        altered("cast.ods", "content.xml", |xml| {
            xml.replacen("<table:table-row>", &format!("{row}<table:table-row>"), 1)
        })
    };
    let far_cell = |row| format!(r#"<row r="{row}"><c r="XFD{row}"><v>1</v></c></row>"#);
    let spaces = r#"<table:table-cell office:value-type="string"><text:s text:c="30000"/></table:table-cell>"#;
    let books = [
        sheet(" ".repeat(5 << 20)),
        sheet((10..1000).map(far_cell).collect()),
        altered("cast.xlsx", "xl/sharedStrings.xml", |xml| {
            xml.replace(">Name<", &format!(">{}<", "n".repeat(3 << 20)))
        }),
        content(1_000_000, r#"<table:table-cell table:number-columns-repeated="90" office:value="1"/>"#),
        content(100_000, spaces),
    ];
    for book in books {
        assert_refused(&run_on(&book, "balance book"), "unpacked, the workbook is larger than the limit of 4 MiB");
    }
    let with_a_picture = altered("cast.xlsx", "xl/media/portrait.png", |_| " ".repeat(5 << 20));
    assert_eq!(names(&run_on(&with_a_picture, "balance book --json").json()), ["Витязь", "Ox, the"]);
}

#[test]
fn a_workbook_that_cannot_be_read_says_what_to_do() {
    let whole = fixture("cast.xlsx");
    assert_refused(&run_on(&whole[..whole.len() / 2], "balance book"), "damaged");
    assert_refused(
        &run_on(
            &altered("cast.ods", "content.xml", |xml| xml[..xml.floor_char_boundary(xml.len() / 2)].into()),
            "balance book",
        ),
        "damaged",
    );
    assert_refused(&run_on(b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", "balance book"), "old .xls file, or has a password");
}
