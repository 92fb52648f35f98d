//! Follows each input through members, loops, filters and assignments, noting how it is used.

use std::collections::{HashMap, HashSet};

use prompt_core::settings::Rule;
use prompt_core::{Data, Format};

use super::guards::{self, Guarded};
use super::shapes::{Flow, Provenance, Shapes, list_of};
use crate::filters::{Filter, Flow as Effect};
use crate::formats::Draft;
use crate::session::Session;
use crate::suggest::{self, brief, one_of};
use crate::tree::{Expr, ExprKind, For, If, Node, Operator, Origin, VariableId};
use crate::{Code, DeclaredType, Shape, ShapeId, Span, Uses, limits};

/// How often the body is walked in search of a fixed point. Real prompts need one or two rounds.
const ROUNDS: usize = 8;

/// The steps of following a value to one place that it may come from.
const FLOW_STEPS: usize = 4;

/// The steps of looking up the member `name` of one shape, which copies and hashes the name.
fn member_steps(name: &str) -> usize {
    48 + name.len() / 8
}

/// The shapes, and the one of each input.
pub(super) fn infer(
    session: &mut Session<'_>,
    draft: &Draft,
    programs: &[&[Node]],
) -> (Vec<Shape>, Vec<(VariableId, ShapeId)>) {
    let mut objects = HashSet::new();
    let mut round = 0;
    loop {
        round += 1;
        let flows = vec![Flow::new(); session.scope.variables.len()];
        let shapes = Shapes::knowing(objects);
        let mut walk = Walk {
            session,
            format: draft.format,
            shapes,
            flows,
            read: HashSet::new(),
            stale: None,
            guarded: Guarded::default(),
            problems: Vec::new(),
            passed: HashSet::new(),
        };
        let inputs = walk.declare(draft);
        for _ in 0..ROUNDS {
            (walk.stale, walk.problems) = (None, Vec::new());
            walk.read.clear();
            programs.iter().for_each(|program| walk.nodes(program));
            if walk.stale.is_none() {
                break;
            }
        }
        let Walk { mut shapes, stale, problems, .. } = walk;
        if let Some((span, message)) = shapes.refusal.take() {
            session.give_up(span, message);
        }
        if !shapes.learn_objects() || round == ROUNDS || session.gave_up {
            if let Some(span) = stale {
                session.give_up(
                    span,
                    "this variable takes too many forms for its type to be worked out".to_owned(),
                );
            }
            problems
                .into_iter()
                .for_each(|(code, span, message, help)| session.report(code, span, message, help));
            return (shapes.all, inputs);
        }
        objects = shapes.objects;
    }
}

struct Walk<'a, 's> {
    session: &'a mut Session<'s>,
    format: Format,
    shapes: Shapes,
    /// Where each variable's value may come from.
    flows: Vec<Flow>,
    /// The assigned variables that have been read in this round.
    read: HashSet<VariableId>,
    /// An assignment that widened a variable after it was read, which calls for another round.
    stale: Option<Span>,
    guarded: Guarded,
    /// The arguments of includes, which are needed only if the file needs them.
    passed: HashSet<VariableId>,
    problems: Vec<(Code, Span, String, String)>,
}

impl Walk<'_, '_> {
    fn declare(&mut self, draft: &Draft) -> Vec<(VariableId, ShapeId)> {
        let variables = &self.session.scope.variables;
        let mut ids: Vec<_> =
            (0..variables.len()).filter(|&id| variables[id].origin == Origin::Input).collect();
        // Declared inputs keep the order of their declarations, ahead of the rest.
        let roots = draft
            .declared
            .iter()
            .enumerate()
            .rev()
            .map(|(order, declared)| (declared.root(), order));
        let order: HashMap<_, _> = roots.collect();
        ids.sort_by_key(|&id| {
            order.get(variables[id].name.as_str()).copied().unwrap_or(usize::MAX)
        });
        for &id in &ids {
            let shape = self.shapes.add(
                &variables[id].name,
                variables[id].name.clone(),
                variables[id].span,
                None,
            );
            self.flows[id] = vec![Provenance { shape, lists: 0 }];
        }
        for declared in &draft.declared {
            let Some(root) = self.session.scope.find(declared.root()) else { continue };
            let steps = declared.path.split(['.', '[']).skip(1);
            let shape = steps.fold(self.flows[root][0].shape, |parent, step| match step {
                "]" => self.shapes.item(parent, declared.span),
                name => self.shapes.member(parent, name, declared.span),
            });
            self.shapes.all[shape].declared = Some(declared.clone());
            if declared.ty == DeclaredType::Object {
                self.shapes.objects.insert(declared.path.clone());
            }
            if declared.required {
                self.require(&[Provenance { shape, lists: 0 }], true);
            }
        }
        ids.into_iter().map(|id| (id, self.flows[id][0].shape)).collect()
    }

    fn has_ended(&self) -> bool {
        self.session.gave_up || self.shapes.refusal.is_some()
    }

    fn problem(&mut self, code: Code, span: Span, message: String, help: impl Into<String>) {
        self.problems.push((code, span, message, help.into()));
    }

    fn nodes(&mut self, nodes: &[Node]) {
        for node in nodes {
            if self.has_ended() {
                return;
            }
            match node {
                Node::Print(value) => drop(self.use_as(value, Uses::PRINTED)),
                Node::PrintOr(value, _) => {
                    drop(self.use_as(value, Uses::PRINTED.and(Uses::NULLABLE)))
                }
                Node::Mention(value) => drop(self.flow(value)),
                Node::Messages(list) => self.messages(list),
                Node::Setting(path, value) => self.setting(Rule::at(path), value),
                Node::If(block) => self.conditional(block),
                Node::For(block) => self.repetition(block),
                Node::Assign(variable, value) => {
                    let flow = self.flow(value);
                    self.store(*variable, flow, value.span);
                }
                Node::Capture(_, body) => self.nodes(body),
                Node::Bind(arguments, body) => {
                    for (variable, value) in arguments {
                        self.flows[*variable] = self.flow(value);
                        self.passed.insert(*variable);
                    }
                    self.nodes(body);
                }
                Node::Text(..)
                | Node::Markup(_)
                | Node::Kept(_)
                | Node::Break(_)
                | Node::Continue(_)
                | Node::Open(..)
                | Node::Close => {}
            }
        }
    }

    fn messages(&mut self, list: &Expr) {
        let flow = self.use_as(list, Uses::MESSAGES);
        let mut root = list;
        while let ExprKind::Member(base, _) = &root.kind {
            root = base;
        }
        let is_direct = matches!(root.kind, ExprKind::Variable(id) if !self.session.scope.variables[id].assigned);
        if !is_direct || !matches!(flow[..], [Provenance { lists: 0, .. }]) {
            self.problem(
                Code::UnsupportedType,
                list.span,
                "`messages` needs a list that the caller supplies".to_owned(),
                "select the messages in Rust, and name the variable here",
            );
        }
    }

    fn setting(&mut self, rule: Rule, value: &Expr) {
        let uses = match rule {
            Rule::Number(..) => Uses::NUMBER,
            Rule::Integer | Rule::Count => Uses::INTEGER,
            Rule::Any | Rule::Map | Rule::Texts => Uses::PRINTED,
            Rule::Text | Rule::Name | Rule::Pair(_) | Rule::Switch | Rule::Paths => Uses::TEXT,
        };
        let flow = self.use_as(value, uses);
        if rule == Rule::Texts {
            self.shapes.items(&flow, value.span);
        }
    }

    fn store(&mut self, variable: VariableId, flow: Flow, span: Span) {
        let known = &mut self.flows[variable];
        let before = known.len();
        known.extend(flow);
        known.sort_unstable();
        known.dedup();
        if known.len() > limits::NESTING || (known.len() > before && self.read.contains(&variable))
        {
            known.truncate(limits::NESTING);
            self.stale = Some(span);
        }
    }

    fn conditional(&mut self, block: &If) {
        let outer = self.guarded.len();
        for (condition, body) in &block.branches {
            self.use_as(condition, Uses::TESTED);
            let before = self.guarded.len();
            self.guard(condition, true);
            self.nodes(body);
            self.guarded.truncate(before);
            self.guard(condition, false);
        }
        self.nodes(&block.otherwise);
        self.guarded.truncate(outer);
    }

    fn guard(&mut self, condition: &Expr, outcome: bool) {
        let mut operands = Vec::new();
        guards::present(condition, outcome, &mut operands);
        for mut operand in operands {
            // Each step of a path is present if its end is, even where the end is a `size`.
            while let ExprKind::Member(base, _) | ExprKind::Index(base, _) = &operand.kind {
                operand = base;
            }
            if let ExprKind::Variable(variable) = operand.kind {
                self.flows[variable].iter().for_each(|from| self.guarded.add(from.shape));
            }
        }
    }

    fn repetition(&mut self, block: &For) {
        let list = self.use_as(&block.source, Uses::LISTED);
        for count in block.offset.iter().chain(&block.limit) {
            self.use_as(count, Uses::INTEGER);
        }
        self.flows[block.item] = self.shapes.items(&list, block.source.span);
        self.nodes(&block.body);
        self.nodes(&block.otherwise);
    }

    /// Notes that `flow` must be supplied and, with `holders`, that what holds it must be too.
    fn require(&mut self, flow: &[Provenance], holders: bool) {
        for from in flow {
            let mut next = Some(from.shape);
            while let Some(shape) = next.filter(|shape| !self.guarded.contains(*shape)) {
                self.shapes.all[shape].required = true;
                // What each item must have says nothing about whether there is a list.
                let is_member = |parent: &ShapeId| self.shapes.all[*parent].item != Some(shape);
                next = self.shapes.all[shape].parent.filter(|parent| holders && is_member(parent));
            }
        }
    }

    fn use_as(&mut self, value: &Expr, uses: Uses) -> Flow {
        let flow = self.flow(value);
        self.shapes.mark(&flow, uses);
        flow
    }

    fn flow(&mut self, value: &Expr) -> Flow {
        let flow = self.sources(value);
        let steps_each = match &value.kind {
            ExprKind::Member(_, name) => member_steps(name),
            _ => FLOW_STEPS,
        };
        self.session.spend(FLOW_STEPS + flow.len() * steps_each, value.span);
        if self.has_ended() { Flow::new() } else { flow }
    }

    fn sources(&mut self, value: &Expr) -> Flow {
        let flow = match &value.kind {
            ExprKind::Variable(variable) => return self.variable(*variable, value),
            ExprKind::Member(base, name) => self.member(base, name, value.span),
            ExprKind::Index(base, index) => {
                self.use_as(index, Uses::INTEGER);
                let list = self.use_as(base, Uses::LISTED);
                self.shapes.items(&list, value.span)
            }
            ExprKind::Filter(filter, input, arguments) => {
                return self.filter(filter, input, arguments);
            }
            ExprKind::Compare(operator, left, right) => {
                self.compare(*operator, left, right);
                self.compare(
                    if *operator == Operator::Contains { Operator::Equal } else { *operator },
                    right,
                    left,
                );
                Flow::new()
            }
            ExprKind::Range(first, last) => self.each([&**first, last], Uses::INTEGER),
            ExprKind::Not(inner) => self.each([&**inner], Uses::TESTED),
            ExprKind::All(terms) | ExprKind::Any(terms) => self.each(terms, Uses::TESTED),
            ExprKind::Literal(_) | ExprKind::Loop(..) => Flow::new(),
        };
        if !value.lenient {
            self.require(&flow, false);
        }
        flow
    }

    fn each<'e>(&mut self, operands: impl IntoIterator<Item = &'e Expr>, uses: Uses) -> Flow {
        operands.into_iter().for_each(|operand| drop(self.use_as(operand, uses)));
        Flow::new()
    }

    fn variable(&mut self, id: VariableId, value: &Expr) -> Flow {
        let variable = &self.session.scope.variables[id];
        let flow = self.flows[id].clone();
        if variable.assigned {
            self.read.insert(id);
        }
        match variable.origin {
            _ if value.lenient => {}
            Origin::Input => self.require(&flow[..1], false),
            Origin::Bound if self.passed.contains(&id) => self.require(&flow, true),
            Origin::Local if !variable.assigned => {
                let name = brief(&variable.name);
                let help = format!(
                    "add `{name}: {name}` to the `render` tag, or use `include`, which shares all variables"
                );
                self.problem(
                    Code::MissingPlaceholder,
                    value.span,
                    format!("`{name}` isn't passed to this file"),
                    help,
                );
            }
            Origin::Bound | Origin::Local => {}
        }
        flow
    }

    fn member(&mut self, base: &Expr, name: &str, span: Span) -> Flow {
        let holder = match &base.kind {
            // A number has no members, so this `size` is a member itself.
            ExprKind::Member(object, size) if size == "size" => {
                let objects = self.flow(object);
                self.shapes.real_members(&objects, size, base.span)
            }
            _ => self.flow(base),
        };
        if !matches!(self.format, Format::Output | Format::Liquid) {
            return self.shapes.real_members(&holder, name, span);
        }
        let is_unset = matches!(base.kind, ExprKind::Variable(id) if self.session.scope.variables[id].origin == Origin::Local && !self.session.scope.variables[id].assigned);
        if !matches!(name, "size" | "first" | "last")
            && !is_unset
            && holder.iter().all(|from| from.lists > 0)
        {
            let message = format!(
                "`{}` has no member `{}`",
                brief(self.session.slice(base.span)),
                brief(name)
            );
            self.problem(
                Code::UnsupportedType,
                span,
                message,
                "only what the caller supplies has members; lists have `size`, `first` and `last`",
            );
        }
        let members = self.shapes.members(&holder, name, span);
        let objects: Flow = holder
            .into_iter()
            .filter(|from| !self.shapes.all[from.shape].members.is_empty())
            .collect();
        self.shapes.mark(&objects, Uses::DOTTED);
        members
    }

    /// Notes what comparing `operand` with `other` says about `operand`.
    fn compare(&mut self, operator: Operator, operand: &Expr, other: &Expr) {
        let uses = match (operator, other.as_literal()) {
            (Operator::Contains, _) => Uses::COMPARED,
            (_, Some(Data::Nil)) => Uses::NULLABLE,
            (_, Some(Data::Empty | Data::Blank)) => Uses::SIZED,
            (_, Some(literal)) => use_beside(literal),
            (_, None) if matches!(other.kind, ExprKind::Loop(..)) => Uses::INTEGER,
            (Operator::Equal, None) => Uses::COMPARED,
            (_, None) => Uses::NUMBER,
        };
        let flow = self.use_as(operand, uses);
        if let (Operator::Equal, Some(Data::Text(text)), [Provenance { shape, lists: 0 }]) =
            (operator, other.as_literal(), &flow[..])
        {
            let (path, choices) =
                (&self.shapes.all[*shape].path, self.shapes.all[*shape].choices());
            self.session.spend(choices.len(), other.span);
            if !choices.is_empty() && !choices.iter().any(|choice| choice == text) {
                self.session.spend(suggest::steps(text, choices.len()), other.span);
                let choices: Vec<_> = choices.iter().map(String::as_str).collect();
                let (message, help) =
                    (format!("`{path}` is never `{}`", brief(text)), one_of(text, &choices));
                self.problem(Code::InvalidValue, other.span, message, help);
            }
        }
    }

    fn filter(&mut self, filter: &Filter, input: &Expr, arguments: &[Expr]) -> Flow {
        let flow = self.flow(input);
        let mut given: Vec<_> = arguments
            .iter()
            .zip(filter.arguments)
            .map(|(argument, &uses)| self.use_as(argument, uses))
            .collect();
        let literal = |index: usize| arguments.get(index).and_then(Expr::as_literal);
        let span = input.span;
        match filter.flow {
            Effect::Writes(uses) | Effect::Computes(uses) => {
                self.shapes.mark(&flow, uses);
                return Flow::new();
            }
            Effect::Default => {
                let nullable = if input.lenient { Uses::NULLABLE } else { Uses::NONE };
                let number_or_flag = literal(0)
                    .filter(|value| value.as_str().is_none())
                    .map_or(Uses::NONE, use_beside);
                self.shapes.mark(&flow, nullable.and(Uses::SIZED).and(number_or_flag));
                return flow
                    .into_iter()
                    .chain(given.into_iter().next().into_iter().flatten())
                    .collect();
            }
            Effect::Slices => {
                self.shapes.mark(&flow, Uses::SIZED);
                return flow;
            }
            _ => {}
        }
        let mut items = self.shapes.items(&flow, span);
        let key = literal(0).and_then(Data::as_str).filter(|_| filter.is_keyed());
        let mut keyed = items.clone();
        for name in key.into_iter().flat_map(|path| path.split('.')) {
            self.session.spend(keyed.len() * member_steps(name), span);
            keyed = self.shapes.members(&keyed, name, arguments[0].span);
        }
        let uses = match filter.flow {
            Effect::Joins => Uses::PRINTED,
            Effect::Sums => Uses::NUMBER,
            Effect::Arranges(uses) => uses,
            Effect::Selects | Effect::Finds | Effect::Locates if arguments.len() == 1 => {
                Uses::TESTED
            }
            Effect::Selects | Effect::Finds | Effect::Locates => {
                literal(1).map_or(Uses::COMPARED, use_beside)
            }
            _ => Uses::NONE,
        };
        self.shapes.mark(&keyed, uses);
        match filter.flow {
            Effect::Concatenates => {
                items.extend(self.shapes.items(&given.swap_remove(0), span));
                list_of(items)
            }
            Effect::Arranges(_) | Effect::Selects => list_of(items),
            Effect::Maps => list_of(keyed),
            Effect::Finds | Effect::Picks => items,
            _ => Flow::new(),
        }
    }
}

/// The use of a value that stands beside, or stands in for, `literal`.
fn use_beside(literal: &Data<'_>) -> Uses {
    match literal {
        Data::Text(_) => Uses::TEXT,
        Data::Int(_) | Data::Float(_) => Uses::NUMBER,
        Data::Bool(_) => Uses::BOOL,
        _ => Uses::NULLABLE,
    }
}
