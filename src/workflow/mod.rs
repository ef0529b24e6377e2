//! What surrounds a project's code: parameter files, shell commands and the stages of workflows.
//!
//! Each workflow [`Format`] is read into the same [`Stage`]s, whose commands [`command`] reads.

pub mod azure;
pub mod command;
pub mod dvc;
pub mod hydra;
pub mod interpolation;
pub mod kedro;
mod make;
mod mlproject;
pub mod parameters;
mod snakemake;
pub mod stage;
mod template;
mod wildcards;

use std::path::Path;

use crate::text::{Document, SourceError};
use crate::vfs::FileSystem;
use crate::workflow::stage::Stage;

/// A kind of file that declares commands and the files that they pass on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Dvc,
    Make,
    Mlproject,
    Snakemake,
    /// It has no fixed file name; [`azure::is_job`] recognises its text.
    AzureMl,
}

/// The names of workflow files, in order of precedence.
pub const FILE_NAMES: [(&str, Format); 6] = [
    (dvc::FILE_NAME, Format::Dvc),
    ("Snakefile", Format::Snakemake),
    ("MLproject", Format::Mlproject),
    ("GNUmakefile", Format::Make),
    ("makefile", Format::Make),
    ("Makefile", Format::Make),
];

impl Format {
    /// The format that the file name of `path` implies.
    pub fn from_path(path: &Path) -> Option<Self> {
        let name = path.file_name()?;
        FILE_NAMES.iter().find(|known| name == known.0).map(|known| known.1)
    }
}

/// Reads the stages of a workflow file, each after those that it is declared to depend on.
pub fn read_stages(
    file_system: &dyn FileSystem,
    document: &Document,
) -> Result<Vec<Stage>, Vec<SourceError>> {
    let stages = match Format::from_path(&document.path).unwrap_or(Format::AzureMl) {
        Format::Dvc => dvc::read_stages(file_system, document)?,
        Format::Make => make::read_stages(file_system, document),
        Format::Mlproject => mlproject::read_stages(file_system, document),
        Format::Snakemake => snakemake::read_stages(file_system, document),
        Format::AzureMl => azure::read_stages(file_system, document),
    };
    Ok(stage::sort_stages(stages))
}

/// The indices below `count`, each after those that it `needs` and otherwise in order. In a cycle,
/// the one that was reached first comes last.
pub fn sort_topologically(count: usize, needs: impl Fn(usize) -> Vec<usize>) -> Vec<usize> {
    let (mut order, mut seen) = (Vec::with_capacity(count), vec![false; count]);
    let mut pending: Vec<_> = (0..count).rev().map(|item| (item, false)).collect();
    while let Some((item, is_ready)) = pending.pop() {
        if is_ready {
            order.push(item);
        } else if !std::mem::replace(&mut seen[item], true) {
            pending.push((item, true));
            pending.extend(needs(item).into_iter().rev().map(|need| (need, false)));
        }
    }
    order
}
