//! The entry points of an MLflow `MLproject` file, with the defaults of their parameters.

use super::command::read_commands;
use super::parameters::{Data, YamlVersion, convert_yaml};
use super::stage::Stage;
use super::template::{format_word, replace_fields};
use crate::path::{absolute, get_parent_directory};
use crate::text::Document;
use crate::vfs::FileSystem;
use crate::yaml;

pub fn read_stages(file_system: &dyn FileSystem, document: &Document) -> Vec<Stage> {
    let tree = yaml::parse_into(&document.text, &mut Vec::new());
    let entry_points = tree.as_ref().and_then(|tree| tree.root()?.get("entry_points"));
    let file = absolute(&document.path);
    let read_stage = |entry: yaml::Entry<'_>| {
        let definition = convert_yaml(entry.value, YamlVersion::V1_1);
        let line = replace_fields(definition["command"].as_str()?, "{", "}", |name| {
            match &definition["parameters"][name]["default"] {
                Data::Null => format!("${name}"),
                default => format_word(default),
            }
        });
        let commands = read_commands(file_system, &line, get_parent_directory(&file));
        Some(Stage { commands, ..Stage::new(entry.name(), entry.key.span()) })
    };
    entry_points.iter().flat_map(|all| all.entries()).filter_map(read_stage).collect()
}
