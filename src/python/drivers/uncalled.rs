//! Functions and classes that nothing calls. Their parameters are unknown tables or options.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::catalog::names;
use crate::graph::Condition;
use crate::python::context::CallContext;
use crate::python::context::refinements::Origin;
use crate::python::domain::call::Args;
use crate::python::domain::class::Class;
use crate::python::domain::value::{Binding, Body, Function, Value};
use crate::python::models::estimators::selection::mark_reported;
use crate::python::models::system::options::create_option;
use crate::python::syntax::queries::list_callee_names;

fn list_callees<'a>(function: &Function<'a>) -> Vec<&'a str> {
    match function.body {
        Body::Block(body) => list_callee_names(body),
        Body::Lambda(_) => Vec::new(),
    }
}

/// A word counts only where it starts a part of `name`: `from_pretrained` trains nothing.
pub fn is_training_name(name: &str) -> bool {
    let starts_part = |index: usize| {
        let prefix = name[..index].rsplit('_').next().unwrap_or_default();
        ["", "re", "pre"].contains(&prefix) && !name[index..].starts_with("trained")
    };
    names::TRAINING_WORDS.iter().any(|word| name.match_indices(word).any(|it| starts_part(it.0)))
}

/// The uncalled ones of `functions` that pass `is_candidate`. Those that no other calls come first.
fn order_candidates<'a>(
    functions: Vec<Rc<Function<'a>>>,
    is_candidate: impl Fn(&str, &[&str]) -> bool,
) -> Vec<Rc<Function<'a>>> {
    let uncalled = functions.into_iter().filter(|function| !function.called.get());
    let mut candidates: Vec<_> =
        uncalled.map(|function| (list_callees(&function), function)).collect();
    candidates.retain(|(callees, function)| is_candidate(function.name, callees));
    let callees = candidates
        .iter()
        .flat_map(|(callees, caller)| callees.iter().filter(|it| **it != caller.name));
    let callees: FxHashSet<&str> = callees.copied().collect();
    candidates.sort_by_key(|(_, function)| callees.contains(function.name));
    candidates.into_iter().map(|candidate| candidate.1).collect()
}

/// The methods of `class` that the script defines, inherited ones included.
fn list_methods<'a>(
    cx: &CallContext<'a>,
    class: &Rc<Class<'a>>,
) -> Vec<(&'a str, Rc<Function<'a>>)> {
    let mut seen = FxHashSet::default();
    let attributes = class.iter_mro().flat_map(|class| cx.heap.variables(class.scope, |_| true));
    let methods = attributes.filter(|attribute| seen.insert(attribute.0)).filter_map(|attribute| {
        match attribute {
            (name, Value::Function(method))
                if method.code.file == cx.process.file && !method.code.is_stub =>
            {
                Some((name, method))
            }
            _ => None,
        }
    });
    methods.collect()
}

pub fn run_uncalled(cx: &mut CallContext<'_>) {
    let (mut functions, mut classes) = (Vec::new(), Vec::new());
    for definition in std::mem::take(&mut cx.process.definitions) {
        match definition {
            Value::Function(function) => functions.push(function),
            Value::Class(class) => classes.push(class),
            _ => {}
        }
    }
    let may_train = |name: &str, callees: &[&str]| {
        name == "main" || callees.iter().any(|it| is_training_name(it))
    };
    for function in order_candidates(functions, may_train) {
        if !function.called.get() {
            let args = create_arguments(cx, &function, false);
            let result = cx.call(&Value::Function(function), args);
            mark_reported(cx, &result);
        }
    }
    // A subclass supplies what its base class leaves abstract, so only the most derived ones run.
    let bases: FxHashSet<_> =
        classes.iter().flat_map(|class| class.iter_mro().skip(1)).map(|base| base.scope).collect();
    classes.retain(|class| !class.built.get() && !bases.contains(&class.scope));
    let trains = |method: &Rc<Function<'_>>| {
        !method.called.get() && list_callees(method).into_iter().any(is_training_name)
    };
    classes.retain(|class| list_methods(cx, class).iter().any(|method| trains(&method.1)));
    classes.iter().for_each(|class| run_class(cx, class));
}

/// Creates one instance, and calls each public method that the others have not.
fn run_class<'a>(cx: &mut CallContext<'a>, class: &Rc<Class<'a>>) {
    let mut methods = list_methods(cx, class);
    methods.retain(|(name, method)| !name.starts_with('_') && method.binding != Binding::Property);
    methods.iter().for_each(|(_, method)| method.called.set(false));
    let args = match cx.heap.find_class_attribute(class, "__init__") {
        Some(Value::Function(initializer)) => create_arguments(cx, &initializer, true),
        _ => Args::default(),
    };
    let instance = cx.call(&Value::Class(class.clone()), args);
    for method in order_candidates(methods.iter().map(|it| it.1.clone()).collect(), |_, _| true) {
        if let Some((name, _)) =
            methods.iter().find(|it| Rc::ptr_eq(&it.1, &method) && !method.called.get())
        {
            let args = create_arguments(cx, &method, method.binding != Binding::Static);
            let result = cx.call_method(instance.clone(), name, args);
            mark_reported(cx, &result);
        }
    }
}

/// An option for each parameter with a constant default, and an unknown value for each required one.
fn create_arguments<'a>(
    cx: &mut CallContext<'a>,
    function: &Function<'a>,
    has_receiver: bool,
) -> Args<'a> {
    let parameters = function.parameters.iter().flat_map(|all| all.iter_non_variadic_params());
    let mut args = Args::default();
    for (index, parameter) in parameters.enumerate().skip(usize::from(has_receiver)) {
        let name = parameter.name().as_str();
        let value = match cx.language.evaluate_default(cx, function, index) {
            Some(Value::None) => {
                let symbol = cx.create_symbol();
                cx.unknowns.note(symbol, Origin::Parameter);
                let given = cx.create_option_symbol(name);
                let is_omitted = cx.test_equality(given, &Value::None).unwrap_or(Condition::NEVER);
                let is_given = cx.subtract(Condition::ALWAYS, is_omitted);
                cx.create_union([(is_given, Value::Unknown(symbol)), (is_omitted, Value::None)])
            }
            Some(default) => create_option(cx, name, default),
            None => {
                let symbol = cx.create_symbol();
                cx.unknowns.note(symbol, Origin::Parameter);
                Value::Unknown(symbol)
            }
        };
        args.keywords.push((name, value));
    }
    args
}
