//! The tree that a function is compiled to.

use rhai::{Dynamic, Expr, Identifier, ImmutableString, Map, Position, Stmt, StmtBlock};

use super::super::comparisons::Test;
use super::super::library::Called;
use super::numbers::{Number, Operator};

pub struct Body {
    pub block: Block,
    /// For the walker, which runs calls that are near the limit of depth.
    pub parsed: Expr,
}

/// Each statement, with where it starts.
pub type Block = Vec<(Node, Position)>;

pub enum Node {
    Number(Number),
    Literal(Dynamic),
    Path(Box<Path>),
    Arithmetic(Operator, Box<Operation<2>>),
    Comparison(Test, Box<Operation<2>>),
    Negation(Box<Operation<1>>),
    Not(Box<Operation<1>>),
    /// `||` if true and `&&` if false, since that value ends it.
    ShortCircuit(bool, Vec<Condition>),
    List(Vec<Node>),
    Map(Box<(Map, Vec<(Identifier, Node)>)>),
    Call(Box<Call>),
    Method(Box<Method>),
    Block(Block),
    If(Box<(Condition, Block, Block)>),
    /// The parsed `switch` with a number for each arm, and the arms.
    Switch(Box<(Expr, Vec<Node>)>),
    While(Box<(Option<Condition>, Block, Position)>),
    For(Box<For>),
    Let(Identifier, Box<Node>),
    Assignment(Box<Assignment>),
    Return(Box<Node>, Position),
    /// The file of that number.
    Enter(i64),
    Walked(Box<Expr>),
    /// In a block whose variables outlive it.
    WalkedStatement(Box<Expr>),
}

pub type Condition = (Node, Position);

pub struct Operation<const N: usize> {
    pub name: ImmutableString,
    pub operands: [Node; N],
    pub position: Position,
}

/// A variable, with any fields and indexes after it.
pub struct Path {
    pub root: Root,
    pub steps: Vec<Step>,
    pub parsed: Expr,
}

pub enum Root {
    /// `depth` is how many variables were declared after it.
    Local {
        name: ImmutableString,
        depth: usize,
    },
    This,
    Constant(Dynamic),
}

pub enum Step {
    Field(Identifier),
    /// Working it out changes nothing.
    Index(Node),
}

pub struct Call {
    pub target: Target,
    pub name: ImmutableString,
    pub args: Vec<Node>,
    /// Rhai reads a variable there after the other arguments.
    pub starts_with_variable: bool,
    pub position: Position,
}

pub enum Target {
    /// A function of the same file.
    Own(usize),
    Imported(usize),
    Api(Called),
    /// One of Rhai's or ours that only works out a value.
    Maths,
}

/// A function of the same file with a path as its `this`, or `call` on a pointer. Working out its arguments changes nothing.
pub struct Method {
    /// Its `parsed` has the call too.
    pub object: Path,
    pub name: ImmutableString,
    /// None for `call`.
    pub function: Option<usize>,
    pub args: Vec<Node>,
    pub position: Position,
}

pub struct For {
    pub variable: Identifier,
    pub counter: Option<Identifier>,
    pub items: Node,
    pub body: Block,
    /// Of `items`.
    pub position: Position,
}

pub struct Assignment {
    pub path: Path,
    /// None for a plain `=`.
    pub operator: Option<Operator>,
    pub value: Node,
    /// Shared with `from_slot`, which is the same assignment of what this holds.
    pub slot: Dynamic,
    pub from_slot: Expr,
}

pub fn as_expression(statements: impl IntoIterator<Item = Stmt>) -> Expr {
    Expr::Stmt(StmtBlock::new(statements, Position::NONE, Position::NONE).into())
}
