//! Exact and near copies, and rows that coincide by chance.

use super::*;

const HEADER: &str = "id,a,b,c,d,e,f,y";

fn format_row(key: usize, seed: usize) -> String {
    format!("{key},{},{}", format_features(seed, 6, 0.0), seed % 2)
}

fn create_train() -> String {
    create_table(HEADER, 400, |index, _| format_row(index, index))
}

#[test]
fn one_verbatim_copy_across_tables_is_an_error_with_its_row_numbers() {
    let test = create_table(HEADER, 100, |index, _| {
        if index == 9 { format_row(41, 41) } else { format_row(400 + index, 400 + index) }
    });
    let output =
        assert_findings(check_parts([&create_train(), &test], "", ""), &["error duplicate-rows"]);
    output.says("1 of 100 scored rows").says("row 10 of `test.csv` matches row 42 of `train.csv`");
}

#[test]
fn copies_under_a_new_key_are_found() {
    let test = create_table(HEADER, 100, |index, _| format_row(400 + index, 395 + index));
    let output =
        assert_findings(check_parts([&create_train(), &test], "", ""), &["error duplicate-rows"]);
    output.says("5 of 100 scored rows repeat a training row apart from `id`");
}

#[test]
fn copies_with_noise_are_found() {
    let test = create_table(HEADER, 100, |index, _| {
        format!("{},{},{}", 400 + index, format_features(390 + index, 6, 0.002), index % 2)
    });
    let output =
        assert_findings(check_parts([&create_train(), &test], "", ""), &["warning duplicate-rows"]);
    output.says("at least 10 of 100 scored rows nearly repeat");
}

#[test]
fn the_severity_within_one_table_follows_the_copied_fraction() {
    for (distinct_count, expected) in [(300, "error"), (490, "warning"), (498, "note")] {
        let table = create_table(HEADER, 500, |index, _| format_row(index, index % distinct_count));
        assert_findings(
            check_table(&table, "", "random"),
            &[&format!("{expected} duplicate-rows")],
        );
    }
}

#[test]
fn rows_that_coincide_by_chance_are_no_finding_even_with_redundant_columns() {
    let table = create_table("a,b,c,a2,b2,c2,a3,b3,c3,y", 2_000, |_, dice| {
        let [a, b, c] = [(); 3].map(|()| dice.below(12));
        format!("{a},{b},{c},a{a},b{b},c{c},{},{},{},{}", a * 2, b * 3, c * 5, dice.below(2))
    });
    assert_findings(check_table(&table, "", "random"), &[]);
}

#[test]
fn a_group_split_separates_only_copies_of_different_entities() {
    let header = "site,a,b,c,d,e,f,y";
    let same_site = create_table(header, 400, |index, _| format_row(index % 20, index % 200));
    assert_findings(check_table(&same_site, ", group: site", "group"), &[]);
    let other_site = create_table(header, 400, |index, _| format_row(index / 20, index % 200));
    assert_findings(check_table(&other_site, ", group: site", "group"), &["error duplicate-rows"]);
}

#[test]
fn a_copy_is_found_in_a_table_that_is_larger_than_the_sample() {
    // With 1,500 columns the sample has about 1,000 rows.
    let header: String = (0..1_500).map(|index| format!("x{index},")).collect::<String>() + "y";
    let table = create_table(&header, 1_400, |index, _| {
        let mut dice = Dice::new(if index == 1_399 { 690 } else { index as u64 });
        (0..1_500).map(|_| *dice.pick(&["0,", "1,"])).collect::<String>() + *dice.pick(&["0", "1"])
    });
    let output =
        assert_findings(check_table(&table, ", rows: 1400", "random"), &["note duplicate-rows"]);
    output.says("row 1400 of `table.csv` matches row 691 of `table.csv`");
}
