//! A server process, which ends with its owner. Reading its costs needs Linux.

// Each benchmark uses a part of this.
#![allow(dead_code)]

use std::process::Stdio;

use anyhow::{Context, Result};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

pub const THIS_BUILD: &str = env!("CARGO_BIN_EXE_crownhead");

pub struct ServerProcess {
    child: Child,
    pub address: String,
}

impl ServerProcess {
    /// Runs `serve` on a free port with no rate limits, and waits until it listens.
    pub async fn start(serve: &mut Command) -> Result<Self> {
        // A benchmark may hold a connection for each of thousands of players.
        let files = getrlimit(Resource::Nofile);
        let _ = setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files });

        serve.args(["--listen=127.0.0.1:0", "--no-rate-limits", "--log-level=error"]);
        let child = serve.stdout(Stdio::piped()).kill_on_drop(true).spawn();
        let mut child = child.with_context(|| format!("cannot run {:?}", serve.as_std()))?;
        let output = child.stdout.as_mut().context("the server has no output")?;
        let line = BufReader::new(output).lines().next_line().await?.unwrap_or_default();
        let address = line.strip_prefix("listening on ").context("the server did not start")?;
        Ok(Self { child, address: address.to_owned() })
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn cpu_micros(&self) -> Result<f64> {
        let of_thread = |task: std::io::Result<std::fs::DirEntry>| -> Result<f64> {
            let times = std::fs::read_to_string(task?.path().join("schedstat"))?;
            Ok(times.split(' ').next().unwrap_or_default().parse::<f64>()? / 1e3)
        };
        std::fs::read_dir(self.in_proc("task")?)?.map(of_thread).sum()
    }

    pub fn resident_mib(&self) -> Result<f64> {
        let status = std::fs::read_to_string(self.in_proc("status")?)?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
        let kib: f64 = line.context("no VmRSS")?.trim_end_matches("kB").trim().parse()?;
        Ok(kib / 1024.0)
    }

    /// The next start has to recover from a crash.
    pub async fn kill(mut self) -> Result<()> {
        Ok(self.child.kill().await?)
    }

    fn in_proc(&self, name: &str) -> Result<String> {
        Ok(format!("/proc/{}/{name}", self.child.id().context("the server has ended")?))
    }
}
