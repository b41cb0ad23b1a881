//! Giving each value that a statement makes the taint of its line. It lies in Rhai's tag, which every copy keeps.
//!
//! Rhai's debugger shows no value but a function's result, and cannot change that. So a value is tainted where it is first
//! kept, once its statement has ended, and a result's taints wait in its caller until then.

use std::hash::{Hash, Hasher};

use gamehost_engine::game::probe::Probe;
use gamehost_engine::game::taints::{OLD, Taint};
use gamehost_engine::value::{Arg, Key};
use rhai::{ASTNode, Dynamic, FnPtr, Stmt};
use rustc_hash::{FxHashMap, FxHasher};

use super::Context;
use super::sources::{Source, Target};
use crate::rhai::view::View;

const NEW: Taint = 0;

/// By a value's digest, with the name of the field that it is in.
type Results = FxHashMap<u64, Taint>;

struct Pending {
    /// Of blocks. It has ended once a statement begins that is no deeper.
    level: usize,
    line: u32,
    target: Target,
    /// Nothing for a method's object.
    source: Option<Source>,
    before: Before,
}

enum Before {
    Nothing,
    /// An exact target's.
    Digest(u64, Taint),
    Copy(Dynamic),
}

/// For one call.
#[derive(Default)]
pub struct Tainter {
    pending: Vec<Pending>,
    /// What gives the last statement its value.
    last: Option<Source>,
    /// Of the calls that the running statement has made.
    results: Results,
}

fn taint_of(value: &Dynamic) -> Taint {
    value.tag() as Taint
}

fn set_taint(value: &mut Dynamic, taint: Taint) {
    value.set_tag(taint as _);
}

/// A list's or a map's is only of its size.
fn digest(field: &str, value: &Dynamic) -> u64 {
    let mut hasher = FxHasher::default();
    match View::of(value).arg() {
        Arg::Table(table) => (0, table.count()).hash(&mut hasher),
        Arg::Text(text) => text.hash(&mut hasher),
        Arg::Int(number) => (1, number).hash(&mut hasher),
        Arg::Float(number) => (2, number.to_bits()).hash(&mut hasher),
        _ if let Some(pointer) = value.read_lock::<FnPtr>() => pointer.fn_name().hash(&mut hasher),
        other => other.describe().hash(&mut hasher),
    }
    field.hash(&mut hasher);
    hasher.finish()
}

fn each_part(value: &mut Dynamic, each: &mut dyn FnMut(usize, &str, &mut Dynamic)) {
    if value.is_shared() {
        return;
    }
    if let Ok(mut fields) = value.as_map_mut() {
        return fields.iter_mut().enumerate().for_each(|(place, (name, field))| each(place, name, field));
    }
    if let Ok(mut items) = value.as_array_mut() {
        items.iter_mut().enumerate().for_each(|(place, item)| each(place, "", item));
    }
}

/// For a handler's world, so that what has no taint afterwards is new.
pub fn taint_as_old(value: &mut Dynamic) {
    if taint_of(value) == NEW {
        set_taint(value, OLD);
    }
    each_part(value, &mut |_, _, part| taint_as_old(part));
}

fn with_target(
    context: &mut Context<'_, '_, '_, '_, '_, '_>,
    target: &Target,
    work: &mut dyn FnMut(&mut Dynamic),
) {
    fn at(value: &mut Dynamic, keys: &[Key], work: &mut dyn FnMut(&mut Dynamic)) -> Option<()> {
        let mut value = value.write_lock::<Dynamic>().filter(|value| !value.is_read_only())?;
        match keys.split_first() {
            Some((Key::Text(name), rest)) if value.is_map() => {
                at(value.as_map_mut().ok()?.get_mut(&**name)?, rest, work)
            }
            Some((&Key::Int(index), rest)) if value.is_array() => {
                let mut items = value.as_array_mut().ok()?;
                let index = if index < 0 { index + items.len() as i64 } else { index };
                at(items.get_mut(usize::try_from(index).ok()?)?, rest, work)
            }
            _ => {
                work(&mut value);
                Some(())
            }
        }
    }
    let variable = match &target.variable {
        Some(name) => context.scope_mut().get_mut(name),
        None => context.this_ptr_mut(),
    };
    variable.and_then(|variable| at(variable, &target.keys, work));
}

/// The taints that one statement gives.
struct Giver<'a> {
    probe: &'a Probe,
    tainter: &'a Tainter,
    /// Where to note them too, for a function's result.
    noted: Option<&'a mut Results>,
}

impl Giver<'_> {
    fn at(&self, line: u32) -> Taint {
        self.probe.move_to(line);
        self.probe.taint()
    }

    /// A value that was there before the step has only been moved, so its parts keep what they have.
    fn give(&mut self, value: &mut Dynamic, field: &str, source: &Source) {
        let (line, is_new) = match source {
            _ if ![NEW, OLD].contains(&taint_of(value)) => return,
            Source::Block => {
                let here = Source::Call(self.probe.position().1);
                let last = self.tainter.last.as_ref().filter(|last| !matches!(last, Source::Block));
                return self.give(value, field, last.unwrap_or(&here));
            }
            Source::Here(line) | Source::Call(line) | Source::Map(line, _) | Source::List(line, _) => {
                (*line, taint_of(value) == NEW)
            }
        };
        let is_result = is_new && matches!(source, Source::Call(_));
        let made = is_result.then(|| self.tainter.results.get(&digest(field, value)).copied()).flatten();
        set_taint(value, made.unwrap_or_else(|| self.at(line)));
        if !is_new {
            return;
        }
        self.noted.iter_mut().for_each(|noted| _ = noted.insert(digest(field, value), taint_of(value)));
        each_part(value, &mut |place, name, part| {
            let written = match source {
                Source::Map(_, fields) => {
                    fields.iter().find(|(known, _)| known == name).map(|(_, source)| source)
                }
                Source::List(_, items) => items.get(place),
                _ => None,
            };
            match written {
                Some(source) => {
                    self.give(part, "", source);
                    self.noted
                        .iter_mut()
                        .for_each(|noted| _ = noted.insert(digest(name, part), taint_of(part)));
                }
                None if taint_of(part) == NEW => self.give(part, name, source),
                // The function may have put an old value there, such as its argument.
                None if is_result && taint_of(part) == OLD => {
                    let Some(&moved) = self.tainter.results.get(&digest(name, part)) else { return };
                    set_taint(part, moved);
                    self.noted.iter_mut().for_each(|noted| _ = noted.insert(digest(name, part), moved));
                }
                None => {}
            }
        });
    }

    /// For a value that has been changed where it lies, somewhere.
    fn give_to_changes(&mut self, value: &mut Dynamic, field: &str, before: Option<&Dynamic>, line: u32) {
        if taint_of(value) == NEW {
            return self.give(value, field, &Source::Call(line));
        }
        let Some(before) = before.filter(|before| taint_of(before) == taint_of(value)) else { return };
        if digest("", before) != digest("", value) {
            set_taint(value, self.at(line));
        }
        let (fields, items) = (before.as_map_ref().ok(), before.as_array_ref().ok());
        each_part(value, &mut |place, name, part| {
            let old =
                fields.as_ref().and_then(|fields| fields.get(name)).or_else(|| items.as_ref()?.get(place));
            self.give_to_changes(part, name, old, line);
        });
    }
}

impl Tainter {
    pub fn begin_statement(
        &mut self,
        probe: &Probe,
        context: &mut Context<'_, '_, '_, '_, '_, '_>,
        node: ASTNode<'_>,
        level: usize,
    ) {
        if probe.taints.is_none() {
            return;
        }
        if self.pending.is_empty() {
            self.results.clear();
        }
        let line = probe.position().1;
        self.last = match node {
            ASTNode::Expr(expression) => Some(Source::of(expression)),
            ASTNode::Stmt(Stmt::Return(Some(expression), ..)) => Some(Source::of(expression)),
            ASTNode::Stmt(Stmt::FnCall(call, _)) => Some(Source::of_call(call, line)),
            _ => None,
        };
        let mut targets: Vec<_> =
            probe.aside(|| Target::changed_by(node, context)).into_iter().map(|it| (it, None)).collect();
        match node {
            ASTNode::Stmt(Stmt::Var(variable, ..)) => {
                let target =
                    Target { variable: Some(variable.0.name.clone()), keys: Vec::new(), is_exact: true };
                let source = Some(Source::of(&variable.1));
                self.pending.push(Pending { level, line, target, source, before: Before::Nothing });
            }
            ASTNode::Stmt(Stmt::Assignment(assignment)) => {
                let source = (!assignment.0.is_op_assignment()).then(|| Source::of(&assignment.1.rhs));
                targets.extend(
                    probe
                        .aside(|| Target::of(&assignment.1.lhs, context))
                        .map(|(target, _)| (target, source)),
                );
            }
            _ => {}
        }
        for (target, source) in targets {
            let mut before = Before::Nothing;
            with_target(context, &target, &mut |value| {
                let is_replaced = target.is_exact && source.is_some();
                before = if is_replaced {
                    Before::Digest(digest("", value), taint_of(value))
                } else {
                    Before::Copy(value.clone())
                };
            });
            self.pending.push(Pending { level, line, target, source, before });
        }
    }

    /// Those that are at least `level` deep.
    pub fn finish_statements(
        &mut self,
        probe: &Probe,
        context: &mut Context<'_, '_, '_, '_, '_, '_>,
        level: usize,
    ) {
        while let Some(Pending { line, target, source, before, .. }) =
            self.pending.pop_if(|it| it.level >= level)
        {
            let mut giver = Giver { probe, tainter: self, noted: None };
            with_target(context, &target, &mut |value| match (&before, &source) {
                (Before::Copy(before), _) => giver.give_to_changes(value, "", Some(before), line),
                (before, Some(source)) => {
                    giver.give(value, "", source);
                    match *before {
                        // It is as an earlier line made it.
                        Before::Digest(old, taint) if taint > OLD && old == digest("", value) => {
                            set_taint(value, taint)
                        }
                        // A part of a vec2 was assigned.
                        Before::Digest(old, taint)
                            if taint == taint_of(value)
                                && old != digest("", value)
                                && !value.is_array()
                                && !value.is_map() =>
                        {
                            set_taint(value, giver.at(line))
                        }
                        _ => {}
                    }
                }
                _ => {}
            });
        }
    }

    /// For the callee that `context` is now of, while the probe is still in its caller.
    pub fn taint_arguments(&self, probe: &Probe, context: &mut Context<'_, '_, '_, '_, '_, '_>) {
        let is_new = |value: &Dynamic| probe.taints.is_some() && taint_of(value) == NEW && !value.is_shared();
        let new = context.scope().iter_raw().filter(|(.., value)| is_new(value));
        let source = Source::Call(probe.position().1);
        for name in new.map(|(name, ..)| name.to_owned()).collect::<Vec<_>>() {
            if let Some(value) = context.scope_mut().get_mut(&name) {
                Giver { probe, tainter: self, noted: None }.give(value, "", &source);
            }
        }
    }

    pub fn pass_result(&self, probe: &Probe, result: &Dynamic, caller: &mut Self) {
        if probe.taints.is_some() && taint_of(result) == NEW {
            Giver { probe, tainter: self, noted: Some(&mut caller.results) }.give(
                &mut result.clone(),
                "",
                &Source::Block,
            );
        }
    }

    /// For a handler's own result, which `pass_result` has been shown.
    pub fn taint_result(&self, probe: &Probe, result: &mut Dynamic) {
        Giver { probe, tainter: self, noted: None }.give(result, "", &Source::Call(0));
    }
}
