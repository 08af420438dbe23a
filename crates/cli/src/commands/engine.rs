use lanista::protocol::{Engine, schema};

use crate::console;
use crate::failure::Result;

/// Serve every game and the odds to a program in any language
///
/// It reads one JSON request a line, and writes one reply a line.
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  echo '{"type":"odds","question":{"you":"5/10/10","foe":"8/11/10"}}' | lanista engine
  lanista engine --schema"#)]
pub struct Args {
    /// Print the protocol's JSON Schema
    #[arg(long)]
    schema: bool,
}

impl Args {
    pub fn run(self) -> Result {
        if self.schema {
            return console::print(&schema());
        }
        let mut engine = Engine::new(console::fresh_seed());
        while let Some((request, _)) = console::read_line(Engine::MOST_REQUEST_BYTES, |byte| byte == b'\n')? {
            console::print(&(engine.answer(&request) + "\n"))?;
        }
        Ok(())
    }
}
