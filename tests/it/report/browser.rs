//! The HTML report in a real browser. One test, since the browser is slow to start.

use serde_json::json;

use super::chromium::Chromium;
use super::{FRAUD, NESTED, leaky, names, printed};
use crate::support::Sandbox;

const FINDINGS: &str = ".finding > summary .number";
const ENTRY_POINTS: &str = ".entry > summary strong";

#[test]
fn the_page_works_in_chromium() {
    let Some(mut browser) = Chromium::start() else { return };
    for check in [check_mouse, check_filters, check_keyboard, check_media, check_escaping] {
        check(&mut browser);
        let count = |method: &str| browser.events.iter().filter(|e| e["method"] == method).count();
        assert_eq!(count("Runtime.exceptionThrown"), 0, "{:#?}", browser.events);
        assert_eq!(count("Network.requestWillBeSent"), 1, "the page loads nothing but itself");
    }
}

/// Findings 1 and 2 are in `a.yaml`, and finding 3 in `models/b.yaml`. `c.yaml` has none.
fn render_repository() -> String {
    let clean = include_str!("../../../rules/fit-before-split/clean.yaml");
    let files = [("a.yaml", &*leaky(2)), ("models/b.yaml", FRAUD), ("c.yaml", clean)];
    Sandbox::with(&files).run(&["report"]).exits(0).stdout
}

fn type_text(page: &mut Chromium, text: &str) {
    page.call("Input.insertText", json!({ "text": text }));
}

fn select_option(page: &mut Chromium, name: &str, value: &str) {
    page.eval(&format!(
        "{{ const control = document.forms[0].elements.{name}; control.value = '{value}';
        control.dispatchEvent(new Event('input', {{ bubbles: true }})); }}"
    ));
}

fn check_mouse(page: &mut Chromium) {
    page.open("mouse.html", &printed("report", "html", &leaky(20)));
    assert_eq!(page.texts(".finding .card .name"), ["d", "t0", "h0", "m0", "e0"]);
    page.click("#finding-1 summary");
    page.click("#finding-20 summary");
    assert_eq!(page.texts(".finding .card .name"), ["d", "t19", "h19", "m19", "e19"]);
    assert_eq!(page.texts("pre")[0], "t19: { transform: SelectKBest, input: d }");
    page.click(".scores a[href='#finding-2']");
    assert_eq!(page.texts("#finding-2 mark"), ["t1", "h1", "e1"]);
}

fn check_filters(page: &mut Chromium) {
    page.open("filters.html", &render_repository());
    assert_eq!(page.texts(FINDINGS), ["1", "2", "3"]);
    page.click("[name=query]");
    type_text(page, "smote HOLDS");
    assert_eq!(page.texts(FINDINGS), ["3"]);
    assert_eq!(page.texts(".count"), ["1 of 3"]);
    type_text(page, " no-such-word");
    assert_eq!(page.texts("#no-match").len(), 1);
    page.click("[type=reset]");

    select_option(page, "rule", "fit-before-split");
    assert_eq!(page.texts(FINDINGS), ["1", "2"]);
    assert_eq!(page.texts(ENTRY_POINTS), ["a.yaml"]);
    page.click("[type=reset]");
    select_option(page, "status", "no-leak-found");
    assert!(page.texts(FINDINGS).is_empty() && page.texts(ENTRY_POINTS)[0].starts_with("c.yaml"));
    page.click("[type=reset]");
    page.click("[name=path]");
    type_text(page, "models/");
    assert_eq!(page.texts(FINDINGS), ["3"]);
    assert_eq!(page.texts(ENTRY_POINTS).len(), 1);
}

fn check_keyboard(page: &mut Chromium) {
    page.open("keys.html", &render_repository());
    page.press("/");
    type_text(page, "SelectKBest");
    assert_eq!(page.texts(FINDINGS), ["1", "2"]);
    for (key, expected) in [("Enter", "1"), ("ArrowDown", "2"), ("ArrowUp", "1")] {
        page.press(key);
        assert_eq!(page.texts(".finding[open] > summary:focus .number"), [expected], "{key}");
    }
    page.press("Escape");
    assert!(page.texts(".fix").is_empty());
    page.press("Escape");
    assert_eq!(page.texts(FINDINGS).len(), 3);
    page.press("Tab");
    page.press("Enter");
    assert_eq!(page.texts(".finding[open] .number"), ["2"]);
}

fn check_media(page: &mut Chromium) {
    page.open("nested.html", &printed("report", "html", NESTED));
    let get_text_colour = |page: &mut Chromium, media: &str, scheme: &str| {
        let features = json!([{ "name": "prefers-color-scheme", "value": scheme }]);
        page.call("Emulation.setEmulatedMedia", json!({ "media": media, "features": features }));
        page.eval("getComputedStyle(document.body).color")
    };
    let light = get_text_colour(page, "screen", "light");
    let styles = page.eval(
        "['stroke', 'strokeDasharray'].map(key => new Set(['train', 'validation', 'test'].map(part =>
            getComputedStyle(document.querySelector(`.diagram .${part} .line`))[key])).size)",
    );
    assert_eq!(styles, json!([3, 3]), "each part has its own colour and its own pattern");
    let overflowing = "[...document.querySelectorAll('.card > text')].filter(text =>
        text.getBBox().width > text.parentNode.querySelector('.body').getBBox().width).length";
    assert_eq!(page.eval(overflowing), 0);

    page.click("#finding-1 summary");
    assert_ne!(get_text_colour(page, "screen", "dark"), light);
    assert!(page.texts(".fix").is_empty());
    assert_eq!(get_text_colour(page, "print", "dark"), light);
    assert_eq!(page.texts(".fix").len(), 1, "print shows collapsed findings");
    get_text_colour(page, "screen", "light");
}

fn check_escaping(page: &mut Chromium) {
    page.open("names.html", &printed("report", "html", &names::spec()));
    assert_eq!(page.eval("document.querySelectorAll('img, u, body style, script').length"), 1);
    let drawn = page.texts(".entry .card .name");
    assert!(names::NAMES.iter().all(|name| drawn.iter().any(|text| text == name)), "{drawn:?}");

    page.open("names.svg", &printed("graph", "svg", &names::spec()));
    assert_eq!(page.texts("parsererror, script, img").len(), 0);
    assert_eq!(page.texts(".card .name"), drawn);
}
