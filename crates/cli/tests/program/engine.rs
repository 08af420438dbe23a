//! `lanista engine`, as a host in another language meets it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::run::{PROGRAM, run};

fn replies(requests: &[u8]) -> Vec<Value> {
    run("engine", requests).ok().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_reply_comes_before_the_next_request() {
    let mut child = Command::new(PROGRAM).arg("engine").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    for id in 0..3 {
        writeln!(child.stdin.as_mut().unwrap(), "{}", json!({ "type": "hello", "id": id })).unwrap();
        assert_eq!(serde_json::from_str::<Value>(&replies.next().unwrap().unwrap()).unwrap()["id"], id);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_bad_request_gets_an_error_and_changes_nothing() {
    let (oversized, deep) = (vec![b' '; 17 << 20], vec![b'['; 100_000]);
    let bad: [(&[u8], &str); 12] = [
        (b"", "request"),
        (b"\xff{", "request"),
        (b"[1]", "request"),
        (&deep, "request"),
        (&oversized, "too_large"),
        (br#"{"type":"hello","version":2}"#, "request"),
        (br#"{"type":"view","game":9}"#, "request"),
        (br#"{"type":"play","game":1,"command":{"type":"turn","you":"kick"}}"#, "illegal_move"),
        (br#"{"type":"play","game":1,"command":{"type":"turn","you":"stab","foe":"duck"}}"#, "illegal_move"),
        (br#"{"type":"play","game":1,"command":{"type":"next"}}"#, "illegal_move"),
        (br#"{"type":"load","record":{"format":"lanista-record","version":7}}"#, "record"),
        (br#"{"type":"odds","question":{"margin":2}}"#, "invalid"),
    ];
    let (start, save) =
        (&br#"{"type":"start","setup":{"game":"gladiators"}}"#[..], &br#"{"type":"save","game":1}"#[..]);
    let replies = replies(&[&[start, save][..], &bad.map(|(line, _)| line), &[save]].concat().join(&b"\r\n"[..]));
    assert_eq!(replies.len(), bad.len() + 3);
    for (reply, (_, kind)) in replies[2..].iter().zip(bad) {
        assert_eq!((&reply["type"], &reply["kind"]), (&json!("error"), &json!(kind)), "{reply}");
    }
    assert_eq!((&replies[1]["type"], &replies[1]), (&json!("saved"), &replies[bad.len() + 2]));
}

#[test]
fn the_schema_in_the_docs_is_the_one_that_the_types_give() {
    let kept = std::fs::read_to_string(crate::docs::root().join("docs/engine.schema.json")).unwrap();
    assert!(kept == run("engine --schema", "").ok(), "remake it: lanista engine --schema > docs/engine.schema.json");
}
