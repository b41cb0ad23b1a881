//! Function pointers in a world. One that captures nothing is only a name, which Rhai looks up when it is called.

use std::rc::Rc;

use gamehost_engine::value::{Code, Key, Kind, Names};
use rhai::{AST, Dynamic, FnPtr};

#[derive(Default)]
pub struct Pointers {
    pub names: Rc<Names>,
    /// By number.
    all: Vec<FnPtr>,
}

impl Pointers {
    /// A function is known by its own name, and a closure by the constant that holds it.
    pub fn new<'a>(
        files: impl Iterator<Item = &'a AST>,
        declared: impl Iterator<Item = (&'a str, &'a Dynamic)>,
    ) -> Self {
        let (mut names, mut all) = (Names::default(), Vec::new());
        let mut add = |name: &str, pointer: FnPtr| {
            if names.add(None, name, Code::Pointer(pointer.fn_name()), Kind::Function).is_some() {
                all.push(pointer);
            }
        };
        for pointer in
            files.flat_map(AST::iter_fn_def).filter_map(|function| FnPtr::new(function.name.clone()).ok())
        {
            add(pointer.fn_name(), pointer.clone());
        }
        for (name, value) in declared {
            find_closures(&value.flatten_clone(), name, &mut add);
        }
        Self { names: Rc::new(names), all }
    }

    pub fn get(&self, code: Code<'_>) -> Option<&FnPtr> {
        self.all.get(self.names.number(code)?)
    }
}

fn find_closures(value: &Dynamic, path: &str, add: &mut impl FnMut(&str, FnPtr)) {
    let mut inside = |key: Key, item: &Dynamic| {
        if !item.is_shared() && (item.is_fnptr() || item.is_array() || item.is_map()) && path.len() < 256 {
            let mut path = path.to_owned();
            key.append_to(&mut path);
            find_closures(item, &path, add);
        }
    };
    if let Ok(items) = value.as_array_ref() {
        (0..).zip(items.iter()).for_each(|(index, item)| inside(Key::Int(index), item));
    } else if let Ok(fields) = value.as_map_ref() {
        fields.iter().for_each(|(name, item)| inside(name.as_str().into(), item));
    } else if let Some(pointer) = value.read_lock::<FnPtr>().filter(|pointer| !pointer.is_curried()) {
        add(path, pointer.clone());
    }
}
