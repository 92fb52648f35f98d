//! XML's five named entities, and numeric ones.

use crate::Span;
use crate::tree::Node;

/// Calls `piece` with each run of plain text and the character of the entity after it.
fn split(text: &str, mut piece: impl FnMut(&str, Option<char>)) {
    let mut written = 0;
    for (start, _) in text.match_indices('&') {
        if let Some((c, length)) = entity(&text[start + 1..]) {
            piece(&text[written..start], Some(c));
            written = start + 1 + length;
        }
    }
    piece(&text[written..], None);
}

/// The character of the entity that `text` starts with, after its `&`, and its length.
fn entity(text: &str) -> Option<(char, usize)> {
    let end = text.bytes().take(12).position(|byte| byte == b';')?;
    let c = match &text[..end] {
        "lt" => '<',
        "gt" => '>',
        "amp" => '&',
        "quot" => '"',
        "apos" => '\'',
        name => {
            let number = name.strip_prefix('#').filter(|number| !number.contains('+'))?;
            let (digits, radix) =
                number.strip_prefix(['x', 'X']).map_or((number, 10), |hex| (hex, 16));
            char::from_u32(u32::from_str_radix(digits, radix).ok()?)
                .filter(|&c| c != '\0')
                .unwrap_or(char::REPLACEMENT_CHARACTER)
        }
    };
    Some((c, end + 1))
}

pub(crate) fn decode_entities(text: &str) -> String {
    let mut decoded = String::with_capacity(text.len());
    split(text, |plain, entity| {
        decoded.push_str(plain);
        decoded.extend(entity);
    });
    decoded
}

/// Adds `text` with its entities decoded. White space from an entity is set apart, as trimming spares it.
pub(super) fn push_decoded(text: &str, span: Span, nodes: &mut Vec<Node>) {
    let mut pending = String::new();
    // Only the first and the last such space can be at an edge, so one node takes all between them.
    let mut kept = None;
    split(text, |plain, entity| {
        pending.push_str(plain);
        let start = pending.len();
        pending.extend(entity);
        if entity.is_some_and(prompt_core::is_js_space) {
            kept = Some((kept.map_or(start, |(first, _)| first), pending.len()));
        }
    });
    match kept {
        Some((start, end)) => nodes.extend([
            Node::Text(pending[..start].to_owned(), span),
            Node::Kept(pending[start..end].to_owned()),
            Node::Text(pending[end..].to_owned(), span),
        ]),
        None => nodes.push(Node::Text(pending, span)),
    }
}
