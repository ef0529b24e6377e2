//! Describes measurements, for findings and for `profile`: columns, counts and row numbers only.

use crate::data::{
    Accuracy, ColumnId, Copies, CopyKind, Dataset, Entity, Proxy, ProxyKind, TableId, TimeColumn,
    Transform,
};
use crate::suggest::listed;

const MAX_LISTED_ROWS: usize = 3;

/// `1,025`.
pub fn format_count(count: usize) -> String {
    let digits = count.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// Rounds to three significant digits.
pub fn round_fraction(fraction: f64) -> f64 {
    format!("{fraction:.2e}").parse().unwrap_or(fraction)
}

pub fn format_table(dataset: &Dataset, table: TableId) -> String {
    let path = &dataset.tables[table].file.path;
    format!("`{}`", path.file_name().unwrap_or(path.as_os_str()).display())
}

pub fn format_columns(dataset: &Dataset, columns: &[ColumnId]) -> String {
    listed(columns.iter().map(|&column| &dataset.columns[column].name), "and")
}

/// The first few of the dataset `rows` that are in the table of the first: "rows 4, 9 of `a.csv`".
pub fn format_rows(dataset: &Dataset, rows: &[usize]) -> String {
    let located: Vec<_> =
        rows.iter().take(MAX_LISTED_ROWS).map(|&row| dataset.locate_row(row)).collect();
    let Some(&(table, _)) = located.first() else { return String::new() };
    let numbers: Vec<_> =
        located.iter().filter(|it| it.0 == table).map(|it| it.1.to_string()).collect();
    let plural = if rows.len() > 1 { "s" } else { "" };
    let ellipsis = if rows.len() > numbers.len() { ", ..." } else { "" };
    format!("row{plural} {}{ellipsis} of {}", numbers.join(", "), format_table(dataset, table))
}

/// `originals` completes "repeat ...", such as "an earlier row".
pub fn describe_copies(dataset: &Dataset, copies: &Copies, rows: &str, originals: &str) -> String {
    let (count, total) = (format_count(copies.count), format_count(copies.scored_row_count));
    let mut text = match copies.kind {
        CopyKind::Near => format!("at least {count} of {total} {rows} nearly repeat {originals}"),
        CopyKind::Verbatim | CopyKind::Content => {
            format!("{count} of {total} {rows} repeat {originals}")
        }
    };
    if !copies.ignored_columns.is_empty() {
        text += &format!(" apart from {}", format_columns(dataset, &copies.ignored_columns));
    }
    if copies.significant_count * 10 < copies.count * 9 {
        text +=
            &format!(", about {} of them not by chance", format_count(copies.significant_count));
    }
    text
}

pub fn describe_copy_examples(dataset: &Dataset, copies: &Copies) -> String {
    let examples = copies.examples.iter().take(2).map(|pair| {
        let [copy, original] = [pair.copy, pair.original].map(|row| format_rows(dataset, &[row]));
        format!("{copy} matches {original}")
    });
    examples.collect::<Vec<_>>().join(", and ")
}

/// "`patient`", or "prefix of `image_id`".
pub fn format_entity(dataset: &Dataset, entity: &Entity) -> String {
    let column = &dataset.columns[entity.column];
    if column.is_derived() {
        format!("prefix of `{}`", column.name)
    } else {
        format!("`{}`", column.name)
    }
}

fn describe_correlations(measure: &str, target: f64, features: f64) -> String {
    let parts = [(target, "the target"), (features, "the features")].into_iter();
    let parts =
        parts.filter(|it| it.0 >= 0.05).map(|(value, subject)| format!("{value:.2} in {subject}"));
    format!("{measure} {}", parts.collect::<Vec<_>>().join(" and "))
}

pub fn describe_entity(dataset: &Dataset, entity: &Entity) -> String {
    let column = &dataset.columns[entity.column];
    let subject = match column.transform {
        Transform::Prefix { token_count: 1 } => " up to its first run of letters or digits".into(),
        Transform::Prefix { token_count } => {
            format!(" up to its first {token_count} runs of letters or digits")
        }
        Transform::LeadingDigits { dropped_count } => {
            format!(" divided by 1{}", "0".repeat(dropped_count as usize))
        }
        Transform::Identity | Transform::SortKey { .. } => String::new(),
    };
    let similarity = if entity.is_dependent {
        let measure = "intraclass correlation";
        format!(
            "are alike ({})",
            describe_correlations(measure, entity.target_correlation, entity.feature_correlation)
        )
    } else {
        "are not measurably alike".into()
    };
    format!(
        "`{}`{subject} has {} values, {} rows share theirs with another row, and those rows {similarity}",
        column.name,
        format_count(entity.entity_count),
        format_count(entity.repeated_row_count),
    )
}

pub fn describe_time_column(dataset: &Dataset, time: &TimeColumn) -> String {
    let name = &dataset.columns[time.column].name;
    let correlations =
        describe_correlations("autocorrelation", time.target_correlation, time.feature_correlation);
    match (time.is_stored_in_order, time.is_dependent) {
        (true, true) => format!(
            "the rows are stored by `{name}`, and successive rows are alike ({correlations})"
        ),
        (true, false) => {
            format!("the rows are stored by `{name}`, but successive rows are not measurably alike")
        }
        (false, _) => format!("rows that are close in `{name}` are alike ({correlations})"),
    }
}

pub fn describe_proxy(dataset: &Dataset, proxy: &Proxy, target: ColumnId) -> String {
    let columns = format_columns(dataset, &proxy.columns);
    let subject = match proxy.kind {
        ProxyKind::Value => columns,
        ProxyKind::Missingness => format!("whether {columns} is missing"),
        ProxyKind::Identifier => format!("the identifier {columns}"),
        ProxyKind::Sum => format!("a sum or difference of {columns}"),
        ProxyKind::Linear => format!("a linear function of {columns}"),
        ProxyKind::Or => format!("an OR of {columns}"),
    };
    let (target, total) = (&dataset.columns[target].name, format_count(proxy.row_count));
    let rows = if proxy.is_sampled { "sampled rows" } else { "rows" };
    match proxy.accuracy {
        Accuracy::CorrectRows(count) => {
            format!("{subject} predicts `{target}` in {} of {total} {rows}", format_count(count))
        }
        Accuracy::ExplainedVariance(fraction) => format!(
            "{subject} explains {:.2}% of the variance of `{target}` in {total} {rows}",
            fraction * 100.0
        ),
    }
}
