//! A key of a JSON table, escaped once and written many times.

/// Keys are copied this many bytes at a time, which needs no call.
const CHUNK: usize = 32;

/// Holds `,"key":`.
#[derive(Debug)]
pub(crate) struct JsonKey {
    padded: Vec<[u8; CHUNK]>,
    length: usize,
}

impl JsonKey {
    pub fn new(key: &str) -> Self {
        let mut text = format!(",{}:", serde_json::Value::from(key)).into_bytes();
        let length = text.len();
        text.resize(length.next_multiple_of(CHUNK), 0);
        Self { padded: text.as_chunks().0.to_vec(), length }
    }

    #[inline(always)]
    pub fn write(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.length;
        self.padded.iter().for_each(|chunk| out.extend_from_slice(chunk));
        out.truncate(end);
    }
}
