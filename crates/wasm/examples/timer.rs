//! The native half of the benchmark: for each request on standard input, the seconds that it took, and its reply.

use std::io;
use std::time::Instant;

fn main() -> io::Result<()> {
    let mut engine = lanista::protocol::Engine::new(0);
    for request in io::stdin().lines() {
        let (request, start) = (request?, Instant::now());
        let reply = engine.answer(request.as_bytes());
        println!(r#"{{"seconds": {}, "reply": {reply}}}"#, start.elapsed().as_secs_f64());
    }
    Ok(())
}
