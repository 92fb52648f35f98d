//! The only `unsafe` code in the crate: a text buffer that can start on the stack.
//!
//! Sizes from [`Body::measure`] are only hints. Every write checks the room itself, so a body or
//! a value that writes more, less or other text than it measured is harmless.

use std::mem::MaybeUninit;
use std::ops::Range;
use std::{ptr, slice, str};

use prompt_core::Trim;

use super::{Body, Edges, Sink};
use crate::Result;

/// Output up to this size is written once, on the stack, and then copied to a string of its size.
const SCRATCH_BYTES: usize = 16 << 10;
/// A value this long moves the output off the stack at once: measuring is then cheaper than copying twice.
const LONG_VALUE: usize = 512;

/// Text being written.
///
/// `start` points to `capacity` bytes that only this buffer uses, of which the first `len` are
/// valid UTF-8. They are `string`'s allocation unless `on_stack`, in which case `string` is empty.
pub struct Buffer<'a> {
    start: *mut u8,
    len: usize,
    capacity: usize,
    on_stack: bool,
    string: &'a mut String,
    /// What to measure when the room first runs out, and where its output starts.
    unmeasured: Option<(&'a dyn Body, usize)>,
}

impl Buffer<'_> {
    /// Runs `write` at the end of `string`, which is left as it was on an error.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn append(
        string: &mut String,
        body: Option<&dyn Body>,
        write: impl FnOnce(&mut Buffer<'_>) -> Result,
    ) -> Result {
        let len = string.len();
        // SAFETY: no bytes are changed here. The pointer of the `Vec`, unlike that of the `str`, covers the spare room.
        let start = unsafe { string.as_mut_vec() }.as_mut_ptr();
        let mut buffer = Buffer {
            start,
            len,
            capacity: string.capacity(),
            on_stack: false,
            string,
            unmeasured: body.map(|body| (body, len)),
        };
        let result = write(&mut buffer);
        buffer.commit();
        result.inspect_err(|_| string.truncate(len))
    }

    pub(super) fn by_scratch(body: &dyn Body) -> Result<String> {
        let mut scratch = [MaybeUninit::<u8>::uninit(); SCRATCH_BYTES];
        let mut string = String::new();
        let mut buffer = Buffer {
            start: scratch.as_mut_ptr().cast(),
            len: 0,
            capacity: SCRATCH_BYTES,
            on_stack: true,
            string: &mut string,
            unmeasured: Some((body, 0)),
        };
        body.fill(&mut buffer)?;
        if buffer.on_stack {
            return Ok(buffer.as_str().to_owned());
        }
        buffer.commit();
        Ok(string)
    }

    #[inline]
    pub(crate) fn as_str(&self) -> &str {
        // SAFETY: the type's invariant.
        unsafe { str::from_utf8_unchecked(slice::from_raw_parts(self.start, self.len)) }
    }

    /// Makes `string` hold what has been written.
    #[inline]
    fn commit(&mut self) {
        if !self.on_stack {
            // SAFETY: the first `len` bytes of this allocation are valid UTF-8.
            unsafe { self.string.as_mut_vec().set_len(self.len) };
        }
    }

    /// Points the buffer at `string` again after that has changed.
    #[inline]
    fn adopt(&mut self) {
        (self.len, self.capacity, self.on_stack) =
            (self.string.len(), self.string.capacity(), false);
        // SAFETY: no bytes are changed here.
        self.start = unsafe { self.string.as_mut_vec() }.as_mut_ptr();
    }

    /// Makes room on the heap for at least `more` bytes.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, more: usize) {
        let measured = self
            .unmeasured
            .take()
            .map_or(0, |(body, start)| start.saturating_add(body.measure().bytes));
        let total = measured.max(self.len + more);
        if self.on_stack {
            let mut moved = String::with_capacity(total);
            moved.push_str(self.as_str());
            *self.string = moved;
        } else {
            self.commit();
            self.string.reserve(total - self.len);
        }
        self.adopt();
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn push(&mut self, text: &str) {
        if text.len() > self.capacity - self.len {
            self.grow(text.len());
        }
        let len = self.len;
        // SAFETY: there is room for `text`, which can't be part of a buffer that is borrowed mutably.
        unsafe { copy(text.as_bytes(), self.start.add(len)) };
        self.len = len + text.len();
    }

    /// Keeps, of what follows `from`, only `remainder`.
    #[inline]
    pub(crate) fn cut(&mut self, from: usize, remainder: Range<usize>) {
        let text = self.as_str();
        assert!(
            from <= remainder.start
                && text.is_char_boundary(from)
                && text.get(remainder.clone()).is_some()
        );
        if from < remainder.start {
            // SAFETY: both ranges are within the written text, and start and end between characters.
            unsafe {
                ptr::copy(self.start.add(remainder.start), self.start.add(from), remainder.len())
            };
        }
        self.len = from + remainder.len();
    }

    /// Writes `text` escaped for JSON, without quotes. It needs room for six times its length.
    #[cfg(feature = "request")]
    pub(crate) fn push_escaped(&mut self, text: &str) {
        if self.on_stack {
            self.grow(text.len());
        }
        // The escaper always writes quotes. The first is made to land on our last byte, which is then put back.
        let Some(&last) = self.as_str().as_bytes().last().filter(|last| last.is_ascii()) else {
            let quoted = json_escape_simd::escape(text);
            return self.push(&quoted[1..quoted.len() - 1]);
        };
        self.commit();
        // SAFETY: each step leaves valid UTF-8, as it adds escaped UTF-8 or removes or replaces an ASCII byte.
        let bytes = unsafe { self.string.as_mut_vec() };
        bytes.pop();
        json_escape_simd::escape_into(text, bytes);
        bytes.pop();
        bytes[self.len - 1] = last;
        self.adopt();
    }
}

/// Copies `source` to `target`. Short texts, which most values are, take two moves instead of a call.
///
/// # Safety
/// `target` must be valid for writing `source.len()` bytes, and apart from `source`.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn copy(source: &[u8], target: *mut u8) {
    let (len, source) = (source.len(), source.as_ptr());
    // SAFETY: each arm reads and writes only at offsets below `len`.
    unsafe {
        let both_ends = |width: usize| {
            ptr::copy_nonoverlapping(source, target, width);
            ptr::copy_nonoverlapping(source.add(len - width), target.add(len - width), width);
        };
        match len {
            33.. => ptr::copy_nonoverlapping(source, target, len),
            16.. => both_ends(16),
            8.. => both_ends(8),
            4.. => both_ends(4),
            2.. => both_ends(2),
            1 => *target = *source,
            0 => {}
        }
    }
}

impl Sink for Buffer<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn str(&mut self, text: &str) {
        if text.len() >= LONG_VALUE && self.on_stack {
            self.grow(text.len());
        }
        self.push(text);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn text(&mut self, text: super::Text) {
        self.push(super::plain(text));
    }

    #[inline]
    fn word(&mut self, word: &str) {
        self.push(word);
    }

    #[inline]
    fn position(&self) -> usize {
        self.len
    }

    #[inline]
    fn trim(&mut self, edges: &Edges, trim: Trim) {
        self.cut(edges.start, edges.plain_remainder(self.as_str(), trim));
    }
}
