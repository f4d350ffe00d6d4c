//! The real binary, serving on a port of its own.

use std::net::SocketAddr;
use std::process::{ExitStatus, Stdio};

use crownhead::proto::CreateGuestRequest;
use rustix::process::{Pid, Signal};
use tempfile::NamedTempFile;
use tokio::io::{AsyncBufReadExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};
use tonic::transport::{Channel, Endpoint};

use super::{Client, TestStore, eventually, soon};

/// The program, with none of its settings taken from the environment of the tests.
pub fn crownhead() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crownhead"));
    for (name, _) in std::env::vars_os() {
        if name.to_string_lossy().starts_with("CROWNHEAD_") || name == "PORT" {
            command.env_remove(name);
        }
    }
    command.kill_on_drop(true).stdin(Stdio::null());
    command
}

pub struct Server {
    pub address: SocketAddr,
    pub store: TestStore,
    settings: Settings,
    process: Child,
    stdout: Lines<BufReader<ChildStdout>>,
    log: NamedTempFile,
}

/// What a restart keeps.
#[derive(Clone, Default)]
struct Settings {
    flags: Vec<String>,
    environment: Vec<(&'static str, String)>,
}

impl Server {
    pub async fn start() -> Self {
        Self::with(&[]).await
    }

    pub async fn with(flags: &[&str]) -> Self {
        Self::on(&TestStore::from_env().await, flags).await
    }

    pub async fn on(store: &TestStore, flags: &[&str]) -> Self {
        Self::limited_on(store, &[flags, &["--no-rate-limits"]].concat()).await
    }

    /// With the rates and quotas that the others lift.
    pub async fn limited(flags: &[&str]) -> Self {
        Self::limited_on(&TestStore::from_env().await, flags).await
    }

    pub async fn limited_on(store: &TestStore, flags: &[&str]) -> Self {
        let flags = flags.iter().map(|&flag| flag.to_owned()).collect();
        Self::first_launch(store, Settings { flags, ..Default::default() }).await
    }

    pub async fn in_environment(store: &TestStore, variables: &[(&'static str, String)]) -> Self {
        let environment = variables.to_vec();
        Self::first_launch(store, Settings { environment, ..Default::default() }).await
    }

    async fn first_launch(store: &TestStore, settings: Settings) -> Self {
        let log = NamedTempFile::new().unwrap();
        Self::launch(private_loopback(), store.clone(), settings, log).await
    }

    async fn launch(
        at: SocketAddr,
        store: TestStore,
        settings: Settings,
        log: NamedTempFile,
    ) -> Self {
        // So that both kinds of runtime are tested, on a machine of any size.
        let threads = if store.url.starts_with("sqlite:") { "1" } else { "2" };
        let mut process = crownhead()
            .env("CROWNHEAD_THREADS", threads)
            .args(["serve", "--listen", &at.to_string(), "--store", &store.url])
            .args(&settings.flags)
            .envs(settings.environment.clone())
            .stdout(Stdio::piped())
            .stderr(log.as_file().try_clone().unwrap())
            .spawn()
            .unwrap();
        let stdout = BufReader::new(process.stdout.take().unwrap()).lines();
        let mut server = Self { address: at, store, settings, process, stdout, log };
        server.address = server.printed("listening on ").await.parse().unwrap();
        server
    }

    /// The rest of the next line of standard output that starts with `prefix`.
    pub async fn printed(&mut self, prefix: &str) -> String {
        while let Some(line) = soon(self.stdout.next_line()).await.unwrap() {
            if let Some(rest) = line.strip_prefix(prefix) {
                return rest.to_owned();
            }
        }
        panic!("the server ended without printing {prefix:?}:\n{}", self.log());
    }

    /// Everything that it has written to standard error, over all restarts.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.log.path()).unwrap()).into_owned()
    }

    /// The log, once `text` has appeared in it.
    pub async fn log_with(&self, text: &str) -> String {
        eventually(async || self.log().contains(text)).await;
        self.log()
    }

    pub fn pid(&self) -> Pid {
        Pid::from_raw(self.process.id().expect("a running server") as i32).unwrap()
    }

    pub fn signal(&self, signal: Signal) {
        rustix::process::kill_process(self.pid(), signal).unwrap();
    }

    pub async fn exit_status(&mut self) -> ExitStatus {
        soon(self.process.wait()).await.unwrap()
    }

    /// Sends SIGKILL, unless it has ended already.
    pub async fn kill(&mut self) {
        if self.process.id().is_some() {
            self.process.kill().await.unwrap();
        }
    }

    /// Kills it if it runs, and starts it again on the same address and store.
    pub async fn restart(&mut self) {
        self.kill().await;
        let log = std::mem::replace(&mut self.log, NamedTempFile::new().unwrap());
        *self = Self::launch(self.address, self.store.clone(), self.settings.clone(), log).await;
    }

    /// A connection of its own, made on first use and again after a restart.
    pub fn channel(&self) -> Channel {
        Endpoint::from_shared(format!("http://{}", self.address)).unwrap().connect_lazy()
    }

    pub fn anonymous(&self) -> Client {
        Client::new(self.channel(), "", None)
    }

    /// A client with a token from elsewhere, or the same player on another connection or node.
    pub fn client(&self, id: &str, token: &str) -> Client {
        Client::new(self.channel(), id, Some(token))
    }

    pub async fn guest(&self, name: &str) -> Client {
        let anonymous = self.anonymous();
        let request = CreateGuestRequest { display_name: name.to_owned() };
        let guest = anonymous.players().create_guest(request).await.unwrap().into_inner();
        Client::new(anonymous.channel, &guest.player.unwrap().id, Some(&guest.token))
    }
}

/// On Linux each server gets a loopback address to itself, so that no other test's socket can
/// take its port while it restarts.
fn private_loopback() -> SocketAddr {
    let octet = || if cfg!(target_os = "linux") { rand::random_range(1..255) } else { 0 };
    ([127, octet(), octet(), 1], 0).into()
}
