//! A language client that drives the real binary.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use lsp_server::{Message, Notification, Request, RequestId, ResponseError};
use serde_json::{Value, json};

use crate::support::Sandbox;

const RESPONSE_TIMEOUT: Duration = Duration::from_secs(120);

pub struct Client {
    pub sandbox: Sandbox,
    /// The latest diagnostics, by URI without the workspace's prefix.
    pub diagnostics: BTreeMap<String, Vec<Value>>,
    process: Child,
    stdin: ChildStdin,
    messages: Receiver<Message>,
    /// Numbers both requests and document versions.
    counter: i32,
}

impl Client {
    /// Starts a server in a workspace with these `(path, contents)`, and waits for its first check.
    pub fn start(files: &[(&str, &str)]) -> Self {
        let sandbox = Sandbox::with(files);
        let mut command = sandbox.command(&["server"]);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (stdin, stdout) = (process.stdin.take().unwrap(), process.stdout.take().unwrap());
        let (sender, messages) = channel();
        thread::spawn(move || {
            let mut reader = BufReader::new(stdout);
            while let Ok(Some(message)) = Message::read(&mut reader) {
                _ = sender.send(message);
            }
        });
        let diagnostics = BTreeMap::new();
        let mut client = Self { sandbox, diagnostics, process, stdin, messages, counter: 0 };
        let capabilities = json!({ "textDocument": { "codeAction": { "disabledSupport": true } } });
        let root = client.create_uri("");
        client.request("initialize", json!({ "rootUri": root, "capabilities": capabilities }));
        client.notify("initialized", json!({}));
        client.synchronize();
        client
    }

    pub fn create_uri(&self, path: &str) -> String {
        format!("file://{}/{path}", self.sandbox.path("").canonicalize().unwrap().display())
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(&mut self.stdin).unwrap();
    }

    fn receive(&mut self) -> Message {
        let message = self.messages.recv_timeout(RESPONSE_TIMEOUT).unwrap();
        if let Message::Notification(Notification { method, params }) = &message
            && method == "textDocument/publishDiagnostics"
        {
            let path = params["uri"].as_str().unwrap().replace(&self.create_uri(""), "");
            self.diagnostics.insert(path, params["diagnostics"].as_array().unwrap().clone());
        }
        message
    }

    pub fn send_request(&mut self, method: &str, params: Value) -> RequestId {
        self.counter += 1;
        let request = Request::new(self.counter.into(), method.into(), params);
        Message::from(request).write(&mut self.stdin).unwrap();
        self.counter.into()
    }

    pub fn wait_for_response(&mut self, id: &RequestId) -> Result<Value, ResponseError> {
        loop {
            if let Message::Response(response) = self.receive() {
                assert_eq!(response.id, *id);
                return response.response_result;
            }
        }
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send_request(method, params);
        self.wait_for_response(&id).unwrap()
    }

    /// Waits until the server has no check left.
    pub fn synchronize(&mut self) {
        self.request("foldlint/synchronize", Value::Null);
    }

    /// Waits for the first diagnostics of the latest change, which an incremental check gives.
    pub fn wait_for_diagnostics(&mut self) {
        while !matches!(self.receive(), Message::Notification(it) if it.params["version"] == self.counter)
        {
        }
        // The response follows the diagnostics of the other files.
        let id = self.send_request("unknown", Value::Null);
        self.wait_for_response(&id).unwrap_err();
    }

    pub fn create_item(&mut self, path: &str, text: &str) -> Value {
        self.counter += 1;
        let language = if path.ends_with(".yaml") { "yaml" } else { "python" };
        let uri = self.create_uri(path);
        json!({ "uri": uri, "languageId": language, "version": self.counter, "text": text })
    }

    pub fn open(&mut self, path: &str, text: &str) {
        let item = self.create_item(path, text);
        self.notify("textDocument/didOpen", json!({ "textDocument": item }));
    }

    pub fn change(&mut self, path: &str, change: Value) {
        let item = self.create_item(path, "");
        let params = json!({ "textDocument": item, "contentChanges": [change] });
        self.notify("textDocument/didChange", params);
    }

    pub fn close(&mut self, path: &str) {
        let params = json!({ "textDocument": { "uri": self.create_uri(path) } });
        self.notify("textDocument/didClose", params);
    }

    /// Tells the server that the file at `path` has changed on disk.
    pub fn report_file_change(&mut self, path: &str) {
        let params = json!({ "changes": [{ "uri": self.create_uri(path), "type": 2 }] });
        self.notify("workspace/didChangeWatchedFiles", params);
    }

    pub fn request_at(&mut self, method: &str, path: &str, position: Value) -> Value {
        let params = json!({
            "textDocument": { "uri": self.create_uri(path) },
            "position": position,
            "range": { "start": position, "end": position },
            "context": { "diagnostics": [] },
        });
        self.request(&format!("textDocument/{method}"), params)
    }

    /// The rule of each diagnostic at `path`, or `error`.
    pub fn list_codes(&self, path: &str) -> Vec<&str> {
        let diagnostics = self.diagnostics.get(path).into_iter().flatten();
        diagnostics.map(|diagnostic| diagnostic["code"].as_str().unwrap_or("error")).collect()
    }

    pub fn exit(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.process.wait().unwrap().code()
    }
}

pub fn create_position(text: &str, offset: usize) -> Value {
    let line_prefix = text[..offset].rsplit('\n').next().unwrap();
    let line = text[..offset].matches('\n').count();
    json!({ "line": line, "character": line_prefix.encode_utf16().count() })
}

/// The position of the first `needle` in `text`.
pub fn find_position(text: &str, needle: &str) -> Value {
    create_position(text, text.find(needle).unwrap())
}

/// Applies the protocol's sorted `edits` to the ASCII `text`.
pub fn apply_edits(text: &str, edits: &Value) -> String {
    let find_offset = |position: &Value| {
        let lines = text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize);
        lines.map(str::len).sum::<usize>() + position["character"].as_u64().unwrap() as usize
    };
    let mut result = text.to_owned();
    for edit in edits.as_array().into_iter().flatten().rev() {
        let range = find_offset(&edit["range"]["start"])..find_offset(&edit["range"]["end"]);
        result.replace_range(range, edit["newText"].as_str().unwrap());
    }
    result
}
