//! Drives headless Chromium through the DevTools protocol, over a pipe.

use std::env;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

/// Chromium reads descriptor 3 and writes 4. It refuses to run as root inside its sandbox.
const LAUNCH: &str = r#"[ "$(id -u)" = 0 ] && set -- "$@" --no-sandbox; exec "$@" 3<&0 4>&1 >&2"#;
const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic \
    --no-first-run --disable-background-networking --disable-component-update --disable-sync";

pub struct Browser {
    process: Child,
    messages: Receiver<Value>,
    session: Option<Value>,
    last_id: u64,
    _profile: TempDir,
}

impl Browser {
    /// `None`, with a message, where there is no Chromium; in CI that is a failure.
    pub fn start() -> Option<Browser> {
        let is_installed = |name: &String| Command::new(name).arg("--version").output().is_ok();
        let usual = ["chromium", "google-chrome", "chromium-browser"].map(String::from);
        let named = env::var("CARTWRIGHT_CHROMIUM").ok();
        let Some(program) = named.or_else(|| usual.into_iter().find(is_installed)) else {
            assert!(env::var_os("CI").is_none(), "CI needs Chromium");
            let _ = writeln!(
                std::io::stderr(),
                "skipped: no Chromium; set CARTWRIGHT_CHROMIUM"
            );
            return None;
        };
        let profile = tempfile::tempdir().unwrap();
        let mut process = Command::new("sh")
            .args(["-c", LAUNCH, "sh", &program])
            .args(FLAGS.split_whitespace())
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (sender, messages) = mpsc::channel();
        let mut replies = BufReader::new(process.stdout.take().unwrap()).split(0);
        let parse = |reply: Vec<u8>| serde_json::from_slice(&reply).unwrap();
        std::thread::spawn(move || replies.try_for_each(|r| sender.send(parse(r.ok()?)).ok()));
        let mut browser = Browser {
            process,
            messages,
            session: None,
            last_id: 0,
            _profile: profile,
        };
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": target["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        browser.call("Runtime.enable", json!({}));
        browser.call("Page.enable", json!({}));
        // The window of a small laptop, which both pages must suit.
        let window = json!({"width": 1280, "height": 600, "deviceScaleFactor": 1, "mobile": false});
        browser.call("Emulation.setDeviceMetricsOverride", window);
        Some(browser)
    }

    pub fn open(&mut self, page: &Path) {
        let url = format!("file://{}", page.display());
        // By way of another page, or a change of `#` alone would load nothing.
        self.call("Page.navigate", json!({"url": "about:blank"}));
        self.call("Page.navigate", json!({"url": url}));
        self.eval("new Promise(r => document.readyState == 'complete' ? r() : onload = () => r())");
    }

    /// The value of a JavaScript expression, awaited.
    pub fn eval(&mut self, expression: &str) -> Value {
        let request =
            json!({"expression": expression, "awaitPromise": true, "returnByValue": true});
        let mut reply = self.call("Runtime.evaluate", request);
        assert!(reply.get("exceptionDetails").is_none(), "{reply}");
        reply["result"]["value"].take()
    }

    /// What an element shows, with single spaces.
    pub fn text(&mut self, selector: &str) -> String {
        let text = self.eval(&format!("document.querySelector('{selector}').innerText"));
        let words: Vec<_> = text.as_str().unwrap().split_whitespace().collect();
        words.join(" ")
    }

    /// Clicks with the mouse at these fractions of an element's width and height.
    pub fn click_at(&mut self, selector: &str, across: f64, down: f64) {
        let point = self.eval(&format!(
            "(b => [b.x + b.width * {across}, b.y + b.height * {down}])\
             (document.querySelector('{selector}').getBoundingClientRect())"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": point[0], "y": point[1], "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    pub fn click(&mut self, selector: &str) {
        self.click_at(selector, 0.5, 0.5);
    }

    /// Presses a key so that the browser's own uses of it happen too: typing, tabbing, clicking.
    pub fn press(&mut self, key: &str) {
        let (code, text) = match key {
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            " " => (32, key),
            _ if key.len() == 1 => (0, key),
            _ => (0, ""),
        };
        for (kind, text) in [("keyDown", text), ("keyUp", "")] {
            let event =
                json!({"type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code});
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// Waits until a JavaScript expression is true.
    pub fn wait_until(&mut self, condition: &str) {
        self.eval(&format!(
            "new Promise(r => setInterval(() => ({condition}) && r(), 20))"
        ));
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let mut request = json!({"id": self.last_id, "method": method, "params": params});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        write!(self.process.stdin.as_ref().unwrap(), "{request}\0").unwrap();
        loop {
            let patience = Duration::from_secs(120);
            let mut message = self
                .messages
                .recv_timeout(patience)
                .expect("Chromium answers");
            assert_ne!(message["method"], "Runtime.exceptionThrown", "{message}");
            if message["id"] == self.last_id {
                assert!(message.get("error").is_none(), "{message}");
                return message["result"].take();
            }
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
