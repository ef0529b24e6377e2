//! Entities and time order: shared by two tables, or not stated.

use super::*;

/// Ten rows per customer and one row per day.
fn create_part(first_customer: usize, first_day: usize, row_count: usize) -> String {
    create_table("customer,day,a,b,c,y", row_count, |index, dice| {
        let features = format_features(index + row_count * 9, 3, 0.0);
        format!(
            "C{},{},{features},{}",
            first_customer + index / 10,
            format_date(first_day + index),
            dice.below(2)
        )
    })
}

#[test]
fn the_claims_of_a_given_split_are_measured() {
    let check = |first_customer, first_day, gap: &str| {
        let (train, test) = (create_part(0, 0, 200), create_part(first_customer, first_day, 50));
        check_parts(
            [&train, &test],
            ", time: day, group: customer",
            &format!(", ordered: true, group: customer{gap}"),
        )
    };
    assert_findings(check(20, 200, ""), &[]);
    assert_findings(check(19, 200, ""), &["error group-overlap"])
        .says("`customer` on both sides: 10 of 50");
    assert_findings(check(20, 198, ""), &["error train-on-future"]).says("rows 1, 2 of `test.csv`");
    assert_findings(check(20, 202, ", gap: 7d"), &["error gap-too-short"]).says("3d apart");
}

/// Six rows for each of 40 entities, which have one label each.
fn create_visits(column: &str, format_key: fn(usize, usize) -> String) -> String {
    create_table(&format!("{column},a,b,c,y"), 240, |index, _| {
        let entity = index % 40;
        format!(
            "{},{},{}",
            format_key(entity, index / 40),
            format_features(index, 3, 0.0),
            entity % 2
        )
    })
}

#[test]
fn an_unstated_entity_is_a_warning_unless_it_is_denied() {
    let table = create_visits("patient", |entity, _| entity.to_string());
    assert_findings(check_table(&table, "", "random"), &["warning group-overlap"])
        .says("`patient` has 40 values");
    assert_findings(check_table(&table, ", group: false", "random"), &[]);
    assert_findings(check_table(&table, ", group: patient", "group"), &[]);
}

#[test]
fn an_entity_is_found_in_the_prefix_of_a_key() {
    let text = create_visits("file", |entity, visit| format!("scan_S{entity:02}_{visit}"));
    let integer = create_visits("id", |entity, visit| (10_000 + entity * 100 + visit).to_string());
    for (table, expected) in [(text, "prefix of `file`"), (integer, "prefix of `id`")] {
        let output = check_table(&table, "", "random").says(expected);
        assert!(output.rules().contains(&"group-overlap".to_owned()));
    }
}

#[test]
fn a_category_or_a_random_prefix_is_no_entity() {
    let table = create_table("id,city,a,b,y", 900, |index, dice| {
        let city = dice.below(30);
        let label = usize::from(dice.below(40) < city);
        format!(
            "{}-{},city{city},{},{label}",
            dice.below(300),
            dice.below(1 << 30),
            format_features(index, 2, 0.0)
        )
    });
    assert_findings(check_table(&table, "", "random"), &[]);
}

fn create_series(get_day: fn(usize) -> usize) -> String {
    create_table("day,a,b,y", 300, |index, dice| {
        let level = (get_day(index) as f64 / 20.0).sin() * 3.0 + draw_normal(dice);
        format!("{},{},{level:.3}", format_date(get_day(index)), format_features(index, 2, 0.0))
    })
}

#[test]
fn unstated_time_order_is_a_warning_unless_it_is_denied_or_respected() {
    let table = create_series(|index| index);
    assert_findings(check_table(&table, "", "random"), &["warning shuffle-on-temporal"])
        .says("`day`");
    assert_findings(check_table(&table, ", time: false", "random"), &[]);
    assert_findings(check_table(&table, "", "temporal"), &[]);
}

#[test]
fn time_order_is_found_in_shuffled_and_in_reversed_rows() {
    let shuffled = create_series(|index| index * 127 % 300);
    assert_findings(check_table(&shuffled, "", "random"), &["warning shuffle-on-temporal"]);
    let reversed = create_series(|index| 300 - index);
    assert_findings(check_table(&reversed, "", "temporal"), &["warning train-on-future"]);
}
