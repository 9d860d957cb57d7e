//! Headless Chromium, driven over its DevTools pipe.

use std::{
    env, fs,
    io::{self, BufRead, BufReader, Write},
    os::unix::fs::MetadataExt,
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use serde_json::{Value, json};
use tempfile::TempDir;

/// How long any one answer may take, so that a browser that hangs fails the test.
const PATIENCE: Duration = Duration::from_secs(180);

const FLAGS: [&str; 9] = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
];

/// A browser with one tab.
pub struct Chromium {
    process: Child,
    messages: Receiver<Value>,
    folder: TempDir,
    session: Option<Value>,
    calls: u64,
    /// What the page has done since it was opened.
    events: Vec<Value>,
}

impl Chromium {
    /// Starts `$CHROMIUM`, or else `chromium` from the path. With neither, it says so, or fails if `$CI` is set.
    pub fn start() -> Option<Self> {
        let on_path = || {
            env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join("chromium")).find(|path| path.is_file())
        };
        let Some(program) = env::var_os("CHROMIUM").map(PathBuf::from).or_else(on_path) else {
            let advice = "put `chromium` on PATH, or name a browser in CHROMIUM";
            assert!(env::var_os("CI").is_none(), "CI is set, so the browser test may not be skipped: {advice}");
            // Unlike `eprintln!`, this gets past the test harness.
            writeln!(io::stderr().lock(), "SKIPPED the browser test: {advice}").unwrap();
            return None;
        };
        let folder = TempDir::new().unwrap();
        let is_root = folder.path().metadata().unwrap().uid() == 0;
        // Chromium reads from descriptor 3 and writes to 4.
        let mut process = Command::new("sh")
            .args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 >/dev/null"#])
            .arg(program)
            .args(FLAGS)
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (output, (sender, messages)) = (BufReader::new(process.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || {
            output
                .split(0)
                .map_while(Result::ok)
                .try_for_each(|bytes| sender.send(serde_json::from_slice(&bytes).unwrap()))
        });

        let mut browser = Self { process, messages, folder, session: None, calls: 0, events: Vec::new() };
        let tab = browser.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        browser.session = Some(
            browser.call("Target.attachToTarget", json!({ "targetId": tab, "flatten": true }))["sessionId"].take(),
        );
        for domain in ["Page", "Network", "Runtime", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        Some(browser)
    }

    fn receive(&self) -> Value {
        self.messages.recv_timeout(PATIENCE).expect("Chromium should answer")
    }

    /// Calls a method of the DevTools protocol.
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut message = json!({ "id": self.calls, "method": method, "params": params });
        self.session.iter().for_each(|session| message["sessionId"] = session.clone());
        write!(self.process.stdin.as_ref().unwrap(), "{message}\0").expect("Chromium should be running");
        loop {
            let mut message = self.receive();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    /// Saves a page, and opens it in a window so many pixels wide.
    pub fn open(&mut self, page: &str, width: u32) {
        let path = self.folder.path().join(format!("page-{}.html", self.calls));
        fs::write(&path, page).unwrap();
        self.call(
            "Emulation.setDeviceMetricsOverride",
            json!({ "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false }),
        );
        self.events.clear();
        self.call("Page.navigate", json!({ "url": format!("file://{}", path.display()) }));
        while self.events_of("Page.loadEventFired").next().is_none() {
            self.events.push(self.receive());
        }
    }

    /// The value of an expression in the page, once it has settled.
    #[track_caller]
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let mut answer = self
            .call("Runtime.evaluate", json!({ "expression": expression, "returnByValue": true, "awaitPromise": true }));
        assert!(answer["exceptionDetails"].is_null(), "{expression}: {answer}");
        answer["result"]["value"].take()
    }

    fn events_of(&self, method: &str) -> impl Iterator<Item = &Value> {
        self.events.iter().filter(move |event| event["method"] == method).map(|event| &event["params"])
    }

    /// Everything that the page has asked for, other than itself.
    pub fn requests(&self) -> Vec<&str> {
        let urls = self.events_of("Network.requestWillBeSent").filter_map(|request| request["request"]["url"].as_str());
        urls.skip(1).filter(|url| !url.starts_with("data:")).collect()
    }

    /// Everything in the console.
    pub fn complaints(&self) -> Vec<String> {
        let methods = ["Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"];
        methods.iter().flat_map(|method| self.events_of(method)).map(Value::to_string).collect()
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // Chromium quits when its pipe closes, and that ends the messages.
        drop(self.process.stdin.take());
        while self.messages.recv_timeout(Duration::from_secs(10)).is_ok() {}
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
