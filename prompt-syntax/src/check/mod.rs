//! The one checking stage: roles, then types.

mod declarations;
mod guards;
mod infer;
mod settle;
mod shapes;
mod tidy;

use crate::formats::Draft;
use crate::session::Session;
use crate::tree::Node;
use crate::{Settings, Template, roles};

/// The template, without its sources, unless a problem has been reported.
pub(crate) fn check(session: &mut Session<'_>, mut draft: Draft) -> Option<Template> {
    let roles = roles::resolve(session, &mut draft);
    if session.gave_up {
        return None;
    }
    let resumed = tidy::resumed_loops(&draft);
    tidy::nodes(&mut draft.body, &resumed);
    if let Settings::Computed { nodes, .. } = &mut draft.settings {
        tidy::nodes(nodes, &resumed);
    }
    let trim =
        draft.trim.filter(|&trim| roles.is_none() && tidy::trim_edges(&mut draft.body, trim));

    declarations::add_inputs(session, &draft.declared);
    let settings: &[Node] = match &draft.settings {
        Settings::Computed { nodes, .. } => nodes,
        Settings::Fixed(_) => &[],
    };
    let (mut shapes, inputs) = infer::infer(session, &draft, &[settings, &draft.body]);
    settle::settle(session, &mut shapes, draft.format);
    (!session.failed()).then(|| Template {
        sources: Vec::new(),
        format: draft.format,
        metadata: draft.metadata,
        settings: draft.settings,
        may_be_empty: roles.is_some() && !roles::always_has_message(&draft.body),
        body: draft.body,
        roles,
        trim,
        variables: std::mem::take(&mut session.scope.variables),
        inputs,
        shapes,
        terms: session.terms,
    })
}
