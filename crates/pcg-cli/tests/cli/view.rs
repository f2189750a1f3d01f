//! The server of `pcg view`. The page has tests of its own, in a browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::folder::Folder;

const JSON: &str = "Content-Type: application/json\r\n";

struct Explorer {
    process: Child,
    host: String,
}

impl Drop for Explorer {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl Explorer {
    fn start(folder: &Folder, options: &str) -> Self {
        let mut command = folder.command(&format!("view --no-open {options}"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port = url.strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches('/');
        Self { process, host: format!("127.0.0.1:{port}") }
    }

    fn send(&self, start: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let ending = format!("Connection: close\r\nContent-Length: {}\r\n\r\n", body.len());
        // The server may answer and hang up before a large body is through.
        write!(stream, "{start} HTTP/1.1\r\n{headers}{ending}{body}").ok();
        stream
    }

    fn exchange(&self, start: &str, headers: &str, body: &str) -> (u16, String) {
        let mut reply = Vec::new();
        self.send(start, headers, body).read_to_end(&mut reply).ok();
        let reply = String::from_utf8(reply).unwrap();
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn headers(&self) -> String {
        format!("Host: {}\r\n{JSON}", self.host)
    }

    #[track_caller]
    fn post(&self, status: u16, route: &str, message: Value) -> Value {
        let reply = self.exchange(&format!("POST {route}"), &self.headers(), &message.to_string());
        assert_eq!(reply.0, status, "{}", reply.1);
        serde_json::from_str(&reply.1).unwrap()
    }

    fn ask(&self, request: Value) -> Value {
        self.post(200, "/api", json!({ "request": request }))
    }
}

#[test]
fn it_answers_only_its_own_page_and_within_limits() {
    let explorer = Explorer::start(&Folder::new(), "--seed 42");
    let own = format!("Host: {}\r\n", explorer.host);
    for (status, start, headers) in [
        (200, "GET /", own.clone()),
        (200, "GET /main.js", own.clone()),
        (404, "GET /../Cargo.toml", own.clone()),
        (403, "GET /", "Host: other.invalid\r\n".to_owned()),
        (403, "POST /status", format!("{own}{JSON}Origin: http://other.invalid\r\n")),
        (403, "POST /status", format!("{own}{JSON}Origin: null\r\n")),
        (415, "POST /status", format!("{own}Content-Type: text/plain\r\n")),
        (200, "POST /status", format!("{own}{JSON}Origin: http://{}\r\n", explorer.host)),
    ] {
        assert_eq!(explorer.exchange(start, &headers, "{}").0, status, "{start} {headers}");
    }
    let large = " ".repeat(pcg_api::limits::MAX_REQUEST_BYTES + 1);
    assert_eq!(explorer.exchange("POST /api", &explorer.headers(), &large).0, 413);
    let map = json!({ "op": "map", "of": { "blueprint": "ice" }, "map": "albedo", "width": 8192 });
    explorer.post(413, "/api", json!({ "request": map }));
    explorer.post(400, "/api", json!({ "request": { "op": "save" } }));
    explorer.post(400, "/save/pack", json!({}));
    explorer.post(400, "/save/world", json!({}));
}

#[test]
fn a_slow_search_holds_up_nothing() {
    let explorer = Explorer::start(&Folder::new(), "--seed 42 --stars 4e11");
    let search = json!({ "request": { "op": "find", "query": "radius_km < 0", "budget": 1e9 } });
    let waiting = explorer.send("POST /api", &explorer.headers(), &search.to_string());
    assert_eq!(explorer.ask(json!({ "op": "star", "address": 7 }))["id"], 7);
    waiting.set_nonblocking(true).unwrap();
    assert!(waiting.peek(&mut [0]).is_err(), "the search is still under way");
}

#[test]
fn a_changed_pack_is_read_again_and_a_broken_one_keeps_the_last_world() {
    let folder = Folder::new();
    folder.write("pack.toml", "galaxy.spiral.stars = 10");
    let explorer = Explorer::start(&folder, "--seed 42 --data pack.toml");
    let state = || {
        let error = explorer.post(200, "/status", json!({}))["error"].to_string();
        (explorer.ask(json!({ "op": "world" }))["stars"].clone(), error.contains("starz"))
    };
    folder.write("pack.toml", "galaxy.spiral.stars = 200");
    assert_eq!(state(), (json!(200), false));
    folder.write("pack.toml", "galaxy.spiral.starz = 3000");
    assert_eq!(state(), (json!(200), true));
    let draft = json!({ "changes": [[["galaxy", "spiral", "stars"], 5]] });
    explorer.post(400, "/save/pack", json!({ "draft": draft }));
    assert_eq!(folder.read("pack.toml"), "galaxy.spiral.starz = 3000");
}

#[test]
fn saving_writes_the_pack_and_the_world_and_nothing_else() {
    let folder = Folder::with_world("");
    let explorer = Explorer::start(&folder, "--world world.toml --save-pack new.toml");
    let changes = json!([[["star", "red-dwarf", "weight"], 3]]);
    let message = json!({ "draft": { "changes": changes, "edits": { "7": { "name": "Base" } } } });
    explorer.post(200, "/save/pack", message.clone());
    explorer.post(200, "/save/world", message);
    assert_eq!(folder.read("new.toml"), "[star.red-dwarf]\nweight = 3\n");
    assert_eq!(folder.json("show Base --world world.toml")["star"]["id"], 7);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn the_page_checks_and_describes_every_table_as_the_command_does() {
    let folder = Folder::new();
    let explorer = Explorer::start(&folder, "--seed 42 --save-pack new.toml");
    let schema = pcg_api::tables::schema(pcg_data::Preset::default());
    assert_eq!(
        explorer.ask(json!({ "op": "schema" })),
        schema.to_string().parse::<Value>().unwrap()
    );
    let printed = folder.out("data schema --preset realistic");
    assert!(printed.trim_end() == pcg_data::PackSchema::for_editors([schema]));

    let draft = json!({ "changes": [[["level", "cave", "sizee"], 3]] });
    for (route, request) in [("/save/pack", Value::Null), ("/api", json!({ "op": "world_text" }))] {
        let refusal = explorer.post(400, route, json!({ "draft": draft, "request": request }));
        assert!(refusal["message"].as_str().unwrap().contains("sizee"), "{refusal}");
    }
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[test]
fn the_page_takes_an_edition_and_shipped_packs() {
    let (folder, options) = (Folder::new(), "--seed 42 --edition 1 --pack solar-system");
    let explorer = Explorer::start(&folder, options);
    let text = explorer.ask(json!({ "op": "world_text" }))["text"].take();
    assert!(text.as_str().unwrap().contains("\nformat = 1\n"));
    let sol = explorer.ask(json!({ "op": "show", "address": "sol" }));
    assert_eq!(sol, folder.json(&format!("show sol {options}")));
}

#[test]
fn a_save_over_files_that_the_page_has_not_seen_is_refused() {
    let folder = Folder::new();
    folder.write("pack.toml", "galaxy.spiral.stars = 10");
    let explorer = Explorer::start(&folder, "--seed 42 --data pack.toml");
    let revision = explorer.post(200, "/files", json!({}))["revision"].take();
    folder.write("pack.toml", "galaxy.spiral.stars = 200");
    let draft = json!({ "seed": "7", "changes": [[["galaxy", "spiral", "stars"], 5]] });
    for route in ["/save/pack", "/save/world"] {
        let refusal = explorer.post(400, route, json!({ "draft": draft, "revision": revision }));
        assert!(refusal["message"].as_str().unwrap().contains("changed on disk"), "{refusal}");
    }
    assert_eq!(folder.read("pack.toml"), "galaxy.spiral.stars = 200");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn the_world_beside_the_pack_gives_its_edits_to_the_next_start_and_may_drop_them() {
    let (folder, options) = (Folder::new(), "--seed 42 --stars 50 --save-pack new.toml");
    let edits = json!({ "40": { "name": "Base", "data.owner": "Ada" } });
    let draft = json!({ "seed": "7", "edits": edits });
    Explorer::start(&folder, options).post(200, "/save/world", json!({ "draft": draft }));
    assert_eq!(folder.json("show Base --world new.world")["star"]["galaxy_seed"], "7");

    let explorer = Explorer::start(&folder, options);
    let document = explorer.post(200, "/files", json!({}))["document"].take();
    assert_eq!(document["settings"], json!({ "seed": "7", "galaxy": "spiral", "stars": 50 }));
    assert_eq!(document["edits"], edits);
    let draft = json!({ "stars": 5, "edits": { "40": { "name": null, "data.owner": null } } });
    let saved = explorer.post(200, "/save/world", json!({ "draft": draft }));
    assert_eq!(saved["document"]["edits"], json!({}));

    folder.write("new.toml", "star.red-dwarf.weight = 3");
    assert_eq!(explorer.post(200, "/files", json!({}))["side"]["is_behind"], true);
    let other =
        folder.command("view --no-open --seed 1 --preset classic --save-pack new.toml").output();
    assert!(String::from_utf8(other.unwrap().stderr).unwrap().contains("preset realistic"));
}
