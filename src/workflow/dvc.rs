//! The stages of a `dvc.yaml`, with its templates filled in.

use std::path::Path;

use super::command::{Command, read_commands};
use super::parameters::{self, Data, Map, YamlVersion, as_list, convert_yaml};
use super::stage::{MAX_VARIANTS, Stage};
use super::template::{self, OptionStyle};
use crate::path::{absolute, get_parent_directory, resolve};
use crate::text::{Document, SourceError};
use crate::vfs::FileSystem;
use crate::yaml;

pub const FILE_NAME: &str = "dvc.yaml";
pub const PARAMETERS_FILE_NAME: &str = "params.yaml";

/// The values that `${...}` may name, the innermost last.
#[derive(Clone, Default)]
struct Scope<'d> {
    layers: Vec<&'d Data>,
    option_style: OptionStyle,
}

impl<'d> Scope<'d> {
    fn with(&self, layer: &'d Data) -> Self {
        Self { layers: self.layers.iter().copied().chain([layer]).collect(), ..*self }
    }

    fn find(&self, path: &str) -> Option<&'d Data> {
        self.layers.iter().rev().find_map(|layer| parameters::lookup(layer, path))
    }

    fn text(&self, data: &Data) -> Result<String, String> {
        template::text(&template::format_word(data), self.option_style, &|path| self.find(path))
    }

    fn all(&self, data: &Data) -> Result<Data, String> {
        template::all(data, &|path| self.find(path))
    }
}

/// Reads the `[parsing]` section of the nearest `.dvc/config`.
fn read_option_style(file_system: &dyn FileSystem, directory: &Path) -> OptionStyle {
    let mut files = directory.ancestors().map(|directory| directory.join(".dvc/config"));
    let text = files.find_map(|file| parameters::read_text(file_system, &file).ok());
    let settings = text.unwrap_or_default().replace([' ', '\t'], "");
    let has_setting = |setting| settings.lines().any(|line| line == setting);
    OptionStyle {
        negates_flags: has_setting("bool=boolean_optional"),
        repeats_flags: has_setting("list=append"),
    }
}

fn read_parameters(file_system: &dyn FileSystem, path: &Path) -> Result<Data, String> {
    parameters::read_with_version(file_system, path, YamlVersion::V1_2)
}

/// The values of a `vars` list: mappings, files, and `file:key,key`.
fn variables(file_system: &dyn FileSystem, vars: &Data, directory: &Path) -> Result<Data, String> {
    let mut all = Data::Null;
    for entry in as_list(vars) {
        let Some(name) = entry.as_str() else {
            parameters::merge(&mut all, entry.clone());
            continue;
        };
        let (file, keys) = name.split_once(':').unwrap_or((name, ""));
        let mut values = read_parameters(file_system, &resolve(directory, file))
            .map_err(|why| format!("`{file}` {why}"))?;
        if let Some(entries) = values.as_object_mut().filter(|_| !keys.is_empty()) {
            entries.retain(|key, _| keys.split(',').any(|wanted| wanted.trim() == key));
        }
        parameters::merge(&mut all, values);
    }
    Ok(all)
}

fn is_scalar(data: &Data) -> bool {
    !data.is_array() && !data.is_object()
}

/// The `key` and `item` of each stage that a `foreach` or a `matrix` makes.
fn variants(definition: &Data, scope: &Scope<'_>) -> Result<Vec<(String, Data)>, String> {
    let too_many = || format!("it makes more than {MAX_VARIANTS} stages, which is the limit");
    let variants = match (scope.all(&definition["foreach"])?, scope.all(&definition["matrix"])?) {
        (Data::Object(entries), _) => entries.into_iter().collect(),
        (Data::Array(items), _) => {
            let by_value = items.iter().all(is_scalar);
            let key = |index: usize, item: &Data| {
                if by_value { template::format_word(item) } else { index.to_string() }
            };
            items.into_iter().enumerate().map(|(index, item)| (key(index, &item), item)).collect()
        }
        (Data::Null, Data::Object(axes)) => {
            let mut product = vec![(Vec::new(), Map::new())];
            for (axis, values) in &axes {
                if product.len() * as_list(values).len() > MAX_VARIANTS {
                    return Err(too_many());
                }
                let extend = |(keys, item): &(Vec<String>, Map<_, _>),
                              (index, value): (usize, &Data)| {
                    let (mut keys, mut item) = (keys.clone(), item.clone());
                    keys.push(if is_scalar(value) {
                        template::format_word(value)
                    } else {
                        format!("{axis}{index}")
                    });
                    item.insert(axis.clone(), value.clone());
                    (keys, item)
                };
                product = (product.iter())
                    .flat_map(|partial| {
                        as_list(values).iter().enumerate().map(move |value| extend(partial, value))
                    })
                    .collect();
            }
            product
                .into_iter()
                .map(|(keys, item)| (keys.join("-"), item.into()))
                .collect::<Vec<_>>()
        }
        _ => return Err("its `foreach` or `matrix` is neither a list nor a mapping".into()),
    };
    if variants.len() > MAX_VARIANTS { Err(too_many()) } else { Ok(variants) }
}

impl Stage {
    fn fill(
        &mut self,
        file_system: &dyn FileSystem,
        definition: &Data,
        directory: &Path,
        scope: &Scope<'_>,
    ) -> Result<(), String> {
        let directory = match &definition["wdir"] {
            Data::Null => directory.to_owned(),
            wdir => resolve(directory, &scope.text(wdir)?),
        };
        let own = variables(file_system, &definition["vars"], &directory)?;
        let scope = scope.with(&own);
        let paths = |keys: &[&str]| {
            let mut paths = Vec::new();
            for entry in keys.iter().flat_map(|&key| as_list(&definition[key])) {
                match scope.all(entry)? {
                    // A path with its flags.
                    Data::Object(flagged) => {
                        paths.extend(flagged.keys().map(|path| resolve(&directory, path)))
                    }
                    path => paths.extend(
                        as_list(&path)
                            .iter()
                            .map(|path| resolve(&directory, &template::format_word(path))),
                    ),
                }
            }
            Ok::<_, String>(paths)
        };
        (self.outs, self.deps) = (paths(&["outs", "metrics", "plots"])?, paths(&["deps"])?);
        // An entry of `params` is a key of the default file, or a mapping from another file to keys.
        let other_files = as_list(&definition["params"]).iter().filter_map(Data::as_object);
        let other_files = other_files.flat_map(Map::keys).map(String::as_str);
        for file in [PARAMETERS_FILE_NAME].into_iter().chain(other_files) {
            self.parameter_files.push(resolve(&directory, &scope.text(&file.into())?));
        }
        if as_list(&definition["cmd"]).is_empty() {
            return Err("it has no `cmd`".into());
        }
        for line in as_list(&definition["cmd"]) {
            self.commands.extend(read_commands(file_system, &scope.text(line)?, &directory));
        }
        Ok(())
    }
}

/// A stage that can't be read has a [`Command::Other`].
pub fn read_stages(
    file_system: &dyn FileSystem,
    document: &Document,
) -> Result<Vec<Stage>, Vec<SourceError>> {
    let tree = yaml::parse(&document.text)?;
    let Some(root) = tree.root() else { return Ok(Vec::new()) };
    let declared = root.get("stages").filter(|stages| !stages.is_null());
    if let Some(wrong) =
        [Some(root), declared].into_iter().flatten().find(|node| !node.is_mapping())
    {
        return Err(vec![SourceError::at(
            wrong.span(),
            "DVC expects `stages`, with each stage under its name",
        )]);
    }
    let file = absolute(&document.path);
    let directory = get_parent_directory(&file);
    let params = directory.join(PARAMETERS_FILE_NAME);
    let defaults = if file_system.exists(&params) {
        read_parameters(file_system, &params)
    } else {
        Ok(Data::Null)
    };
    let defaults = defaults.map_err(|why| format!("`params.yaml` {why}"));
    let vars = variables(
        file_system,
        &root.get("vars").map_or(Data::Null, |vars| convert_yaml(vars, YamlVersion::V1_2)),
        directory,
    );
    let scope = Scope {
        layers: defaults.iter().chain(&vars).collect(),
        option_style: read_option_style(file_system, directory),
    };
    // A file that can't be read matters only to the stages that miss its values.
    let cause = defaults.as_ref().err().or(vars.as_ref().err());
    let failed = |stage: Stage, why: String| {
        let why = cause
            .filter(|_| why.ends_with("not defined"))
            .map_or(why.clone(), |cause| format!("{why}, as {cause}"));
        Stage { commands: vec![Command::Other(why)], ..stage }
    };
    let mut stages = Vec::new();
    for entry in declared.iter().flat_map(|stages| stages.entries()) {
        let (definition, span) = (convert_yaml(entry.value, YamlVersion::V1_2), entry.key.span());
        let made = |name: String, definition: &Data, scope: &Scope<'_>| {
            let mut stage = Stage::new(name, span);
            match stage.fill(file_system, definition, directory, scope) {
                Ok(()) => stage,
                Err(why) => failed(stage, why),
            }
        };
        if definition["foreach"].is_null() && definition["matrix"].is_null() {
            stages.push(made(entry.name().into(), &definition, &scope));
            continue;
        }
        match variants(&definition, &scope) {
            Ok(variants) => stages.extend(variants.into_iter().map(|(key, item)| {
                let (name, own) = (
                    format!("{}@{key}", entry.name()),
                    serde_json::json!({ "key": key, "item": item }),
                );
                made(name, definition.get("do").unwrap_or(&definition), &scope.with(&own))
            })),
            Err(why) => stages.push(failed(Stage::new(entry.name(), span), why)),
        }
    }
    Ok(stages)
}
