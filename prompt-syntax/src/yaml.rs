//! YAML 1.2 as a tree that keeps each node's place in the file.

use std::collections::{HashMap, HashSet};

use prompt_core::Data;
use saphyr_parser::{Event, Parser, ScalarStyle};

use crate::session::Session;
use crate::suggest::{brief, one_of};
use crate::{Code, Span, limits};

#[derive(Clone, Debug)]
pub(crate) struct Yaml {
    pub value: Value,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Scalar(Data<'static>, ScalarStyle),
    List(Vec<Yaml>),
    Map(Vec<Field>),
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub key: String,
    pub key_span: Span,
    pub value: Yaml,
}

/// Why a text isn't YAML that we take: the code, the place and the message.
pub(crate) type Fault = (Code, Span, String);

/// Reads the YAML at `span`, reporting what is wrong with it.
pub(crate) fn read(session: &mut Session<'_>, span: Span) -> Option<Yaml> {
    match parse(session.slice(span), span) {
        Ok(yaml) => {
            yaml.each_repeated_key(&|_| 0, &mut |field| {
                report_repeated(session, &field.key, field.key_span)
            });
            Some(yaml)
        }
        Err(fault) => {
            report(session, fault);
            None
        }
    }
}

pub(crate) fn report(session: &mut Session<'_>, (code, span, message): Fault) {
    let help = match code {
        Code::Limit => "move large or deep data out of the front matter",
        _ => "put text that holds `: `, ` #` or brackets in quotes, and indent with spaces",
    };
    session.report(code, span, message, help);
}

pub(crate) fn report_repeated(session: &mut Session<'_>, key: &str, span: Span) {
    session.report(
        Code::DuplicateKey,
        span,
        format!("`{}` is given twice", brief(key)),
        "remove one of them",
    );
}

/// Parses `text`, giving spans as if it stood at `at`. An empty document is nil.
pub(crate) fn parse(text: &str, at: Span) -> Result<Yaml, Fault> {
    if text.len() > limits::FRONT_MATTER_BYTES {
        let message =
            format!("the YAML is over the limit of {} KiB", limits::FRONT_MATTER_BYTES >> 10);
        return Err((Code::Limit, at.part(0..0), message));
    }
    // The parser would take a NUL for the end of the text.
    if let Some(offset) = text.find('\0') {
        return Err((
            Code::FrontMatter,
            at.part(offset..offset + 1),
            "invalid YAML: a NUL character".into(),
        ));
    }
    let offsets = if text.is_ascii() {
        Vec::new()
    } else {
        text.char_indices().map(|(offset, _)| offset).collect()
    };
    let mut reader = Reader {
        parser: Parser::new_from_str(text),
        text,
        at,
        offsets,
        anchors: HashMap::new(),
        nodes: 0,
        anchored: 0,
        deepest: 0,
    };
    let mut document = None;
    loop {
        match reader.next()? {
            (Event::StreamEnd, _) => break,
            (
                Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd | Event::Nothing,
                _,
            ) => {}
            (_, span) if document.is_some() => {
                return Err((Code::FrontMatter, span, "invalid YAML: a second document".into()));
            }
            (event, span) => document = Some(reader.node(event, span, 0)?),
        }
    }
    Ok(document.unwrap_or(Yaml {
        value: Value::Scalar(Data::Nil, ScalarStyle::Plain),
        span: at.part(0..0),
    }))
}

struct Anchor {
    yaml: Yaml,
    nodes: usize,
    height: usize,
}

struct Reader<'a> {
    parser: Parser<'a, saphyr_parser::StrInput<'a>>,
    text: &'a str,
    at: Span,
    /// The byte offset of each character, as the parser counts characters. Empty for ASCII.
    offsets: Vec<usize>,
    anchors: HashMap<usize, Anchor>,
    nodes: usize,
    /// The nodes in `anchors`, which holds one again for each anchor around it.
    anchored: usize,
    deepest: usize,
}

impl<'a> Reader<'a> {
    fn span(&self, start: usize, end: usize) -> Span {
        let offset = |index: usize| match self.offsets.is_empty() {
            true => index.min(self.text.len()),
            false => self.offsets.get(index).copied().unwrap_or(self.text.len()),
        };
        self.at.part(offset(start)..offset(end.max(start)))
    }

    fn next(&mut self) -> Result<(Event<'a>, Span), Fault> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => Ok((event, self.span(span.start.index(), span.end.index()))),
            Some(Err(error)) => {
                let span = self.span(error.marker().index(), error.marker().index() + 1);
                if error.info().contains("recursion limit") {
                    return Err(too_deep(span));
                }
                Err((Code::FrontMatter, span, format!("invalid YAML: {}", error.info())))
            }
            None => Ok((Event::StreamEnd, self.at)),
        }
    }

    fn spend(&mut self, nodes: usize, depth: usize, span: Span) -> Result<(), Fault> {
        self.nodes += nodes;
        self.deepest = self.deepest.max(depth);
        if self.nodes.max(self.anchored) > limits::YAML_NODES {
            return Err((
                Code::Limit,
                span,
                format!("the YAML is over the limit of {} nodes", limits::YAML_NODES),
            ));
        }
        if depth > limits::NESTING { Err(too_deep(span)) } else { Ok(()) }
    }

    fn node(&mut self, event: Event<'a>, span: Span, depth: usize) -> Result<Yaml, Fault> {
        let (nodes_before, deepest_before) = (self.nodes, std::mem::take(&mut self.deepest));
        self.spend(1, depth, span)?;
        let (value, anchor) = match event {
            Event::Scalar(text, style, anchor, tag) => {
                // Long text weighs more, or aliases of it would be cheap in nodes and huge in bytes.
                self.spend(text.len() / 64, depth, span)?;
                let is_text =
                    style != ScalarStyle::Plain || tag.is_some_and(|tag| tag.suffix == "str");
                let typed = if is_text { None } else { plain_scalar(&text) };
                (Value::Scalar(typed.unwrap_or_else(|| text.into_owned().into()), style), anchor)
            }
            Event::SequenceStart(anchor, _) => (Value::List(self.children(depth)?), anchor),
            Event::MappingStart(anchor, _) => {
                let children = self.children(depth)?;
                (Value::Map(self.fields(children)), anchor)
            }
            Event::Alias(id) if self.anchors.contains_key(&id) => {
                self.spend(self.anchors[&id].nodes, depth + self.anchors[&id].height, span)?;
                (self.anchors[&id].yaml.value.clone(), 0)
            }
            _ => {
                return Err((
                    Code::FrontMatter,
                    span,
                    "invalid YAML: an alias refers to a node that holds it".into(),
                ));
            }
        };
        let yaml = Yaml { value, span };
        if anchor != 0 {
            let (nodes, height) = (self.nodes - nodes_before, self.deepest - depth);
            self.anchored += nodes;
            self.spend(0, depth, span)?;
            self.anchors.insert(anchor, Anchor { yaml: yaml.clone(), nodes, height });
        }
        self.deepest = self.deepest.max(deepest_before);
        Ok(yaml)
    }

    fn children(&mut self, depth: usize) -> Result<Vec<Yaml>, Fault> {
        let mut children = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd | Event::MappingEnd, _) => return Ok(children),
                (event, span) => children.push(self.node(event, span, depth + 1)?),
            }
        }
    }

    /// Pairs keys with values, and merges in what `<<` names.
    fn fields(&self, children: Vec<Yaml>) -> Vec<Field> {
        let (mut fields, mut merged) = (Vec::new(), Vec::new());
        let mut children = children.into_iter();
        while let (Some(key), Some(mut value)) = (children.next(), children.next()) {
            let name = match key.as_str() {
                Some(name) => name,
                None => {
                    &self.text[key.span.start() - self.at.start()..key.span.end() - self.at.start()]
                }
            };
            if value.is_nil() {
                value.span = key.span;
            }
            match value.value {
                Value::Map(others) if name == "<<" => merged.extend(others),
                Value::List(maps) if name == "<<" => {
                    merged.extend(maps.iter().flat_map(Yaml::fields).cloned())
                }
                _ => fields.push(Field { key: name.to_owned(), key_span: key.span, value }),
            }
        }
        if !merged.is_empty() {
            let mut taken: HashSet<_> = fields.iter().map(|field| field.key.clone()).collect();
            merged.retain(|field| taken.insert(field.key.clone()));
            fields.splice(..0, merged);
        }
        fields
    }
}

pub(crate) fn too_deep(span: Span) -> Fault {
    (Code::Limit, span, format!("the YAML nests deeper than the limit of {}", limits::NESTING))
}

/// The value of an unquoted scalar under YAML's core schema, unless that is a string.
fn plain_scalar(text: &str) -> Option<Data<'static>> {
    let radix = |prefix, radix| i128::from_str_radix(text.strip_prefix(prefix)?, radix).ok();
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Some(Data::Nil),
        "true" | "True" | "TRUE" => Some(Data::Bool(true)),
        "false" | "False" | "FALSE" => Some(Data::Bool(false)),
        _ => match text.parse().ok().or_else(|| radix("0x", 16)).or_else(|| radix("0o", 8)) {
            Some(number) => Some(Data::Int(number)),
            None => text.parse().ok().filter(|number: &f64| number.is_finite()).map(Data::Float),
        },
    }
}

impl Yaml {
    pub fn scalar(&self) -> Option<&Data<'static>> {
        match &self.value {
            Value::Scalar(value, _) => Some(value),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        self.scalar()?.as_str()
    }

    pub fn is_nil(&self) -> bool {
        self.scalar().is_some_and(Data::is_nil)
    }

    pub fn fields(&self) -> &[Field] {
        match &self.value {
            Value::Map(fields) => fields,
            _ => &[],
        }
    }

    pub fn field(&self, key: &str) -> Option<&Field> {
        self.fields().iter().find(|field| field.key == key)
    }

    /// Whether `test` holds for this node and all inside it.
    pub fn all(&self, test: &dyn Fn(&Yaml) -> bool) -> bool {
        test(self)
            && self
                .items()
                .iter()
                .chain(self.fields().iter().map(|field| &field.value))
                .all(|child| child.all(test))
    }

    pub fn items(&self) -> &[Yaml] {
        match &self.value {
            Value::List(items) => items,
            _ => &[],
        }
    }

    /// The strings, if this is a list of them.
    pub fn as_strings(&self) -> Option<Vec<String>> {
        let Value::List(items) = &self.value else { return None };
        items.iter().map(|item| item.as_str().map(str::to_owned)).collect()
    }

    pub fn to_data(&self) -> Data<'static> {
        match &self.value {
            Value::Scalar(value, _) => value.clone(),
            Value::List(items) => Data::List(items.iter().map(Yaml::to_data).collect()),
            Value::Map(fields) => Data::Map(
                fields
                    .iter()
                    .map(|field| (field.key.clone().into(), field.value.to_data()))
                    .collect(),
            ),
        }
    }

    /// The fields, after reporting `what` if this is neither a mapping nor empty.
    pub fn expect_fields(&self, session: &mut Session<'_>, what: &str) -> &[Field] {
        if !matches!(self.value, Value::Map(_)) && !self.is_nil() {
            session.report(
                Code::InvalidValue,
                self.span,
                format!("{what} must be a mapping"),
                "write one `key: value` a line",
            );
        }
        self.fields()
    }

    /// Calls `found` for each key that its mapping already has in the same `region`.
    pub fn each_repeated_key(&self, region: &dyn Fn(Span) -> usize, found: &mut dyn FnMut(&Field)) {
        self.items().iter().for_each(|item| item.each_repeated_key(region, found));
        let mut seen = HashSet::new();
        for field in self.fields() {
            if !seen.insert((region(field.key_span), &field.key)) {
                found(field);
            }
            field.value.each_repeated_key(region, found);
        }
    }
}

impl Field {
    pub fn report_unknown(&self, session: &mut Session<'_>, known: &[&str]) {
        session.report(
            Code::UnknownKey,
            self.key_span,
            format!("unknown key `{}`", brief(&self.key)),
            one_of(&self.key, known),
        );
    }

    /// Passes `value` on, reporting what was `expected` if there is none.
    pub fn expect<T>(
        &self,
        session: &mut Session<'_>,
        value: Option<T>,
        expected: &str,
    ) -> Option<T> {
        if value.is_none() {
            let needs_quotes = expected.starts_with("a string")
                && self.value.as_str().is_none()
                && !self.value.is_nil();
            let help = if needs_quotes {
                "put the value in quotes"
            } else {
                "change the value, or remove the key"
            };
            session.report(
                Code::InvalidValue,
                self.value.span,
                format!("`{}` must be {expected}", brief(&self.key)),
                help,
            );
        }
        value
    }

    pub fn expect_text(&self, session: &mut Session<'_>) -> Option<String> {
        let text = self.value.as_str().filter(|text| !text.is_empty());
        self.expect(session, text.map(str::to_owned), "a string that isn't empty")
    }

    pub fn expect_texts(&self, session: &mut Session<'_>) -> Vec<String> {
        let texts =
            self.value.as_strings().filter(|texts| texts.iter().all(|text| !text.is_empty()));
        self.expect(session, texts, "a list of strings, such as `[a, b]`").unwrap_or_default()
    }
}
