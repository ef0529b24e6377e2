//! Evaluates the constant Python expressions of a Snakefile.

use ruff_python_ast::{self as ast, Expr, FStringPartRef, InterpolatedStringElement, Operator};

use crate::workflow::parameters::{Data, Map};
use crate::workflow::stage::MAX_VARIANTS;
use crate::workflow::template::{MAX_LENGTH, format_word, replace_fields};

/// How deep an expression may nest.
const MAX_DEPTH: usize = 32;

/// Functions that only flag their first argument.
const FLAGS: [&str; 9] =
    ["ancient", "directory", "local", "protected", "report", "str", "temp", "touch", "unpack"];

/// The value of an expression that is not constant. A command treats a word with `$` as unknown.
const UNKNOWN: &str = "$unknown";

/// The words of a value, with nested lists flattened.
pub fn list_words(data: &Data) -> Vec<String> {
    match data {
        Data::Null => Vec::new(),
        Data::Array(items) => items.iter().flat_map(list_words).collect(),
        Data::Object(entries) => entries.values().flat_map(list_words).collect(),
        scalar => vec![format_word(scalar)],
    }
}

/// The arguments of a directive by name, or by index if they have none.
pub fn evaluate_arguments(source: &str, variables: &Data) -> Map<String, Data> {
    let parsed = (source.len() <= MAX_LENGTH).then(|| format!("f({source}\n)"));
    let parsed = parsed.and_then(|call| ruff_python_parser::parse_expression(&call).ok());
    let Some(call) = parsed.as_ref().and_then(|it| it.expr().as_call_expr()) else {
        return Map::new();
    };
    let evaluate =
        |expression| evaluate(expression, variables, 0).unwrap_or_else(|| UNKNOWN.into());
    let positional = call.arguments.args.iter().map(evaluate).enumerate();
    let named = call.arguments.keywords.iter();
    let named = named.filter_map(|it| Some((it.arg.as_ref()?.to_string(), evaluate(&it.value))));
    positional.map(|(index, value)| (index.to_string(), value)).chain(named).collect()
}

fn evaluate(expression: &Expr, variables: &Data, depth: usize) -> Option<Data> {
    let evaluate =
        |inner: &Expr| (depth < MAX_DEPTH).then(|| evaluate(inner, variables, depth + 1))?;
    let value = match expression {
        Expr::StringLiteral(text) => text.value.to_str().into(),
        Expr::BooleanLiteral(flag) => flag.value.into(),
        Expr::NumberLiteral(number) => match &number.value {
            ast::Number::Int(int) => int.as_i64()?.into(),
            ast::Number::Float(float) => (*float).into(),
            ast::Number::Complex { .. } => return None,
        },
        Expr::Name(name) => return variables.get(name.id.as_str()).cloned(),
        Expr::List(ast::ExprList { elts, .. }) | Expr::Tuple(ast::ExprTuple { elts, .. }) => {
            elts.iter().map(evaluate).collect::<Option<_>>()?
        }
        Expr::Attribute(node) => evaluate(&node.value)?.get(node.attr.as_str())?.clone(),
        Expr::Subscript(node) => {
            let (owner, key) = (evaluate(&node.value)?, format_word(&evaluate(&node.slice)?));
            owner.get(&key).or_else(|| owner.get(key.parse::<usize>().ok()?))?.clone()
        }
        Expr::BinOp(node) => match (evaluate(&node.left)?, node.op, evaluate(&node.right)?) {
            (Data::String(left), Operator::Add, Data::String(right)) => (left + &right).into(),
            (Data::String(left), Operator::Div, Data::String(right)) => {
                (left + "/" + &right).into()
            }
            (Data::Array(left), Operator::Add, Data::Array(right)) => [left, right].concat().into(),
            _ => return None,
        },
        Expr::FString(node) => {
            let format_element = |element: &InterpolatedStringElement| match element {
                InterpolatedStringElement::Literal(literal) => Some(literal.value.to_string()),
                InterpolatedStringElement::Interpolation(field) => {
                    Some(format_word(&evaluate(&field.expression)?))
                }
            };
            let format_part = |part| match part {
                FStringPartRef::Literal(literal) => Some(literal.value.to_string()),
                FStringPartRef::FString(text) => text.elements.iter().map(format_element).collect(),
            };
            (&node.value).into_iter().map(format_part).collect::<Option<String>>()?.into()
        }
        Expr::Call(call) => evaluate_call(call, &evaluate)?,
        _ => return None,
    };
    // A chain of assignments could otherwise double a value at each step.
    (value.is_object() || value.to_string().len() <= 8 * MAX_LENGTH).then_some(value)
}

fn evaluate_call(call: &ast::ExprCall, evaluate: &dyn Fn(&Expr) -> Option<Data>) -> Option<Data> {
    let (receiver, name) = match &*call.func {
        Expr::Attribute(method) => (Some(&*method.value), method.attr.as_str()),
        function => (None, function.as_name_expr()?.id.as_str()),
    };
    let arguments: Vec<_> = call.arguments.args.iter().map(evaluate).collect::<Option<_>>()?;
    let words = || arguments.iter().flat_map(list_words).collect::<Vec<_>>();
    Some(match (name, &arguments[..]) {
        (_, [flagged, ..]) if FLAGS.contains(&name) => flagged.clone(),
        ("join" | "Path", _) if receiver.is_none_or(|it| !it.is_string_literal_expr()) => {
            words().join("/").into()
        }
        ("get", [Data::String(key), default @ ..]) => {
            evaluate(receiver?)?.get(key).or(default.first())?.clone()
        }
        ("multiext", [Data::String(stem), ..]) => {
            words()[1..].iter().map(|extension| format!("{stem}{extension}")).collect()
        }
        ("expand", [patterns, ..]) => {
            let mut paths = list_words(patterns);
            for keyword in &call.arguments.keywords {
                let name = keyword.arg.as_ref()?.as_str();
                let values = evaluate(&keyword.value).unwrap_or_else(|| name.into());
                let fill = |path: &String, value: &String| {
                    let path = path.replace("{{", "\0").replace("}}", "\u{1}");
                    let path = replace_fields(&path, "{", "}", |field| {
                        if field == name { value.clone() } else { format!("{{{field}}}") }
                    });
                    path.replace('\0', "{{").replace('\u{1}', "}}")
                };
                let values = list_words(&values);
                let filled = paths.iter().flat_map(|path| values.iter().map(|it| fill(path, it)));
                paths = filled.take(MAX_VARIANTS).collect();
            }
            paths.iter().map(|path| path.replace("{{", "{").replace("}}", "}")).collect()
        }
        _ => return None,
    })
}
