//! `target-proxy`.

use super::*;

/// Checks 600 rows with two noise features, `columns`, and a binary target.
fn check_binary(
    columns: &str,
    mut format_cells: impl FnMut(usize, usize, &mut Dice) -> String,
) -> Output {
    let table = create_table(&format!("a,b,{columns},y"), 600, |index, dice| {
        let label = usize::from(dice.one_in(3));
        format!("{},{},{label}", format_features(index, 2, 0.0), format_cells(index, label, dice))
    });
    check_table(&table, "", "random")
}

#[test]
fn a_noisy_copy_of_the_target_is_a_proxy() {
    let output = check_binary("score", |_, label, dice| {
        format!("{:.3}", label as f64 + draw_normal(dice) / 10.0)
    });
    assert_findings(output, &["error target-proxy"])
        .says("`score` predicts `y` in 599 of 600 rows");
}

#[test]
fn a_category_is_a_proxy_and_its_values_are_not_printed() {
    let output =
        check_binary("status", |_, label, dice| format!("secret{}", dice.below(8) * 2 + label));
    let output = assert_findings(output, &["error target-proxy"]).says("`status`");
    assert!(!output.stdout.contains("secret"));
}

#[test]
fn missingness_is_a_proxy() {
    let output = check_binary("refund", |index, label, _| {
        if label == 1 { format_features(index + 999, 1, 0.0) } else { String::new() }
    });
    assert_findings(output, &["error target-proxy"]).says("whether `refund` is missing");
}

#[test]
fn an_identifier_is_a_proxy_as_a_number_and_as_text() {
    for prefix in ["", "case-"] {
        let output = check_binary("id", |index, label, _| {
            format!("{prefix}{}", 10_000 * (label + 1) + index * 7)
        });
        assert_findings(output, &["error target-proxy"]).says("the identifier `id`");
    }
}

#[test]
fn an_or_of_flags_is_a_proxy() {
    let output = check_binary("f,g,h", |_, label, dice| match label {
        0 => "0,0,0".into(),
        _ => dice.pick(&["1,0,0", "0,1,0", "0,0,1"]).to_string(),
    });
    assert_findings(output, &["error target-proxy"]).says("an OR of `f`, `g` and `h`");
}

#[test]
fn a_difference_is_a_proxy_despite_a_few_corrupt_rows() {
    let table = create_table("a,b,revenue,cost,y", 500, |index, dice| {
        let (cost, profit) = (dice.below(100_000), dice.below(1_000));
        let label = if index % 100 == 0 { 5_000 } else { profit };
        format!("{},{},{cost},{label}", format_features(index, 2, 0.0), cost + profit)
    });
    let output = assert_findings(check_table(&table, "", "random"), &["error target-proxy"]);
    output.says("a sum or difference of `revenue` and `cost` predicts `y` in 495 of 500 rows");
}

#[test]
fn strong_honest_features_are_no_finding() {
    let output = check_binary("c,d,e", |index, label, _| {
        format_features(index + 999, 3, 3.5 * label as f64)
    });
    assert_findings(output, &[]);
}

#[test]
fn the_previous_value_of_a_random_walk_is_no_proxy() {
    let mut level = 0.0;
    let table = create_table("day,previous,y", 5_000, |index, dice| {
        let previous = level;
        level += 0.2 + draw_normal(dice);
        format!("{},{previous:.3},{level:.3}", format_date(index))
    });
    assert_findings(check_table(&table, ", time: day", "temporal"), &[]);
}
