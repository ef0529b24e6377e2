//! Works out each source's target and formulas, and which columns each model reads.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::columns::{Expr, ExprId, Rest};
use super::draft::{Draft, Id, Model};
use super::names::Names;
use crate::graph::{Formula, Graph, Length, Op, Window};

/// Stands in a formula for columns that the code never names.
const UNNAMED: &str = "other_columns";
const ONE_ROW: Window = Window::Trailing(Length::rows(1));

/// What is said of a source's columns before any step reads it.
#[derive(Default)]
pub struct Prelude {
    pub target: Option<String>,
    /// The code doesn't name the label's column.
    pub target_is_made_up: bool,
    pub formulas: Vec<(String, Formula)>,
    pub dropped: Vec<String>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Reads {
    pub features: Option<Vec<String>>,
    pub without: Vec<String>,
    pub target: Option<String>,
    /// The `predict` steps whose columns it reads, or leaves out if it lists no features.
    pub predictions: Vec<Id>,
}

#[derive(Default)]
pub struct Features {
    pub preludes: FxHashMap<Id, Prelude>,
    pub reads: FxHashMap<Id, Reads>,
}

struct Resolver<'d, 'g> {
    graph: &'g Graph,
    draft: &'d Draft<'g>,
    /// The source columns that labels are made from.
    anchors: Vec<(Id, &'g str)>,
    /// For each expression, whether it gets a formula: it moves rows, or reads a label.
    matters: Vec<bool>,
    /// For each expression, whether it reads no later row and no label.
    harmless: Vec<bool>,
    columns: FxHashMap<ExprId, String>,
    names: Names,
}

fn formula_of(graph: &Graph, node: crate::graph::NodeId) -> Formula {
    match &graph.node(node).op {
        Op::Shift { formula, .. } | Op::Derive { formula, .. } => (**formula).clone(),
        _ => row_wise(),
    }
}

fn row_wise() -> Formula {
    Formula { of: Vec::new(), shift: Length::ZERO, window: ONE_ROW, by: Vec::new() }
}

pub fn resolve<'g>(graph: &'g Graph, draft: &Draft<'g>, models: &[(Id, &Model<'g>)]) -> Features {
    let mut resolver = Resolver::new(graph, draft, models);
    let mut by_home: BTreeMap<Id, Vec<_>> = BTreeMap::new();
    models.iter().for_each(|&(id, model)| {
        by_home.entry(draft.infos[id].home).or_default().push((id, model))
    });
    let mut features = Features::default();
    for (home, models) in by_home {
        let mut prelude = resolver.prelude(&models);
        let formulas: Vec<_> = prelude.formulas.iter().map(|formula| formula.0.clone()).collect();
        let mut reads: Vec<_> = models
            .iter()
            .map(|(id, model)| (*id, resolver.reads(model, &formulas, &mut prelude)))
            .collect();
        // A copy of the target is a feature only of the models that asked for it.
        for (copy, _) in &prelude.formulas[formulas.len()..] {
            for (_, reads) in reads.iter_mut().filter(|reads| reads.1.features.is_none()) {
                match reads.without.iter().position(|column| column == copy) {
                    Some(asked) => drop(reads.without.remove(asked)),
                    None => reads.without.push(copy.clone()),
                }
            }
        }
        let lists: Vec<FxHashSet<_>> =
            reads.iter().map(|it| it.1.without.iter().cloned().collect()).collect();
        let is_common = |column: &&String| lists.iter().all(|list| list.contains(*column));
        prelude.dropped = reads[0].1.without.iter().filter(is_common).cloned().collect();
        reads.iter_mut().for_each(|(_, reads)| reads.without.retain(|column| !is_common(&column)));
        features.reads.extend(reads);
        features.preludes.insert(home, prelude);
    }
    features
}

impl<'d, 'g> Resolver<'d, 'g> {
    fn new(graph: &'g Graph, draft: &'d Draft<'g>, models: &[(Id, &Model<'g>)]) -> Self {
        let all = &draft.exprs.all;
        let labels: FxHashSet<_> = models.iter().filter_map(|model| model.1.label).collect();
        let (anchors, columns, names) = Default::default();
        let mut this =
            Self { graph, draft, anchors, matters: vec![], harmless: vec![], columns, names };
        let mut tables: Vec<bool> = Vec::new();
        for (id, expr) in all.iter().enumerate() {
            let (is_label, mut parts) = (labels.contains(&id), expr.parts().iter());
            // A mix with a whole table in it is a table, and no column.
            tables.push(match expr {
                Expr::Mixed(parts) => parts.is_empty() || parts.iter().any(|&part| tables[part]),
                _ => matches!(expr, Expr::Rest(_)),
            });
            let is_known = !tables[id] && !matches!(expr, Expr::Blurred(_));
            let looks_back = match expr {
                Expr::Moved(_, node) => {
                    let Formula { shift, window, .. } = formula_of(graph, *node);
                    shift.rows >= 0
                        && shift.seconds >= 0
                        && !matches!(window, Window::All | Window::Centred(_))
                }
                _ => !matches!(expr, Expr::Rest(_)),
            };
            let matters = is_label
                || matches!(expr, Expr::Moved(..))
                || parts.clone().any(|&part| this.matters[part]);
            this.matters.push(matters && is_known);
            this.harmless.push(looks_back && !is_label && parts.all(|&part| this.harmless[part]));
            if let Expr::Read(_, column) = expr {
                this.names.reserve(column);
                this.columns.insert(id, (*column).to_owned());
            }
        }
        for id in this.walk(labels, |expr, _| !matches!(expr, Expr::Blurred(_))) {
            if let Expr::Read(source, column) = all[id] {
                this.anchors.push((source, column));
            }
        }
        this
    }

    /// `roots` and what lies behind those for which `opens` holds.
    fn walk(
        &self,
        roots: impl IntoIterator<Item = ExprId>,
        opens: impl Fn(&Expr<'g>, ExprId) -> bool,
    ) -> BTreeSet<ExprId> {
        let (mut stack, mut seen) = (Vec::from_iter(roots), BTreeSet::new());
        while let Some(id) = stack.pop() {
            let expr = &self.draft.exprs.all[id];
            if seen.insert(id) && opens(expr, id) {
                stack.extend(expr.parts());
            }
        }
        seen
    }

    /// The columns of the spec that `roots` come down to.
    fn terminals(&self, roots: &[ExprId]) -> BTreeSet<ExprId> {
        let all = &self.draft.exprs.all;
        let is_skipped =
            |expr: &Expr<'g>, id: ExprId| matches!(expr, Expr::Mixed(_)) && !self.matters[id];
        let mut found = self.walk(roots.iter().copied(), is_skipped);
        // What may be among columns that were picked unseen is taken to be, if it does no harm.
        let blurs = found.iter().copied().filter(|&id| matches!(all[id], Expr::Blurred(_)));
        let behind =
            self.walk(blurs, |expr, id| is_skipped(expr, id) || matches!(expr, Expr::Blurred(_)));
        found.extend(behind.into_iter().filter(|&id| self.harmless[id]));
        found.retain(|&id| !is_skipped(&all[id], id));
        found
    }

    /// A formula and what it reads. A shift and a window of one column are one formula.
    fn formula(&self, id: ExprId) -> (Formula, &'d [ExprId]) {
        let exprs = &self.draft.exprs;
        let Expr::Moved(parts, node) = &exprs.all[id] else {
            return (row_wise(), exprs.all[id].parts());
        };
        let outer = formula_of(self.graph, *node);
        if let [only] = parts[..]
            && let Expr::Moved(parts, node) = &exprs.all[only]
            && !exprs.names.contains_key(&only)
        {
            let inner = formula_of(self.graph, *node);
            let (shift, by) =
                (outer.shift + inner.shift, std::cmp::max(&outer.by, &inner.by).clone());
            match (outer.window, inner.window) {
                (Window::Past | Window::All, _) | (_, Window::Past | Window::All) => {}
                _ if shift.rows != 0 && shift.seconds != 0 => {}
                (ONE_ROW, window) | (window, ONE_ROW) => {
                    return (Formula { shift, window, by, ..outer }, parts);
                }
                _ => {}
            }
        }
        (outer, parts)
    }

    fn prelude(&mut self, models: &[(Id, &Model<'g>)]) -> Prelude {
        let all = &self.draft.exprs.all;
        let labels = || models.iter().filter_map(|model| Some((model.1, model.1.label?)));
        let mut stack: Vec<_> =
            labels().map(|label| label.1).filter(|&label| self.matters[label]).collect();
        stack.extend(models.iter().flat_map(|model| self.terminals(&model.1.features)));
        let mut needed = BTreeMap::new();
        while let Some(id) = stack.pop() {
            if self.matters[id] && !all[id].parts().is_empty() && !needed.contains_key(&id) {
                let (formula, parts) = self.formula(id);
                let of = self.terminals(parts);
                stack.extend(&of);
                needed.insert(id, (formula, of));
            }
        }
        let mut prelude = Prelude::default();
        let mut known = FxHashMap::default();
        for (id, (mut formula, of)) in needed {
            let of: indexmap::IndexSet<_> = of.iter().flat_map(|&part| self.spelt(part)).collect();
            formula.of = of.into_iter().map(Into::into).collect();
            if formula.of.is_empty() {
                formula.of.push(UNNAMED.into());
            }
            // As a copy of one column, it would be taken for that column.
            if formula.of == [UNNAMED] && matches!(all[id], Expr::Mixed(_)) {
                continue;
            }
            let given = self.draft.exprs.names.get(&id).copied();
            let label = labels().find(|label| label.1 == id).map(|label| label.0);
            // Code that prepares two tables alike defines each column twice.
            let key = (
                given,
                label.map(|_| id),
                formula.of.clone(),
                formula.shift,
                format!("{:?}", formula.window),
            );
            let name = known.entry(key).or_insert_with(|| {
                let made_up =
                    label.map_or_else(|| describe(&formula), |model| self.label_name(model));
                let name = self.names.column(given, &made_up);
                prelude.formulas.push((name.clone(), formula));
                name
            });
            self.columns.insert(id, name.clone());
        }
        prelude.target = labels().find_map(|label| self.columns.get(&label.1).cloned());
        if let (None, Some((model, label))) = (&prelude.target, labels().next()) {
            let behind = match all[label].parts() {
                [only] if matches!(all[*only], Expr::Read(..)) && self.anchors.is_empty() => {
                    self.columns.get(only).cloned()
                }
                _ => None,
            };
            prelude.target_is_made_up = behind.is_none();
            prelude.target =
                behind.or_else(|| Some(self.names.column(None::<&str>, &self.label_name(model))));
        }
        prelude
    }

    fn label_name(&self, model: &Model<'g>) -> String {
        let Op::Train(train) = &self.graph.node(model.node).op else { return "label".into() };
        let inputs = |node: &_| self.graph.node(*node).op.inputs().first().copied();
        let line = std::iter::successors(train.label, inputs).take(8);
        let names = line.filter_map(|node| self.graph.node(node).name.as_deref());
        let is_label =
            |name: &&str| ["y", "label", "labels", "target"].contains(&&*name.to_lowercase());
        names.into_iter().find(is_label).unwrap_or("label").to_owned()
    }

    /// The columns that a formula names for `id`.
    fn spelt(&self, id: ExprId) -> Vec<String> {
        match &self.draft.exprs.all[id] {
            Expr::Rest(rest) => {
                let held = self.anchors.iter().filter(|anchor| has(rest, **anchor));
                held.map(|anchor| anchor.1).chain([UNNAMED]).map(str::to_owned).collect()
            }
            _ => Vec::from_iter(self.columns.get(&id).cloned()),
        }
    }

    fn reads(&mut self, model: &Model<'g>, formulas: &[String], prelude: &mut Prelude) -> Reads {
        let all = &self.draft.exprs.all;
        let terminals = self.terminals(&model.features);
        let label = model.label.and_then(|label| self.columns.get(&label)).cloned();
        let rests: Vec<_> = terminals
            .iter()
            .filter_map(|&id| if let Expr::Rest(rest) = &all[id] { Some(rest) } else { None })
            .collect();
        let holds_label = model.label.is_some_and(|label| {
            terminals.contains(&label) && self.matters[label]
                || matches!(all[label], Expr::Read(source, column) if rests.iter().any(|rest| has(rest, (source, column))))
        });
        let is_label = |column: &String| {
            Some(column) == label.as_ref() || Some(column) == prelude.target.as_ref()
        };
        let target = label.clone().filter(|label| Some(label) != prelude.target.as_ref());
        let covered =
            self.walk(terminals.iter().copied(), |expr, _| matches!(expr, Expr::Mixed(_)));
        let predicted =
            |id: &ExprId| if let Expr::Predicted(step) = all[*id] { Some(step) } else { None };
        let behind = self.walk(terminals.iter().copied(), |_, _| true);
        let predictions: BTreeSet<_> = behind.iter().filter_map(predicted).collect();

        let is_open =
            !rests.is_empty() || terminals.iter().any(|&id| matches!(all[id], Expr::Blurred(_)));
        if !is_open {
            let named = terminals
                .iter()
                .filter_map(|id| self.columns.get(id))
                .filter(|column| !is_label(column));
            let features: indexmap::IndexSet<_> =
                named.chain(label.as_ref().filter(|_| holds_label)).cloned().collect();
            let (features, predictions) =
                (features.into_iter().collect(), predictions.into_iter().collect());
            return Reads { features: Some(features), target, predictions, without: Vec::new() };
        }
        let covered: FxHashSet<_> = covered.iter().filter_map(|id| self.columns.get(id)).collect();
        let late = self.after_outcome(model).iter().map(|column| column.as_str());
        let dropped: Vec<_> = match rests.split_first() {
            Some((first, others)) => {
                let in_all =
                    |column: &&str| others.iter().all(|rest| rest.dropped.contains(column));
                first.dropped.iter().copied().filter(in_all).collect()
            }
            None => late.collect(),
        };
        // A column that the code made, and then dropped or flattened, is none of the source's.
        let made: FxHashSet<_> = self.draft.exprs.names.values().copied().collect();
        let dropped =
            dropped.into_iter().filter(|column| !made.contains(column) || self.is_read(column));
        let without = dropped.map(str::to_owned).chain(formulas.iter().cloned());
        let mut without: Vec<_> =
            without.filter(|column| !covered.contains(column) && !is_label(column)).collect();
        if let Some(label) = label.filter(|_| holds_label) {
            // A spec's model never reads its target unless a column copies it.
            let copy = format!("{label}_in_features");
            if prelude.formulas.iter().all(|formula| formula.0 != copy) {
                prelude
                    .formulas
                    .push((copy.clone(), Formula { of: vec![label.into()], ..row_wise() }));
            }
            without.push(copy);
        }
        let present = self.draft.infos[model.input].predictions.iter().copied();
        Reads {
            features: None,
            without,
            target,
            predictions: present.filter(|it| !predictions.contains(it)).collect(),
        }
    }

    fn is_read(&self, column: &str) -> bool {
        self.names.is_reserved(column)
    }

    fn after_outcome(&self, model: &Model<'g>) -> &'g [crate::text::Name] {
        let infos = &self.draft.infos;
        let source = self.graph.source(infos[infos[model.input].home].origin);
        source.map_or(&[], |source| &source.after_outcome)
    }
}

fn has(rest: &Rest<'_>, (source, column): (Id, &str)) -> bool {
    rest.source == source && !rest.numeric && !rest.dropped.contains(column)
}

/// A name for a column that the code only computes on the way.
fn describe(formula: &Formula) -> String {
    let (shift, of) = (formula.shift, &formula.of[0]);
    match formula.window {
        ONE_ROW if shift == Length::ZERO => format!("from_{of}"),
        ONE_ROW if shift.rows.min(shift.seconds) < 0 => format!("{of}_ahead_{}", -shift),
        ONE_ROW => format!("{of}_lag_{shift}"),
        Window::Trailing(length) | Window::Centred(length) => format!("{of}_over_{length}"),
        Window::Past | Window::Expanding => format!("{of}_so_far"),
        Window::All => format!("{of}_overall"),
    }
}
