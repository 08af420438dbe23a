use serde_json::{Value, json};

use crate::protocol::Engine;

/// Makes the calls that lanista.ink makes, over the protocol.
struct Runtime {
    engine: Engine,
    story: Value,
    state: Value,
}

impl Runtime {
    fn start() -> Self {
        let mut runtime = Self { engine: Engine::new(1), story: Value::Null, state: json!("") };
        let roster = "name,str,con,dex,habit\nAjax,4,10,0,\nBo,4,2,0,stab";
        let rules = json!({ "version": 1, "bout": { "may_yield": true, "turn_limit": 3 } });
        runtime.story =
            runtime.send(json!({ "type": "story_start", "roster": roster, "rules": rules }))["story"].take();
        runtime
    }

    fn send(&mut self, request: Value) -> Value {
        serde_json::from_str(&self.engine.answer(request.to_string().as_bytes())).unwrap()
    }

    fn call(&mut self, name: &str, arguments: Value) -> Value {
        self.send(json!({ "type": "story_call", "story": self.story, "name": name, "arguments": arguments }))
    }

    fn ask(&mut self, call: &str, a: &str, b: &str) -> Value {
        self.call("lanista_ask", json!([self.state, call, a, b, ""]))["answer"].take()
    }

    fn open_fight(&mut self) -> Value {
        let state = self.call("lanista_do", json!([self.state, "fight", "ajax", "Bo", ""]))["answer"].take();
        let tags = [format!("lanista: {}", state.as_str().unwrap())];
        let mut line =
            self.send(json!({ "type": "story_line", "story": self.story, "text": "Go! >>> LANISTA\n", "tags": tags }));
        assert_eq!(line["text"], "Go!");
        line["game"].take()
    }

    fn turn(&mut self, game: &Value, manoeuvre: &str) {
        let reply = self.send(json!({ "type": "play", "game": game, "command": { "type": "turn", "you": manoeuvre } }));
        assert_eq!(reply["type"], "game");
    }

    fn finish(&mut self, game: &Value) -> Value {
        let reply = self.send(json!({ "type": "story_finish", "story": self.story, "game": game }));
        if reply["type"] == "story" {
            self.state = self.call("lanista_result", json!([]))["answer"].take();
        }
        reply
    }
}

#[test]
fn a_fight_is_saved_in_the_middle_and_gives_its_wounds_to_the_story() {
    let mut runtime = Runtime::start();
    let game = runtime.open_fight();
    runtime.turn(&game, "bash");
    assert_eq!(runtime.finish(&game)["kind"], "illegal_move");
    assert_eq!(runtime.call("lanista_result", json!([]))["kind"], "illegal_move");

    let saved = json!({ "source": "story", "ink": "state", "page": ["Go!"], "game": game });
    let save = runtime.send(json!({ "type": "story_save", "story": runtime.story, "saved": saved }))["save"].take();
    runtime.engine = Engine::new(2);
    let loaded = runtime.send(json!({ "type": "story_load", "save": save }));
    assert_eq!(loaded["saved"], saved);

    runtime.turn(&loaded["saved"]["game"], "stab");
    runtime.finish(&loaded["saved"]["game"]);
    // At range 4, strength 4 takes 1 a turn.
    assert_eq!(runtime.ask("last_outcome", "", ""), "win");
    assert_eq!([runtime.ask("wounds_of", "Ajax", ""), runtime.ask("constitution_of", "Bo", "")], [2, 0]);
    assert_eq!(["bash", "stab", "hits", "damage"].map(|what| runtime.ask("last_count", "Ajax", what)), [1, 1, 2, 2]);
}

#[test]
fn a_yield_and_a_draw_are_outcomes_of_their_own() {
    let mut runtime = Runtime::start();
    let game = runtime.open_fight();
    runtime.send(json!({ "type": "play", "game": game, "command": { "type": "yield", "side": "you" } }));
    runtime.finish(&game);
    assert_eq!(runtime.ask("last_outcome", "", ""), "yield");

    let game = runtime.open_fight();
    (0..3).for_each(|_| runtime.turn(&game, "retreat"));
    runtime.finish(&game);
    assert_eq!(runtime.ask("last_outcome", "", ""), "draw");
    assert_eq!([runtime.ask("last_turns", "", ""), runtime.ask("last_count", "Ajax", "retreat")], [3, 3]);
}

#[test]
fn another_game_is_no_answer_to_the_storys() {
    let mut runtime = Runtime::start();
    runtime.open_fight();
    let setup = json!({ "you": { "fighter": "9/30/9" }, "foe": { "fighter": "1/1/1" } });
    let other = runtime.send(json!({ "type": "fight", "setup": setup }))["game"].take();
    assert_eq!(runtime.finish(&other)["message"], "that is not the game that the story asked for");
}

#[test]
fn a_call_from_a_later_release_and_a_closed_story_are_refused() {
    let mut runtime = Runtime::start();
    let later = runtime.call("lanista_do", json!(["", "summon", "", "", ""]));
    assert!(later["suggestion"].as_str().unwrap().starts_with("upgrade Lanista"));
    runtime.send(json!({ "type": "story_close", "story": runtime.story }));
    assert_eq!(runtime.call("lanista_result", json!([]))["message"], "no story 1 is open");
}
