use clap::CommandFactory;
use clap_complete::Shell;

use crate::console;
use crate::failure::Result;

/// Print completions for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lanista completions bash > lanista.bash")]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run<Cli: CommandFactory>(self) -> Result {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "lanista", &mut script);
        console::print(&String::from_utf8_lossy(&script))
    }
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lanista man > lanista.1")]
pub struct Man {}

impl Man {
    /// One page for all the commands, so that there is one file to install.
    pub fn run<Cli: CommandFactory>(self) -> Result {
        let (mut program, mut page) = (Cli::command().disable_help_subcommand(true), Vec::new());
        program.build();
        let front = clap_mangen::Man::new(program.clone());
        front.render_title(&mut page)?;
        front.render_name_section(&mut page)?;
        front.render_synopsis_section(&mut page)?;
        front.render_description_section(&mut page)?;
        front.render_options_section(&mut page)?;
        let mut page = String::from_utf8_lossy(&page).into_owned() + ".SH COMMANDS\n";
        for command in program.get_subcommands() {
            let help = command.clone().term_width(72).render_long_help().to_string();
            let lines: String =
                help.lines().map(|line| format!("\\&{}\n", line.replace('\\', "\\e").replace('-', "\\-"))).collect();
            page += &format!(".SS {}\n.nf\n{lines}.fi\n", command.get_name());
        }
        console::print(&page)
    }
}
