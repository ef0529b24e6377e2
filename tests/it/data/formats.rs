//! One table in many spellings and formats, and files that cannot be measured.

use super::*;
use crate::support::repository;

const CLEAN: &str = include_str!("fixtures/orders.csv");

/// The profile of the table in the file `path`, without the line that names the file.
fn run_profile(sandbox: &Sandbox, path: &str) -> String {
    let output = sandbox.run(&["profile", path, "--target", "total"]).exits(0);
    output.stdout.lines().skip(2).collect::<Vec<_>>().join("\n")
}

fn profile_bytes(bytes: impl AsRef<[u8]>) -> String {
    run_profile(Sandbox::new().write("table.csv", bytes), "table.csv")
}

fn respell_dates(format_date: fn(&str, &str, &str) -> String) -> String {
    let (header, rows) = CLEAN.split_once('\n').unwrap();
    let rows = rows
        .lines()
        .map(|row| format!("{}{}\n", format_date(&row[..4], &row[5..7], &row[8..10]), &row[10..]));
    format!("{header}\n{}", rows.collect::<String>())
}

#[test]
fn spreadsheet_spellings_give_the_same_profile() {
    let expected = profile_bytes(CLEAN);
    for fact in ["rows: 60", "frequency: 1d", "after_outcome: [net, tax]"] {
        assert!(expected.contains(fact), "{expected}");
    }
    let utf16 = format!("\u{feff}{}", CLEAN.replace(',', "\t"));
    assert_eq!(
        profile_bytes(utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
        expected
    );
    for variant in [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\n,,,,\n\n"),
        CLEAN.replace(',', ", "),
        format!("sep=;\n{}", CLEAN.replace(',', ";").replace('.', ",")),
        format!("Orders,,,,\nExported,2024-05-01\n\n{CLEAN}Total,,1,2,3\n"),
        CLEAN.replacen('\n', "\n,,EUR,EUR,EUR\n", 1),
        CLEAN.replace("web", "\"web,\nshop\""),
        respell_dates(|year, month, day| format!("{day}/{month}/{year}")),
        respell_dates(|year, month, day| format!("{month}/{day}/{year} 12:00 AM")),
        respell_dates(|year, month, day| format!("{day}.{month}.{year}")),
    ] {
        assert_eq!(profile_bytes(&variant), expected, "{variant}");
    }
}

/// The fixtures are `orders.csv` as pandas and Polars write it by default, and as part files with
/// Spark's INT96 timestamps and decimals.
#[test]
fn parquet_gives_the_same_profile() {
    for name in ["pandas.parquet", "polars.parquet", "parts"] {
        let path = repository("tests/it/data/fixtures").join(name);
        assert_eq!(
            run_profile(&Sandbox::new(), path.to_str().unwrap()),
            profile_bytes(CLEAN),
            "{name}"
        );
    }
}

#[test]
fn a_table_that_cannot_be_measured_leaves_the_score_unverified() {
    for (table, expected) in [
        ("", "is empty"),
        ("day,a,y\n", "has no rows"),
        ("day,a,y\n1,2,0\n2,3,1\n3,4,5,1\n", "4 fields where the header has 3, in row 3"),
        ("day,a,y\n1,\"2,0\n2,3,1\n", "never closed"),
        ("1,2.5,0\n2,3.5,1\n3,1.5,1\n4,0.5,0\n", "has no header row"),
        (
            "day,y\n01/02/2024,0\n02/02/2024,1\n03/02/2024,0\n04/02/2024,1\n",
            "day-first and month-first",
        ),
        ("day,y\n1,0\n2,1\nsoon,0\n4,1\n", "no date or number: row 3 of"),
    ] {
        let output = assert_findings(
            check_table(table, ", time: day", "temporal"),
            &["warning incomplete-analysis"],
        );
        assert_eq!(output.says(expected).column("scores", "status"), ["unverified"]);
    }
}

#[test]
fn a_missing_table_matters_only_with_the_flag() {
    let sandbox = Sandbox::with(&[("a.yaml", &create_spec("", "random"))]);
    assert_findings(sandbox.check(&["a.yaml"]), &[]);
    let output = sandbox.check(&["--data", "a.yaml"]);
    assert_findings(output, &["warning incomplete-analysis"]).says("`table.csv` does not exist");
}

#[test]
fn corrupt_files_never_cause_a_panic() {
    let parquet = std::fs::read(repository("tests/it/data/fixtures/pandas.parquet")).unwrap();
    for seed in 0..crate::support::rounds(30) {
        let mut dice = Dice::new(seed);
        let (name, original) =
            *dice.pick(&[("t.parquet", &parquet[..]), ("t.csv", CLEAN.as_bytes())]);
        let mut bytes = original.to_vec();
        for _ in 0..4 {
            bytes[dice.below(original.len())] = *dice.pick(b"\0\",\n9-e\xff");
        }
        let output = Sandbox::new().write(name, bytes).run(&["profile", name, "--target", "total"]);
        assert!([0, 2].contains(&output.code), "seed {seed}: {output:?}");
    }
}
