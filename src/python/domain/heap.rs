//! All that a program can change, in slots, with a journal so that a branch can be undone.

use std::rc::Rc;

use crate::python::domain::estimator::Estimator;
use crate::python::domain::frame::{Frame, Positions, Schema};
use crate::python::domain::scopes::{ScopeId, Scopes};
use crate::python::domain::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(u32);

/// A list, a tuple or a dict.
#[derive(Clone, Debug, Default)]
pub struct Items<'a> {
    /// Empty but for a dict.
    pub keys: Vec<Value<'a>>,
    pub values: Vec<Value<'a>>,
    /// Its length is not known, and each value stands for any number like it.
    pub open: bool,
    /// `list`, `tuple` or `set`, if a literal states it.
    pub type_name: Option<&'static str>,
}

impl<'a> Items<'a> {
    pub fn closed(values: impl IntoIterator<Item = Value<'a>>) -> Self {
        Self { values: values.into_iter().collect(), ..Self::default() }
    }

    pub fn open(values: impl IntoIterator<Item = Value<'a>>) -> Self {
        Self { open: true, ..Self::closed(values) }
    }

    pub fn position(&self, key: &Value<'a>) -> Option<usize> {
        self.keys.iter().position(|known| known.is_same(key))
    }

    #[inline]
    pub fn lookup(&self, key: &Value<'a>) -> Option<&Value<'a>> {
        self.values.get(self.position(key)?)
    }
}

#[derive(Clone, Debug)]
pub enum Cell<'a> {
    Unbound,
    Variable(Value<'a>),
    Items(Rc<Items<'a>>),
    Table(Rc<Frame<'a>>),
    Positions(Rc<Positions<'a>>),
    Columns(Rc<Schema<'a>>),
    Estimator(Rc<Estimator<'a>>),
}

/// The slots that one side of a branch wrote, with their last contents, sorted by slot.
pub type Writes<'a> = Vec<(Slot, Cell<'a>)>;

/// Where a side of a branch began.
pub struct Checkpoint {
    journal: usize,
    outer_floor: u32,
}

#[derive(Default)]
pub struct Heap<'a> {
    cells: Vec<Cell<'a>>,
    /// For each slot, the slot count when its object, or the scope of its variable, was created.
    ages: Vec<u32>,
    /// The same for each scope.
    scope_ages: Vec<u32>,
    scopes: Scopes<'a>,
    journal: Vec<(Slot, Cell<'a>)>,
    /// Objects and scopes of at least this age belong to the current branch, and need no undoing.
    floor: u32,
    branches: u32,
}

macro_rules! accessor {
    ($name:ident, $new:ident, $variant:ident, $contents:ident) => {
        pub fn $name(&self, value: &Value<'a>) -> Option<Rc<$contents<'a>>> {
            match self.cell(value.slot()?) {
                Cell::$variant(contents) => Some(contents.clone()),
                _ => None,
            }
        }

        pub fn $new(&mut self, contents: impl Into<Rc<$contents<'a>>>) -> Value<'a> {
            Value::$variant(self.add(Cell::$variant(contents.into())))
        }
    };
}

impl<'a> Heap<'a> {
    /// With room for a script of this many steps.
    pub fn with_capacity(steps: usize) -> Self {
        Self { cells: Vec::with_capacity(4 * steps), ..Self::default() }
    }

    accessor!(frame, table, Table, Frame);
    accessor!(positions, new_positions, Positions, Positions);
    accessor!(columns, new_columns, Columns, Schema);
    accessor!(estimator, new_estimator, Estimator, Estimator);

    pub fn items(&self, value: &Value<'a>) -> Option<Rc<Items<'a>>> {
        match self.cell(value.slot()?) {
            Cell::Items(items) => Some(items.clone()),
            _ => None,
        }
    }

    pub fn list(&mut self, items: impl Into<Rc<Items<'a>>>) -> Value<'a> {
        Value::List(self.add(Cell::Items(items.into())))
    }

    pub fn tuple(&mut self, values: impl IntoIterator<Item = Value<'a>>) -> Value<'a> {
        self.list(Items::closed(values))
    }

    pub fn dict(&mut self, items: impl Into<Rc<Items<'a>>>) -> Value<'a> {
        Value::Dict(self.add(Cell::Items(items.into())))
    }

    pub fn record(&mut self, fields: impl IntoIterator<Item = (&'a str, Value<'a>)>) -> Value<'a> {
        let (keys, values) =
            fields.into_iter().map(|(key, value)| (Value::Str(key), value)).unzip();
        self.dict(Items { keys, values, ..Items::default() })
    }

    pub fn add(&mut self, cell: Cell<'a>) -> Slot {
        self.ages.push(self.cells.len() as u32);
        self.cells.push(cell);
        Slot(self.cells.len() as u32 - 1)
    }

    /// The slot that the next object will get; older objects have smaller ones.
    pub fn next_slot(&self) -> Slot {
        Slot(self.cells.len() as u32)
    }

    pub fn cell(&self, slot: Slot) -> &Cell<'a> {
        &self.cells[slot.0 as usize]
    }

    pub fn cell_mut(&mut self, slot: Slot) -> &mut Cell<'a> {
        if self.needs_undo(slot) {
            self.journal.push((slot, self.cell(slot).clone()));
        }
        &mut self.cells[slot.0 as usize]
    }

    fn needs_undo(&self, slot: Slot) -> bool {
        self.branches > 0 && self.ages[slot.0 as usize] < self.floor
    }

    pub fn change_items(&mut self, slot: Slot, change: impl FnOnce(&mut Items<'a>)) {
        if let Cell::Items(items) = self.cell_mut(slot) {
            change(Rc::make_mut(items));
        }
    }

    pub fn change_estimator(&mut self, slot: Slot, change: impl FnOnce(&mut Estimator<'a>)) {
        if let Cell::Estimator(estimator) = self.cell_mut(slot) {
            change(Rc::make_mut(estimator));
        }
    }

    pub fn begin_branch(&mut self) -> Checkpoint {
        self.branches += 1;
        // Makes every existing scope older than the new floor.
        self.add(Cell::Unbound);
        let outer_floor = std::mem::replace(&mut self.floor, self.cells.len() as u32);
        Checkpoint { journal: self.journal.len(), outer_floor }
    }

    /// Puts everything back as it was, and gives what the branch had made of it.
    pub fn undo_branch(&mut self, checkpoint: Checkpoint) -> Writes<'a> {
        let mut writes = Writes::new();
        for (slot, before) in self.journal.drain(checkpoint.journal..).rev() {
            writes.push((slot, std::mem::replace(&mut self.cells[slot.0 as usize], before)));
        }
        writes.sort_by_key(|write| write.0);
        writes.dedup_by_key(|write| write.0);
        self.branches -= 1;
        self.floor = checkpoint.outer_floor;
        writes
    }

    /// Ends a branch and keeps its writes. Gives the contents that they replaced.
    pub fn commit_branch(&mut self, checkpoint: Checkpoint) -> Writes<'a> {
        let mut overwritten = self.journal.split_off(checkpoint.journal);
        overwritten.sort_by_key(|write| write.0);
        overwritten.dedup_by_key(|write| write.0);
        self.branches -= 1;
        self.floor = checkpoint.outer_floor;
        for write in &overwritten {
            if self.needs_undo(write.0) {
                self.journal.push(write.clone());
            }
        }
        overwritten
    }

    pub fn apply_writes(&mut self, writes: Writes<'a>) {
        for (slot, cell) in writes {
            *self.cell_mut(slot) = cell;
        }
    }

    /// Lets changes stand whatever branch they are made in, until [`Self::resume_branches`].
    pub fn suspend_branches(&mut self) -> u32 {
        std::mem::take(&mut self.branches)
    }

    pub fn resume_branches(&mut self, branches: u32) {
        self.branches = branches;
    }

    pub fn new_scope(&mut self, parent: Option<ScopeId>) -> ScopeId {
        self.scope_ages.push(self.cells.len() as u32);
        self.scopes.add(parent)
    }

    /// The scope itself, then those around it.
    pub fn enclosing(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        self.scopes.enclosing(scope)
    }

    fn value(&self, variable: Slot) -> Option<&Value<'a>> {
        match self.cell(variable) {
            Cell::Variable(value) => Some(value),
            _ => None,
        }
    }

    pub fn own(&self, scope: ScopeId, name: &str) -> Option<&Value<'a>> {
        self.value(self.scopes.find(scope, name)?)
    }

    fn variable(&mut self, scope: ScopeId, name: &'a str) -> Slot {
        let next = self.next_slot();
        let slot = *self.scopes.slot(scope, name, next);
        if slot == next {
            self.cells.push(Cell::Unbound);
            self.ages.push(self.scope_ages[scope.get_index()]);
        }
        slot
    }

    pub fn lookup(&self, scope: ScopeId, name: &str) -> Option<&Value<'a>> {
        self.enclosing(scope).find_map(|scope| self.value(self.scopes.find(scope, name)?))
    }

    pub fn bind(&mut self, scope: ScopeId, name: &'a str, value: Value<'a>) {
        let slot = self.variable(scope, name);
        *self.cell_mut(slot) = Cell::Variable(value);
    }

    /// Makes `name` in `scope` the same variable as in `outer`.
    pub fn share(&mut self, scope: ScopeId, outer: ScopeId, name: &'a str) {
        let slot = self.variable(outer, name);
        *self.scopes.slot(scope, name, slot) = slot;
    }

    /// Those of a scope's variables that are `wanted`, in the order in which they were first bound.
    pub fn variables(
        &self,
        scope: ScopeId,
        wanted: impl Fn(&Value<'a>) -> bool,
    ) -> Vec<(&'a str, Value<'a>)> {
        let bound =
            self.scopes.variables(scope).filter_map(|(name, slot)| Some((name, self.value(slot)?)));
        let mut found: Vec<_> = bound
            .filter(|(_, value)| wanted(value))
            .map(|(name, value)| (name, value.clone()))
            .collect();
        found.reverse();
        found
    }
}
