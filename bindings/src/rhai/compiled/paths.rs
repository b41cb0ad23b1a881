//! Reading and writing through plain lists and maps. Any other path gives nothing, and is left to Rhai.

use gamehost_engine::base::math::Vec2;
use rhai::{Array, Dynamic, ImmutableString, Map, Scope};

use super::node::{Node, Path, Root, Step};
use super::numbers::Number;

pub struct Variables<'a> {
    pub scope: Scope<'static>,
    pub this: Option<&'a mut Dynamic>,
}

impl Path {
    /// Its value, if that is a number that can never change.
    pub fn constant_number(&self) -> Option<Number> {
        let is_fixed = matches!(self.root, Root::Constant(_))
            && self.steps.iter().all(|step| matches!(step, Step::Field(_)));
        let untagged = |value: &Dynamic| Number::of(value).filter(|_| value.flatten_clone().tag() == 0);
        is_fixed.then(|| Variables { scope: Scope::new(), this: None }.read(self, untagged))?
    }
}

/// A negative one counts from the end.
fn place_in(items: &Array, index: i64) -> Option<usize> {
    usize::try_from(if index < 0 { index + items.len() as i64 } else { index }).ok()
}

impl Variables<'_> {
    /// Works out arithmetic on variables, which changes nothing and so can be tried first.
    #[inline]
    pub fn number(&self, node: &Node) -> Option<Number> {
        match node {
            Node::Number(number) => Some(*number),
            _ => self.computed_number(node),
        }
    }

    /// The same, but for a variable's own value, which may have a tag.
    #[inline]
    pub fn number_without_tag(&self, node: &Node) -> Option<Number> {
        if matches!(node, Node::Number(_) | Node::Arithmetic(..)) { self.number(node) } else { None }
    }

    fn computed_number(&self, node: &Node) -> Option<Number> {
        match node {
            Node::Path(path) => self.read(path, Number::of),
            Node::Arithmetic(operator, operation) => {
                let [a, b] = &operation.operands;
                operator.apply(self.number(a)?, self.number(b)?)
            }
            Node::Negation(operation) => self.number(&operation.operands[0])?.negated(),
            _ => None,
        }
    }

    fn key(&self, index: &Node) -> Option<Dynamic> {
        let is_key = |value: &Dynamic| value.is_int() || value.is_string();
        match index {
            Node::Literal(value) => is_key(value).then(|| value.clone()),
            Node::Path(path) => self.read(path, |value| is_key(value).then(|| value.flatten_clone())),
            _ => self.number(index).map(Number::boxed),
        }
    }

    #[inline]
    pub fn read<T>(&self, path: &Path, reader: impl FnOnce(&Dynamic) -> Option<T>) -> Option<T> {
        let root = match &path.root {
            Root::Local { depth, .. } => self.scope.iter_raw().nth(*depth)?.2,
            Root::This => self.this.as_deref()?,
            Root::Constant(value) => value,
        };
        if path.steps.is_empty() { reader(root) } else { self.read_inside(root, &path.steps, reader) }
    }

    fn read_inside<T>(
        &self,
        value: &Dynamic,
        steps: &[Step],
        reader: impl FnOnce(&Dynamic) -> Option<T>,
    ) -> Option<T> {
        let Some((step, rest)) = steps.split_first() else { return reader(value) };
        match step {
            Step::Field(name) if value.is_map() => {
                self.read_inside(value.read_lock::<Map>()?.get(name)?, rest, reader)
            }
            Step::Field(name) => {
                let point = *value.read_lock::<Vec2>().filter(|_| rest.is_empty())?;
                let part = match name.as_str() {
                    "x" => point.x,
                    "y" => point.y,
                    _ => return None,
                };
                reader(&Dynamic::from_float(part.into()))
            }
            Step::Index(index) if value.is_map() => {
                let name = self.key(index)?.try_cast::<ImmutableString>()?;
                self.read_inside(value.read_lock::<Map>()?.get(name.as_str())?, rest, reader)
            }
            Step::Index(index) => {
                let (Number::Int(index), items) = (self.number(index)?, value.read_lock::<Array>()?) else {
                    return None;
                };
                self.read_inside(items.get(place_in(&items, index)?)?, rest, reader)
            }
        }
    }

    pub fn root_mut(&mut self, root: &Root) -> Option<&mut Dynamic> {
        match root {
            Root::Local { name, .. } => self.scope.get_mut(name),
            Root::This => self.this.as_deref_mut(),
            Root::Constant(_) => None,
        }
    }

    /// `writer` gets a value that exists and may change. What is shared on the way is locked meanwhile, as Rhai has it.
    pub fn write<T>(&mut self, path: &Path, writer: impl FnOnce(&mut Dynamic) -> Option<T>) -> Option<T> {
        let mut keys = Vec::new();
        for step in &path.steps {
            if let Step::Index(index) = step {
                keys.push(self.key(index)?);
            }
        }
        write_inside(self.root_mut(&path.root)?, &path.steps, &keys, writer)
    }
}

fn write_inside<T>(
    value: &mut Dynamic,
    steps: &[Step],
    keys: &[Dynamic],
    writer: impl FnOnce(&mut Dynamic) -> Option<T>,
) -> Option<T> {
    match steps.split_first() {
        None if value.is_read_only() => None,
        None => writer(&mut *value.write_lock::<Dynamic>()?),
        Some((Step::Field(name), rest)) => {
            write_inside(value.write_lock::<Map>()?.get_mut(name)?, rest, keys, writer)
        }
        Some((Step::Index(_), rest)) if value.is_map() => {
            let name = keys[0].read_lock::<ImmutableString>()?;
            write_inside(value.write_lock::<Map>()?.get_mut(name.as_str())?, rest, &keys[1..], writer)
        }
        Some((Step::Index(_), rest)) => {
            let mut items = value.write_lock::<Array>()?;
            let place = place_in(&items, keys[0].as_int().ok()?)?;
            write_inside(items.get_mut(place)?, rest, &keys[1..], writer)
        }
    }
}
