//! Finds the concat that `NAME.MEMBER` takes rows back out of.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Rows;
use crate::graph::NodeId;
use crate::spec::{Ref, SpannedString};
use crate::suggest;
use crate::text::SourceError;

/// How many concats one reference is followed through.
const MOST_CONCATS: usize = 1_000;

#[derive(Clone, Copy)]
pub struct Member<'t> {
    name: &'t str,
    pub node: NodeId,
    /// The nearest concat upstream of the member.
    pub concat: Option<u32>,
}

/// A concat's members by name, and the concats behind them.
type Index<'t> = (FxHashMap<&'t str, Option<Member<'t>>>, Vec<u32>);

#[derive(Default)]
pub struct Members<'t> {
    concats: Vec<Vec<Member<'t>>>,
    /// For the concats that were asked about.
    indexed: FxHashMap<u32, Index<'t>>,
}

impl<'t> Members<'t> {
    pub fn add(&mut self, references: &[Ref<'t>], tables: &[Rows<'t>]) -> u32 {
        let member = |(reference, rows): (&Ref<'t>, &Rows<'t>)| Member {
            name: reference.word.text,
            node: rows.node,
            concat: rows.concat,
        };
        self.concats.push(references.iter().zip(tables).map(member).collect());
        self.concats.len() as u32 - 1
    }

    /// The member of the nearest concat that has one of this name.
    pub fn find(
        &mut self,
        nearest: Option<u32>,
        name: &str,
        word: SpannedString<'t>,
    ) -> Result<Member<'t>, SourceError> {
        let mut queue = Vec::from_iter(nearest);
        let mut seen = FxHashSet::default();
        for at in 0..MOST_CONCATS {
            let Some(&concat) = queue.get(at) else { break };
            let members = &self.concats[concat as usize];
            let (by_name, behind) = self.indexed.entry(concat).or_insert_with(|| index(members));
            if let Some(&Some(member)) = by_name.get(name) {
                return Ok(member);
            }
            let room = (MOST_CONCATS + 1).saturating_sub(queue.len());
            queue.extend(behind.iter().take(MOST_CONCATS).filter(|&&c| seen.insert(c)).take(room));
        }
        let table = &word.text[..word.text.len() - name.len() - 1];
        let help = match nearest {
            None => "only a split has parts, and only rows from a `concat` have members".into(),
            Some(_) if queue.len() > MOST_CONCATS => {
                format!("a member is looked for in the nearest {MOST_CONCATS} concats")
            }
            Some(concat) => {
                let names =
                    self.concats[concat as usize].iter().take(100).map(|member| member.name);
                match suggest::closest(name, names.clone()) {
                    Some(meant) => suggest::did_you_mean(&format!("{table}.{meant}")),
                    None => format!("its members are {}", suggest::listed(names, "and")),
                }
            }
        };
        Err(SourceError::at(word.span, format!("`{table}` has no member `{name}`")).with_help(help))
    }
}

/// `parts.train` also goes by `train`, unless another member does.
fn index<'t>(members: &[Member<'t>]) -> Index<'t> {
    let mut by_name = FxHashMap::default();
    for member in members {
        if let Some((_, short)) = member.name.rsplit_once('.') {
            by_name.entry(short).and_modify(|found| *found = None).or_insert(Some(*member));
        }
    }
    by_name.extend(members.iter().map(|member| (member.name, Some(*member))));
    (by_name, members.iter().filter_map(|member| member.concat).collect())
}
