//! The web board's files, compiled in.

use std::sync::OnceLock;

use aws_lc_rs::digest::{SHA256, digest};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use bytes::Bytes;
use flate2::Compression;
use http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_SECURITY_POLICY, ETAG, IF_NONE_MATCH,
    REFERRER_POLICY, VARY,
};
use http::{HeaderMap, HeaderValue, Request, Response, StatusCode};
use tonic::body::Body;

use super::{gzip, page};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// The path, content type and content of each file in `web/dist`, as `build.rs` lists them.
const FILES: &[(&str, &str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/board.rs"));

pub struct Board {
    files: Vec<File>,
}

struct File {
    path: &'static str,
    content_type: &'static str,
    content: &'static [u8],
    zipped: OnceLock<Bytes>,
    hash: String,
}

impl Board {
    pub fn embedded() -> Self {
        let files = FILES.iter().map(|&(path, content_type, content)| {
            let hash = BASE64_URL_SAFE_NO_PAD.encode(&digest(&SHA256, content).as_ref()[..12]);
            File { path, content_type, content, zipped: OnceLock::new(), hash }
        });
        Self { files: files.collect() }
    }

    pub fn get<B>(&self, request: &Request<B>) -> Option<Response<Body>> {
        let file = self.files.iter().find(|file| file.path == request.uri().path())?;
        let is_zipped = request.headers().get(ACCEPT_ENCODING).is_some_and(gzip::is_accepted);
        let (content, etag) = match is_zipped {
            true => (file.zipped().clone(), format!("W/\"{}\"", file.hash)),
            false => (file.content.into(), format!("\"{}\"", file.hash)),
        };
        let mut response = page::new(file.content_type, content);
        response.headers_mut().extend([
            (ETAG, etag.try_into().expect("base64 is fit for a header")),
            (VARY, ACCEPT_ENCODING.into()),
            // Some paths stay the same from one release to the next, so a browser must always ask.
            (CACHE_CONTROL, HeaderValue::from_static("no-cache")),
            (CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY)),
            (REFERRER_POLICY, HeaderValue::from_static("no-referrer")),
        ]);
        response.headers_mut().extend(is_zipped.then_some((CONTENT_ENCODING, gzip::NAME)));
        if file.is_cached(request.headers()) {
            *response.status_mut() = StatusCode::NOT_MODIFIED;
            *response.body_mut() = Body::empty();
        }
        Some(response)
    }
}

impl File {
    fn zipped(&self) -> &Bytes {
        self.zipped.get_or_init(|| gzip::compress(self.content, Compression::default()))
    }

    fn is_cached(&self, headers: &HeaderMap) -> bool {
        let lists = headers.get_all(IF_NONE_MATCH).iter().filter_map(|list| list.to_str().ok());
        // The tag of a compressed file is marked as weak, by us or by a proxy.
        let mut tags = lists.flat_map(|list| list.split(',')).map(str::trim);
        tags.any(|tag| tag == "*" || tag.trim_start_matches("W/").trim_matches('"') == self.hash)
    }
}
