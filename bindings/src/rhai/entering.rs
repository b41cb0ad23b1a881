//! Rhai remembers which function a name meant, for all files at once. A module's `helper()` would then run another
//! file's `helper`, or a built-in one. So each function of a module begins by giving it a memory of its own.

use std::rc::Rc;

use rhai::{Dynamic, Engine, Expr, Module};

/// The statement that does so.
pub const ENTER: &str = "gamehost_enter";

pub fn add_syntax(engine: &mut Engine) {
    // Put after a module's functions, it shows that this was done. Rhai takes both away as the function returns.
    let mark = Rc::new(Module::new());
    engine
        .register_custom_syntax([ENTER], false, move |context, _| {
            if !context.namespaces().last().is_some_and(|last| Rc::ptr_eq(last, &mark)) {
                std::mem::forget(context.new_frame().with_new_caching_layer().with_namespace(mark.clone()));
            }
            Ok(Dynamic::UNIT)
        })
        .expect("the name is free");
}

pub fn is_entering(expression: &Expr) -> bool {
    matches!(expression, Expr::Custom(..))
}
