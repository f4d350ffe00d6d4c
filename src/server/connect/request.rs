//! A Connect request, made into one for gRPC. Its body is left to `RequestBody`, which has the limits.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_PAD_INDIFFERENT;
use bytes::Bytes;
use http::header::{ALLOW, CONTENT_TYPE};
use http::request::Parts;
use http::{HeaderMap, HeaderValue, Request, Response, StatusCode, Version};
use http_body::Body as _;
use http_body_util::Full;
use hyper::body::Incoming;
use percent_encoding::percent_decode_str;
use tonic::Status;
use tonic::body::Body;

use super::{Call, Codec, error};
use crate::api::Error;
use crate::server::gzip;
use crate::server::method::Method;
use crate::server::request_body::Spelling;
use crate::server::services::{self, CannotStreamRequests};

pub fn is_call<B>(request: &Request<B>) -> bool {
    match *request.method() {
        http::Method::GET => Method::at(request.uri().path()).is_known(),
        http::Method::POST => {
            [false, true].iter().any(|&it| codec_in(request.headers(), it).is_some())
        }
        _ => false,
    }
}

/// A request that does not fit its method. HTTP's own status says so, also for a stream.
pub enum Mismatch {
    UnknownMethod,
    NeedsPost,
    Codec(&'static Method),
}

impl From<Mismatch> for Response<Body> {
    fn from(mismatch: Mismatch) -> Self {
        let (code, status) = match mismatch {
            Mismatch::UnknownMethod => (StatusCode::NOT_FOUND, services::unknown_method()),
            Mismatch::NeedsPost => {
                (StatusCode::METHOD_NOT_ALLOWED, Status::unimplemented("this call needs POST"))
            }
            Mismatch::Codec(method) => {
                let [json, binary] = Codec::ALL.map(|it| it.content_type(method.streams()));
                let advice = format!("this call takes {json} or {binary}");
                (StatusCode::UNSUPPORTED_MEDIA_TYPE, Status::unimplemented(advice))
            }
        };
        let mut response = error::reply(&status);
        *response.status_mut() = code;
        if code == StatusCode::METHOD_NOT_ALLOWED {
            response.headers_mut().insert(ALLOW, HeaderValue::from_static("POST"));
        }
        response
    }
}

type Translated = Result<(Request<Body>, Spelling), Status>;

pub fn translate(request: Request<Incoming>) -> Result<(Call, Translated), Mismatch> {
    let (head, body) = request.into_parts();
    let method = Method::at(head.uri.path());
    let streams = method.streams();
    let (content_encoding, accept_encoding) = match streams {
        true => ("connect-content-encoding", "connect-accept-encoding"),
        false => ("content-encoding", "accept-encoding"),
    };
    let (codec, is_zipped, body) = match head.method {
        _ if !method.is_known() => return Err(Mismatch::UnknownMethod),
        http::Method::GET if streams || method.has_side_effects => return Err(Mismatch::NeedsPost),
        http::Method::GET if !body.is_end_stream() => {
            let refusal = Error::invalid("a GET has no body: use POST, or the parameter `message`");
            (Some(Codec::Json), Ok(false), Err(refusal))
        }
        http::Method::GET => {
            let query = Query(head.uri.query().unwrap_or_default());
            (query.codec(), is_gzip(query.get("compression").as_deref()), query.message())
        }
        _ => {
            let encoding = head.headers.get(content_encoding).map(HeaderValue::as_bytes);
            (codec_in(&head.headers, streams), is_gzip(encoding), posted(&head, body))
        }
    };
    let accepts_gzip = match head.headers.get(accept_encoding) {
        Some(list) => gzip::is_accepted(list),
        None => matches!(is_zipped, Ok(true)),
    };
    let call = Call { method, codec: codec.ok_or(Mismatch::Codec(method))?, accepts_gzip };
    let spelling = Spelling {
        has_prefixes: streams,
        json_of: (call.codec == Codec::Json).then_some(&method.request_type),
    };
    let translated = || Ok((Request::from_parts(grpc_head(head, is_zipped?)?, body?), spelling));
    Ok((call, translated()))
}

/// An empty body stands for an empty message, unless fields were put where they would be ignored.
fn posted(head: &Parts, body: Incoming) -> Result<Body, Error> {
    match body.is_end_stream() && head.uri.query().is_some_and(|query| !query.is_empty()) {
        true => Err(Error::invalid("a POST has its request in its body, not in its query")),
        false => Ok(Body::new(body)),
    }
}

fn codec_in(headers: &HeaderMap, streams: bool) -> Option<Codec> {
    let media_type = headers.get(CONTENT_TYPE)?.to_str().ok()?.split(';').next()?.trim();
    Codec::ALL
        .into_iter()
        .find(|codec| codec.content_type(streams).eq_ignore_ascii_case(media_type))
}

fn is_gzip(encoding: Option<&[u8]>) -> Result<bool, Status> {
    match &encoding.unwrap_or_default().to_ascii_lowercase()[..] {
        b"" | b"identity" => Ok(false),
        b"gzip" => Ok(true),
        _ => Err(Status::unimplemented("the encodings of a request are gzip and identity")),
    }
}

fn grpc_head(mut head: Parts, is_zipped: bool) -> Result<Parts, Error> {
    let headers = &mut head.headers;
    if headers.get("connect-protocol-version").is_some_and(|version| version != "1") {
        return Err(Error::invalid("connect-protocol-version must be 1"));
    }
    let timeout = headers.get("connect-timeout-ms").map(grpc_timeout).transpose()?;
    let encoding = is_zipped.then_some(HeaderValue::from_static("gzip"));
    for (name, value) in [("grpc-timeout", timeout), ("grpc-encoding", encoding)] {
        match value {
            Some(value) => headers.insert(name, value),
            None => headers.remove(name),
        };
    }
    if head.version != Version::HTTP_2 {
        head.extensions.insert(CannotStreamRequests);
    }
    Ok(head)
}

/// Connect has up to ten digits, and gRPC up to eight and a unit.
fn grpc_timeout(millis: &HeaderValue) -> Result<HeaderValue, Error> {
    let timeout = match millis.to_str().ok().and_then(|text| text.parse::<u64>().ok()) {
        Some(millis @ ..100_000_000) => format!("{millis}m"),
        Some(millis @ ..10_000_000_000) => format!("{}S", millis / 1000),
        _ => return Err(Error::invalid("connect-timeout-ms must be a number of up to 10 digits")),
    };
    timeout.try_into().map_err(Error::invalid)
}

/// What follows the `?` of a GET.
struct Query<'a>(&'a str);

impl Query<'_> {
    fn get(&self, name: &str) -> Option<Vec<u8>> {
        let value =
            self.0.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))?;
        Some(Cow::from(percent_decode_str(&value.replace('+', " "))).into_owned())
    }

    fn codec(&self) -> Option<Codec> {
        match self.get("encoding").as_deref() {
            None | Some(b"json") => Some(Codec::Json),
            Some(b"proto") => Some(Codec::Binary),
            Some(_) => None,
        }
    }

    fn message(&self) -> Result<Body, Error> {
        // Fields that are given as parameters must not be ignored in silence.
        let missing = || Error::invalid("a query must have the request in its parameter `message`");
        let mut message =
            self.get("message").or(self.0.is_empty().then(Vec::new)).ok_or_else(missing)?;
        if self.get("base64").is_some_and(|value| value == b"1") {
            message = (URL_SAFE_PAD_INDIFFERENT.decode(message))
                .map_err(|_| Error::invalid("`message` is not in URL-safe base64"))?;
        }
        Ok(Body::new(Full::new(Bytes::from(message))))
    }
}
