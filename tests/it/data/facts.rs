//! `fact-mismatch`, measured facts in other rules, and `profile`.

use super::*;

/// 200 daily rows, of which one in `period` is positive.
fn create_days(period: usize, get_day: fn(usize) -> usize) -> String {
    create_table("day,site,region,a,b,y", 200, |index, _| {
        let (date, features) = (format_date(get_day(index)), format_features(index, 2, 0.0));
        format!("{date},s{},r{},{features},{}", index % 6, index % 3, u8::from(index % period == 0))
    })
}

#[test]
fn true_facts_are_no_finding() {
    let facts = ", time: day, frequency: 1d, rows: 200, minority: 0.2, nested_in: { site: region }";
    assert_findings(check_table(&create_days(5, |index| index), facts, "temporal"), &[]);
}

#[test]
fn each_false_fact_is_named() {
    for (facts, expected) in [
        (", time: dya", "did you mean `day`?"),
        (", time: day, rows: 300", "`rows` is 300, but `table.csv` has 200"),
        (", time: day, minority: 0.4", "has 40 of 200 rows"),
        (", time: day, frequency: 1h", "the median step of `day` is 1d"),
        (", time: day, nested_in: { region: site }", "`region` is not nested in `site`"),
    ] {
        let output = check_table(&create_days(5, |index| index), facts, "temporal");
        assert_findings(output, &["error fact-mismatch"]).says(expected);
    }
}

#[test]
fn a_wrong_order_is_named_with_its_row() {
    let table = create_days(5, |index| if index == 50 { 3 } else { index });
    assert_findings(check_table(&table, ", time: day", "temporal"), &["error fact-mismatch"])
        .says("row 51 of");
    assert_findings(check_table(&table, ", ordered: true", "temporal"), &["warning fact-mismatch"]);
}

#[test]
fn measured_facts_reach_the_other_rules() {
    let table = create_days(25, |index| index);
    assert_findings(
        check_table(&table, ", time: false", "random"),
        &["warning unstratified-split"],
    );
    let output = check_table(&table, ", time: false", "stratified-kfold, folds: 10");
    assert!(output.rules().contains(&"infeasible-split".to_owned()));
    let output = check_table(&table, ", time: day, horizon: 7d", "temporal, gap: 3");
    assert_findings(output, &["error gap-too-short"]);
}

#[test]
fn a_profile_can_be_pasted_into_a_spec_and_into_the_configuration() {
    let sandbox = Sandbox::with(&[("table.csv", &create_days(5, |index| index))]);
    let profile = sandbox.run(&["profile", "table.csv", "--target", "y"]).exits(0);
    let profile =
        profile.says("time: day").says("frequency: 1d").says("minority: 0.2").says("rows: 200");
    let split = "  parts: { split: temporal, input: data }\n";
    sandbox.write("a.yaml", format!("foldlint: 1\nsteps:\n{}{split}{MODEL_STEPS}", profile.stdout));
    let config = sandbox.run(&["profile", "table.csv", "--target", "y", "--format", "config"]);
    sandbox.write("foldlint.toml", config.exits(0).says("time = \"day\"").stdout);
    assert_findings(sandbox.check(&["--data", "a.yaml"]), &[]);
    sandbox.run(&["profile", "table.csv", "--target", "Y"]).exits(2).says("did you mean `y`?");
}
