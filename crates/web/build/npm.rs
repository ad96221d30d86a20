//! Builds the client in a copy, because a build script must not write into its sources.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Result, files};

const LOCK: &str = "package-lock.json";
const SOURCES: [&str; 10] = [
    "index.html",
    "package.json",
    LOCK,
    "public",
    "sdk/package.json",
    "sdk/src",
    "src",
    "tsconfig.json",
    "vite.config.ts",
    "vite.embed.config.ts",
];

/// Builds the client at `source` inside `work`, and returns the folder of built files.
pub(crate) fn build(source: &Path, work: &Path) -> Result<PathBuf> {
    for name in SOURCES {
        println!("cargo::rerun-if-changed={}", source.join(name).display());
        if work.join(name).is_dir() {
            fs::remove_dir_all(work.join(name))?;
        }
        for file in files(&source.join(name))? {
            let copy = work.join(file.strip_prefix(source)?);
            fs::create_dir_all(copy.parent().unwrap_or(work))?;
            fs::copy(&file, copy).map_err(|error| format!("{}: {error}", file.display()))?;
        }
    }

    let lock = fs::read(work.join(LOCK))?;
    let installed = work.join("node_modules/.installed-lock");
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        npm(work, &["ci", "--omit=dev", "--ignore-scripts"])?;
        fs::write(installed, lock)?;
    }
    npm(work, &["run", "build"])?;
    Ok(work.join("dist"))
}

fn npm(folder: &Path, arguments: &[&str]) -> Result<()> {
    let output = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
        .args(arguments)
        .current_dir(folder)
        .output()
        .map_err(|error| {
            format!(
                "the feature `web` needs npm, which could not be run: {error}\n\
                 Install Node.js 20.19 or later, or build without the feature."
            )
        })?;
    if output.status.success() {
        return Ok(());
    }
    Err(format!(
        "`npm {}` failed ({}):\n{}{}",
        arguments.join(" "),
        output.status,
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr),
    )
    .into())
}
