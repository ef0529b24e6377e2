//! Spells splits, slices, filters and formulas as a spec does.

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value};

use super::draft::Id;
use super::steps::Keys;
use crate::graph::{
    Axis, Filter, Formula, Grouping, Length, Method, Order, Predicate, Seed, Size, Slice, Split,
    Window,
};
use crate::spec::bound;

/// For a part whose size the code doesn't show. Sizes decide no leak.
const SOME_SHARE: f64 = 0.1;

/// One value as itself, and several as a list.
pub fn list(items: impl IntoIterator<Item = impl Into<Value>>) -> Option<Value> {
    let mut items: Vec<_> = items.into_iter().map(Into::into).collect();
    if items.len() > 1 { Some(items.into()) } else { items.pop() }
}

/// Names for what the code's graph only numbers.
#[derive(Default)]
pub struct Labels {
    /// Only then does it matter whether the code's `cv=5` stratifies.
    pub imbalanced: bool,
    quantities: IndexSet<u64>,
    conditions: IndexSet<u64>,
    sort_keys: IndexSet<u64>,
    /// Paths that hold a number to tell reads apart.
    reads: IndexSet<String>,
    stated_seeds: FxHashSet<i64>,
    /// The steps that use each shuffle without a seed.
    draws: indexmap::IndexMap<u32, FxHashSet<Id>>,
    /// A spec says that two steps shuffle alike by giving them one seed.
    seeds: FxHashMap<u32, i64>,
}

fn numbered(known: &mut IndexSet<u64>, stem: &str, number: u64) -> String {
    format!("{stem}{}", known.insert_full(number).0 + 1)
}

impl Labels {
    /// Ends the pass that only finds out what there is to name.
    pub fn settle(&mut self) {
        let shared = self.draws.iter().filter(|draw| draw.1.len() > 1).map(|draw| *draw.0);
        let seeds = shared.zip((1..).filter(|seed| !self.stated_seeds.contains(seed))).collect();
        *self = Self { seeds, imbalanced: self.imbalanced, ..Self::default() };
    }

    pub fn has_made_up_seeds(&self) -> bool {
        !self.seeds.is_empty()
    }

    fn seed(&mut self, seed: Seed, step: Id) -> Option<i64> {
        match seed {
            Seed::Stated(seed) => {
                self.stated_seeds.insert(seed);
                Some(seed)
            }
            Seed::Draw(draw) => {
                self.draws.entry(draw).or_default().insert(step);
                self.seeds.get(&draw).copied()
            }
        }
    }

    pub fn path(&mut self, path: &str) -> String {
        let is_number = |text: &str| text.len() > 11 && text.chars().all(|c| c.is_ascii_hexdigit());
        let pieces = path.split('#').filter(|piece| !is_number(piece) && !piece.starts_with('<'));
        let short = Some(pieces.collect::<Vec<_>>().join("#")).filter(|it| !it.is_empty());
        if short.as_deref() == Some(path) {
            return path.into();
        }
        let number = self.reads.insert_full(path.into()).0 + 1;
        format!("{}#{number}", short.as_deref().unwrap_or("data"))
    }

    pub fn split(&mut self, split: &Split, step: Id) -> Keys {
        let (method, usual) = (split.method, Split::new(split.method));
        let shuffles = matches!(method, Method::Random | Method::Group);
        let moves =
            matches!(method, Method::ExpandingWindow | Method::SlidingWindow | Method::PurgedKfold);
        let length = |length: Option<Length>| {
            length.filter(|&it| it != Length::ZERO).map(|it| it.to_string())
        };
        let size = |size| match size? {
            Size::Share(share) => {
                Some(Value::from((share * 1e6).round().clamp(1.0, 999_999.0) / 1e6))
            }
            Size::Length(size) => length(Some(size)).map(Value::from),
            Size::Unknown(_) => None,
        };
        let count = |count: Option<u64>| {
            count.filter(|&it| it > 1 && method.has_folds() && method != Method::LeaveOneOut)
        };
        let shuffle = split.shuffle.filter(|_| !moves && method != Method::Temporal);
        let group = match &split.group {
            Grouping::Columns(columns) => list(columns.iter().map(|it| it.as_str())),
            group => (*group != usual.group && !method.is_grouped()).then_some(true.into()),
        };
        Keys::of("split", method.name())
            .and("folds", count(split.folds))
            .and("repeats", count(split.repeats))
            .and("test_size", size(split.test_size))
            .and(
                "validation",
                split.validation.map(|it| size(Some(it)).unwrap_or(SOME_SHARE.into())),
            )
            .and("shuffle", Some(shuffle.is_some()).filter(|&it| it != shuffles))
            .and("seed", shuffle.and_then(|seed| self.seed(seed, step)))
            .flag(
                "stratify",
                split.stratify && !usual.stratify && (method != Method::Kfold || self.imbalanced),
            )
            .and("group", group)
            .and("gap", length(Some(split.gap)))
            .and("embargo", length(split.embargo))
            .and("window", length(split.window).filter(|_| moves))
            .and("step", length(split.step).filter(|_| moves))
    }

    pub fn cv(&mut self, split: &Split, step: Id) -> Value {
        let folds = split.folds.filter(|&folds| folds > 1);
        if *split == (Split { folds, stratify: true, ..Split::new(Method::Kfold) }) {
            return folds.unwrap_or(5).into();
        }
        self.split(split, step).0.into()
    }

    pub fn slice(&mut self, slice: &Slice) -> Keys {
        let bounds = [&slice.from, &slice.to].map(|it| {
            bound::write(it, &slice.axis, |unknown| numbered(&mut self.quantities, "n", unknown))
        });
        let keys = Keys::of("slice", bounds.to_vec());
        let named =
            |column: &str| Some(column).filter(|it| !it.is_empty()).unwrap_or("index").to_owned();
        match &slice.axis {
            Axis::Position => keys,
            Axis::Date(column) => keys.and("time", named(column)),
            Axis::Key(column) => keys.and("by", named(column)),
        }
        .flag("moves", slice.moves)
    }

    pub fn filter(&mut self, filter: &Filter) -> Keys {
        let by =
            if let Predicate::Equals(column) = &filter.kind { Some(column.as_str()) } else { None };
        Keys::of("filter", numbered(&mut self.conditions, "condition", filter.test))
            .and("by", by.map(|column| if column.is_empty() { "index" } else { column }))
            .flag("others", !filter.holds)
            .flag("opaque", filter.kind == Predicate::Unknown)
    }

    pub fn order(&mut self, order: Order, step: Id) -> Keys {
        match order {
            Order::Shuffled(seed) => {
                Keys::of("reorder", "shuffle").and("seed", self.seed(seed, step))
            }
            Order::Sorted(key) => Keys::of("reorder", numbered(&mut self.sort_keys, "key", key)),
        }
    }
}

pub fn formulas(formulas: &[(String, Formula)]) -> Option<Value> {
    let spell = |(name, formula): &(String, Formula)| {
        let window = match formula.window {
            Window::Trailing(length) | Window::Centred(length) => {
                (length.rows > 1 || length.seconds > 0).then(|| length.to_string())
            }
            Window::Past => Some("past".into()),
            Window::Expanding => Some("expanding".into()),
            Window::All => Some("all".into()),
        };
        let keys = Keys::of("of", list(formula.of.iter().map(|it| it.as_str())))
            .and("shift", (formula.shift != Length::ZERO).then(|| formula.shift.to_string()))
            .and("window", window)
            .flag("center", matches!(formula.window, Window::Centred(_)))
            .and("by", list(formula.by.iter().map(|it| it.as_str())));
        (name.clone(), Value::from(keys.0))
    };
    (!formulas.is_empty()).then(|| formulas.iter().map(spell).collect::<Map<_, _>>().into())
}
