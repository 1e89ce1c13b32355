use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::Desk;

/// The program serving, until this is dropped.
pub struct Server {
    program: Child,
    address: String,
}

impl Server {
    pub fn start(command: &mut Command) -> Self {
        let mut program = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let greeting =
            BufReader::new(program.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address = greeting.trim_start_matches("Sabretache is at http://").trim_end_matches('/');
        Self { program, address: address.into() }
    }

    pub fn json(&self, path: &str) -> Value {
        serde_json::from_str(self.ask(&format!("GET {path}"), "").split_once("\r\n\r\n").unwrap().1)
            .unwrap()
    }

    /// The whole answer, with its headers.
    pub fn ask(&self, request: &str, body: &str) -> String {
        let (mut stream, mut answer) = (TcpStream::connect(&self.address).unwrap(), Vec::new());
        let headers = format!(
            "Host: {}\r\nConnection: close\r\nContent-Type: application/json\r\nContent-Length: {}",
            self.address,
            body.len()
        );
        write!(stream, "{request} HTTP/1.1\r\n{headers}\r\n\r\n{body}").unwrap();
        stream.read_to_end(&mut answer).unwrap();
        String::from_utf8_lossy(&answer).into()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.program.kill().and_then(|()| self.program.wait());
    }
}

#[test]
fn a_busy_port_and_a_missing_browser_are_no_failure() {
    let (desk, busy) = (Desk::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = busy.local_addr().unwrap().port().to_string();
    let mut command = desk.command(&["serve", "--games", "games", "--port", &port]);
    // Only on Linux does an empty PATH hide the browser; elsewhere one would really open.
    command.args((!cfg!(target_os = "linux")).then_some("--no-open")).env("PATH", "");
    let server = Server::start(&mut command);
    let page = server.ask("GET /", "");
    assert!(server.address.starts_with("127.0.0.1:"), "{}", server.address);
    assert!(
        page.contains("<title>Sabretache</title>") && page.contains("content-security-policy"),
        "{page}"
    );
}

#[test]
fn the_command_line_beside_the_server_neither_repeats_a_decision_nor_loses_one() {
    let desk = Desk::new();
    let campaign = include_str!("../../docs/example-campaign.toml");
    desk.write("long.toml", &campaign.replace("turn_limit = 12", "turn_limit = 1000"));
    let first = desk.json(&["new", "long.toml", "war.sabretache"]);
    let server = Server::start(&mut desk.command(&["serve", "--games=.", "--port=0", "--no-open"]));
    let by_page = std::thread::scope(|scope| {
        let typing = scope.spawn(|| {
            (0..20).for_each(|_| drop(desk.text(&["do", "war.sabretache", "rest"])));
        });
        let mut played = 0;
        while played < 20 || (!typing.is_finished() && played < 900) {
            let page = server.ask("GET /private/games/war", "");
            let page: Value = serde_json::from_str(page.split_once("\r\n\r\n").unwrap().1).unwrap();
            let rest = json!({ "revision": page["revision"], "action": { "command": "rest" } });
            match &server.ask("POST /private/games/war", &rest.to_string())[9..12] {
                "200" => played += 1,
                status => assert_eq!(status, "409"),
            }
        }
        played
    });
    let last = desk.json(&["show", "war.sabretache"]);
    assert_eq!(last["revision"], 20 + by_page);
    assert_eq!(last["state"]["turn"], first["state"]["turn"].as_u64().unwrap() + 20 + by_page);
}

/// macOS allows a program 256 open files.
#[cfg(unix)]
#[test]
fn more_games_than_files_may_be_open_are_all_listed() {
    let desk = Desk::new();
    desk.text(&["new", "tutorial", "0.sabretache"]);
    for copy in 1..60 {
        std::fs::write(desk.0.path().join(format!("{copy}.sabretache")), desk.read("0.sabretache"))
            .unwrap();
    }
    let script = "ulimit -n 40 && exec \"$0\" serve --no-open --port=0 --games=.";
    let mut shell = Command::new("sh");
    let server = Server::start(shell.current_dir(&desk.0).args([
        "-c",
        script,
        env!("CARGO_BIN_EXE_sabretache"),
    ]));
    let home = server.json("/private/home");
    assert_eq!(
        home["games"].as_array().unwrap().iter().filter(|game| game["opens"] == true).count(),
        60
    );
}

/// Only on Linux can the usual folder be moved, and the browser hidden.
#[cfg(target_os = "linux")]
#[test]
fn a_second_bare_start_finds_the_first_and_one_after_a_crash_does_not() {
    let desk = Desk::new();
    let start = |arguments: &[&str]| {
        let mut command = desk.command(arguments);
        command.env("XDG_DATA_HOME", desk.0.path()).env("PATH", "");
        command
    };
    let first = Server::start(&mut start(&["serve", "--port=0"]));
    let second = start(&[]).output().unwrap();
    let expected = format!("Sabretache is running already, at http://{}/\n", first.address);
    assert_eq!(String::from_utf8(second.stdout).unwrap(), expected);
    assert_ne!(Server::start(&mut start(&["serve", "--port=0"])).address, first.address);

    drop(first);
    assert!(Server::start(&mut start(&[])).json("/private/home")["games"].is_array());
}
