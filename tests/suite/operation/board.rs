//! The board's files, and whatever else is plain HTTP.

use std::fs;
use std::io::read_to_string;
use std::path::Path;

use flate2::read::GzDecoder;
use http::{Method, Request, StatusCode};
use http_body_util::BodyExt;
use tonic::body::Body;
use tower::ServiceExt;

use super::wire::{browser, url};
use crate::harness::Server;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const DIST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/dist");

/// The bundler names it after its content.
pub fn largest_file() -> String {
    let files = fs::read_dir(DIST).unwrap().map(Result::unwrap);
    let largest = files.max_by_key(|file| file.metadata().unwrap().len()).unwrap();
    largest.file_name().into_string().unwrap()
}

#[tokio::test]
async fn the_committed_files_are_served_under_a_strict_policy() {
    let mut server = Server::start().await;
    let home = server.printed("board at ").await;
    let chunk = largest_file();
    for (path, file, content_type) in [
        (&*chunk, &*chunk, "text/javascript; charset=utf-8"),
        ("?game=1", "index.html", "text/html; charset=utf-8"),
        ("app.js", "app.js", "text/javascript; charset=utf-8"),
        ("app.css", "app.css", "text/css; charset=utf-8"),
        ("icon.svg", "icon.svg", "image/svg+xml"),
    ] {
        let page = browser().get(format!("{home}{path}")).send().await.unwrap();
        assert_eq!(page.status(), StatusCode::OK);
        assert_eq!(page.headers()["content-type"], content_type);
        assert_eq!(page.headers()["content-security-policy"], POLICY);
        assert_eq!(page.headers()["x-content-type-options"], "nosniff");
        let committed = Path::new(DIST).join(file);
        assert!(page.bytes().await.unwrap() == fs::read(committed).unwrap(), "{file}");
    }
}

#[tokio::test]
async fn a_file_that_the_browser_has_is_not_sent_again() {
    let server = Server::start().await;
    let get = async |path, tags: &str| {
        browser().get(url(&server, path)).header("if-none-match", tags).send().await.unwrap()
    };
    let first = get("/app.js", "\"old\"").await;
    assert_eq!(first.status(), StatusCode::OK);
    let tag = first.headers()["etag"].to_str().unwrap();

    assert_eq!(get("/app.js", tag).await.status(), StatusCode::NOT_MODIFIED);
    let through_a_proxy = format!("\"old\", W/{tag}");
    assert_eq!(get("/app.js", &through_a_proxy).await.status(), StatusCode::NOT_MODIFIED);
    assert_eq!(get("/app.css", tag).await.status(), StatusCode::OK);
}

#[tokio::test]
async fn a_file_is_compressed_for_a_browser_that_accepts_it() {
    let server = Server::start().await;
    let get = async |accepted| {
        let request = browser().get(url(&server, "/app.css")).header("accept-encoding", accepted);
        request.send().await.unwrap()
    };
    let (plain, zipped) = (get("br, gzip;q=0").await, get("br, gzip").await);
    assert_eq!(plain.headers().get("content-encoding"), None);
    assert_eq!(zipped.headers()["content-encoding"], "gzip");
    assert!(zipped.headers().get_all("vary").iter().any(|vary| vary == "accept-encoding"));
    let (plain, zipped) = (plain.text().await.unwrap(), zipped.bytes().await.unwrap());
    assert!(3 * zipped.len() < plain.len());
    assert!(read_to_string(GzDecoder::new(&zipped[..])).unwrap() == plain);
}

#[tokio::test]
async fn over_http2_head_gives_the_length_of_what_get_sends() {
    let server = Server::start().await;
    let fetch = async |method| {
        let request = Request::builder().method(method).uri("/").body(Body::empty()).unwrap();
        let (head, body) = server.channel().oneshot(request).await.unwrap().into_parts();
        (head.headers["content-length"].clone(), body.collect().await.unwrap().to_bytes().len())
    };
    let (length, sent) = fetch(Method::GET).await;
    assert_eq!(length, sent.to_string());
    assert_eq!(fetch(Method::HEAD).await, (length, 0));
}

#[tokio::test]
async fn the_board_can_be_turned_off() {
    let server = Server::with(&["--no-board"]).await;
    for path in ["/", "/app.js"] {
        let page = browser().get(url(&server, path)).send().await.unwrap();
        assert_eq!(page.status(), StatusCode::NOT_FOUND);
    }
    server.guest("Ada").await;
}

#[tokio::test]
async fn a_request_that_is_neither_page_nor_call_gets_the_status_that_says_why() {
    let server = Server::start().await;
    let call = "/crownhead.v1.PlayerService/CreateGuest";
    for (method, path, content_type, status) in [
        (Method::GET, "/Cargo.toml", "text/plain", StatusCode::NOT_FOUND),
        (Method::GET, "/metrics", "text/plain", StatusCode::NOT_FOUND),
        (Method::PUT, "/", "text/plain", StatusCode::METHOD_NOT_ALLOWED),
        (Method::POST, call, "text/plain", StatusCode::UNSUPPORTED_MEDIA_TYPE),
        (Method::POST, call, "application/grpc-web+json", StatusCode::UNSUPPORTED_MEDIA_TYPE),
        (Method::POST, call, "application/grpc", StatusCode::HTTP_VERSION_NOT_SUPPORTED),
    ] {
        let request = browser().request(method, url(&server, path));
        let response = request.header("content-type", content_type).send().await.unwrap();
        assert_eq!(response.status(), status, "{path} as {content_type}");
    }
}
