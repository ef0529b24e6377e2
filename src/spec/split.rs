//! Reads a split, with its defaults applied so that equal splits compare equal.

use super::fields::{self, Fields, Reader, word_of};
use super::keys::{self, Key, Kind};
use super::reference::ReferenceKind;
use super::{Body, Cv, SpannedString};
use crate::catalog::Role;
use crate::catalog::{self, Entry};
use crate::graph::{Grouping, Length, Method, Part, Seed, Size, Split};
use crate::suggest;
use crate::yaml::Node;

pub const GIVEN: &str = "given";

/// scikit-learn's defaults.
const FOLDS: u64 = 5;
const TEST_SHARE: f64 = 0.25;
const GROUP_TEST_SHARE: f64 = 0.2;
/// The default size of a `leave-last-out` part, in each series.
const LAST_ROW: Size = Size::Length(Length::rows(1));

/// A method, and the library's splitter if it was named by one.
#[derive(Clone, Copy)]
struct Splitter<'r> {
    method: Method,
    entry: Option<&'r Entry>,
}

const KFOLD: Splitter<'static> = Splitter { method: Method::Kfold, entry: None };

pub fn is_given(step: Node<'_>) -> bool {
    let method = step.get(keys::SPLIT.name).and_then(Node::text);
    method.is_some_and(|method| method.eq_ignore_ascii_case(GIVEN))
}

/// Turns stratifying on, under the method's name for that if it has one.
pub fn stratify(split: &mut Split) {
    split.stratify = true;
    split.method = match split.method {
        Method::Kfold => Method::StratifiedKfold,
        Method::GroupKfold => Method::StratifiedGroupKfold,
        other => other,
    };
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| !matches!(c, '-' | '_' | ' ')).map(|c| c.to_ascii_lowercase())
}

impl<'t, 'r> Reader<'t, 'r> {
    fn splitter(&mut self, word: SpannedString<'t>) -> Option<Splitter<'r>> {
        if let Some(method) = Method::ALL.into_iter().find(|method| method.name() == word.text) {
            return Some(Splitter { method, entry: None });
        }
        let entry = self.catalog.splitter(word.text);
        let alike = |method: &Method| letters(method.name()).eq(letters(word.text));
        let method = entry.and_then(|entry| entry.method);
        if let Some(method) = method.or_else(|| Method::ALL.into_iter().find(alike)) {
            return Some(Splitter { method, entry });
        }
        let methods = Method::ALL.map(Method::name).into_iter().chain([GIVEN]);
        let splitters = self.catalog.entries().filter(|row| row.1.kind == catalog::Kind::Split);
        let splitters = splitters.filter_map(|(path, _)| path.rsplit('.').next());
        let help = if self.names.kind_of(word.text) == Some(Kind::Split) {
            format!("to use the folds of `{0}`, train on `{0}.train` and evaluate", word.text)
        } else if word.text.eq_ignore_ascii_case(GIVEN) {
            "`given` is a step of its own; train on one of its parts and evaluate".into()
        } else {
            match suggest::closest(word.text, methods.clone().chain(splitters)) {
                Some(meant) => suggest::did_you_mean(meant),
                None => format!("the methods are {}", suggest::listed(methods, "and")),
            }
        };
        self.fail(word.span, format!("unknown split method `{}`", word.text), Some(help))
    }

    /// `draw` numbers the shuffle if there is no seed.
    pub fn split(&mut self, fields: &Fields<'t>, draw: u32) -> Option<Body<'t>> {
        let input = self.input(fields);
        let word =
            self.required(fields, &keys::SPLIT).and_then(|node| self.word(&keys::SPLIT, node));
        let splitter = word.and_then(|word| self.splitter(word));
        let mut split = self.settings(fields, splitter, draw);
        split.validation = match fields.get(&keys::VALIDATION).and_then(Node::text) {
            Some("true") if split.method == Method::LeaveLastOut => Some(LAST_ROW),
            Some("true") => Some(Size::Share(TEST_SHARE)),
            _ => self.size(fields, &keys::VALIDATION),
        };
        if let (Some(Size::Share(test)), Some(Size::Share(validation)), Some(node)) =
            (split.test_size, split.validation, fields.get(&keys::VALIDATION))
            && test + validation >= 1.0
        {
            let message = format!("shares of {test} and {validation} leave no rows to train on");
            self.note(node.span(), message, Some("lower `test_size` or `validation`".into()));
        }
        Some(Body::Split { input: input?, split: Box::new(split) })
    }

    pub fn cv(&mut self, step: &Fields<'t>, draw: u32) -> Box<Cv> {
        let node = step.get(&keys::CV);
        let owner = step.entry(&keys::CV).map_or(step.owner, word_of);
        let fields = self.fields(owner, node.into_iter().flat_map(Node::entries), keys::CV_SPLIT);
        let scalar = node.filter(|node| !node.is_mapping());
        let is_count = scalar
            .is_some_and(|node| node.text().is_none_or(|text| fields::number(text).is_some()));
        let named = scalar.filter(|_| !is_count).or(fields.get(&keys::SPLIT));
        let splitter = match named {
            Some(node) => self.word(&keys::SPLIT, node).and_then(|word| self.splitter(word)),
            None => Some(KFOLD),
        };
        let mut split = self.settings(&fields, splitter, draw);
        if is_count {
            split.folds = self.count(step, &Key { shape: keys::FOLDS.shape, ..keys::CV });
        }
        let follows_source = named.is_none() && fields.get(&keys::STRATIFY).is_none();
        Box::new(Cv { split, follows_source })
    }

    /// Without a splitter, the settings are still read for their own mistakes.
    fn settings(&mut self, fields: &Fields<'t>, known: Option<Splitter<'r>>, draw: u32) -> Split {
        let Splitter { mut method, entry } = known.unwrap_or(KFOLD);
        let default = |role| entry.and_then(|entry| entry.number(role));
        let is_on = |role| entry.is_some_and(|entry| entry.is_on(role));
        let folds = self.count(fields, &keys::FOLDS);
        let window = self.positive_length(fields, &keys::TRAIN_WINDOW);
        let step = self.positive_length(fields, &keys::STEP);
        let shuffle = self.flag(fields, &keys::SHUFFLE);
        let seed = self.scalar(fields, &keys::SEED, "a whole number", |text| text.parse().ok());
        let stratified = self.switch(fields, &keys::STRATIFY).map(|on| on != Grouping::None);
        let group = self.switch(fields, &keys::GROUP);
        // One library class stands for two methods.
        match method {
            Method::ExpandingWindow if entry.is_some() && window.is_some() => {
                method = Method::SlidingWindow;
            }
            Method::Group if entry.is_some() && folds.is_some() => method = Method::GroupKfold,
            _ => {}
        }

        let mut split = Split::new(method);
        if known.is_some() {
            self.contradictions(fields, &split, shuffle, stratified, group.as_ref());
        }
        let shuffles =
            known.is_some_and(|known| matches!(known.method, Method::Random | Method::Group));
        if shuffle.unwrap_or(shuffles || is_on(Role::Shuffle)) {
            split.shuffle = Some(seed.map_or(Seed::Draw(draw), Seed::Stated));
        }
        if stratified.unwrap_or(is_on(Role::Stratify)) {
            stratify(&mut split);
        }
        split.group = group.unwrap_or(split.group);
        // A step, or a splitter such as `LeaveOneGroupOut`, leaves the count to the data.
        let usual =
            if entry.is_some() { default(Role::Folds).map(|n| n as u64) } else { Some(FOLDS) };
        let counted = method.has_folds() && method != Method::LeaveOneOut && step.is_none();
        split.folds = folds.or(usual.filter(|_| counted));
        let repeats =
            self.count(fields, &keys::REPEATS).or(default(Role::Repeats).map(|n| n as u64));
        split.repeats = repeats.filter(|&repeats| repeats > 1);
        let share = default(Role::TestSize).filter(|&share| share < 1.0).or(match method {
            Method::Random | Method::Temporal => Some(TEST_SHARE),
            Method::Group => Some(GROUP_TEST_SHARE),
            _ => None,
        });
        let default_size =
            share.map(Size::Share).or((method == Method::LeaveLastOut).then_some(LAST_ROW));
        split.test_size = self.size(fields, &keys::TEST_SIZE).or(default_size);
        split.gap = self.gap(fields);
        split.embargo = self.length(fields, &keys::EMBARGO);
        Split { window, step, ..split }
    }

    fn contradictions(
        &mut self,
        fields: &Fields<'t>,
        split: &Split,
        shuffle: Option<bool>,
        stratify: Option<bool>,
        group: Option<&Grouping>,
    ) {
        use Method::{ExpandingWindow, LeaveOneOut, PurgedKfold, SlidingWindow, Temporal};
        let method = split.method;
        let in_time = matches!(method, Temporal | ExpandingWindow | SlidingWindow | PurgedKfold);
        let folded = "use a method with folds, such as `kfold` or `expanding-window`";
        let moving = "use `sliding-window` or `expanding-window`";
        let cases = [
            (&keys::FOLDS, !method.has_folds(), "makes one hold-out", folded),
            (&keys::REPEATS, !method.has_folds(), "makes one hold-out", folded),
            (&keys::FOLDS, method == LeaveOneOut, "has a fold for each row", "use `kfold`"),
            (&keys::TRAIN_WINDOW, !in_time, "does not move through time", moving),
            (&keys::STEP, !in_time || method == Temporal, "does not move through time", moving),
            (
                &keys::SHUFFLE,
                (in_time || method == Method::LeaveLastOut) && shuffle == Some(true),
                "keeps the order of time",
                "use `random` or `kfold`",
            ),
            (
                &keys::STRATIFY,
                split.stratify && stratify == Some(false),
                "always stratifies",
                "use `kfold`",
            ),
            (
                &keys::GROUP,
                method.is_grouped() && group == Some(&Grouping::None),
                "keeps groups whole",
                "use `random` or `kfold`",
            ),
        ];
        for (key, _, why, other) in cases.into_iter().filter(|case| case.1) {
            if let Some(entry) = fields.entry(key) {
                let message =
                    format!("`{}` contradicts `{}`, which {why}", key.name, method.name());
                let help = format!("remove `{}`, or {other}", key.name);
                self.note(entry.key.span(), message, Some(help));
            }
        }
    }

    /// `true`, `false`, or the columns that the setting is about.
    fn switch(&mut self, fields: &Fields<'t>, key: &Key) -> Option<Grouping> {
        if let Some(on) = fields.get(key)?.text().and_then(fields::flag) {
            return Some(if on { Grouping::Source } else { Grouping::None });
        }
        let mut columns = self.columns(fields, key);
        columns.sort();
        columns.dedup();
        Some(if columns.is_empty() { Grouping::None } else { Grouping::Columns(columns) })
    }

    fn size(&mut self, fields: &Fields<'t>, key: &Key) -> Option<Size> {
        let node = fields.get(key)?;
        let text = node.text().unwrap_or_default();
        match fields::number(text) {
            Some(share) if share > 0.0 && share < 1.0 => Some(Size::Share(share)),
            Some(rows) if rows < 1.0 || text.contains(['.', '%']) => {
                self.expected(key, "a share between 0 and 1, a number of rows or a duration", node)
            }
            _ => self.positive_length(fields, key).map(Size::Length),
        }
    }

    fn gap(&mut self, fields: &Fields<'t>) -> Length {
        let (gap, purge) = (self.length(fields, &keys::GAP), self.length(fields, &keys::PURGE));
        if let (Some(gap), Some(purge), Some(entry)) = (gap, purge, fields.entry(&keys::PURGE))
            && gap != purge
        {
            let message = format!("`purge: {purge}` contradicts `gap: {gap}`");
            self.note(entry.key.span(), message, Some("they are one setting; keep one".into()));
        }
        gap.or(purge).unwrap_or_default()
    }

    pub fn given(&mut self, fields: &Fields<'t>) -> Option<Body<'t>> {
        let ordered = self.flag(fields, &keys::ORDERED).unwrap_or(false);
        let gap = self.gap(fields) + self.length(fields, &keys::EMBARGO).unwrap_or_default();
        let group = self.switch(fields, &keys::GROUP).unwrap_or_default();
        let node = self.required(fields, &keys::PARTS)?;
        if !node.is_mapping() {
            return self.expected(&keys::PARTS, "a mapping such as `{ train: A, test: B }`", node);
        }
        let owner = word_of(fields.entry(&keys::PARTS)?);
        let tables = self.fields(owner, node.entries(), keys::GIVEN_PARTS);
        self.required(&tables, &keys::TRAIN_PART);
        if tables.get(&keys::VALIDATION_PART).is_none() {
            self.required(&tables, &keys::TEST_PART);
        }
        let part = |(part, key): (Part, _)| {
            Some((part, self.optional_ref(&tables, key, ReferenceKind::Rows)?))
        };
        let parts =
            Part::ALL.into_iter().zip(keys::all(keys::GIVEN_PARTS)).filter_map(part).collect();
        Some(Body::Given { parts, ordered, gap, group })
    }
}
