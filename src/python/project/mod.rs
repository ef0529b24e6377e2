//! The files around an entry point: the project's layout, its modules and what they may write.

pub mod layout;
pub mod memo;
pub mod mentions;
pub mod module;
pub mod outputs;
pub mod script_outputs;
mod test_modules;
pub mod workspace;

/// The file in which a Kedro project lists its pipelines.
pub const KEDRO_REGISTRY: &str = "pipeline_registry.py";
