//! Benchmarks of the service. They are a crate of their own, because they need the generated code.

mod mistakes;

use std::{
    ffi::OsString,
    process::{self, ExitCode, Stdio},
};

use anyhow::{Result, ensure};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Measures a release build beside the textbook design; see docs/performance.md
    Bench {
        /// DUMP [--only load,choose,scale,filter,insights,throughput,json,postgres,large,long-past,runs,calibration] [--work FOLDER] [--baseline BINARY] [--python PATH] [--attempts N]
        #[arg(required = true, allow_hyphen_values = true, trailing_var_arg = true)]
        args: Vec<OsString>,
    },
    /// Measures `tactica mistakes` on real games, and checks each Puzzle with a deeper search
    Mistakes(mistakes::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let args = match self {
            Self::Bench { args } => args,
            Self::Mistakes(args) => return args.run().map(|()| ExitCode::SUCCESS),
        };
        let built = process::Command::new(env!("CARGO"))
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .args(["build", "--release", "-p", "tactica", "-p", "tactica-bench"])
            .args(["--message-format", "json-render-diagnostics"])
            .stderr(Stdio::inherit())
            .output()?;
        ensure!(built.status.success(), "the build failed");
        let messages =
            serde_json::Deserializer::from_slice(&built.stdout).into_iter::<serde_json::Value>();
        let Some(program) = messages
            .flatten()
            .filter(|message| message["target"]["name"] == "tactica-bench")
            .find_map(|message| message["executable"].as_str().map(str::to_owned))
        else {
            anyhow::bail!("cargo built no benchmark");
        };
        let status = process::Command::new(program)
            .arg("run")
            .args(args)
            .status()?;
        Ok(if status.success() {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        })
    }
}
