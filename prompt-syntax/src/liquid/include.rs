//! `include` and `render`, which put another file's tree in place.

use prompt_core::Data;

use super::cursor::{Read, mistake};
use super::expression::Reader;
use super::lexer::Token;
use crate::session::Session;
use crate::tree::{Expr, Node, Origin, VariableId};
use crate::{Code, FileName, Source, Span, formats, limits, project};

/// A failed read searches the folder for a name to suggest.
const FAILED_READ_STEPS: usize = 50_000;

/// With `isolated`, as for `render`, the file sees only its arguments.
pub(super) fn read(reader: &mut Reader<'_, '_>, token: Token, isolated: bool) -> Read<Vec<Node>> {
    let start = reader.cursor.here();
    let Some(written) = reader.cursor.string()? else {
        return mistake(
            Code::Syntax,
            token.span,
            "the path must be in quotes",
            "files are read at compile time, so a value can't choose one; use `if` or `case`",
        );
    };
    let path_span = reader.cursor.since(start);
    let mut arguments = Vec::new();
    loop {
        reader.cursor.eat(",");
        let Some((name, span)) = reader.cursor.label() else { break };
        let mut value = reader.operand()?;
        // Whether the value is needed depends on what the file does with it.
        value.relax();
        arguments.push((reader.session.scope.add(&name, span, Origin::Bound), value));
    }
    if !reader.cursor.is_done() {
        return mistake(
            Code::Syntax,
            reader.cursor.here().part(0..1),
            "expected an argument",
            "pass values as `name: value`, and repeat a file with `for`",
        );
    }
    let session = &mut *reader.session;
    let file = load(session, &written, path_span)?;
    if session.gave_up {
        return Ok(Vec::new());
    }
    let names: Vec<_> = arguments.iter().map(|argument| argument.0).collect();
    let mut body = if isolated {
        isolated_body(session, file, &names)
    } else {
        shared_body(session, file, &names)
    };
    // The tag's own line break is gone, and the file may lack one.
    if token.had_own_line && !session.sources[file].text.ends_with('\n') {
        body.push(Node::Text("\n".to_owned(), token.span));
    }
    // An argument that the file assigns to is one of its variables.
    let (assigned, bound): (Vec<_>, Vec<_>) =
        arguments.into_iter().partition(|argument| session.scope.variables[argument.0].assigned);
    body.splice(..0, assigned.into_iter().map(|(variable, value)| Node::Assign(variable, value)));
    Ok(if bound.is_empty() { body } else { vec![Node::Bind(bound, body)] })
}

fn shared_body(session: &mut Session<'_>, file: usize, names: &[VariableId]) -> Vec<Node> {
    session.scope.bind(names);
    let body = body(session, file);
    session.scope.unbind(names);
    body
}

fn isolated_body(session: &mut Session<'_>, file: usize, names: &[VariableId]) -> Vec<Node> {
    let outer = session.scope.isolate(names);
    let mut body = body(session, file);
    // In a loop, the file starts afresh each time.
    let reset = |variable| Node::Assign(variable, Expr::literal(Data::Nil, Span::new(file, 0..0)));
    body.splice(..0, session.scope.locals().into_iter().map(reset));
    session.scope.frame = outer;
    body
}

fn body(session: &mut Session<'_>, file: usize) -> Vec<Node> {
    let whole = session.whole(file);
    let text = formats::split_optional(session, whole).map_or(whole, |parts| parts.body);
    session.reading.push(file);
    let is_liquid = FileName::of(&session.sources[file].path).is_some_and(FileName::is_liquid);
    let nodes = if is_liquid {
        super::parse(session, text, true)
    } else {
        formats::plain_body(session, text, &[])
    };
    session.reading.pop();
    nodes
}

/// The index of the file among the session's sources.
fn load(session: &mut Session<'_>, written: &str, span: Span) -> Read<usize> {
    let refuse = |problem: Box<crate::Diagnostic>| {
        mistake(problem.code, span, problem.message, problem.help)
    };
    let Some(mut path) = project::resolve(&session.sources[span.file()].path, written) else {
        return refuse(project::traversal(written));
    };
    match FileName::of(&path) {
        None if !written.rsplit('/').next().is_some_and(|name| name.contains('.')) => {
            path.push_str(".liquid")
        }
        Some(name) if name.is_liquid() || name.is_plain() => {}
        _ => {
            return mistake(
                Code::UnknownFormat,
                span,
                format!("`{path}` can't be included"),
                "include a `.liquid`, `.md` or `.txt` file",
            );
        }
    }
    let file = match session.files_read.get(&path) {
        Some(&file) => file,
        None => {
            match session.files.read(&path) {
                Ok(text) => session.sources.push(Source::new(&path, &text)),
                Err(problem) => {
                    session.spend(FAILED_READ_STEPS, span);
                    return refuse(problem);
                }
            }
            session.files_read.insert(path.clone(), session.sources.len() - 1);
            session.sources.len() - 1
        }
    };
    if let Some(first) = session.reading.iter().position(|&open| open == file) {
        let chain: Vec<_> = session.reading[first..]
            .iter()
            .chain([&file])
            .map(|&open| session.sources[open].path.as_str())
            .collect();
        return mistake(
            Code::IncludeCycle,
            span,
            format!("the includes form a cycle: {}", chain.join(" -> ")),
            "move what the files share into another file",
        );
    }
    session.included_bytes += session.sources[file].text.len();
    if session.reading.len() > limits::INCLUDE_DEPTH {
        session.give_up(
            span,
            format!("includes nest deeper than the limit of {}", limits::INCLUDE_DEPTH),
        );
    } else if session.included_bytes > limits::INCLUDE_BYTES {
        session.give_up(
            span,
            format!(
                "the includes add up to more than the limit of {} MiB",
                limits::INCLUDE_BYTES >> 20
            ),
        );
    }
    Ok(file)
}
