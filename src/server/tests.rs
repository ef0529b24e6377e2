//! Failures that only a substituted file system can cause.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, thread};

use lsp_server::{Connection, Message, Notification, Request};
use serde_json::{Value, json};

use super::uri::create_file_uri;
use crate::path::absolute;
use crate::vfs::{DirectoryEntries, FileSystem, Metadata, Stream};

const RESPONSE_TIMEOUT: Duration = Duration::from_secs(120);
const SPEC: &str = "foldlint: 1\nsteps:\n  rows: { source: rows.csv }\n";

/// An empty file system. A lookup blocks while the lock is held, and panics if its value is true.
#[derive(Debug, Default)]
struct FaultyFileSystem(Mutex<bool>);

impl FileSystem for FaultyFileSystem {
    fn read_metadata(&self, _: &Path) -> io::Result<Metadata> {
        let should_panic = *self.0.lock().unwrap();
        assert!(!should_panic, "injected panic");
        Err(io::ErrorKind::NotFound.into())
    }

    fn read_directory(&self, _: &Path) -> io::Result<DirectoryEntries> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn open_stream(&self, _: &Path) -> io::Result<Box<dyn Stream>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn is_symlink(&self, _: &Path) -> bool {
        false
    }
}

struct Client(Connection);

impl Client {
    fn start(file_system: &Arc<FaultyFileSystem>) -> Self {
        let ((server, client), file_system) = (Connection::memory(), file_system.clone());
        thread::spawn(move || super::serve(server, file_system).is_ok());
        let client = Self(client);
        client.send(Request::new(0.into(), "initialize".into(), json!({})));
        client.send(Notification::new("initialized".into(), json!({})));
        client
    }

    fn send(&self, message: impl Into<Message>) {
        self.0.sender.send(message.into()).unwrap();
    }

    fn create_item(text: &str, version: i32) -> Value {
        let uri = create_file_uri(&absolute("spec.yaml".as_ref()));
        json!({ "uri": uri, "languageId": "yaml", "version": version, "text": text })
    }

    fn open_spec(&self, text: &str, version: i32) {
        let params = json!({ "textDocument": Self::create_item(text, version) });
        self.send(Notification::new("textDocument/didOpen".into(), params));
    }

    fn request_hover(&self, id: i32) {
        let position = json!({ "line": 2, "character": 3 });
        let params = json!({ "textDocument": Self::create_item("", 0), "position": position });
        self.send(Request::new(id.into(), "textDocument/hover".into(), params));
    }

    /// The first message that has a value at `pointer`, which it returns.
    fn wait_for(&self, pointer: &str) -> Value {
        loop {
            let message = json!(self.0.receiver.recv_timeout(RESPONSE_TIMEOUT).unwrap());
            if let Some(value) = message.pointer(pointer) {
                return value.clone();
            }
        }
    }
}

#[test]
fn a_panic_is_reported_and_the_next_request_succeeds() {
    let file_system = Arc::new(FaultyFileSystem(Mutex::new(true)));
    let client = Client::start(&file_system);
    client.open_spec(SPEC, 1);
    assert_eq!(client.wait_for("/params/message"), "foldlint: the check failed: injected panic");
    client.request_hover(1);
    assert_eq!(client.wait_for("/error/code"), -32603);

    *file_system.0.lock().unwrap() = false;
    client.request_hover(2);
    assert!(client.wait_for("/result/contents/value").to_string().contains("rows.csv"));
}

#[test]
fn a_change_cancels_blocked_work_and_only_its_result_is_published() {
    let file_system = Arc::new(FaultyFileSystem::default());
    let client = Client::start(&file_system);
    let lock = file_system.0.lock().unwrap();
    client.open_spec(SPEC, 1);
    client.request_hover(1);
    client.send(Notification::new("$/cancelRequest".into(), json!({ "id": 1 })));
    assert_eq!(client.wait_for("/error/code"), -32800);
    client.request_hover(2);
    client.open_spec("foldlint: 1\nsteps: [", 2);
    assert_eq!(client.wait_for("/error/code"), -32801);

    drop(lock);
    let params = client.wait_for("/params");
    assert_eq!(params["version"], 2);
    assert_eq!(params["diagnostics"].as_array().unwrap().len(), 1);
}
