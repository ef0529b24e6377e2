//! Scrambled scripts and damaged notebooks never make the reader, the rules or the ignores panic.

use std::fs;

use crate::support::{Dice, Sandbox, notebook, repository, rounds};

#[rustfmt::skip]
const OPERANDS: &[&str] = &[
    "0", "-1", "9223372036854775807", "1e308", "0.5", "None", "''", "[]", "{}", "()", "...", "'가'",
    "len(X)", "X[::-1]", "X[1:]", "X.T", "X.index", "X.columns", "range(9)", "(lambda v: v)", "'9999-12'",
];

#[rustfmt::skip]
const COMMENTS: &[&str] = &[
    "ignore[", "ignore[]", "ignore[fit-on-test,", "ignore[fit-on-test] 가", "ignore [a] b", "time=", "=",
    "time=t horizon=9223372036854775807", "latency=1e30d frequency=1s", "group=a,b rows=3", "after_outcome=y",
];

fn scripts() -> Vec<String> {
    let files = ["reports", "written"].into_iter().flat_map(|directory| {
        fs::read_dir(repository("tests/data/python").join(directory)).unwrap()
    });
    let mut scripts: Vec<_> =
        files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    scripts.sort();
    scripts
}

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect()
}

/// Swaps words and lines, which mostly leaves a program that parses and makes no sense.
fn scramble(text: &str, other: &str, dice: &mut Dice) -> String {
    let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
    for _ in 0..=dice.below(5) {
        let at = lines.len() - 1 - dice.below(lines.len() * 3 / 4);
        let line = lines[at].clone();
        let Some(word) =
            Some(words(&line)).filter(|words| !words.is_empty()).map(|words| *dice.pick(&words))
        else {
            continue;
        };
        lines[at] = match dice.below(10) {
            0 => format!("{line}\n{line}"),
            1 => format!("{line}  # foldlint: {}", dice.pick(COMMENTS)),
            2 | 3 => line.replacen(&format!("({word}"), &format!("({}", dice.pick(OPERANDS)), 1),
            4 | 5 => line.replacen(word, dice.pick::<&str>(&words(other)), 1),
            _ => line.replacen(word, dice.pick::<&str>(&words(text)), 1),
        };
    }
    lines.join("\n")
}

fn damaged_notebook(script: &str, dice: &mut Dice) -> Vec<u8> {
    let magic = ["", "", "%%time\n", "%time ", "!", "%%", "  ", "cd ", "\r"];
    let cells: Vec<_> =
        script.split("\n\n").map(|source| [dice.pick(&magic), source].concat()).collect();
    let mut bytes = notebook(&cells.iter().map(String::as_str).collect::<Vec<_>>()).into_bytes();
    if dice.below(4) == 0 {
        let at = dice.below(bytes.len());
        bytes[at] = *dice.pick(b"\"\\[]{},\n\xff0");
    }
    bytes
}

#[test]
fn scrambled_code_is_checked_or_refused() {
    let (scripts, sandbox) = (scripts(), Sandbox::new());
    for seed in 0..rounds(1_000) {
        let dice = &mut Dice::new(seed);
        let script = scramble(dice.pick::<String>(&scripts), dice.pick::<String>(&scripts), dice);
        match seed % 4 {
            0 => sandbox.write(format!("{seed}/a.ipynb"), damaged_notebook(&script, dice)),
            _ => sandbox.write(format!("{seed}/a.py"), script),
        };
    }
    let output = sandbox.check(&["."]).exits(2);
    let errors =
        output.column("errors", "path").into_iter().zip(output.column("errors", "message"));
    let crashes: Vec<_> = errors
        .filter(|error| error.1.contains("foldlint failed"))
        .map(|(path, message)| message + "\n" + &sandbox.read(&path))
        .collect();
    assert!(crashes.is_empty(), "{}", crashes.join("\n\n"));
    assert!(output.rules().len() > 100);
    // Drawing the findings reads the text around them.
    assert_eq!(sandbox.run(&["check", "."]).exits(2).stderr, "");
}
