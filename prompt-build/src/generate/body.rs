//! Nodes as statements that write to `__out`.

use proc_macro2::TokenStream;
use prompt_core::settings::Rule;
use prompt_core::{Data, Format, Trim};
use prompt_syntax::filters::Flow;
use prompt_syntax::tree::{Expr, ExprKind, For, If, Node, Origin, VariableId};
use prompt_syntax::{DeclaredType, Kind, Uses};
use quote::{format_ident, quote, quote_spanned};

use super::constants::Constant;
use super::context::{Context, Function};
use super::places::Place;

impl Context<'_> {
    /// The statements of the function that writes the body, and what was learned about it.
    pub fn body(&mut self) -> (TokenStream, Function) {
        let template = self.template;
        let checks = self.declared_types();
        let statements = self.nodes(&template.body);
        if let Some(span) = template.roles.filter(|_| template.may_be_empty) {
            self.can_fail(span);
        }
        let has_edges = template.trim.is_some()
            || template.roles.is_some()
            || template.body.iter().any(|node| node.any(&|node| matches!(node, Node::Kept(_))));
        let edges = has_edges.then(|| quote!(let mut __edges = __rt::Edges::new(__out);));
        let trim = template.trim.map(trim);
        let pass = (template.is_liquid() || self.function.computes)
            .then(|| quote!(let __pass = __rt::Sink::pass(__out);));
        let (locals, function) = self.finish();
        (quote!(#pass #checks #locals #edges #statements #trim __rt::Ok(())), function)
    }

    /// The statements of the function that computes settings.
    pub fn settings(
        &mut self,
        nodes: &[Node],
        uncertain: Option<prompt_syntax::Span>,
    ) -> (TokenStream, Function) {
        let statements = self.nodes(nodes);
        let require = uncertain.map(|span| {
            self.can_fail(span);
            let place = self.template.place(span);
            quote!(__store.require_model(#place)?;)
        });
        let (locals, function) = self.finish();
        let start = quote!(let (__pass, mut __store) = (__rt::Pass::Write, __rt::Store::empty()););
        (quote!(#start #locals #statements #require __rt::Ok(__store.finish())), function)
    }

    /// Declares the variables that the function has named.
    fn finish(&mut self) -> (TokenStream, Function) {
        let declarations = self.function.locals.clone().into_iter().map(|id| {
            let (name, variable) = (self.local(id), &self.template.variables[id]);
            let input = self.inputs.get(&id).filter(|_| variable.origin == Origin::Input).cloned();
            let value = input.map_or(quote!(__rt::Data::Nil), |input| {
                self.project(&input, variable.span, false)
            });
            quote!(let mut #name = #value;)
        });
        (declarations.collect(), std::mem::take(&mut self.function))
    }

    /// The inputs as one object, for the interpreter.
    pub fn variables(&mut self) -> TokenStream {
        let features = self.features.clone();
        let members = self.template.inputs.iter().map(|&(id, shape)| {
            let prompt_syntax::Shape { name, span, .. } = &self.template.shapes[shape];
            let data = self
                .inputs
                .get(&id)
                .cloned()
                .map_or(quote!(__rt::Data::Nil), |input| self.project(&input, *span, true));
            quote!((#name, #data))
        });
        let object =
            quote!(let __pass = __rt::Pass::Write; __rt::Ok(__rt::object([#(#members),*])));
        // The interpreter's feature brings the others with it.
        (self.features, self.function) = (features, Function::default());
        object
    }

    /// Holds the user's own types to the declarations. It also counts as reading a field that is only declared.
    fn declared_types(&mut self) -> TokenStream {
        let mut checks = TokenStream::new();
        for (id, _) in &self.template.inputs {
            if let Some(input) = self.inputs.get(id).filter(|_| !self.typed).cloned() {
                checks.extend(self.declared_type(input));
            }
        }
        checks
    }

    fn declared_type(&mut self, place: Place) -> TokenStream {
        let shape = self.shape(&place);
        let mut checks = TokenStream::new();
        for &member in &shape.members {
            let holder = self.present(place.clone());
            if self.declares_within(member) {
                let member = self.member(&holder, member, self.template.shapes[member].span);
                checks.extend(self.declared_type(member));
            }
        }
        let Some(declared) = &shape.declared else { return checks };
        let name = match declared.ty {
            DeclaredType::String | DeclaredType::Enum(_) => "string",
            DeclaredType::Number => "number",
            DeclaredType::Integer => "integer",
            DeclaredType::Boolean => "boolean",
            DeclaredType::Object => "object",
            DeclaredType::Array => "array",
            DeclaredType::Any | DeclaredType::Json => {
                let value = &place.tokens;
                return quote!(#checks let _ = #value;);
            }
        };
        let (name, line, span) = (format_ident!("{name}"), self.line(declared.span), place.span);
        let check = |place: Place| {
            let probe = place.probe();
            quote_spanned!(span=> #probe.expect::<__rt::declared_as::#name, #line>())
        };
        let check =
            if declared.required { place } else { self.present(place) }.either(check, quote!(()));
        quote!(#checks #check;)
    }

    fn declares_within(&self, shape: prompt_syntax::ShapeId) -> bool {
        let shape = &self.template.shapes[shape];
        shape.declared.is_some() || shape.members.iter().any(|&member| self.declares_within(member))
    }

    fn nodes(&mut self, nodes: &[Node]) -> TokenStream {
        nodes.iter().map(|node| self.node(node)).collect()
    }

    fn node(&mut self, node: &Node) -> TokenStream {
        match node {
            Node::Text(content, _) => text(content),
            Node::Markup(_) => quote!(),
            Node::Kept(space) => quote!(__edges.keep(__out, #space);),
            Node::Print(value) => self.print(value, None),
            Node::PrintOr(value, fallback) => self.print(value, Some(fallback)),
            Node::Mention(value) => {
                let value =
                    self.place(value).map_or_else(|| self.data_ref(value), |place| place.tokens);
                quote!(let _ = #value;)
            }
            Node::If(block) => self.conditional(block),
            Node::For(block) => self.repetition(block),
            Node::Break(_) => quote!(break;),
            Node::Continue(_) => quote!(continue;),
            Node::Assign(id, value) => {
                let (value, variable) = (self.data(value), self.variable(*id));
                quote!(#variable = #value;)
            }
            Node::Capture(id, body) => {
                self.function.computes = true;
                let (body, variable) = (self.nodes(body), self.variable(*id));
                quote!(#variable = { let __out = &mut __rt::Capture::new(__pass); #body __out.take() };)
            }
            Node::Bind(arguments, body) => {
                let arguments: TokenStream =
                    arguments.iter().map(|(id, value)| self.bind(*id, value)).collect();
                let body = self.nodes(body);
                quote!({ #arguments #body })
            }
            Node::Open(role, options) => {
                let (role, options) = (role.tokens(), options.as_ref().map(Data::tokens));
                let options = options.map_or(quote!(__rt::None), |options| quote!({ const OPTIONS: &__rt::Data<'static> = &#options; __rt::Some(OPTIONS) }));
                quote!(__rt::Sink::open(__out, #role, #options)?; __edges = __rt::Edges::new(__out);)
            }
            Node::Close => {
                let trim = trim(Trim::Ascii);
                quote!(#trim __rt::Sink::close(__out);)
            }
            Node::Messages(list) => self.place(list).map_or(quote!(), |place| {
                let (span, messages) = (place.span, self.items(place));
                quote_spanned!(span=> __rt::messages(__out, #messages)?;)
            }),
            Node::Setting(path, value) => {
                if value.as_literal().is_none() && Rule::at(path) != Rule::Any {
                    self.can_fail(value.span);
                }
                let (path, place, value) = (
                    path.as_slice().tokens(),
                    self.template.place(value.span),
                    self.data_ref(value),
                );
                quote!(__store.set(#path, #value, #place)?;)
            }
        }
    }

    fn bind(&mut self, id: VariableId, value: &Expr) -> TokenStream {
        let name = self.local(id);
        let place = self.place(value);
        let tokens = match &place {
            Some(place) => place.tokens.clone(),
            None => self.data(value),
        };
        self.bound.extend(place.map(|place| (id, place.renamed(quote!(#name)))));
        quote!(let #name = #tokens;)
    }

    fn print(&mut self, value: &Expr, fallback: Option<&str>) -> TokenStream {
        let absent = fallback.filter(|fallback| !fallback.is_empty()).map(text);
        if let Some(place) = self
            .place(value)
            .filter(|place| !(self.holds_serialized(place) && self.template.is_liquid()))
        {
            let place = if fallback.is_some() || self.typed { self.present(place) } else { place };
            let (tokens, print) = (&place.tokens, self.print_place(&place, value.span));
            return match (place.maybe, absent) {
                (false, _) => print,
                (true, None) => quote!(if let __rt::Some(__value) = #tokens { #print }),
                (true, Some(absent)) => {
                    quote!(match #tokens { __rt::Some(__value) => { #print } __rt::None => { #absent } })
                }
            };
        }
        match &value.kind {
            ExprKind::Literal(Data::Text(literal)) => text(literal),
            ExprKind::Loop(item, property) => {
                let property = self.loop_property(*item, *property);
                quote!(__rt::print(__out, &__rt::identity(#property))?;)
            }
            ExprKind::Filter(filter, input, arguments) if filter.writes() => match self
                .place(input)
                .filter(|place| filter.flow == Flow::Writes(Uses::JSON) && !place.maybe)
            {
                Some(Place { tokens, span, .. }) => {
                    self.needs("json", value.span);
                    let arguments = self.arguments(arguments);
                    quote_spanned!(span=> __rt::write_json(__out, #tokens, #arguments)?;)
                }
                None => {
                    let call = self.writer_call(filter, input, arguments, value.span);
                    quote!(__rt::write_filtered(__out, #call);)
                }
            },
            _ => {
                let data = self.data_ref(value);
                let print = if self.template.format == Format::Flary {
                    quote!(write_any)
                } else {
                    quote!(print_liquid)
                };
                match fallback {
                    Some(_) => {
                        quote!(match #data { __rt::Data::Nil => { #absent } __value => __rt::#print(__out, __value)? })
                    }
                    None => quote!(__rt::#print(__out, #data)?;),
                }
            }
        }
    }

    /// Prints the `&T` of `place`, which is `__value` if the place is optional.
    fn print_place(&mut self, place: &Place, at: prompt_syntax::Span) -> TokenStream {
        let (shape, span, line) = (self.shape(place), place.span, self.line(at));
        let value = if place.maybe { quote_spanned!(span=> __value) } else { place.tokens.clone() };
        let takes_json = shape.kind == Kind::Json
            || (shape.kind == Kind::Any && self.template.format == Format::Flary);
        let print = match (self.typed, self.template.is_liquid()) {
            (true, true) => quote!(__rt::print_liquid(__out, #value)),
            (true, false) if shape.kind != Kind::Json && (!takes_json || place.maybe) => {
                quote!(__rt::print(__out, #value))
            }
            (true, false) => quote!(__rt::write_any(__out, #value)),
            (false, true) => {
                quote_spanned!(span=> __rt::probe(#value).print_liquid::<#line>(__out))
            }
            (false, false) if takes_json => {
                quote_spanned!(span=> __rt::probe(#value).print_any(__out))
            }
            (false, false) => quote_spanned!(span=> __rt::probe(#value).print(__out)),
        };
        quote!(#print?;)
    }

    fn conditional(&mut self, block: &If) -> TokenStream {
        if let ([(condition, body)], []) = (&block.branches[..], &block.otherwise[..])
            && let [Node::Text(text, _)] = &body[..]
        {
            let condition = self.truth(condition);
            return quote!(__rt::Sink::text_if(__out, #condition, __rt::text!(#text)););
        }
        let branches = block.branches.iter().map(|(condition, body)| {
            let (condition, body) = (self.truth(condition), self.nodes(body));
            quote!(if #condition { #body })
        });
        let mut parts: Vec<_> = branches.collect();
        if !block.otherwise.is_empty() {
            let otherwise = self.nodes(&block.otherwise);
            parts.push(quote!({ #otherwise }));
        }
        quote!(#(#parts)else*)
    }

    fn repetition(&mut self, block: &For) -> TokenStream {
        self.function.computes = true;
        let (item, index, length) = (
            self.local(block.item),
            format_ident!("__index{}", block.item),
            format_ident!("__length{}", block.item),
        );
        let list = self.place(&block.source).filter(|place| !self.is_serialized(place));
        let (items, count, mut each, take) = match (list, &block.source.kind) {
            (Some(list), _) => {
                self.bound.extend(self.shape(&list).item.map(|shape| {
                    (block.item, Place::new(quote_spanned!(list.span=> #item), shape, list.span))
                }));
                (self.items(list), quote!(len), quote!(__items[__window].iter()), None)
            }
            (None, source) => {
                let items = if let ExprKind::Range(first, last) = source {
                    let (first, last) = (self.data_ref(first), self.data_ref(last));
                    quote!(__rt::Items::range(#first, #last))
                } else {
                    let data = self.data(&block.source);
                    quote!(__rt::Items::of(#data))
                };
                (
                    items,
                    quote!(count),
                    quote!(__window),
                    Some(quote!(let #item = __items.get(#item);)),
                )
            }
        };
        let window = match [&block.offset, &block.limit] {
            [None, None] => quote!(0..__items.#count()),
            bounds => {
                let [offset, limit] = bounds.map(|bound| {
                    bound.as_ref().map_or(quote!(&__rt::Data::Nil), |bound| self.data_ref(bound))
                });
                quote!(__rt::window(__items.#count(), #offset, #limit))
            }
        };
        let end = block
            .end
            .map(|end| self.variable(end))
            .map(|end| quote!(#end = __rt::count(__window.end);));
        if block.reversed {
            each = quote!(__rt::Iterator::rev(#each));
        }
        let body = self.nodes(&block.body);
        let (pattern, each) = if self.function.counted_loops.contains(&block.item) {
            (quote!((#index, #item)), quote!(__rt::Iterator::enumerate(#each)))
        } else {
            (quote!(#item), each)
        };
        // This lint looks inside macros too, and the `continue` is the prompt author's.
        let allow = block
            .body
            .iter()
            .any(|node| node.any(&|node| matches!(node, Node::Continue(_))))
            .then(|| quote!(#[allow(clippy::needless_continue)]));
        let otherwise = (!block.otherwise.is_empty())
            .then(|| self.nodes(&block.otherwise))
            .map(|otherwise| quote!(if #length == 0 { #otherwise }));
        quote!({
            let __items = #items;
            let __window = #window;
            let #length = __window.end - __window.start;
            #end
            #allow
            for #pattern in #each { #take #body }
            #otherwise
        })
    }
}

fn text(text: &str) -> TokenStream {
    quote!(__rt::Sink::text(__out, __rt::text!(#text));)
}

fn trim(trim: Trim) -> TokenStream {
    let trim = trim.tokens();
    quote!(__rt::Sink::trim(__out, &__edges, #trim);)
}
