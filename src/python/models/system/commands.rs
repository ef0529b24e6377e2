//! Functions that get their arguments from the command line, through click, Typer, Fire or Hydra.

use std::rc::Rc;

use ruff_python_ast::Expr;

use crate::catalog::Role;
use crate::python::context::CallContext;
use crate::python::context::process::{Command, DeclaredOption};
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::value::{Function, Value};
use crate::python::models::system::configuration::compose_hydra_configuration;
use crate::python::models::system::intrinsics::get_final_return;
use crate::python::models::system::options::{declare_option, get_command_line, parse_options};
use crate::python::syntax::queries::{get_last_name, mentions_word};

/// A library's decorator keeps the behaviour of `definition`, but may make it a command.
pub fn apply_library_decorator<'a>(
    cx: &mut CallContext<'a>,
    definition: Value<'a>,
    name: &str,
    args: &Args<'a>,
) -> Value<'a> {
    let Value::Function(function) = &definition else { return definition };
    if let ("wraps", [Value::Function(wrapped)]) = (name, &args.positional[..]) {
        return Value::Function(Rc::new(Function { name: wrapped.name, ..(**function).clone() }));
    }
    if !["command", "option", "argument", "main"].contains(&name) {
        return definition;
    }
    let known = cx.process.commands.pop_if(|command| Rc::ptr_eq(&command.function, function));
    let mut command = known.unwrap_or_else(|| Command {
        function: function.clone(),
        name: function.name,
        options: None,
        configuration: None,
    });
    let mut is_swept = false;
    match name {
        "command" => {
            command.name = args
                .keyword("name")
                .or(args.positional.first())
                .and_then(Value::text)
                .unwrap_or(command.name)
        }
        "main" => {
            let get_argument =
                |keyword, index| args.keyword(keyword).or(args.positional.get(index));
            let directory = match get_argument("config_path", 0) {
                None | Some(Value::None) => Some("."),
                Some(path) => path.text(),
            };
            let name = get_argument("config_name", 1).and_then(Value::text);
            let overrides = get_command_line(cx).unwrap_or_default();
            let composed = compose_hydra_configuration(cx, directory, name, &overrides);
            is_swept = composed.as_ref().is_some_and(|composed| composed.1);
            let configuration = composed.map(|composed| composed.0).or_else(|| {
                let (name, load) =
                    (Value::Str(name?), cx.language.load_stub(cx, "hydra.load_stored")?);
                Some(cx.call(&load, Args::of([name]))).filter(|it| !matches!(it, Value::None))
            });
            command.configuration = Some(configuration.unwrap_or_else(|| cx.create_unknown()));
        }
        _ => {
            let option = declare_option(cx, args).map(|option| DeclaredOption {
                name: cx.intern(&option.name.to_lowercase()),
                ..option
            });
            // Decorators apply from the bottom up.
            command.options.get_or_insert_default().splice(0..0, option);
        }
    }
    cx.process.commands.push(command);
    match is_swept.then(|| cx.language.load_stub(cx, "hydra.sweep")).flatten() {
        Some(sweep) => {
            let is_test_score =
                get_final_return(function).is_some_and(|it| mentions_word(it, &["test"]));
            cx.call(&sweep, Args::of([definition, Value::Bool(is_test_score)]))
        }
        None => definition,
    }
}

/// `typer.Option(...)` or `field(...)`, which stand for their default.
pub fn get_parameter_default<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Value<'a> {
    if let Some(factory) = call.get(Role::DefaultFactory) {
        return cx.call(&factory, Args::default());
    }
    call.get(Role::Default)
        .filter(|default| !matches!(default, Value::Slice(_)))
        .unwrap_or_else(|| cx.create_unknown())
}

/// The options that a function's own parameters declare.
fn get_function_options<'a>(
    cx: &mut CallContext<'a>,
    function: &Function<'a>,
) -> Vec<DeclaredOption<'a>> {
    let mut options = Vec::new();
    for (index, parameter) in
        function.parameters.iter().flat_map(|all| all.iter_non_variadic_params()).enumerate()
    {
        let (name, annotation) = (parameter.name().as_str(), parameter.annotation());
        let annotated =
            annotation.and_then(|annotation| annotation.as_subscript_expr()?.slice.as_tuple_expr());
        let mut declarations = parameter
            .default()
            .into_iter()
            .chain(annotated.into_iter().flatten())
            .filter_map(Expr::as_call_expr);
        let declaration = declarations
            .find(|call| matches!(get_last_name(&call.func), Some("Option" | "Argument")));
        let words = declaration
            .iter()
            .flat_map(|call| &call.arguments.args)
            .filter_map(Expr::as_string_literal_expr);
        let mut flags: Vec<_> =
            words.map(|word| word.value.to_str()).filter(|word| word.starts_with('-')).collect();
        let is_option = declaration.map_or(parameter.default.is_some(), |call| {
            get_last_name(&call.func) == Some("Option")
        });
        flags.extend(is_option.then_some("--"));
        let kind =
            annotated.and_then(|parts| parts.elts.first()).or(annotation).and_then(get_last_name);
        let default = cx.language.evaluate_default(cx, function, index);
        options.push(DeclaredOption {
            name,
            flags,
            switch: (kind == Some("bool") || matches!(default, Some(Value::Bool(_))))
                .then_some(Value::Bool(true)),
            takes_many: false,
            choices: Vec::new(),
            is_number: matches!(kind, Some("int" | "float") | None),
            default,
        });
    }

    options
}

/// Gives a command that is called with nothing its arguments.
pub fn bind_command_arguments<'a>(
    cx: &mut CallContext<'a>,
    function: &Rc<Function<'a>>,
    args: &mut Args<'a>,
) {
    let mut commands = cx.process.commands.iter().filter(|_| args.values().next().is_none());
    let Some(command) = commands.find(|command| Rc::ptr_eq(&command.function, function)).cloned()
    else {
        return;
    };
    if let Some(configuration) = command.configuration {
        return args.positional.push(configuration);
    }
    let options = command.options.unwrap_or_else(|| get_function_options(cx, function));
    let dashed = command.name.replace('_', "-");
    let words = get_command_line(cx).unwrap_or_default();
    let subcommand = words
        .first()
        .copied()
        .filter(|&word| cx.process.commands.len() > 1 && (word == command.name || word == dashed));
    args.keywords = parse_options(cx, &options, subcommand);
}

/// `typer.run(main)` or `fire.Fire(main)`.
pub fn call_command<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Value<'a> {
    let Some(Value::Function(function)) = call.get(Role::Function) else {
        return cx.create_unknown();
    };
    cx.process.commands.push(Command {
        function: function.clone(),
        name: function.name,
        options: None,
        configuration: None,
    });
    cx.call(&Value::Function(function), Args::default())
}

/// Runs the commands that an application object would pick from the command line.
pub fn run_commands<'a>(cx: &mut CallContext<'a>) {
    let (words, commands) = (get_command_line(cx), cx.process.commands.clone());
    let is_named = |command: &Command<'a>| {
        words.iter().flatten().any(|word| word.replace('-', "_") == command.name.replace('-', "_"))
    };
    let has_named = commands.iter().any(is_named);
    for command in &commands {
        let is_picked = if has_named {
            is_named(command)
        } else {
            command.function.code.file == cx.process.file
        };
        if is_picked && !command.function.called.get() {
            cx.call(&Value::Function(command.function.clone()), Args::default());
        }
    }
}
