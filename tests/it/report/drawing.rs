//! What is drawn, and where.

use foldlint::internal::report::diagram::Diagram;
use foldlint::internal::report::review::Pipeline;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{NESTED, checked, leaky, with_steps};
use crate::support::NONE;

pub fn diagram(name: &str, text: &str, room: usize) -> Diagram {
    let run = checked(name, text);
    Pipeline::of(&run.files[0]).unwrap_or_else(|| panic!("{run:?}")).diagram(room)
}

/// Each arrow that carries a part or skips steps.
pub fn arrows(diagram: &Diagram) -> Vec<String> {
    let marked = diagram.arrows.iter().filter(|it| it.cargo.part().is_some() || it.skips > 0);
    let name = |at: usize| &diagram.cards[at].title;
    marked
        .map(|it| format!("{} {} {} +{}", name(it.from), it.cargo.name(), name(it.to), it.skips))
        .collect()
}

/// The loops around a card, from the inside.
pub fn loops(diagram: &Diagram, title: &str) -> Vec<String> {
    let card = diagram.cards.iter().find(|card| card.title == title).unwrap();
    let around = std::iter::successors(card.within, |&at| diagram.loops[at].within);
    around.map(|at| diagram.loops[at].label.clone()).collect()
}

#[test]
fn nested_loops_are_nested_boxes_and_inner_test_rows_validate() {
    let nested = diagram("p.yaml", NESTED, 50);
    assert_eq!(loops(&nested, "inner_auc"), ["3 folds", "5 folds"]);
    assert_eq!(loops(&nested, "depth"), ["5 folds"]);
    assert_eq!(loops(&nested, "best_labs"), NONE);
    let expected = [
        "outer train inner +0",
        "outer train model +0",
        "outer test auc +0",
        "inner train candidate +0",
        "inner validation inner_auc +0",
    ];
    assert_eq!(arrows(&nested), expected);
    assert_eq!(nested.omission(), None);
}

#[test]
fn out_of_fold_predictions_end_their_loop() {
    let text = with_steps(
        "d: { source: a.csv, target: y }
        k: { split: kfold, folds: 4, input: d }
        base: { train: SVC, input: k.train }
        oof: { predict: base, input: k.test }
        top: { train: SVC, input: oof }",
    );
    let stacked = diagram("p.yaml", &text, 50);
    assert_eq!(loops(&stacked, "oof"), ["4 folds"]);
    assert_eq!(loops(&stacked, "top"), NONE);
}

#[test]
fn a_long_chain_is_bridged_and_counted() {
    let link = |i: usize| format!("t{}: {{ transform: log, input: t{i} }}\n", i + 1);
    let text = with_steps(&format!(
        "d: {{ source: a.csv, target: y }}
        h: {{ split: random, input: d }}
        t0: {{ transform: log, input: h.train }}
        {}m: {{ train: SVC, input: t999 }}
        e: {{ evaluate: m, input: h.test }}",
        (0..999).map(link).collect::<String>()
    ));
    let chain = diagram("p.yaml", &text, 30);
    assert_eq!(arrows(&chain), ["h train m +1000", "h test e +0"]);
    let omission = "4 of 1004 steps are drawn";
    assert!(
        [chain.mermaid(), chain.dot(), chain.svg_file("")].iter().all(|it| it.contains(omission))
    );
}

#[test]
fn a_drawing_keeps_to_its_room() {
    for room in [2, 3, 7, 30, 200] {
        let cards = diagram("p.yaml", &leaky(60), room).cards;
        assert!((1..=room).contains(&cards.len()), "{} cards in a room of {room}", cards.len());
        assert_eq!(cards.iter().filter(|card| card.title == "t0").count(), 1);
    }
}

/// The left, top, right and bottom of each rectangle of a class.
fn rectangles(svg: &str, class: &str) -> Vec<[f32; 4]> {
    let read = |tag: &str| {
        let mut numbers = tag.split('"').skip(1).step_by(2).map(|n| n.parse::<f32>().unwrap());
        let [x, y, width, height] = [(); 4].map(|()| numbers.next().unwrap());
        [x, y, x + width, y + height]
    };
    svg.split(&format!("<rect class=\"{class}\"")).skip(1).map(read).collect()
}

fn overlap(a: [f32; 4], b: [f32; 4]) -> bool {
    a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]
}

/// A valid spec with a step for each pick.
fn tangle(picks: &[(u8, usize, usize)]) -> String {
    let mut steps = String::from("d: { source: a.csv, target: y }\n");
    let mut tables = vec!["d".to_owned()];
    for (at, &(kind, a, b)) in picks.iter().enumerate() {
        let (a, b) = (tables[a % tables.len()].clone(), tables[b % tables.len()].clone());
        let (body, yields): (_, &[_]) = match kind {
            0 => (format!("split: kfold, input: {a}"), &[".train", ".test"]),
            1 => (format!("split: random, input: {a}"), &[".train", ".test"]),
            2 => (format!("transform: PCA, input: {a}, fit: {b}"), &[""]),
            3 => (format!("transform: log, input: {a}"), &[""]),
            _ => {
                steps += &format!("m{at}: {{ tune: SVC, input: {a} }}\n");
                (format!("predict: m{at}, input: {b}"), &[""])
            }
        };
        steps += &format!("s{at}: {{ {body} }}\n");
        tables.extend(yields.iter().map(|part| format!("s{at}{part}")));
    }
    with_steps(&steps)
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_cards_overlap_and_a_box_holds_just_its_own(
        picks in prop::collection::vec((0..5u8, 0..64usize, 0..64usize), 1..24),
        room in 2..40usize,
    ) {
        let diagram = diagram("p.yaml", &tangle(&picks), room);
        let svg = diagram.svg("");
        let (cards, boxes) = (rectangles(&svg, "body"), rectangles(&svg, "loop"));
        prop_assert_eq!((cards.len(), boxes.len()), (diagram.cards.len(), diagram.loops.len()));
        for (at, &card) in cards.iter().enumerate() {
            prop_assert!(card[0] >= 0.0 && cards[..at].iter().all(|&other| !overlap(card, other)));
            let around = std::iter::successors(diagram.cards[at].within, |&it| diagram.loops[it].within);
            let around: Vec<_> = around.collect();
            for (index, &frame) in boxes.iter().enumerate() {
                let holds = (0..2).all(|side| frame[side] < card[side] && card[side + 2] < frame[side + 2]);
                prop_assert_eq!([holds, overlap(frame, card)], [around.contains(&index); 2]);
            }
        }
        prop_assert!(diagram.arrows.iter().all(|arrow| cards[arrow.from][3] < cards[arrow.to][1]));
    }
}
