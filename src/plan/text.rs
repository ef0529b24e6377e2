//! A plan for people.

use std::io::{self, Write};

use super::numbers::{self, counted, decimal, range, whole};
use super::table::Align::{Left, Right};
use super::{NO_FREQUENCY, Plan, parts, share, stated, table, timeline};
use crate::flow::size::{Fits, Layout, RowRole, Scale, SplitSizes, Unknown, margins};
use crate::graph::{Grouping, Length, Method, NodeId, Part};
use crate::report::Theme;
use crate::report::escape::{line_start, visible};
use crate::rules::registry::INFEASIBLE_SPLIT;
use crate::rules::{Severity, feasibility};

/// The product of more loops than this is not spelt out.
const MAX_FACTORS: usize = 6;

pub fn write(plans: &[Plan<'_>], theme: Theme, out: &mut dyn Write) -> io::Result<()> {
    for (index, plan) in plans.iter().enumerate() {
        let path = plan.sizes.graph.documents[0].path.to_string_lossy();
        writeln!(
            out,
            "{}{}",
            if index == 0 { "" } else { "\n" },
            theme.strong(&line_start(&path))
        )?;
        let mut page = Page { plan, theme, out };
        page.tables()?;
        plan.sizes.divisions.values().try_for_each(|division| page.split(division))?;
        page.fits()?;
    }
    Ok(())
}

struct Page<'a, 'g> {
    plan: &'a Plan<'g>,
    theme: Theme,
    out: &'a mut dyn Write,
}

impl Page<'_, '_> {
    fn note(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.out, "  {}", self.theme.faint(&line_start(text)))
    }

    fn tables(&mut self) -> io::Result<()> {
        let plan = self.plan;
        let row = |(node, kind): (NodeId, &str)| {
            let [rows, minority, note] = match plan.sizes.count(node) {
                Ok(cases) => [numbers::rows(cases), numbers::minority(cases), String::new()],
                Err(Unknown::Unstated(source)) if *source == node => {
                    ["?".to_owned(), String::new(), "state `rows`, or pass --rows".to_owned()]
                }
                Err(unknown) => ["?".to_owned(), String::new(), plan.why(*unknown)],
            };
            [plan.sizes.graph.name_of(node).to_owned(), kind.to_owned(), rows, minority, note]
        };
        let mut rows: Vec<_> = plan.tables().map(row).collect();
        // A `tune` resamples in its folds and again for its refit.
        rows.dedup();
        let columns =
            [("table", Left), ("kind", Left), ("rows", Right), ("minority", Right), ("", Left)];
        table::write(columns, rows.iter().cloned(), self.theme, self.out)
    }

    fn split(&mut self, division: &SplitSizes<'_>) -> io::Result<()> {
        let (plan, theme) = (self.plan, self.theme);
        let name = theme.strong(&line_start(plan.step(division.node)));
        writeln!(self.out, "\n{name}: {}", visible(&headline(plan, division)))?;
        if let Some((message, help)) = feasibility::explain(&plan.sizes, division) {
            let title = theme.level(Severity::Error, &format!("error[{}]", INFEASIBLE_SPLIT.name));
            writeln!(self.out, "  {title}: {}", visible(&message))?;
            return writeln!(self.out, "  {}: {help}", theme.good("help"));
        }
        let row = |part: Part| {
            let [rows, minority] = match &division.parts[part as usize] {
                Ok(cases) => [numbers::rows(cases), numbers::minority(cases)],
                Err(_) => [
                    stated(division, part).map_or("?".to_owned(), |length| length.to_string()),
                    String::new(),
                ],
            };
            let share =
                share(division, part).map(|both| range(both, |share| decimal(share * 100.0) + "%"));
            [part.name().to_owned(), rows, share.unwrap_or_default(), minority]
        };
        let columns = [("part", Left), ("rows", Right), ("share", Right), ("minority", Right)];
        table::write(columns, parts(division).map(row), theme, self.out)?;
        if let Some(layout) = &division.layout {
            writeln!(self.out)?;
            self.folds(division, layout)?;
        }
        remarks(plan, division).iter().try_for_each(|remark| self.note(remark))
    }

    fn folds(&mut self, division: &SplitSizes<'_>, layout: &Layout) -> io::Result<()> {
        let row = |index: u64| {
            let (fold, cases) = (layout.fold(index), division.fold(index));
            let rows = |part: Part| {
                let rows = cases.map(|cases| cases[part as usize].rows).filter(|&rows| rows > 0);
                rows.map(whole).unwrap_or_default()
            };
            let bounds = |part| {
                let segments = fold.0.iter().filter(|(zone, _)| *zone == RowRole::Part(part));
                let shown = segments.filter(|_| cases.is_some() && division.keeps_order());
                shown
                    .map(|(_, rows)| format!("{}:{}", rows.start, rows.end))
                    .collect::<Vec<_>>()
                    .join(" ")
            };
            let minority = cases.and_then(|cases| cases[Part::Test as usize].minority);
            [
                whole(index + 1),
                timeline::bar(&fold, layout.rows),
                rows(Part::Train),
                rows(Part::Validation),
                rows(Part::Test),
                minority.map(|rare| decimal(rare.expected)).unwrap_or_default(),
                bounds(Part::Train),
                bounds(Part::Validation),
                bounds(Part::Test),
            ]
        };
        let shown = self.plan.shown_folds(layout.folds);
        let mut next = 0;
        let rows = shown.clone().flat_map(move |index| {
            let skipped = index - std::mem::replace(&mut next, index + 1);
            let ellipsis = (skipped > 0).then(|| {
                let mut cells = <[String; 9]>::default();
                cells[1] = format!("{} more; see --all-folds", whole(skipped));
                cells
            });
            ellipsis.into_iter().chain([row(index)])
        });
        let columns = [
            ("fold", Right),
            ("timeline", Left),
            ("train", Right),
            ("validation", Right),
            ("test", Right),
            ("test minority", Right),
            ("train at", Left),
            ("validation at", Left),
            ("test at", Left),
        ];
        table::write(columns, rows, self.theme, self.out)?;
        let ends = [0, layout.folds - 1]
            .map(|index| timeline::bar(&layout.fold(index), layout.rows))
            .concat();
        let symbols = timeline::ZONES.map(|zone| (timeline::symbol(zone), timeline::name(zone)));
        let drawn = symbols
            .into_iter()
            .chain([(timeline::UNUSED, "unused")])
            .filter(|(symbol, _)| ends.contains(*symbol));
        self.note(
            &drawn.map(|(symbol, name)| format!("{symbol} {name}")).collect::<Vec<_>>().join("   "),
        )
    }

    fn fits(&mut self) -> io::Result<()> {
        let plan = self.plan;
        let (total, exact) = plan.total();
        let bound = |exact| if exact { "" } else { "at least " };
        writeln!(
            self.out,
            "\n{}: {}{}",
            self.theme.strong("model fits"),
            bound(exact),
            whole(total)
        )?;
        if plan.fits.is_empty() {
            return Ok(());
        }
        let row = |fits: &Fits<'_>| {
            let rows = plan.sizes.count(fits.node).as_ref().map_or("?".to_owned(), numbers::rows);
            let count = format!("{}{}", bound(fits.count().is_some()), whole(fits.at_least()));
            [
                plan.step(fits.node).to_owned(),
                fits.train.operator.to_string(),
                rows,
                count,
                factors(plan, fits),
            ]
        };
        let columns =
            [("step", Left), ("model", Left), ("rows", Right), ("fits", Right), ("", Left)];
        table::write(columns, plan.fits.iter().map(row), self.theme, self.out)?;
        if plan.fits.iter().any(|fits| fits.candidates.is_none()) {
            self.note("state `candidates` on each `tune` and `select` for the full count")?;
        }
        Ok(())
    }
}

/// `5 folds`, `3 repeats x 5 folds`.
fn folds(division: &SplitSizes<'_>) -> String {
    let folds = counted(division.folds.map_or("?".to_owned(), |both| range(both, whole)), "fold");
    match division.split.repeats {
        Some(repeats) => format!("{} x {folds}", counted(whole(repeats), "repeat")),
        None => folds,
    }
}

fn headline(plan: &Plan<'_>, division: &SplitSizes<'_>) -> String {
    let split = division.split;
    let method = split.method.name();
    let (gap, embargo) = margins(split);
    let length = |(name, length): (&str, Option<Length>)| {
        let length = length.filter(|&length| length != Length::ZERO)?;
        let rows = length.in_rows(division.frequency).filter(|_| length.seconds != 0);
        let rows = rows.map(|rows| format!(" ({})", counted(whole(rows.unsigned_abs()), "row")));
        Some(format!("{name} {length}{}", rows.unwrap_or_default()))
    };
    let lengths = [
        ("window", split.window),
        ("step", split.step),
        ("gap", Some(gap)),
        ("embargo", Some(embargo)),
    ];
    let words = [
        Some(format!("{method} of {}", plan.sizes.graph.name_of(division.input))),
        split.method.has_folds().then(|| folds(division)),
        (split.stratify && !method.contains("stratified")).then(|| "stratified".to_owned()),
    ];
    let within = plan
        .sizes
        .within(division.node)
        .map(|outer| format!("in each fold of {}", plan.step(outer)));
    words
        .into_iter()
        .chain(lengths.map(length))
        .chain([within])
        .flatten()
        .collect::<Vec<_>>()
        .join(", ")
}

/// What the numbers of a split do not show.
fn remarks(plan: &Plan<'_>, division: &SplitSizes<'_>) -> Vec<String> {
    let test = division.parts[Part::Test as usize].as_ref();
    let counted = division.scale == Scale::Rows;
    let is_per_series = division.split.method == Method::LeaveLastOut;
    let varies = plan.sizes.count(division.input).as_ref().is_ok_and(|cases| cases.all.len() > 1);
    let lacks_minority =
        test.ok().and_then(numbers::minority_range).is_some_and(|(least, _)| least < 1.0);
    let uncounted = format!("the gap or embargo is not taken off: {NO_FREQUENCY}");
    let remarks = [
        (is_per_series, "the timeline shows one series"),
        (
            !division.keeps_order() && !is_per_series,
            "rows are not taken in their stored order, so the timeline shows only amounts",
        ),
        (
            division.split.group != Grouping::None,
            "groups stay whole, so the sizes hold for groups of equal size",
        ),
        (
            division.scale == Scale::Sketch && division.layout.is_some(),
            "the timeline is a sketch, not to scale",
        ),
        (counted && varies, "the shares and folds shown are those within the first outer fold"),
        (counted && division.has_uncounted_margin(), &uncounted),
        (
            lacks_minority && division.split.method != Method::LeaveOneOut,
            "some test part is likely to hold no minority row",
        ),
    ];
    let unknown = test.err().filter(|unknown| !matches!(unknown, Unknown::Unstated(_)));
    let remarks = remarks.into_iter().filter(|remark| remark.0).map(|remark| remark.1.to_owned());
    remarks.chain(unknown.map(|&unknown| plan.why(unknown))).collect()
}

/// `12 candidates x 5 folds of outer x 10 folds`.
fn factors(plan: &Plan<'_>, fits: &Fits<'_>) -> String {
    let loops = std::iter::successors(fits.within, |&split| plan.sizes.within(split));
    let factor = |(depth, split): (usize, NodeId)| match plan.step(split) {
        _ if depth == MAX_FACTORS => "...".to_owned(),
        name if name == plan.step(fits.node) => folds(&plan.sizes.divisions[&split]),
        name => format!("{} of {name}", folds(&plan.sizes.divisions[&split])),
    };
    let first = match fits.candidates {
        Some(1) => Plan::is_refit(fits).then(|| "1 refit".to_owned()),
        other => Some(counted(other.map_or("?".to_owned(), whole), "candidate")),
    };
    let all = first.into_iter().chain(loops.take(MAX_FACTORS + 1).enumerate().map(factor));
    all.collect::<Vec<_>>().join(" x ")
}
