//! Composes a Hydra configuration from its defaults lists and the command line's overrides.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::interpolation::resolve_interpolations;
use super::parameters::{self, Data, YamlVersion};
use super::template::replace_fields;
use crate::path::resolve;
use crate::vfs::FileSystem;

/// How many config files one composition may read.
const MAX_FILES: usize = 256;
/// How many keys a package or an overridden key may have.
const MAX_KEY_DEPTH: usize = 32;
/// OmegaConf's mark for a value that is only given at run time.
pub const MISSING: &str = "???";

pub struct Composition {
    pub values: Data,
    /// A sweeper plugin optimises what the task function returns.
    pub has_optimizing_sweeper: bool,
    /// The config files that exist but can't be read, each with the cause.
    pub unreadable_files: Vec<(PathBuf, String)>,
}

struct Composer<'c> {
    file_system: &'c dyn FileSystem,
    directory: PathBuf,
    /// The selected options, by `group` or `group@package`. The first override of a key wins.
    overrides: FxHashMap<String, Data>,
    /// The option that each group got, for interpolations in a defaults list.
    choices: FxHashMap<String, String>,
    /// Each config in its package, in reverse order of merging.
    layers: Vec<Data>,
    file_count: usize,
    unreadable_files: Vec<(PathBuf, String)>,
}

fn join_names(parent: &str, separator: &str, child: &str) -> String {
    [parent, child].join(if parent.is_empty() || child.is_empty() { "" } else { separator })
}

/// `value` under the dotted `key`.
fn nest_value(key: &str, value: Data) -> Data {
    let keys = key.rsplit('.').filter(|key| !key.is_empty()).take(MAX_KEY_DEPTH);
    keys.fold(value, |inner, key| Data::from_iter([(key, inner)]))
}

/// The package that `declared` stands for in a config whose own package is `parent`.
fn resolve_package(parent: &str, declared: &str, config: &str) -> String {
    let (group, name) = config.rsplit_once('/').unwrap_or(("", config));
    let mut package = parent.to_owned();
    for key in declared.split('.') {
        package = match key {
            "_global_" => String::new(),
            "_here_" => package,
            "_group_" => group.replace('/', "."),
            "_name_" => join_names(&package, ".", name),
            _ => join_names(&package, ".", key),
        };
    }
    package
}

/// The package in a `# @package NAME` comment at the top of a config file.
fn find_package_header(text: &str) -> Option<&str> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let mut comments = lines.map_while(|line| line.strip_prefix('#'));
    comments.find_map(|comment| Some(comment.trim().strip_prefix("@package")?.trim()))
}

/// An element of a defaults list, other than `_self_`.
struct DefaultsEntry<'e> {
    is_override: bool,
    /// As written, so relative to the containing config unless it starts with `/`.
    group: &'e str,
    package: Option<&'e str>,
    /// A name, a list of names, or null.
    options: Data,
}

impl<'e> DefaultsEntry<'e> {
    fn parse(entry: &'e Data) -> Option<Self> {
        let (key, options) = match entry {
            Data::String(config) => (config, None),
            _ => entry.as_object()?.iter().next().map(|(key, value)| (key, Some(value.clone())))?,
        };
        let target = key.split_whitespace().last()?;
        let (path, package) =
            target.split_once('@').map_or((target, None), |it| (it.0, Some(it.1)));
        let (group, options) = match (options, path.rfind('/')) {
            (Some(options), _) => (path, options),
            (None, Some(slash)) => (&path[..slash.max(1)], path[slash + 1..].into()),
            (None, None) => ("", path.into()),
        };
        Some(Self { is_override: key.starts_with("override "), group, package, options })
    }

    /// Its absolute group, its package if it has no header, and the key that overrides it.
    fn locate(&self, parent_group: &str, parent_package: &str) -> [String; 3] {
        let relative = self.group.trim_start_matches('/');
        let is_absolute = relative.len() < self.group.len();
        let group = join_names(if is_absolute { "" } else { parent_group }, "/", relative);
        let declared = self.package.map_or_else(|| relative.replace('/', "."), String::from);
        let config = join_names(&group, "/", self.options.as_str().unwrap_or("_"));
        let package = resolve_package(parent_package, &declared, &config);
        let is_default = package == group.replace('/', ".") || group.starts_with("hydra/");
        let key = if is_default { group.clone() } else { format!("{group}@{package}") };
        [group, package, key]
    }
}

impl Composer<'_> {
    fn read_config(&mut self, config: &str) -> Option<(Data, Option<String>)> {
        let paths = [format!("{config}.yaml"), config.into(), format!("{config}.yml")];
        let mut files = paths.iter().map(|path| resolve(&self.directory, path));
        let file = files.find(|file| self.file_system.is_file(file))?;
        self.file_count += 1;
        let parsed = match self.file_count > MAX_FILES {
            true => Err(format!("is past the limit of {MAX_FILES} files for one configuration")),
            false => parameters::read_text(self.file_system, &file).and_then(|text| {
                let header = find_package_header(&text).map(String::from);
                Ok((parameters::parse_yaml(&text, YamlVersion::V1_1)?, header))
            }),
        };
        parsed.map_err(|cause| self.unreadable_files.push((file, cause))).ok()
    }

    /// Visits a defaults list from its end, as Hydra does, so that a later config can override the
    /// option of an earlier group. `appended` extends the list.
    fn add_config(&mut self, config: &str, package: &str, is_explicit: bool, appended: &[Data]) {
        let Some((mut body, header)) = self.read_config(config) else { return };
        let header = header.filter(|_| !is_explicit);
        let package = header.map_or(package.into(), |it| resolve_package("", &it, config));
        let group = config.rsplit_once('/').map_or("", |parts| parts.0);
        let defaults = body.as_object_mut().and_then(|entries| entries.shift_remove("defaults"));
        let mut defaults = defaults.and_then(|it| it.as_array().cloned()).unwrap_or_default();
        if !defaults.contains(&"_self_".into()) {
            defaults.push("_self_".into());
        }
        defaults.extend_from_slice(appended);
        for entry in defaults.iter().rev().filter_map(DefaultsEntry::parse) {
            if entry.is_override {
                let [.., key] = entry.locate(group, &package);
                self.overrides.entry(key).or_insert(entry.options);
            }
        }
        for element in defaults.iter().rev() {
            match DefaultsEntry::parse(element) {
                _ if element == "_self_" && body.is_null() => {}
                _ if element == "_self_" => self.layers.push(nest_value(&package, body.take())),
                Some(entry) if !entry.is_override => {
                    self.add_options(entry, element.is_object(), group, &package);
                }
                _ => {}
            }
        }
    }

    fn add_options(
        &mut self,
        mut entry: DefaultsEntry<'_>,
        is_overridable: bool,
        parent_group: &str,
        parent_package: &str,
    ) {
        let [.., key] = entry.locate(parent_group, parent_package);
        if let Some(options) = self.overrides.get(&key).filter(|_| is_overridable) {
            entry.options = options.clone();
        }
        let [group, package, _] = entry.locate(parent_group, parent_package);
        for option in parameters::as_list(&entry.options).iter().rev().filter(|it| !it.is_null()) {
            let option =
                replace_fields(&super::template::format_word(option), "${", "}", |group| {
                    self.choices.get(group).cloned().unwrap_or_default()
                });
            self.add_config(
                &join_names(&group, "/", &option),
                &package,
                entry.package.is_some(),
                &[],
            );
            self.choices.insert(key.clone(), option);
        }
    }
}

/// The value after one of `flags` in `arguments`.
fn find_flag_value<'w>(arguments: &[&'w str], flags: [&str; 2]) -> Option<&'w str> {
    arguments.iter().enumerate().find_map(|(index, word)| match word.split_once('=') {
        Some((flag, value)) => flags.contains(&flag).then_some(value),
        None => arguments.get(index + 1).copied().filter(|_| flags.contains(word)),
    })
}

/// Composes the config `name` of the directory `config_path`, which is relative to `base`.
/// `None` if that config does not exist.
pub fn compose(
    file_system: &dyn FileSystem,
    base: &Path,
    config_path: &str,
    name: Option<&str>,
    arguments: &[&str],
) -> Option<Composition> {
    let config_path = find_flag_value(arguments, ["--config-path", "-cp"]).unwrap_or(config_path);
    let name = find_flag_value(arguments, ["--config-name", "-cn"]).or(name)?;
    let directory = resolve(base, config_path);
    let is_multirun = arguments.iter().any(|word| ["-m", "--multirun"].contains(word));
    let (mut selections, mut appended, mut assignments) = (FxHashMap::default(), vec![], vec![]);
    for word in arguments.iter().filter(|word| !word.starts_with('-') && word.contains(['=', '~']))
    {
        let (prefixed_key, text) = word.split_once('=').unwrap_or((word, ""));
        let key = prefixed_key.trim_start_matches(['+', '~']);
        let is_sweep = is_multirun && text.contains(',') && !text.starts_with(['[', '{']);
        let value = match word.starts_with('~') {
            true => Data::Null,
            false if is_sweep => MISSING.into(),
            false => parameters::parse_value(text),
        };
        let group = key.split('@').next().unwrap_or(key);
        if value.is_object()
            || !(group.starts_with("hydra/") || file_system.is_directory(&directory.join(group)))
        {
            assignments.push(nest_value(key, value));
        } else if word.starts_with('+') {
            appended.push(Data::from_iter([(key, value)]));
        } else {
            selections.insert(key.to_owned(), value);
        }
    }
    let mut composer = Composer {
        file_system,
        directory,
        overrides: FxHashMap::default(),
        choices: FxHashMap::default(),
        layers: Vec::new(),
        file_count: 0,
        unreadable_files: Vec::new(),
    };
    // The first pass finds the choices that interpolations in a defaults list refer to.
    for _ in 0..2 {
        (composer.overrides, composer.file_count) = (selections.clone(), 0);
        (composer.layers, composer.unreadable_files) = Default::default();
        let package = name.rsplit_once('/').map_or_default(|parts| parts.0.replace('/', "."));
        composer.add_config(name, &package, false, &appended);
    }
    if composer.file_count == 0 {
        return None;
    }
    let mut values = Data::Object(parameters::Map::new());
    for layer in composer.layers.into_iter().rev().chain(assignments) {
        parameters::merge(&mut values, layer);
    }
    let settings =
        values.as_object_mut().and_then(|it| it.shift_remove("hydra")).unwrap_or_default();
    let sweeper = composer.overrides.get("hydra/sweeper").and_then(Data::as_str);
    let sweeper = sweeper.or(composer.choices.get("hydra/sweeper").map(String::as_str));
    let has_optimizing_sweeper = sweeper.is_some_and(|name| name != "basic");
    let swept = settings["sweeper"]["params"].as_object().into_iter().flatten();
    for (key, _) in swept.filter(|(key, _)| !key.contains('/')) {
        let key = key.trim_start_matches('+');
        if parameters::lookup(&values, key).is_none_or(|value| !value.is_object()) {
            parameters::merge(&mut values, nest_value(key, MISSING.into()));
        }
    }
    let values = resolve_interpolations(&values, &Data::Null);
    Some(Composition {
        values,
        has_optimizing_sweeper,
        unreadable_files: composer.unreadable_files,
    })
}
