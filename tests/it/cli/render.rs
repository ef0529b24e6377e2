//! How diagnostics are drawn, on findings made by hand.

use std::sync::Arc;

use foldlint::internal::diagnostic::{Checked, Diagnostic, Place, Run, TraceEntry};
use foldlint::internal::report::{Format, Look};
use foldlint::internal::rules::Role;
use foldlint::internal::rules::registry::FIT_BEFORE_SPLIT;
use foldlint::internal::text::{Cell, Document, Span};

fn place(document: &Arc<Document>, text: &str) -> Place {
    let start = document.text.find(text).unwrap();
    Place { document: document.clone(), span: Span::new(start, start + text.len()) }
}

fn run(places: &[Place]) -> Run {
    let mark = |(place, (role, message)): (&Place, (Role, &str))| TraceEntry {
        step: None,
        name: place.document.slice(place.span).into(),
        role,
        place: place.clone(),
        message: message.to_owned(),
    };
    let roles = [(Role::Cause, "learns"), (Role::Split, "splits"), (Role::Score, "is too high")];
    let found = Diagnostic {
        trace: places.iter().zip(roles).map(mark).collect(),
        ..Diagnostic::at(
            FIT_BEFORE_SPLIT,
            places[0].clone(),
            "it leaks".into(),
            "split first".into(),
        )
    };
    let path = places[0].path().to_owned();
    Run {
        files: vec![Checked { path, diagnostics: vec![found], ..Checked::default() }],
        ..Run::default()
    }
}

fn print(run: &Run, format: Format, verbose: bool) -> String {
    let mut out = Vec::new();
    format.write(run, Look { verbose, ..Look::default() }, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn drawn(text: &str, labelled: &[&str]) -> String {
    let document = Arc::new(Document::new("a.py", text.to_owned()));
    let places: Vec<_> = labelled.iter().map(|text| place(&document, text)).collect();
    print(&run(&places), Format::Terminal, false)
}

#[test]
fn distant_lines_share_one_frame() {
    let text = format!("cut()\r\n{}\tscale(x) + grade(y)\r\n", "\r\n".repeat(98));
    insta::assert_snapshot!(drawn(&text, &["scale", "cut", "grade"]));
}

#[test]
fn columns_count_characters_and_underlines_count_width() {
    insta::assert_snapshot!(drawn("자료 = 정규화(é, '\x1b', 나누기)\n", &["정규화", "나누기"]));
}

#[test]
fn a_long_line_is_clipped_around_each_label() {
    let text = format!("{0}scale{0}cut{0}", "가, ".repeat(40_000));
    let drawing = drawn(&text, &["scale", "cut"]);
    assert!(drawing.contains("[a.py:1:120001]") && drawing.len() < 2000, "{drawing}");
    assert!(drawing.contains("╰── learns") && drawing.contains("╰── splits"), "{drawing}");
}

#[test]
fn an_empty_span_at_the_very_end_is_drawn() {
    for text in ["", "a", "a\n", "a\r\n"] {
        let document = Arc::new(Document::new("a.yaml", text.to_owned()));
        let end = Place { document, span: Span::new(text.len(), text.len()) };
        let drawing = print(&run(&[end]), Format::Terminal, false);
        assert!(drawing.contains("╰── learns"), "{drawing}");
    }
}

fn notebook_and_module() -> Run {
    let cells = vec![
        Cell { number: 2, start: 0, file_lines: vec![14, 15] },
        Cell { number: 5, start: 18, file_lines: vec![60] },
    ];
    let text = "import a\nscale(X)\ngrade(y)\n".to_owned();
    let notebook = Arc::new(Document::with_cells("n.ipynb", text, cells));
    let module = Arc::new(Document::new("a.py", "cut(X)\n".to_owned()));
    run(&[place(&notebook, "scale"), place(&module, "cut"), place(&notebook, "grade")])
}

#[test]
fn each_file_and_cell_gets_its_own_frame() {
    insta::assert_snapshot!(print(&notebook_and_module(), Format::Terminal, false));
}

#[test]
fn a_notebook_has_cells_for_people_and_raw_lines_for_ci() {
    let run = notebook_and_module();
    for (format, text) in [
        (Format::Concise, "n.ipynb:cell 2:2:1: error"),
        (Format::Json, r#""line":2,"column":1,"end_line":2,"end_column":6,"cell":2"#),
        (Format::Sarif, r#""region":{"startLine":15}"#),
        (Format::Github, "n.ipynb,line=15::n.ipynb:cell 2:2:1"),
        (Format::Gitlab, r#""begin":15"#),
        (Format::Junit, r#"line="15""#),
    ] {
        let [printed, text] =
            [&print(&run, format, false), text].map(|t| t.replace([' ', '\n'], ""));
        assert!(printed.contains(&text), "{printed}");
    }
}
