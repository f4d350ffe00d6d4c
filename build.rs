//! Generates the gRPC code from `proto/` with `protox`, so that no `protoc` is needed, and
//! lists the web board's files.

use std::path::{Path, PathBuf};
use std::{env, error::Error, fs};

use protox::Compiler;

const SERVICES: [&str; 5] = [
    "crownhead/v1/admin_service.proto",
    "crownhead/v1/game_service.proto",
    "crownhead/v1/player_service.proto",
    "crownhead/v1/rules_service.proto",
    "crownhead/v1/tournament_service.proto",
];

/// Replies that the server builds around a game that it has already encoded.
const PREENCODED: [&str; 4] =
    ["PlayMoveResponse", "WatchGameResponse", "WatchPlayerResponse", "PlayGamesResponse"];

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("board.rs"), list_board_files()?)?;
    generate_services(&out)
}

fn list_board_files() -> Result<String, Box<dyn Error>> {
    println!("cargo::rerun-if-changed=web/dist");
    let mut entries = Vec::new();
    for file in fs::read_dir("web/dist")? {
        let name = file?.file_name().to_string_lossy().into_owned();
        let content_type = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            // What a file manager or an editor has left there.
            _ => continue,
        };
        let path = format!("/{}", name.trim_end_matches("index.html"));
        let source = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/web/dist/", {name:?})"#);
        entries.push(format!("({path:?}, {content_type:?}, include_bytes!({source}))"));
    }
    entries.sort();
    Ok(format!("&[{}]", entries.join(", ")))
}

fn generate_services(out: &Path) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=proto");
    println!("cargo::rerun-if-changed=src/server/health.proto");
    let mut health = Compiler::new(["src/server"])?;
    health.include_source_info(true).open_file("health.proto")?;
    fs::write(out.join("health.bin"), health.encode_file_descriptor_set())?;
    tonic_prost_build::configure().compile_fds(health.file_descriptor_set())?;

    let mut compiler = Compiler::new(["proto"])?;
    compiler.include_imports(true).include_source_info(true).open_files(SERVICES)?;
    fs::write(out.join("descriptors.bin"), compiler.encode_file_descriptor_set())?;

    let mut messages = tonic_prost_build::Config::new();
    messages.enable_type_names();
    tonic_prost_build::configure()
        .build_server(false)
        .compile_fds_with_config(compiler.file_descriptor_set(), messages)?;

    let servers_out = out.join("servers");
    fs::create_dir_all(&servers_out)?;
    let mut servers = tonic_prost_build::configure()
        .build_client(false)
        .codec_path("crate::api::codec::Codec")
        .extern_path(".crownhead.v1", "crate::proto")
        .extern_path(
            ".crownhead.v1.WatchTournamentResponse",
            "crate::api::tournaments::TableUpdate",
        )
        .out_dir(servers_out);
    for message in PREENCODED {
        servers =
            servers.extern_path(format!(".crownhead.v1.{message}"), "crate::api::update::Update");
    }
    Ok(servers.compile_fds(compiler.file_descriptor_set())?)
}
