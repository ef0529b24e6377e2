//! Notebook documents, whose cells the editor synchronizes one by one.

use serde_json::{Value, json};

use super::client::{Client, apply_edits, find_position};
use super::{LEAK, LEAKY_SCRIPT};
use crate::support::notebook;

const MARKUP: u8 = 1;
const CODE: u8 = 2;

fn change_cells(client: &mut Client, cells: Value) {
    let identifier = json!({ "uri": client.create_uri("a.ipynb"), "version": 1 });
    let params = json!({ "notebookDocument": identifier, "change": { "cells": cells } });
    client.notify("notebookDocument/didChange", params);
    client.synchronize();
}

#[test]
fn diagnostics_hover_and_fixes_refer_to_cells() {
    let (first, second) = LEAKY_SCRIPT.trim_end().split_at(LEAKY_SCRIPT.find("scaler =").unwrap());
    let mut client = Client::start(&[("a.ipynb", &notebook(&[first, second]))]);
    assert_eq!(client.list_codes("a.ipynb"), LEAK);

    let cells = [("title", MARKUP, "A title"), ("first", CODE, first), ("second", CODE, second)];
    let items = cells.map(|(name, _, text)| client.create_item(name, text));
    let cells =
        cells.map(|(name, kind, _)| json!({ "kind": kind, "document": client.create_uri(name) }));
    let uri = client.create_uri("a.ipynb");
    let document =
        json!({ "uri": uri, "notebookType": "jupyter-notebook", "version": 0, "cells": cells });
    let params = json!({ "notebookDocument": document, "cellTextDocuments": items });
    client.notify("notebookDocument/didOpen", params);
    client.synchronize();
    assert!(client.list_codes("a.ipynb").is_empty());
    let position = find_position(second, "scaler.fit_transform");
    assert_eq!(client.diagnostics["second"][0]["range"]["start"], position);
    let hover = client.request_at("hover", "second", find_position(second, "X_train")).to_string();
    assert!(hover.contains("training part (random split, cell 3, line 3)"), "{hover}");

    let actions = client.request_at("codeAction", "second", position);
    let fixed = apply_edits(second, &actions[0]["edit"]["changes"][client.create_uri("second")]);
    let item = client.create_item("second", "");
    let content = json!({ "document": item, "changes": [{ "text": fixed }] });
    change_cells(&mut client, json!({ "textContent": [content] }));
    assert!(fixed.contains("scaler.transform(X_test)") && client.list_codes("second").is_empty());

    let array = json!({ "start": 2, "deleteCount": 1, "cells": [{ "kind": CODE, "document": client.create_uri("third") }] });
    let opened = client.create_item("third", second);
    let structure = json!({ "array": array, "didOpen": [opened], "didClose": [item] });
    change_cells(&mut client, json!({ "structure": structure }));
    assert_eq!(client.list_codes("third"), LEAK);

    let params = json!({ "notebookDocument": { "uri": uri }, "cellTextDocuments": [] });
    client.notify("notebookDocument/didClose", params);
    client.synchronize();
    assert!(client.list_codes("third").is_empty());
    assert_eq!(client.list_codes("a.ipynb"), LEAK);
}
