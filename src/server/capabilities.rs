//! What the client and the server tell each other at initialization.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::uri::parse_uri;

#[derive(Clone, Copy)]
pub struct ClientFeatures {
    pub watches_files: bool,
    pub shows_disabled_actions: bool,
    /// It implements the command `foldlint.enterIgnoreReason`.
    pub prompts_for_reason: bool,
}

impl ClientFeatures {
    /// Reads only the fields that the server uses, so that a nonstandard value elsewhere in the
    /// `initialize` request's `params` does no harm.
    pub fn parse(params: &Value) -> Self {
        let is_set = |pointer| params.pointer(pointer) == Some(&Value::Bool(true));
        Self {
            watches_files: is_set(
                "/capabilities/workspace/didChangeWatchedFiles/dynamicRegistration",
            ),
            shows_disabled_actions: is_set("/capabilities/textDocument/codeAction/disabledSupport"),
            prompts_for_reason: is_set("/initializationOptions/promptsForReason"),
        }
    }
}

/// The workspace's directories. There are none if the editor has opened a single file.
pub fn parse_roots(params: &Value) -> BTreeSet<PathBuf> {
    let uris = match params["workspaceFolders"].as_array() {
        Some(directories) => directories.iter().map(|directory| &directory["uri"]).collect(),
        None => vec![&params["rootUri"]],
    };
    uris.into_iter().filter_map(|uri| parse_uri(&uri.as_str()?.into(), "")).collect()
}

pub fn create_initialize_result() -> Value {
    json!({
        "serverInfo": { "name": "foldlint", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            // 2 is incremental synchronization.
            "textDocumentSync": { "openClose": true, "change": 2, "save": true },
            // Without a cell selector the client sends every cell, so cell numbers match the file's.
            "notebookDocumentSync": { "notebookSelector": [{ "notebook": "jupyter-notebook" }] },
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            "completionProvider": { "triggerCharacters": ["."] },
            "definitionProvider": true,
            "hoverProvider": true,
            "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
        },
    })
}

/// The parameters of the `client/registerCapability` request that starts file watching.
pub fn create_watch_registration() -> Value {
    // An entry point may read a file of any name, and a moved directory may be a single event.
    let watchers = json!([{ "globPattern": "**/*" }]);
    let (method, options) = ("workspace/didChangeWatchedFiles", json!({ "watchers": watchers }));
    json!({ "registrations": [{ "id": method, "method": method, "registerOptions": options }] })
}
