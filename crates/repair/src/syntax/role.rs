//! The parts that a node can play, and the kinds of node that play them in each
//! grammar.

use crate::dialect::Dialect;

/// What a node is, in terms that all the languages share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Function,
    Block,
    Loop,
    /// A `for` clause in a Python comprehension.
    Comprehension,
    If,
    /// A declaration of variables. Its names are visible after it, so it cannot
    /// be put in a block of its own.
    Declaration,
    /// A name with a value, within a declaration.
    Declarator,
    /// Any other statement.
    Statement,
    Assignment,
    Binary,
    Unary,
    Subscript,
    Call,
    Arguments,
    /// Values in braces, brackets or a tuple.
    List,
    /// The size of an array.
    Dimension,
    Parentheses,
    Name,
    /// A number, or the body of a C macro, which may be one.
    Number,
    /// A character or a string.
    Text,
    Comment,
    Other,
}

impl Role {
    /// The role of the nodes that the grammar of `dialect` calls `kind`.
    pub fn from_kind(dialect: Dialect, kind: &str) -> Self {
        match dialect {
            Dialect::C => c_role(kind),
            Dialect::Java => java_role(kind),
            Dialect::Python => python_role(kind),
        }
    }
}

fn c_role(kind: &str) -> Role {
    match kind {
        "function_definition" | "lambda_expression" => Role::Function,
        "compound_statement" | "translation_unit" => Role::Block,
        "for_statement" | "for_range_loop" | "while_statement" | "do_statement" => Role::Loop,
        "if_statement" => Role::If,
        "declaration" => Role::Declaration,
        "init_declarator" => Role::Declarator,
        "expression_statement"
        | "return_statement"
        | "break_statement"
        | "continue_statement"
        | "switch_statement" => Role::Statement,
        "assignment_expression" => Role::Assignment,
        "binary_expression" => Role::Binary,
        "unary_expression" => Role::Unary,
        "subscript_expression" => Role::Subscript,
        "call_expression" => Role::Call,
        "argument_list" | "subscript_argument_list" => Role::Arguments,
        "initializer_list" => Role::List,
        "array_declarator" => Role::Dimension,
        "parenthesized_expression" | "condition_clause" => Role::Parentheses,
        "identifier" | "field_identifier" => Role::Name,
        "number_literal" | "preproc_arg" => Role::Number,
        "char_literal" | "string_literal" => Role::Text,
        "comment" => Role::Comment,
        _ => Role::Other,
    }
}

fn java_role(kind: &str) -> Role {
    match kind {
        "method_declaration" | "constructor_declaration" | "lambda_expression" => Role::Function,
        "block" => Role::Block,
        "for_statement" | "enhanced_for_statement" | "while_statement" | "do_statement" => {
            Role::Loop
        }
        "if_statement" => Role::If,
        "local_variable_declaration" | "field_declaration" => Role::Declaration,
        "variable_declarator" => Role::Declarator,
        "expression_statement" | "return_statement" | "break_statement" | "continue_statement" => {
            Role::Statement
        }
        "assignment_expression" => Role::Assignment,
        "binary_expression" => Role::Binary,
        "unary_expression" => Role::Unary,
        "array_access" => Role::Subscript,
        "method_invocation" | "object_creation_expression" => Role::Call,
        "argument_list" => Role::Arguments,
        "array_initializer" => Role::List,
        "dimensions_expr" => Role::Dimension,
        "parenthesized_expression" => Role::Parentheses,
        "identifier" => Role::Name,
        "decimal_integer_literal" | "hex_integer_literal" | "decimal_floating_point_literal" => {
            Role::Number
        }
        "character_literal" | "string_literal" => Role::Text,
        "line_comment" | "block_comment" => Role::Comment,
        _ => Role::Other,
    }
}

fn python_role(kind: &str) -> Role {
    match kind {
        "function_definition" => Role::Function,
        "block" | "module" => Role::Block,
        "for_statement" | "while_statement" => Role::Loop,
        "for_in_clause" => Role::Comprehension,
        "if_statement" => Role::If,
        "expression_statement" | "return_statement" | "break_statement" | "continue_statement" => {
            Role::Statement
        }
        "assignment" | "augmented_assignment" => Role::Assignment,
        "binary_operator" | "boolean_operator" | "comparison_operator" => Role::Binary,
        "unary_operator" | "not_operator" => Role::Unary,
        "subscript" => Role::Subscript,
        "call" => Role::Call,
        "argument_list" => Role::Arguments,
        "list" | "tuple" | "expression_list" | "pattern_list" | "tuple_pattern" => Role::List,
        "parenthesized_expression" => Role::Parentheses,
        "identifier" => Role::Name,
        "integer" | "float" => Role::Number,
        "string" => Role::Text,
        "comment" => Role::Comment,
        _ => Role::Other,
    }
}
