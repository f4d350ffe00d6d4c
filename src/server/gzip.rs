//! Compressing replies, for the clients that ask for it.

use std::io::Write;

use bytes::Bytes;
use flate2::Compression;
use flate2::write::GzEncoder;
use http::HeaderValue;

pub const NAME: HeaderValue = HeaderValue::from_static("gzip");

/// Reads a header such as `Accept-Encoding`.
pub fn is_accepted(list: &HeaderValue) -> bool {
    list.to_str().unwrap_or_default().split(',').any(|entry| {
        let (name, weight) = entry.split_once(';').unwrap_or((entry, ""));
        let is_refused = weight.trim().trim_end_matches(['0', '.']) == "q=";
        name.trim().eq_ignore_ascii_case("gzip") && !is_refused
    })
}

pub fn compress(content: &[u8], effort: Compression) -> Bytes {
    let mut zipper = GzEncoder::new(Vec::new(), effort);
    let zipped = zipper.write_all(content).and_then(|()| zipper.finish());
    zipped.expect("writing to memory cannot fail").into()
}
