//! A `lean` build gives stars and systems, and names the feature that any other request needs.

use pcg_api::{Cancel, Options, Session};
use pcg_gen::{Settings, World};

#[test]
fn a_part_that_is_left_out_is_refused_by_name() {
    let session = Session::open(&Options::from_json(r#"{"seed": 42}"#).unwrap()).unwrap();
    let call = |request| session.call(request, &Cancel::new());
    let world = World::new(&Settings::new(42), &[]).unwrap();
    let system = serde_json::to_string(&world.system(7).unwrap()).unwrap();
    assert_eq!(call(r#"{"op": "show", "address": 7}"#).unwrap().json().unwrap(), system);

    for (request, feature, is_on) in [
        (r#"{"op": "surface", "of": {"address": 7}}"#, "surfaces", cfg!(feature = "surfaces")),
        (r#"{"op": "roll", "table": "space-loot"}"#, "loot", cfg!(feature = "loot")),
        (r#"{"op": "find", "query": "gaseous", "limit": 1}"#, "search", cfg!(feature = "search")),
        (r#"{"op": "level", "recipe": "bsp"}"#, "levels", cfg!(feature = "levels")),
        (r#"{"op": "factions"}"#, "atlas", cfg!(feature = "atlas")),
        (r#"{"op": "world_text"}"#, "edits", cfg!(feature = "edits")),
    ] {
        match call(request) {
            Ok(_) => assert!(is_on, "{request}"),
            Err(error) => {
                assert!(!is_on && error.to_string().contains(&format!("`{feature}`")), "{error}")
            }
        }
    }
}
