//! A script's command line: `sys.argv`, and options as `argparse` declares them.
//!
//! In a workflow the arguments are known. Otherwise each option is a union of its values.

use std::rc::Rc;

use crate::graph::Condition;
use crate::limits::MAX_UNION_MEMBERS;
use crate::python::context::CallContext;
use crate::python::context::process::{DeclaredOption, Parser};
use crate::python::context::unions::{Members, Selector};
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::value::Value;
use crate::python::models::builtins::strings::concat_strings;
use crate::python::models::joins::join_values;
use crate::python::models::system::configuration::convert_parameters;
use crate::workflow::parameters;

fn is_flag(word: &str) -> bool {
    word.starts_with('-') && word.len() > 1 && word.parse::<f64>().is_err()
}

pub fn get_command_line<'a>(cx: &CallContext<'a>) -> Option<Vec<&'a str>> {
    Some(cx.process.invocation.as_ref()?.arguments.iter().map(|word| cx.intern(word)).collect())
}

/// A word of the command line. The shell may have put anything in the place of a `$`.
fn convert_word<'a>(cx: &mut CallContext<'a>, word: &'a str, is_number: bool) -> Value<'a> {
    match word {
        _ if word.contains('$') => cx.create_unknown(),
        _ if is_number => convert_parameters(cx, &parameters::parse_scalar(word)),
        _ => Value::Str(word),
    }
}

pub fn get_argv<'a>(cx: &mut CallContext<'a>) -> Value<'a> {
    let Some(arguments) = get_command_line(cx) else {
        return Value::Unknown(cx.create_option_symbol("sys.argv"));
    };
    let script = cx.intern(&cx.process.script.to_string_lossy());
    let words: Vec<_> =
        [script].into_iter().chain(arguments).map(|word| convert_word(cx, word, false)).collect();
    cx.heap.tuple(words)
}

/// An option as `add_argument` or one of click's decorators declares it.
pub fn declare_option<'a>(cx: &mut CallContext<'a>, args: &Args<'a>) -> Option<DeclaredOption<'a>> {
    let words = args.positional.iter().filter_map(Value::text);
    let (flags, plain): (Vec<_>, Vec<_>) =
        words.flat_map(|word| word.split('/')).partition(|word| word.starts_with('-'));
    let text = |keyword| args.keyword(keyword).and_then(Value::text);
    let long = flags.iter().find(|flag| flag.starts_with("--")).or(flags.first());
    let name = text("dest").or(plain.first().or(long).copied())?;
    let is_on = |keyword| args.keyword(keyword).and_then(Value::constant_truth) == Some(true);
    let default = args.keyword("default").cloned();
    let switch = match args.keyword("action") {
        Some(Value::Str("store_true") | Value::Import(_)) => Some(Value::Bool(true)),
        Some(Value::Str("store_false")) => Some(Value::Bool(false)),
        Some(Value::Str("store_const" | "count")) => Some(cx.create_unknown()),
        _ if is_on("is_flag") || flags.iter().any(|flag| flag.starts_with("--no-")) => {
            Some(Value::Bool(true))
        }
        _ => None,
    };
    let kind = args.keyword("type");
    Some(DeclaredOption {
        name: cx.intern(&name.trim_start_matches('-').replace('-', "_")),
        takes_many: args
            .keyword("nargs")
            .is_some_and(|count| count.text() != Some("?") && count.int() != Some(1)),
        choices: args
            .keyword("choices")
            .and_then(|it| cx.heap.items(it))
            .filter(|it| !it.open)
            .map_or_default(
                |it| if it.keys.is_empty() { it.values.clone() } else { it.keys.clone() },
            ),
        is_number: matches!(kind, Some(Value::Import("int" | "float")))
            || default.as_ref().is_some_and(|default| default.number().is_some()),
        default: default.or_else(|| Some(Value::Bool(!switch.as_ref()?.constant_truth()?))),
        flags,
        switch,
    })
}

/// The values of the option `name`: its `default`, and any other of that type.
pub fn create_option<'a>(cx: &mut CallContext<'a>, name: &str, default: Value<'a>) -> Value<'a> {
    if !default.is_constant() {
        return default;
    }
    let symbol = cx.create_option_symbol(name);
    let (guard, first, second) = match default {
        Value::None => return Value::Unknown(symbol),
        Value::Bool(_) => {
            (Some(cx.get_condition(&Value::Unknown(symbol))), Value::Bool(true), Value::Bool(false))
        }
        Value::Str(_) => (cx.test_equality(symbol, &default), default, Value::Text(symbol)),
        _ => (cx.test_equality(symbol, &default), default, Value::Unknown(symbol)),
    };
    join_values(cx, &Selector::Condition(guard.unwrap_or(Condition::ALWAYS)), first, second)
}

/// The values of an option that no command line fixes.
fn create_declared_option<'a>(cx: &mut CallContext<'a>, option: &DeclaredOption<'a>) -> Value<'a> {
    let name = option
        .flags
        .iter()
        .find(|flag| flag.len() > 2 && flag.starts_with("--"))
        .unwrap_or(&option.name);
    let default = option.default.clone().unwrap_or(Value::None);
    if let Some(Value::Bool(when_set)) = option.switch {
        let symbol = cx.create_option_symbol(name);
        let is_set = Selector::Condition(cx.get_condition(&Value::Unknown(symbol)));
        return join_values(cx, &is_set, Value::Bool(when_set), Value::Bool(!when_set));
    }
    let are_listed = !option.takes_many
        && (1..MAX_UNION_MEMBERS).contains(&option.choices.len())
        && option.choices.iter().all(Value::is_constant);
    if !are_listed {
        return create_option(cx, name, default);
    }
    let symbol = cx.create_option_symbol(name);
    let last = if option.flags.is_empty() { option.choices[0].clone() } else { default };
    let mut members: Members<'a> = option
        .choices
        .iter()
        .filter_map(|it| Some((cx.test_equality(symbol, it)?, it.clone())))
        .collect();
    let remaining = members.iter().fold(Condition::ALWAYS, |rest, it| cx.subtract(rest, it.0));
    members.push((remaining, last));
    cx.create_union(members)
}

/// argparse accepts a prefix of a long flag, if it is a prefix of no other.
fn expand_abbreviation(options: &[DeclaredOption<'_>], prefix: &str) -> String {
    let mut flags = Vec::new();
    for option in options {
        for name in option.flags.iter().filter_map(|flag| flag.strip_prefix("--")) {
            flags.push(format!("--{name}"));
            flags.extend(option.switch.as_ref().map(|_| format!("--no-{name}")));
        }
    }
    flags.retain(|flag| flag.starts_with(prefix));
    match &flags[..] {
        [only] if prefix.starts_with("--") => only.clone(),
        _ => prefix.into(),
    }
}

/// The value of each option, from the command line without the word `subcommand`.
pub fn parse_options<'a>(
    cx: &mut CallContext<'a>,
    options: &[DeclaredOption<'a>],
    subcommand: Option<&str>,
) -> Vec<(&'a str, Value<'a>)> {
    let Some(mut words) = get_command_line(cx) else {
        return options
            .iter()
            .map(|option| (option.name, create_declared_option(cx, option)))
            .collect();
    };
    if let Some(at) = words.iter().position(|&word| Some(word) == subcommand) {
        words.remove(at);
    }
    let mut values: Vec<_> = options
        .iter()
        .map(|option| (option.name, option.default.clone().unwrap_or(Value::None)))
        .collect();
    let mut positional = (0..options.len()).filter(|&index| options[index].flags.is_empty());
    let mut words = words.into_iter().peekable();
    while let Some(word) = words.next() {
        let (index, first) = if is_flag(word) {
            let (flag, attached) =
                word.split_once('=').map_or((word, None), |(flag, value)| (flag, Some(value)));
            let flag = &*expand_abbreviation(options, flag);
            let spelt = |option: &DeclaredOption<'_>, flag: &str| {
                option.flags.contains(&flag)
                    || flag
                        .strip_prefix("--")
                        .is_some_and(|long| long.replace('-', "_") == option.name)
            };
            let negated = flag.strip_prefix("--no-").map(|rest| format!("--{rest}"));
            let off =
                negated.and_then(|flag| options.iter().position(|option| spelt(option, &flag)));
            if let Some(index) = off.filter(|&index| options[index].switch.is_some()) {
                values[index].1 = Value::Bool(false);
                continue;
            }
            let index = options.iter().position(|option| spelt(option, flag));
            if let Some((index, switch)) =
                index.and_then(|index| Some((index, options[index].switch.clone()?)))
            {
                values[index].1 = switch;
                continue;
            }
            (index, attached.or_else(|| words.next_if(|word| !is_flag(word))))
        } else {
            (positional.next(), Some(word))
        };
        let Some((index, first)) = index.zip(first) else { continue };
        let option = &options[index];
        let more = std::iter::from_fn(|| words.next_if(|word| option.takes_many && !is_flag(word)));
        let mut given: Vec<_> = [first]
            .into_iter()
            .chain(more)
            .map(|word| convert_word(cx, word, option.is_number))
            .collect();
        values[index].1 = if option.takes_many { cx.heap.tuple(given) } else { given.remove(0) };
    }
    values
}

pub fn create_parser<'a>(cx: &mut CallContext<'a>, call: BoundCall<'a>) -> Value<'a> {
    cx.process.parsers.push(Parser::default());
    let args = Args::of([Value::Int(cx.process.parsers.len() as i64 - 1)]);
    Value::Settings(Rc::new(BoundCall { args, ..call }))
}

/// Groups and subcommands add their options to the parser that they came from.
pub fn call_parser_method<'a>(
    cx: &mut CallContext<'a>,
    parser: &Rc<BoundCall<'a>>,
    name: &str,
    args: &Args<'a>,
) -> Value<'a> {
    let index = parser.args.positional.first().and_then(Value::int).unwrap_or_default() as usize;
    let Some(mut own) = cx.process.parsers.get_mut(index).map(std::mem::take) else {
        return cx.create_unknown();
    };
    let mut result = Value::Settings(parser.clone());
    match (name, args.positional.first().and_then(Value::text)) {
        ("add_argument", _) => own.options.extend(declare_option(cx, args)),
        ("set_defaults", _) => {
            for (name, value) in &args.keywords {
                let args = Args {
                    keywords: vec![("default", value.clone())],
                    ..Args::of([concat_strings(cx, &["--", name])])
                };
                match own.options.iter_mut().find(|option| option.name == *name) {
                    // Each subcommand sets its own handler.
                    Some(DeclaredOption { default: Some(earlier), .. })
                        if earlier.is_callable() =>
                    {
                        let is_selected = Selector::Condition(cx.create_condition());
                        *earlier = join_values(cx, &is_selected, value.clone(), earlier.clone());
                    }
                    Some(option) => option.default = Some(value.clone()),
                    None => own.options.extend(declare_option(cx, &args)),
                }
            }
        }
        ("add_subparsers", _) => own.subcommand.0 = args.keyword("dest").and_then(Value::text),
        ("add_parser", Some(command)) => match get_command_line(cx) {
            Some(words) if own.subcommand.1.is_none() && words.contains(&command) => {
                own.subcommand.1 = Some(command)
            }
            Some(_) => result = Value::Inert,
            None => {}
        },
        ("parse_args" | "parse_known_args", _) => {
            let mut values = parse_options(cx, &own.options, own.subcommand.1);
            let chosen = own.subcommand.1.map_or_else(|| cx.create_unknown(), Value::Str);
            values.extend(own.subcommand.0.map(|name| (name, chosen)));
            result = cx.heap.record(values);
            if name == "parse_known_args" {
                let rest = cx.create_unknown();
                result = cx.heap.tuple([result, rest]);
            }
        }
        _ => {}
    }
    cx.process.parsers[index] = own;
    result
}
