//! One whole message of a request, from how its client sent it to what tonic reads.

use std::io::Read;

use bytes::Bytes;
use flate2::bufread::GzDecoder;
use prost::encoding::{DecodeContext, decode_key, skip_field};

use crate::api::Error;
use crate::server::json;

/// A message's prefix: a byte that says whether it is zipped, then its length.
pub const PREFIX: usize = 5;

/// How a client sends its messages.
#[derive(Clone, Copy)]
pub struct Spelling {
    /// Without them, the whole body is one message.
    pub has_prefixes: bool,
    /// The name of the messages' type, if they are in JSON.
    pub json_of: Option<&'static str>,
}

impl Spelling {
    pub const GRPC: Self = Self { has_prefixes: true, json_of: None };
}

#[derive(Clone, Copy)]
pub struct Decoding {
    pub spelling: Spelling,
    pub zipped_with_gzip: bool,
    /// For a message as it is spelled, and for its binary form.
    pub max_bytes: usize,
    pub max_binary_bytes: usize,
    pub max_entries: usize,
}

impl Decoding {
    /// A message has its prefix before and after.
    pub fn decode(&self, message: Bytes) -> Result<Bytes, Error> {
        let message = self.in_binary(self.unzipped(message)?)?;
        check_entries(&message[PREFIX..], self.max_entries)?;
        Ok(message)
    }

    /// Whether the message must be unzipped or translated.
    pub fn has_work_with(&self, message: &[u8]) -> bool {
        message[0] != 0 || self.spelling.json_of.is_some()
    }

    /// Fills in the room that was left for a prefix before a message that came without one.
    pub fn with_prefix(&self, mut message: Vec<u8>) -> Bytes {
        message[0] = u8::from(self.zipped_with_gzip && message.len() > PREFIX);
        with_length(message)
    }

    pub fn within_limit(&self, bytes: usize) -> Result<usize, Error> {
        within(self.max_bytes, bytes)
    }

    fn unzipped(&self, message: Bytes) -> Result<Bytes, Error> {
        match message[0] {
            0 => return Ok(message),
            1 if self.zipped_with_gzip => {}
            _ => return Err(Error::invalid("a message's flags do not fit the call's encoding")),
        }
        let mut plain = vec![0; PREFIX];
        let mut zipped = GzDecoder::new(&message[PREFIX..]).take(self.max_bytes as u64 + 1);
        let length = (zipped.read_to_end(&mut plain))
            .map_err(|cause| Error::invalid(format!("a message cannot be unzipped: {cause}")))?;
        within(self.max_bytes, length)?;
        Ok(with_length(plain))
    }

    fn in_binary(&self, message: Bytes) -> Result<Bytes, Error> {
        let Some(type_name) = self.spelling.json_of else { return Ok(message) };
        let mut binary = vec![0; PREFIX];
        json::to_binary(type_name, &message[PREFIX..], self.max_entries, &mut binary)?;
        within(self.max_binary_bytes, binary.len() - PREFIX)?;
        Ok(with_length(binary))
    }
}

fn within(most: usize, bytes: usize) -> Result<usize, Error> {
    let refusal = || format!("a message may have at most {most} bytes, unzipped");
    if bytes > most { Err(Error::invalid(refusal())) } else { Ok(bytes) }
}

/// Fills in the length in a message's prefix.
fn with_length(mut message: Vec<u8>) -> Bytes {
    let length = (message.len() - PREFIX) as u32;
    message[1..PREFIX].copy_from_slice(&length.to_be_bytes());
    message.into()
}

/// A field of two bytes takes dozens once it is decoded, so a size alone does not bound the memory.
fn check_entries(mut message: &[u8], most: usize) -> Result<(), Error> {
    if message.len() / 2 <= most {
        return Ok(());
    }
    // A message that cannot be read is left for the decoder to explain.
    let mut skip_one = || {
        let (tag, wire_type) = decode_key(&mut message).ok()?;
        skip_field(wire_type, tag, &mut message, DecodeContext::default()).ok()
    };
    match std::iter::from_fn(&mut skip_one).nth(most) {
        Some(()) => Err(Error::invalid(format!("a message may have at most {most} entries"))),
        None => Ok(()),
    }
}
