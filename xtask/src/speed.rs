//! Speed against peers that do not run here.
//!
//! Each peer was timed once beside a yardstick, a plain A* in C. mobstep is timed beside the same
//! yardstick, so the machine's own speed cancels out.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::in_repository;

const ROUNDS: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// Run only the workloads whose names begin so
    #[arg(default_value = "")]
    prefix: String,
    /// A folder with the Moving AI maps and scenarios that `jps` names; without it `jps` is left out
    #[arg(long, value_name = "FOLDER")]
    grids: Option<PathBuf>,
    /// Run as a processor without AVX2 does; `jps` is left out
    #[arg(long, conflicts_with = "grids")]
    no_avx2: bool,
}

fn json_from(command: &mut Command) -> Result<Value> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn mobstep(command: &str, map: &Path) -> Command {
    let mut mobstep = Command::new(in_repository("target/release/mobstep"));
    mobstep.arg(command).arg(map).args(["--threads", "1", "--json"]);
    mobstep
}

fn number(value: &Value) -> Result<f64> {
    value.as_f64().with_context(|| format!("{value} is not a number"))
}

impl Args {
    pub fn run(&self) -> Result<()> {
        let folder = in_repository("benches/workloads");
        let baselines: Value = serde_json::from_slice(&fs::read(folder.join("baselines.json"))?)?;
        let build = tempfile::tempdir()?;
        let yardstick = build.path().join("yardstick");
        let mut compile = Command::new("cc");
        compile.arg("-O2").arg("-o").arg(&yardstick).arg(folder.join("yardstick.c"));
        ensure!(
            compile.status().context("cannot run cc")?.success(),
            "the yardstick does not compile"
        );
        for (name, workload) in baselines["workloads"].as_object().context("no workloads")? {
            let lacks_grids = workload["maps"].is_array() && self.grids.is_none();
            if !name.starts_with(&self.prefix) || lacks_grids {
                continue;
            }
            let mut ratios = Vec::new();
            for _ in 0..ROUNDS {
                let own = self.rate(&folder, workload)?
                    / number(&json_from(&mut Command::new(&yardstick))?)?;
                ratios.push(own / number(&workload["peer_over_yardstick"])?);
            }
            ratios.sort_by(f64::total_cmp);
            println!(
                "{name:<16} {:>8.2}x {}",
                ratios[ROUNDS / 2],
                workload["peer"].as_str().unwrap_or_default()
            );
        }
        Ok(())
    }

    fn rate(&self, folder: &Path, workload: &Value) -> Result<f64> {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        if let Some((maps, grids)) = workload["maps"].as_array().zip(self.grids.as_ref()) {
            let mut logarithms = 0.0;
            for map in maps {
                let run = json_from(&mut mobstep("scen", &grids.join(text(map) + ".map.scen")))?;
                logarithms += (number(&run["queries"])? / number(&run["search_seconds"])?).ln();
            }
            return Ok((logarithms / maps.len() as f64).exp());
        }
        let flags = workload["flags"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|flag| flag.as_str().map_or_else(|| flag.to_string(), str::to_owned));
        let mut bench = mobstep("bench", &folder.join(text(&workload["file"])));
        let run = json_from(bench.args(flags).args(self.no_avx2.then_some("--no-avx2")))?;
        number(&run[text(&workload["field"])])
    }
}
