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

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

const HEADINGS: &str = "name|hp|armour|attack|damage|potions|habit|target";
const HERO: &str = "Hero|20|16|5|d8+3|0";

/// An `.xlsx` of these `rows`, whose cells are parted by bars. A cell that starts with a space is XML, after its
/// address, in which style 1 is a date and style 2 a percentage. A row that starts with `~` is hidden.
fn xlsx(rows: &[&str], after_the_cells: &str, after_the_sheets: &str) -> Vec<u8> {
    let row = |(row, number): (&&str, u32)| {
        let cell = |(cell, column): (&str, char)| match cell.chars().next() {
            None => String::new(),
            Some(' ') => format!(r#"<c r="{column}{number}"{cell}</c>"#),
            _ => format!(r#"<c r="{column}{number}" t="inlineStr"><is><t>{cell}</t></is></c>"#),
        };
        let cells: String = row.trim_start_matches('~').split('|').zip('A'..).map(cell).collect();
        format!(r#"<row r="{number}" hidden="{}">{cells}</row>"#, u8::from(row.starts_with('~')))
    };
    let rows: String = [HEADINGS, HERO].iter().chain(rows).zip(1..).map(row).collect();
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |kind, target| {
        format!(r#"<Relationships><Relationship Id="a" Type="{kinds}/{kind}" Target="{target}"/></Relationships>"#)
    };
    let sheets = r#"<sheets><sheet name="Cast" sheetId="1" r:id="a"/></sheets>"#;
    zipped(&[
        ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", &format!(r#"<workbook xmlns:r="{kinds}">{sheets}{after_the_sheets}</workbook>"#)),
        ("xl/_rels/workbook.xml.rels", &link("worksheet", "worksheets/sheet1.xml")),
        (
            "xl/styles.xml",
            r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/><xf numFmtId="9"/></cellXfs></styleSheet>"#,
        ),
        ("xl/worksheets/sheet1.xml", &format!("<worksheet><sheetData>{rows}</sheetData>{after_the_cells}</worksheet>")),
    ])
}

/// The same as `.ods`, where a cell that starts with `<` is XML.
fn ods(rows: &[&str]) -> Vec<u8> {
    let cell = |cell: &str| match cell.chars().next() {
        Some('<') => cell.to_owned(),
        _ => format!(r#"<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>"#),
    };
    let row = |row: &&str| {
        let visibility = if row.starts_with('~') { "collapse" } else { "visible" };
        let cells: String = row.trim_start_matches('~').split('|').map(cell).collect();
        format!(r#"<table:table-row table:visibility="{visibility}">{cells}</table:table-row>"#)
    };
    let rows: String = [HEADINGS, HERO].iter().chain(rows).map(row).collect();
    let table = format!(r#"<table:table table:name="Cast">{rows}</table:table>"#);
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        (
            "content.xml",
            &format!(
                "<office:document-content><office:spreadsheet>{table}</office:spreadsheet></office:document-content>"
            ),
        ),
    ])
}

const TABLE: &str = "balance book --rules d20 --json";

#[test]
fn dice_that_a_spreadsheet_turned_into_a_date_are_refused() {
    let ran = run_on(&xlsx(&[r#"Orc|15|13|5| s="1"><v>46028</v>|0"#], "", ""), TABLE);
    assert_refused(&ran, "row 3, column E");
    assert_refused(&ran, "date");
}

#[test]
fn merged_cells_hold_for_every_row_that_they_span() {
    let merged = r#"<mergeCells><mergeCell ref="G3:G4"/></mergeCells>"#;
    let spanning = r#"<table:table-cell table:number-rows-spanned="2" office:value-type="string"><text:p>random</text:p></table:table-cell>"#;
    let books = [
        xlsx(&["Orc|9|9|1|d4|0|random", "Elf|8|9|1|d4|0"], merged, ""),
        ods(&[&format!("Orc|9|9|1|d4|0|{spanning}"), "Elf|8|9|1|d4|0|<table:covered-table-cell/>"]),
    ];
    for book in books {
        assert_eq!(run_on(&book, TABLE).json()["characters"][2]["habit"], "random");
    }
}

#[test]
fn a_formula_that_was_never_worked_out_is_refused() {
    let unsaved = xlsx(&["Orc|15|13| ><f>2+3</f>|d6|0"], "", "");
    let zero = xlsx(&["Orc|15|13| ><f>2+3</f><v>0</v>|d6|0"], "", r#"<calcPr fullCalcOnLoad="1"/>"#);
    [unsaved, zero].iter().for_each(|book| assert_refused(&run_on(book, TABLE), "save"));
    let saved = xlsx(&["Orc|15|13| ><f>2+3</f><v>5</v>|d6|0"], "", "");
    assert_eq!(run_on(&saved, TABLE).json()["characters"][1]["fighter"]["attack"], 5);
}

#[test]
fn a_formula_that_failed_is_no_empty_cell() {
    let failed = r#"<table:table-cell table:formula="of:=1/0" office:value-type="string" office:string-value="" calcext:value-type="error"/>"#;
    assert_refused(&run_on(&ods(&[&format!("Orc|15|{failed}|5|d6|0")]), TABLE), "row 3, column C");
}

#[test]
fn a_cell_that_shows_100_percent_is_that_target() {
    let book = xlsx(&[r#"Rat|2|5|0|1|0|| s="2"><v>1</v>"#], "", "");
    assert_eq!(run_on(&book, "tune book --rules d20 --hero Hero --json").json()["monsters"][0]["target"], 1.0);
}

#[test]
fn a_hidden_row_is_skipped_and_named() {
    let rows = ["~Twist|9|9|1|d4|0", "Elf|8|9|1|d4|0"];
    for book in [xlsx(&rows, "", ""), ods(&rows)] {
        let ran = run_on(&book, TABLE);
        assert!(ran.err.contains("idden") && ran.err.contains("row 3"), "{}", ran.err);
        assert_eq!(names(&ran.json()), ["Hero", "Elf"]);
    }
}
