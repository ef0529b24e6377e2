//! What a step no longer states or no longer does.

use std::cmp::Ordering;

use super::outline::{Item, Subject, Transform};
use crate::catalog::Catalog;
use crate::flow::size::{has_unknown_margin, margins};
use crate::graph::{Fact, Grouping, Learns, Length, Method, PredefinedSplit, Source, Split};
use crate::text::Name;

/// The kind of a weakening, and what follows the step's name in its message.
pub type RegressionKind = (&'static str, String);

pub fn between<'g>(old: &Item<'g>, new: &Item<'g>) -> Vec<RegressionKind> {
    let mut losses = Losses { old, new, all: Vec::new() };
    let same_operator = old.label.eq_ignore_ascii_case(new.label);
    match (old.subject, new.subject) {
        (Subject::Source(old), Subject::Source(new)) => losses.facts(old, new),
        (Subject::Split(old), Subject::Split(new)) => losses.split(old, new),
        (Subject::Given(old), Subject::Given(new)) => losses.given(old, new),
        (Subject::Transform(old), Subject::Transform(new)) if same_operator => {
            losses.transform(old, new)
        }
        (Subject::Transform(_), Subject::Transform(_)) => return of_added(new),
        (Subject::Train(old), Subject::Train(now)) if same_operator && old.fits && !now.fits => {
            losses.declared("learns: nothing");
        }
        _ => {}
    }
    losses.all
}

/// For a spec's new transform: what it declares against the built-in catalog.
pub fn of_added(new: &Item<'_>) -> Vec<RegressionKind> {
    let (mut losses, catalog) = (Losses { old: new, new, all: Vec::new() }, Catalog::default());
    // In code, arguments decide what an operator learns.
    if let (Subject::Transform(now), true) = (new.subject, super::is_spec(new.graph))
        && let Some(entry) = catalog.operator(new.label)
    {
        losses.transform(
            Transform { learns: entry.learns(), looks_ahead: entry.looks_ahead, ..now },
            now,
        );
    }
    losses.all
}

struct Losses<'a, 'g> {
    old: &'a Item<'g>,
    new: &'a Item<'g>,
    all: Vec<RegressionKind>,
}

/// Code that stops showing a fact has not withdrawn it, unless a comment now denies it.
fn is_withdrawn<T>(old: &Fact<T>, new: &Fact<T>) -> bool {
    (old.is_stated() && new.get().is_none()) || (old.get().is_some() && matches!(new, Fact::Absent))
}

/// The columns of `all` that `kept` lacks, as a list for a message.
fn missing(all: &[Name], kept: &[Name]) -> Option<String> {
    let kept: rustc_hash::FxHashSet<_> = kept.iter().collect();
    let lost: Vec<_> =
        all.iter().filter(|name| !kept.contains(name)).map(|name| format!("`{name}`")).collect();
    (!lost.is_empty()).then(|| lost.join(", "))
}

/// The `columns` that `source` does not nest in any of `outer_columns`.
fn remove_nested(columns: &[Name], outer_columns: &[Name], source: &Source) -> Vec<Name> {
    columns.iter().filter(|it| !source.nested_in.is_within(it, outer_columns)).cloned().collect()
}

impl Losses<'_, '_> {
    fn add(&mut self, holds: bool, kind: &'static str, what: &str) {
        self.all.extend(holds.then(|| (kind, what.to_owned())));
    }

    fn declared(&mut self, what: &str) {
        self.all
            .push(("operator-relaxed", format!("now declares `{what}` for `{}`", self.new.label)));
    }

    fn shortened(&mut self, kind: &'static str, key: &str, old: Length, new: Length) {
        let frequency = [self.new, self.old].iter().find_map(|item| item.source?.frequency);
        match new.compare(old, frequency) {
            Some(Ordering::Less) => {
                self.all.push((kind, format!("shortens its {key} from {old} to {new}")))
            }
            None => {
                let what = format!(
                    "changes its {key} from {old} to {new}, which may be shorter; state a `frequency`"
                );
                self.all.push((kind, what));
            }
            Some(_) => {}
        }
    }

    fn facts(&mut self, old: &Source, new: &Source) {
        // The label's latency may move between the scalar and the per-column form.
        let label_latency =
            new.target.as_ref().and_then(|target| new.get_latency(target)).or(new.latency);
        let lengths = [
            ("horizon", old.get_horizon(), new.get_horizon()),
            ("latency", old.latency, label_latency),
            ("autocorrelation", old.autocorrelation, new.autocorrelation),
        ];
        let removed = [
            ("target", old.target.is_some() && new.target.is_none()),
            ("time", is_withdrawn(&old.time, &new.time)),
            ("frequency", old.frequency.is_some() && new.frequency.is_none()),
            ("group", is_withdrawn(&old.group, &new.group)),
            ("minority", old.minority.is_some() && new.minority.is_none()),
            ("duplicates", old.duplicates && !new.duplicates),
            ("rows", old.rows.is_some() && new.rows.is_none()),
        ];
        let is_dropped = |old: Option<Length>, new: Option<Length>| {
            old.is_some_and(|old| old != Length::ZERO) && new.is_none()
        };
        let removed =
            removed.into_iter().chain(lengths.map(|(key, old, new)| (key, is_dropped(old, new))));
        // In code, which column is the target follows from how it is used.
        let is_spec = super::is_spec(self.new.graph);
        for (key, _) in
            removed.filter(|&(key, is_removed)| is_removed && (is_spec || key != "target"))
        {
            self.all.push(("fact-removed", format!("no longer states `{key}`")));
        }
        for (key, old, new) in lengths {
            if let Some((old, new)) = old.zip(new) {
                self.shortened("fact-reduced", &format!("`{key}`"), old, new);
            }
        }
        self.compare_column_facts(old, new);
        let old_groups = old
            .group
            .get()
            .filter(|_| old.group.is_stated())
            .zip(new.group.get())
            .map(|(old_groups, new_groups)| remove_nested(old_groups, new_groups, new));
        let groups = old_groups.as_ref().zip(new.group.get());
        let lists = [
            ("series", (&old.series, &new.series)),
            ("after_outcome", (&old.after_outcome, &new.after_outcome)),
            ("may_contain", (&old.may_contain, &new.may_contain)),
        ];
        for (key, (old, new)) in groups.map(|both| ("group", both)).into_iter().chain(lists) {
            let kind = if new.is_empty() { "fact-removed" } else { "fact-reduced" };
            self.all.extend(
                missing(old, new).map(|lost| (kind, format!("no longer lists {lost} in `{key}`"))),
            );
        }
        let balanced = old.is_imbalanced() && new.minority.is_some() && !new.is_imbalanced();
        self.add(
            balanced,
            "fact-reduced",
            "raises `minority` so far that the data no longer counts as imbalanced",
        );
        let excused = missing(&new.known_ahead, &old.known_ahead);
        self.all
            .extend(excused.map(|added| {
                ("known-ahead-added", format!("now takes {added} to be known ahead"))
            }));
    }

    fn compare_column_facts(&mut self, old: &Source, new: &Source) {
        for (column, &old_latency) in old.column_latencies.iter().filter(|it| *it.1 != Length::ZERO)
        {
            let key = format!("`latency` of `{column}`");
            match new.get_latency(column) {
                Some(latency) => self.shortened("fact-reduced", &key, old_latency, latency),
                None => self.all.push(("fact-removed", format!("no longer states the {key}"))),
            }
        }
        // A new nesting can only remove `group-overlap` findings.
        for (inner, outer) in new.nested_in.pairs() {
            let is_added = !old.nested_in.is_within(inner, std::slice::from_ref(outer));
            self.add(
                is_added && old.group.get().is_some(),
                "nesting-added",
                &format!("now takes `{inner}` to be nested in `{outer}`"),
            );
        }
    }

    fn split(&mut self, old: &Split, new: &Split) {
        let is_timed = |split: &Split| split.runs_forward() || split.method == Method::PurgedKfold;
        // Few splitters that keep groups whole or keep to time can do the other things too.
        let gains_groups = old.group == Grouping::None && new.group != Grouping::None;
        let gains_time = is_timed(new) && !is_timed(old);
        let shuffles =
            old.shuffle.is_none() && new.shuffle.is_some() && (is_timed(old) || !gains_groups);
        self.add(shuffles, "shuffle-on", "now shuffles its rows");
        let loses_series_order =
            old.runs_forward_per_series() && !new.runs_forward_per_series() && !is_timed(new);
        let loses_order = !shuffles && (loses_series_order || (is_timed(old) && !is_timed(new)));
        self.add(loses_order, "order-dropped", "may now train on later rows than it tests");
        let unstratified = old.stratify && !new.stratify && !gains_groups && !gains_time;
        self.add(unstratified, "stratify-off", "no longer stratifies");
        self.grouping(&old.group, &new.group);

        if has_unknown_margin(old) || has_unknown_margin(new) {
            return;
        }
        // Where a split only runs forward, its embargo is a part of its gap.
        let ((old_gap, old_embargo), (gap, embargo)) = (margins(old), margins(new));
        // With `series`, a row count is no gap in time, so any duration is an improvement on it.
        let has_series = self.new.source.is_some_and(|source| !source.series.is_empty());
        if !(has_series && old_gap.seconds == 0 && gap.seconds > 0) {
            self.shortened("gap-shortened", "gap", old_gap, gap);
        }
        if !new.runs_forward() {
            self.shortened("embargo-shortened", "embargo", old_embargo, embargo);
        }
    }

    fn given(&mut self, old: &PredefinedSplit, new: &PredefinedSplit) {
        self.add(
            old.ordered && !new.ordered,
            "order-dropped",
            "no longer states that its parts are `ordered`",
        );
        self.shortened("gap-shortened", "gap", old.gap, new.gap);
        self.grouping(&old.group, &new.group);
    }

    fn grouping(&mut self, old: &Grouping, new: &Grouping) {
        let columns = |grouping: &Grouping, item: &Item<'_>| match grouping {
            Grouping::Columns(columns) => Some(columns.clone()),
            Grouping::Source | Grouping::None => item.source?.group.get().cloned(),
        };
        if *new == Grouping::None {
            self.add(*old != Grouping::None, "grouping-off", "no longer keeps groups whole");
        } else if *old != Grouping::None && old != new {
            let lost = columns(old, self.old).zip(columns(new, self.new)).and_then(|(old, new)| {
                missing(
                    &self.new.source.map_or(old.clone(), |it| remove_nested(&old, &new, it)),
                    &new,
                )
            });
            self.all.extend(lost.map(|lost| {
                ("grouping-off", format!("no longer keeps the groups of {lost} whole"))
            }));
        }
    }

    fn transform(&mut self, old: Transform, new: Transform) {
        match new.learns {
            _ if new.learns >= old.learns => {}
            Learns::Nothing => self.declared("learns: nothing"),
            Learns::Categories => self.declared("learns: categories"),
            Learns::Features | Learns::Labels => self.declared("learns: features"),
        }
        if old.looks_ahead && !new.looks_ahead {
            self.declared("looks_ahead: false");
        }
        if new.dedups && !old.dedups {
            self.declared("dedups: true");
        }
    }
}
