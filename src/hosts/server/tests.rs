use axum::body::Body;
use axum::http::{Request, StatusCode};
use http_body_util::BodyExt;
use serde_json::{Value, json};
use tempfile::TempDir;
use tower::ServiceExt;

use super::*;
use crate::hosts::routes::limits;

struct Server(Router, TempDir);

fn app(folder: &TempDir) -> App {
    App::open(Native, Some(folder.path().into()), HouseRules(None)).unwrap().0
}

impl Server {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        Self(router(app(&folder), None), folder)
    }

    /// Calls the router directly, so no socket is opened.
    fn send(
        &self,
        path: &str,
        body: Option<&Value>,
        headers: &[(&str, &str)],
    ) -> (StatusCode, Value) {
        let request =
            Request::builder().uri(path).method(if body.is_some() { "POST" } else { "GET" });
        let request =
            headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let body = body.map_or_else(Body::empty, |body| body.to_string().into());
        let request = request.header("content-type", "application/json").body(body).unwrap();
        tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
            let response = self.0.clone().oneshot(request).await.unwrap();
            let status = response.status();
            let bytes = response.into_body().collect().await.unwrap().to_bytes();
            (status, serde_json::from_slice(&bytes).unwrap_or_default())
        })
    }

    fn ask(&self, path: &str, body: Option<Value>) -> (StatusCode, Value) {
        self.send(path, body.as_ref(), &[("host", "127.0.0.1:1809")])
    }

    fn start(&self, seed: &str) -> (StatusCode, Value) {
        self.ask(
            "/private/games",
            Some(json!({ "subject": "peninsula", "seed": seed, "own_dice": false, "computer": { "first": false, "second": true } })),
        )
    }
}

#[test]
fn each_new_game_has_its_own_file_and_is_listed_with_where_it_stands() {
    let server = Server::new();
    assert_eq!(
        [server.start("1").1, server.start("").1],
        [json!({ "id": "peninsula-1" }), json!({ "id": "peninsula-2" })]
    );
    assert!(server.1.path().join("peninsula-2.sabretache").is_file());
    let (_, home) = server.ask("/private/home", None);
    assert_eq!(home["games"][1]["standing"], "7 May 1809, week 1 of 29. Four objectives to take.");
}

#[test]
fn a_bad_seed_starts_nothing() {
    let server = Server::new();
    let (status, body) = server.start("lucky");
    assert_eq!(status, StatusCode::UNPROCESSABLE_ENTITY);
    assert!(body["error"].as_str().unwrap().contains("whole number"));
    assert_eq!(server.ask("/private/home", None).1["games"], json!([]));
}

#[test]
fn a_decision_sent_twice_is_played_once() {
    let server = Server::new();
    server.start("1");
    let rest = || {
        server
            .ask(
                "/private/games/peninsula-1",
                Some(json!({ "revision": 0, "action": { "command": "rest" } })),
            )
            .0
    };
    assert_eq!([rest(), rest()], [StatusCode::OK, StatusCode::CONFLICT]);
    assert_eq!(server.ask("/private/games/peninsula-1", None).1["revision"], 1);
}

#[test]
fn other_sites_are_turned_away() {
    let server = Server::new();
    let status = |headers: &[_]| server.send("/private/home", None, headers).0;
    assert_eq!(
        status(&[("host", "localhost:1809"), ("origin", "http://localhost:1809")]),
        StatusCode::OK
    );
    assert_eq!(status(&[("host", "rebound.example:1809")]), StatusCode::FORBIDDEN);
    assert_eq!(
        status(&[("host", "localhost:1809"), ("origin", "http://other.example")]),
        StatusCode::FORBIDDEN
    );
    assert_eq!(status(&[]), StatusCode::FORBIDDEN);
}

#[test]
fn a_request_that_is_malformed_or_too_large_gets_a_message() {
    let server = Server::new();
    for body in [json!({ "subject": 7 }), json!({ "subject": "x".repeat(limits::USUAL.0) })] {
        let (status, answer) = server.ask("/private/games", Some(body));
        assert!(status.is_client_error() && answer["error"].is_string());
    }
}

#[test]
fn on_the_home_network_every_request_needs_the_key_even_from_loopback() {
    let folder = TempDir::new().unwrap();
    let lan = Lan::open(folder.path(), 1809).unwrap();
    let address = lan.address(Ipv4Addr::LOCALHOST);
    assert_eq!(Lan::open(folder.path(), 1809).unwrap().address(Ipv4Addr::LOCALHOST), address);
    let (key, cookie) = (address.split_once("key=").unwrap().1, lan.cookie());
    let server = Server(router(app(&folder), Some(lan)), folder);
    let status = |path: &str, host, cookie| {
        server.send(path, None, &[("host", host), ("cookie", cookie)]).0.as_u16()
    };
    let wrong = format!("/private/home?key={}", "0".repeat(key.len()));
    for path in ["/", "/static/app.js", "/private/home", "/private/home?key=", &wrong] {
        assert_eq!(status(path, "127.0.0.1:1809", "sabretache-1809=guess"), 403, "{path}");
    }
    assert_eq!(status(&format!("/private/home?key={key}"), "192.168.1.20:1809", ""), 200);
    assert_eq!(status("/private/home", "127.0.0.1:1809", &cookie), 200);
    assert_eq!(status("/private/home", "rebound.example:1809", &cookie), 403);
}

#[test]
fn the_lab_runs_one_experiment_at_a_time_and_none_too_large() {
    let server = Server::new();
    let calibrate = |games: u32| {
        let experiment = json!({ "calibrate": { "games": games, "check": 0, "seed": "1" } });
        server.ask("/private/lab", Some(experiment)).0.as_u16()
    };
    assert_eq!([0, 200_001, 200_000, 10].map(calibrate), [422, 422, 200, 409]);
    while server.ask("/private/lab/cancel", Some(json!({}))).1["is_running"] == true {
        std::thread::yield_now();
    }
    assert_eq!(server.ask("/private/lab/results.csv", None).0, StatusCode::NOT_FOUND);
    assert_eq!(calibrate(10), 200);
}

#[test]
fn a_request_cannot_name_a_file() {
    let server = Server::new();
    let outside = server.1.path().join("elsewhere");
    std::fs::create_dir(&outside).unwrap();
    server.start("1");
    std::fs::rename(server.1.path().join("peninsula-1.sabretache"), outside.join("war")).unwrap();
    std::fs::copy("docs/example-campaign.toml", outside.join("mine.toml")).unwrap();
    for path in ["/private/games/elsewhere%2Fwar", "/private/designs/..%2Felsewhere%2Fmine"] {
        assert_eq!(server.ask(path, None).0, StatusCode::NOT_FOUND, "{path}");
    }
    for (subject, is_own) in [(outside.join("mine.toml"), false), (outside.join("mine"), true)] {
        let game = json!({ "subject": subject, "is_own": is_own, "seed": "", "own_dice": false, "computer": { "first": false, "second": true } });
        assert_eq!(server.ask("/private/games", Some(game)).0, StatusCode::NOT_FOUND);
    }
    let deleted = server.ask("/private/delete", Some(json!({ "game": "elsewhere/war" })));
    assert_eq!(deleted.0, StatusCode::NOT_FOUND);
}

#[test]
fn a_request_is_for_the_side_that_it_names_or_else_the_side_to_move() {
    let server = Server::new();
    let both = json!({ "subject": "salamanca", "seed": "1", "own_dice": false, "computer": { "first": false, "second": false } });
    server.ask("/private/games", Some(both));
    let rest = |query: &str, revision: u32| {
        let request = json!({ "revision": revision, "action": { "command": "rest" } });
        server.ask(&format!("/private/games/salamanca-1{query}"), Some(request)).0.as_u16()
    };
    assert_eq!(
        [rest("?side=second", 0), rest("?side=third", 0), rest("?side=first", 0), rest("", 1)],
        [422, 422, 200, 200]
    );
}

#[test]
fn the_diary_of_an_old_game_that_is_read_only_can_be_exported() {
    let server = Server::new();
    let path = server.1.path().join("old.sabretache");
    std::fs::copy("tests/fixtures/format-1/with-redo.sabretache", &path).unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    let export = json!({ "format": "html", "edition": {} });
    assert_eq!(server.ask("/private/games/old/diary", Some(export)).0, StatusCode::OK);
    assert_eq!(server.ask("/private/games/old/download", None).0, StatusCode::OK);
}

#[test]
fn kept_house_rules_apply_to_a_built_in_campaign_and_never_to_a_design() {
    let server = Server::new();
    let house = json!({ "campaign": { "movement": { "boats": 5 } } });
    server.ask("/private/rules", Some(house));
    let design = server.ask("/private/designs", Some(json!({ "copy": "peninsula" }))).1;
    let boats = |subject: &Value, is_own: bool| {
        let new = json!({ "subject": subject, "is_own": is_own, "seed": "1", "own_dice": false, "computer": { "first": false, "second": true } });
        let game = server.ask("/private/games", Some(new)).1;
        let (status, rules) =
            server.ask(&format!("/private/games/{}/rules", game["id"].as_str().unwrap()), None);
        assert_eq!(status, StatusCode::OK);
        rules["campaign"]["movement"]["boats"].as_u64()
    };
    assert_eq!([boats(&json!("peninsula"), false), boats(&design["id"], true)], [Some(5), None]);
}
