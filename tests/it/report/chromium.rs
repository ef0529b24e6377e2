//! Headless Chromium, driven through the DevTools protocol over a pair of pipes.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::Sandbox;

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
    --disable-background-networking --disable-component-update --disable-smooth-scrolling \
    --remote-debugging-pipe --window-size=1360,1000";
const RESPONSE_TIMEOUT: Duration = Duration::from_secs(120);

pub struct Chromium {
    process: Child,
    messages: Receiver<Value>,
    /// All that the page has reported unasked.
    pub events: Vec<Value>,
    session: Option<Value>,
    directory: Sandbox,
}

impl Chromium {
    /// `None` if it is not installed, which only a run outside CI may get away with.
    pub fn start() -> Option<Self> {
        let program = super::installed(&["chromium", "chromium-browser", "google-chrome"]);
        assert!(program.is_some() || std::env::var_os("CI").is_none(), "CI must install Chromium");
        let directory = Sandbox::new();
        // As root, Chromium does not start with its sandbox.
        let is_root = directory.path(".").metadata().unwrap().uid() == 0;
        // It reads commands from descriptor 3 and answers on 4.
        let mut process = Command::new("sh")
            .args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh", program?])
            .args(FLAGS.split_whitespace().chain(is_root.then_some("--no-sandbox")))
            .arg(format!("--user-data-dir={}", directory.path("profile").display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, messages) = channel();
        let answers = BufReader::new(process.stdout.take().unwrap()).split(0).map_while(Result::ok);
        let mut answers = answers.map(|bytes| serde_json::from_slice(&bytes).unwrap());
        std::thread::spawn(move || answers.try_for_each(|answer| sender.send(answer)));

        let mut browser = Self { process, messages, events: Vec::new(), session: None, directory };
        let tab = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let tab = json!({ "targetId": tab["targetId"], "flatten": true });
        browser.session = Some(browser.call("Target.attachToTarget", tab)["sessionId"].take());
        for domain in ["Page", "Runtime", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        Some(browser)
    }

    fn next(&mut self) -> Value {
        self.messages.recv_timeout(RESPONSE_TIMEOUT).expect("Chromium stopped answering")
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        let mut request = json!({ "id": 1, "method": method, "params": params });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        write!(self.process.stdin.as_ref().unwrap(), "{request}\0").unwrap();
        loop {
            let mut message = self.next();
            if message["id"] == 1 {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    /// Opens a file with this name and text, and forgets the events of the page before.
    pub fn open(&mut self, name: &str, text: &str) {
        let url = format!("file://{}", self.directory.write(name, text).path(name).display());
        self.events.clear();
        self.call("Page.navigate", json!({ "url": url }));
        let is_loaded =
            format!("location.href.endsWith('{name}') && document.readyState == 'complete'");
        while self.eval(&is_loaded) != true {
            let event = self.next();
            self.events.push(event);
        }
    }

    pub fn eval(&mut self, script: &str) -> Value {
        let params = json!({ "expression": script, "returnByValue": true });
        let mut answer = self.call("Runtime.evaluate", params);
        assert!(answer["exceptionDetails"].is_null(), "{script}: {answer}");
        answer["result"]["value"].take()
    }

    /// The text of each match that can be seen.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let all = format!("[...document.querySelectorAll({})]", json!(selector));
        let seen = "filter(e => e.checkVisibility() && !e.closest('[hidden]'))";
        serde_json::from_value(self.eval(&format!("{all}.{seen}.map(e => e.textContent)"))).unwrap()
    }

    /// Presses and releases the mouse over the first match.
    pub fn click(&mut self, selector: &str) {
        let at = self.eval(&format!(
            "{{ const e = document.querySelector({}); e.scrollIntoView({{ block: 'center' }});
            const r = e.getBoundingClientRect(); [r.x + r.width / 2, r.y + r.height / 2] }}",
            json!(selector)
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event =
                json!({ "type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    pub fn press(&mut self, key: &str) {
        let (code, text) = match key {
            "Tab" => (9, ""),
            "/" => (191, "/"),
            "Enter" => (13, "\r"),
            "Escape" => (27, ""),
            "ArrowUp" => (38, ""),
            "ArrowDown" => (40, ""),
            _ => panic!("no code for {key}"),
        };
        for kind in ["keyDown", "keyUp"] {
            let event =
                json!({ "type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text });
            self.call("Input.dispatchKeyEvent", event);
        }
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // Waiting closes the pipe, on which Chromium ends all its processes. It must be hurried
        // only if a test has failed.
        if std::thread::panicking() {
            let _ = self.process.kill();
        }
        let _ = self.process.wait();
    }
}
