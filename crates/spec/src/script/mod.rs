//! A validator in Python, for a judge that does not have `jailbreak`.
//!
//! `validator.py` reads and checks the same tables as [`crate::input`] does.
//! What is written here is one spec's layout and rules, in its terms.

use std::fmt::Write as _;

use crate::model::{
    Demand, Direction, Ending, Field, Node, Notation, Operation, Rule, ScopeId, Structure, Term,
    VariableId,
};
use crate::spec::Spec;
use crate::syntax::Comparison;

const RUNTIME: &str = include_str!("validator.py");

/// With this and the name of a group, the script holds an input to that group.
pub const GROUP_FLAG: &str = "--group=";

/// A script that exits 42 if its standard input meets `whole`, or else the spec
/// of the group that it is given. It is strict about white space.
pub fn validator_script(whole: &Spec, groups: &[(&str, &Spec)]) -> String {
    let mut script = format!("{RUNTIME}\n\nSPECS = {{\n");
    for (name, spec) in [("", whole)].iter().chain(groups) {
        _ = writeln!(script, "    {}: {},", quoted(name), definition(spec));
    }
    script + "}\n\nsys.exit(validate(SPECS))\n"
}

fn definition(spec: &Spec) -> String {
    let structure = &*spec.structure;
    let scopes = structure.scopes.iter().map(|scope| {
        let length = expression(&scope.length, scope.parent);
        format!("Scope({}, lambda t: {length})", number(scope.parent))
    });
    let scopes_of_columns = structure.variables.iter().map(|each| number(each.scope));
    let layout = structure.layout.iter().map(|each| node(structure, each));
    let rules = spec.rules.iter().map(|each| rule(structure, each));
    format!(
        "Spec(\n        scopes={},\n        homes={},\n        layout={},\n        rules={},\n    )",
        list_of_lines(scopes),
        list(scopes_of_columns),
        list_of_lines(layout),
        list_of_lines(rules),
    )
}

fn node(structure: &Structure, own: &Node) -> String {
    match own {
        Node::Line(fields) => line(structure, fields),
        Node::Repeat {
            scope,
            ending,
            body,
        } => {
            let scope = number(*scope);
            let body = list(body.iter().map(|each| node(structure, each)));
            let Ending::Open { rounds, sentinel } = ending else {
                return format!("repeat({scope}, {body})");
            };
            let sentinel = optional(sentinel.as_ref().map(|tokens| quoted(&tokens.join(" "))));
            format!(
                "repeat_until({sentinel}, {scope}, {}, {body})",
                number(*rounds)
            )
        }
        Node::OneOf {
            choice,
            alternatives,
        } => {
            let alternatives = alternatives.iter().map(|(scope, fields)| {
                let tag = quoted(Field::tag_of(fields));
                format!("({tag}, {}, {})", number(*scope), line(structure, fields))
            });
            format!("one_of({}, {})", number(*choice), list(alternatives))
        }
    }
}

fn line(structure: &Structure, fields: &[Field]) -> String {
    let readers = (1..).zip(fields).map(|(position, field)| match field {
        Field::Literal(token) => format!("literal({})", quoted(token)),
        Field::Value(variable) => value(structure, *variable),
        Field::Array { element, counter } => {
            let scope = number(structure.scope_of(*element));
            let element = value(structure, *element);
            let Some(counter) = counter else {
                return format!("array({scope}, {element})");
            };
            let after = fields.len() - position;
            format!(
                "rest_of_line({}, {after}, array({scope}, {element}))",
                number(*counter)
            )
        }
    });
    format!("line({})", list(readers))
}

fn value(structure: &Structure, id: VariableId) -> String {
    let variable = &structure.variables[id];
    let column = format!("{}, {}", number(id), quoted(&variable.name));
    match &variable.notation {
        Notation::Word(words) => {
            format!(
                "word({column}, {})",
                list(words.iter().map(|word| quoted(word)))
            )
        }
        Notation::Text { letters } => {
            let codes = structure.variables[*letters].members.iter();
            let alphabet: String = codes.map(|&code| char::from(code as u8)).collect();
            format!(
                "text({column}, {}, {})",
                number(*letters),
                quoted(&alphabet)
            )
        }
        _ => {
            let members = list(variable.members.iter().map(i64::to_string));
            format!("number({column}, {}, {members})", variable.decimals())
        }
    }
}

fn rule(structure: &Structure, rule: &Rule) -> String {
    let scope = number(rule.scope);
    let check = match &rule.demand {
        Demand::Compare(left, comparison, right) => format!(
            "holds({scope}, lambda t: {} {} {})",
            expression(left, rule.scope),
            operator(*comparison),
            expression(right, rule.scope),
        ),
        Demand::Distinct(columns) => distinct(structure, rule.scope, columns),
        Demand::Permutation(column) => distinct(structure, rule.scope, &[*column]),
        Demand::DistinctEdges(ends) => {
            let [from, to] = ends.map(number);
            format!("distinct({scope}, lambda t: frozenset([t.value({from}), t.value({to})]))")
        }
        Demand::Sorted(column, Direction::Ascending) => format!("in_order({}, 1)", number(*column)),
        Demand::Sorted(column, Direction::Descending) => {
            format!("in_order({}, -1)", number(*column))
        }
        Demand::Connected(edges) => format!(
            "connected({scope}, lambda t: {}, {}, {})",
            expression(&edges.vertices, rule.scope),
            edges.base,
            list(edges.ends.map(number)),
        ),
        Demand::Matched(matching) => format!(
            "matched({}, {}, {})",
            number(matching.giver),
            number(matching.taker),
            optional(matching.keys.map(|keys| list(keys.map(number)))),
        ),
    };
    format!("({}, {check})", quoted(&rule.source.text))
}

fn distinct(structure: &Structure, scope: ScopeId, columns: &[VariableId]) -> String {
    let keys = columns
        .iter()
        .map(|&column| match structure.variables[column].notation {
            Notation::Text { letters } => format!("t.letters({}), ", number(letters)),
            _ => format!("t.value({}), ", number(column)),
        });
    format!(
        "distinct({}, lambda t: ({}))",
        number(scope),
        keys.collect::<String>().trim_end()
    )
}

/// The value of `term` in the current row of `scope`, given the tables `t`.
fn expression(term: &Term, scope: ScopeId) -> String {
    match term {
        Term::Constant(value) => value.to_string(),
        Term::Variable(variable) => format!("t.value({})", number(*variable)),
        Term::Position(list) => format!("t.position({})", number(*list)),
        Term::Sum(rows, addend) => format!(
            "sum({} for _ in t.walk({}, {}))",
            expression(addend, *rows),
            number(scope),
            number(*rows),
        ),
        Term::Binary(operation, operands) => {
            let [left, right] = operands
                .each_ref()
                .map(|operand| expression(operand, scope));
            match operation {
                Operation::Add => format!("({left} + {right})"),
                Operation::Multiply => format!("({left} * {right})"),
                Operation::Divide => format!("quotient({left}, {right})"),
                Operation::Remainder => format!("remainder({left}, {right})"),
                Operation::Power => format!("power({left}, {right})"),
                Operation::Min => format!("min({left}, {right})"),
                Operation::Max => format!("max({left}, {right})"),
                Operation::Equals => format!("({left} == {right})"),
            }
        }
    }
}

fn operator(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::Equal => "==",
        Comparison::Unequal => "!=",
        Comparison::AtLeast => ">=",
        Comparison::Greater => ">",
    }
}

fn number(id: impl Into<usize>) -> String {
    id.into().to_string()
}

fn optional(value: Option<String>) -> String {
    value.unwrap_or_else(|| "None".into())
}

/// A literal of the UTF-8 bytes of `text`. Rust's escapes for bytes are also
/// Python's.
fn quoted(text: &str) -> String {
    format!("b\"{}\"", text.as_bytes().escape_ascii())
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(", "))
}

fn list_of_lines(items: impl Iterator<Item = String>) -> String {
    let mut text = String::from("[\n");
    for item in items {
        _ = writeln!(text, "            {item},");
    }
    text + "        ]"
}
