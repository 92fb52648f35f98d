//! Text inside a JSON string: writing it, and trimming it once it is escaped.

use prompt_core::Trim;

use crate::render::{Buffer, Edges, Sink};

/// Up to this length, looking for something to escape is cheaper than calling the escaper.
const SHORT: usize = 64;
/// The most that the escaper gets at once.
const CHUNK: usize = 4 << 10;
/// Whatever it writes, the escaper first reserves this many bytes for each that it reads...
const WORST_GROWTH: usize = 6;
/// ...and this many more, with one for the byte that `push_chunk` may add.
const OVERRUN: usize = 36;

/// The room to allocate beyond `bytes` of content, for the values' escapes and the escaper's needs.
#[inline]
pub(super) fn allowance(bytes: usize) -> usize {
    bytes / 4 + SHORT * WORST_GROWTH + OVERRUN
}

/// Writes `text` escaped, staying if it can within the `capacity` that `out` was allocated with.
pub(super) fn push(out: &mut Buffer<'_>, text: &str, capacity: usize) {
    if text.len() <= SHORT && is_clean(text.as_bytes()) {
        out.push(text);
    } else {
        push_chunks(out, text, capacity);
    }
}

#[inline(never)]
fn push_chunks(out: &mut Buffer<'_>, mut text: &str, capacity: usize) {
    while !text.is_empty() {
        let size = match capacity.saturating_sub(out.position() + OVERRUN) / WORST_GROWTH {
            // The allocation has to grow anyway.
            ..SHORT => CHUNK,
            fitting => fitting.min(CHUNK),
        };
        let (chunk, rest) = text.split_at(text.floor_char_boundary(size));
        push_chunk(out, chunk);
        text = rest;
    }
}

#[inline]
fn push_chunk(out: &mut Buffer<'_>, chunk: &str) {
    if out.as_str().as_bytes().last().is_some_and(u8::is_ascii) {
        return out.push_escaped(chunk);
    }
    // After any other byte `push_escaped` allocates, which costs more than closing a gap.
    let start = out.position();
    out.push(" ");
    out.push_escaped(chunk);
    out.cut(start, start + 1..out.position());
}

/// Whether JSON takes `bytes` as they are. Reads overlap, so that no length needs a loop over bytes.
#[inline]
fn is_clean(bytes: &[u8]) -> bool {
    let found = if let Some(last) = bytes.last_chunk() {
        let words = bytes.as_chunks().0.iter();
        words.fold(specials(*last), |found, word| found | specials(*word))
    } else if let (Some(&[a, b, c, d]), Some(&[e, f, g, h])) =
        (bytes.first_chunk(), bytes.last_chunk())
    {
        specials([a, b, c, d, e, f, g, h])
    } else if let (Some(&first), Some(&last)) = (bytes.first(), bytes.last()) {
        specials([first, bytes[bytes.len() / 2], last, b' ', b' ', b' ', b' ', b' '])
    } else {
        0
    };
    found == 0
}

/// Zero unless one of the bytes is a control character, a quote or a backslash.
#[inline]
fn specials(bytes: [u8; 8]) -> u64 {
    let each = |byte: u8| u64::from_le_bytes([byte; 8]);
    let word = u64::from_le_bytes(bytes);
    // Subtracting sets the top bit of an ASCII byte only if it, or one before it, is too small.
    let equal = |byte: u8| (word ^ each(byte)).wrapping_sub(each(1));
    (word.wrapping_sub(each(b' ')) | equal(b'"') | equal(b'\\')) & !word & each(0x80)
}

/// Takes off the stretch `edges` what `trim` would have taken off it before escaping.
pub(super) fn trim(out: &mut Buffer<'_>, edges: &Edges, trim: Trim) {
    let remainder = edges.remainder(
        out.as_str(),
        |text| repeat(text, |text| without_first_space(text, trim)),
        |text| repeat(text, |text| without_last_space(text, trim)),
    );
    out.cut(edges.start, remainder);
}

#[inline]
fn repeat(mut text: &str, shorten: impl Fn(&str) -> Option<&str>) -> &str {
    while let Some(shorter) = shorten(text) {
        text = shorter;
    }
    text
}

#[inline]
fn without_first_space(text: &str, trim: Trim) -> Option<&str> {
    match text.as_bytes() {
        [b'\\', b'n' | b't' | b'r' | b'f', ..] => Some(&text[2..]),
        [b'\\', ..] => text.strip_prefix(VERTICAL_TAB),
        _ => text.strip_prefix(|c| trim.removes(c)),
    }
}

#[inline]
fn without_last_space(text: &str, trim: Trim) -> Option<&str> {
    let before = match text.as_bytes() {
        [.., b'\\', b'n' | b't' | b'r' | b'f'] => &text[..text.len() - 2],
        [.., b'b'] => text.strip_suffix(VERTICAL_TAB)?,
        _ => return text.strip_suffix(|c| trim.removes(c)),
    };
    // In `\\n`, what looks like the start of an escape is the end of another.
    let backslashes = before.bytes().rev().take_while(|&byte| byte == b'\\').count();
    backslashes.is_multiple_of(2).then_some(before)
}

/// The one space that JSON has no short escape for.
const VERTICAL_TAB: &str = r"\u000b";
