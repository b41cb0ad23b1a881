//! WAV files whose lengths are wrong. Programs that write as they record, and many sound generators, leave them so.

/// A chunk's name, and then its length.
const CHUNK_HEADER: usize = 8;
/// `RIFF`, the file's length and `WAVE`.
const FILE_HEADER: usize = 12;

fn length_at(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at + 4..)?.first_chunk()?) as usize)
}

fn has_name_at(bytes: &[u8], at: usize) -> bool {
    let name = bytes.get(at..).and_then(<[u8]>::first_chunk::<4>);
    name.is_some_and(|name| {
        name.iter().all(|letter| letter.is_ascii_alphanumeric() || b" _".contains(letter))
    })
}

/// Where a chunk that starts at `at` ends, if one does and the file holds all of it.
fn end_of_chunk(bytes: &[u8], at: usize) -> Option<usize> {
    let end = (at + CHUNK_HEADER).checked_add(length_at(bytes, at)?)?;
    (has_name_at(bytes, at) && end <= bytes.len()).then_some(end)
}

/// A byte of padding should follow an odd length, and some programs leave it out.
fn next_chunk(bytes: &[u8], end: usize) -> usize {
    let has_padding = end_of_chunk(bytes, end).is_none() && bytes.get(end) == Some(&0);
    if has_padding || (end % 2 == 1 && end_of_chunk(bytes, end).is_none()) { end + 1 } else { end }
}

/// Where the samples of the `data` chunk at `at` really end.
fn end_of_samples(bytes: &[u8], at: usize) -> usize {
    let start = at + CHUNK_HEADER;
    if let Some(end) = end_of_chunk(bytes, at) {
        let next = next_chunk(bytes, end);
        let is_followed = next >= bytes.len() || end_of_chunk(bytes, next).is_some();
        // What lies past the length of the whole was added by another program, such as a tagger.
        let is_last = length_at(bytes, 0).is_some_and(|whole| whole < next + CHUNK_HEADER);
        if is_followed || (end > start && (is_last || has_name_at(bytes, next))) {
            return end;
        }
    }
    let is_last_tag = |at: &usize| {
        [b"LIST", b"id3 ", b"ID3 "].iter().any(|name| bytes[*at..].starts_with(*name))
            && end_of_chunk(bytes, *at).is_some_and(|end| end + 1 >= bytes.len())
    };
    (start.max(bytes.len().saturating_sub(1 << 16))..bytes.len()).find(is_last_tag).unwrap_or(bytes.len())
}

/// The format and the samples alone, with true lengths. Nothing if the file is right as it is, or is no WAV.
pub fn mended(bytes: &[u8]) -> Option<Vec<u8>> {
    if !matches!(bytes.get(..4)?, b"RIFF" | b"RF64") || bytes.get(8..FILE_HEADER)? != b"WAVE" {
        return None;
    }
    let mut is_right = bytes.starts_with(b"RIFF") && length_at(bytes, 0)? == bytes.len() - CHUNK_HEADER;
    let (mut at, mut format, mut samples) = (FILE_HEADER, None, None);
    while format.is_none() || samples.is_none() {
        let (name, stated) = (bytes.get(at..at + CHUNK_HEADER)?, end_of_chunk(bytes, at));
        let end = if name.starts_with(b"data") { end_of_samples(bytes, at) } else { stated? };
        is_right &= stated == Some(end) && at % 2 == 0 && samples.is_none();
        match &name[..4] {
            b"fmt " => format = Some(&bytes[at + CHUNK_HEADER..end]),
            b"data" => samples = Some(&bytes[at + CHUNK_HEADER..end]),
            _ => {}
        }
        at = next_chunk(bytes, end);
    }
    let chunk = |name: &[u8], body: &[u8]| {
        [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
    };
    let (format, samples) = format.zip(samples).filter(|_| !is_right)?;
    Some(chunk(b"RIFF", &[b"WAVE".to_vec(), chunk(b"fmt ", format), chunk(b"data", samples)].concat()))
}
