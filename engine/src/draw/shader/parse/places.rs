//! Variables, and the parts of them that can be read and assigned to.

use naga::{Expression, Handle, LocalVariable, Statement};

use super::Parser;
use super::types::Type;
use super::values::Value;
use crate::base::problem::{Problem, Result};
use crate::draw::shader::Scalar;

#[derive(Clone)]
pub struct Place {
    pub pointer: Handle<Expression>,
    /// Of what `pointer` points to.
    pub ty: Type,
    /// Two or more components of that, if it is not the whole.
    pub swizzle: Option<Vec<usize>>,
    /// Why it cannot be assigned to.
    pub lock: Option<Problem>,
}

/// What an expression gives. A place is not read until its value is wanted.
pub enum Operand {
    Value(Value),
    Place(Place),
}

impl Operand {
    pub fn ty(&self) -> Type {
        match self {
            Self::Place(Place { ty: Type::Vector(scalar, _), swizzle: Some(places), .. }) => {
                Type::Vector(*scalar, places.len())
            }
            Self::Place(Place { ty, .. }) | Self::Value(Value { ty, .. }) => ty.clone(),
        }
    }
}

impl Parser {
    /// It starts as zero, unless `first` is given.
    pub(super) fn local(&mut self, name: Option<&str>, ty: Type, first: Option<Value>) -> Result<Place> {
        // A variable's own first value is set once in a call, and not in each round of a loop.
        let constant = first.as_ref().filter(|first| first.bits().is_some() && self.body.loops == 0);
        let init = constant.map(|constant| self.handle(constant)).transpose()?;
        let local =
            LocalVariable { name: name.map(str::to_owned), ty: ty.handle(&mut self.module.types), init };
        let span = self.span();
        let local = self.body.function.local_variables.append(local, span);
        let place =
            Place { pointer: self.add(Expression::LocalVariable(local))?, ty, swizzle: None, lock: None };
        if let Some(first) = first.filter(|_| init.is_none()) {
            self.store(&place, &first)?;
        }
        Ok(place)
    }

    pub(super) fn load(&mut self, place: &Place) -> Result<Value> {
        let whole = Value::computed(place.ty.clone(), self.add(Expression::Load { pointer: place.pointer })?);
        match &place.swizzle {
            Some(places) => self.swizzle(whole, places),
            None => Ok(whole),
        }
    }

    pub(super) fn read(&mut self, operand: &Operand) -> Result<Value> {
        match operand {
            Operand::Value(value) => Ok(value.clone()),
            Operand::Place(place) => self.load(place),
        }
    }

    pub(super) fn store(&mut self, place: &Place, value: &Value) -> Result<()> {
        let Some(components) = &place.swizzle else {
            let value = self.handle(value)?;
            self.push(Statement::Store { pointer: place.pointer, value });
            return Ok(());
        };
        for (from, to) in components.iter().enumerate() {
            let (target, value) = (self.part_of_place(place, *to)?, self.part(value, from)?);
            self.store(&target, &value)?;
        }
        Ok(())
    }

    /// Gives the value as it was stored.
    pub(super) fn assign(&mut self, target: &Operand, value: Value) -> Result<Value> {
        let place = match target {
            Operand::Place(Place { lock: Some(problem), .. }) => return Err(problem.clone()),
            Operand::Place(place) => place,
            Operand::Value(_) => {
                return Err(Problem::new("only a variable that is not `const` can be assigned to"));
            }
        };
        let value = self.fit(value, &target.ty())?;
        self.store(place, &value)?;
        Ok(value)
    }

    /// Of the whole, whatever its swizzle.
    fn part_of_place(&mut self, whole: &Place, place: usize) -> Result<Place> {
        let pointer = self.add(Expression::AccessIndex { base: whole.pointer, index: place as u32 })?;
        Ok(Place { pointer, ty: whole.ty.part(place).0, swizzle: None, lock: whole.lock.clone() })
    }

    fn select(&mut self, whole: Operand, place: usize) -> Result<Operand> {
        match whole {
            Operand::Value(value) => self.part(&value, place).map(Operand::Value),
            Operand::Place(whole) => {
                let place = whole.swizzle.as_ref().map_or(place, |places| places[place]);
                self.part_of_place(&whole, place).map(Operand::Place)
            }
        }
    }

    /// `whole[index]`
    pub(super) fn item(&mut self, whole: Operand, mut index: Value) -> Result<Operand> {
        let ty = whole.ty();
        if ty.parts() == 0 || matches!(ty, Type::Struct(_)) {
            return Err(Problem::new(format!("a `{ty}` has no items")));
        }
        if !index.is_whole_number() {
            return Err(Problem::new(format!("an index must be an `int`, and this is a `{}`", index.ty))
                .hint("convert it with `int(...)`"));
        }
        if let Some(place) = index.bits().map(|bits| bits[0]) {
            if place as usize >= ty.parts() {
                let (place, last) = (place as i32, ty.parts() - 1);
                return Err(Problem::new(format!("a `{ty}` has no item {place}: they go from 0 to {last}")));
            }
            return self.select(whole, place as usize);
        }
        if let Operand::Place(Place { swizzle: Some(places), .. }) = &whole {
            let bits: Vec<_> = places.iter().map(|place| *place as u32).collect();
            let table = Value::constant(Type::Vector(Scalar::Int, bits.len()), &bits);
            let component = self.item(Operand::Value(table), index)?;
            index = self.read(&component)?;
        }
        let (ty, index) = (ty.part(0).0, self.handle(&index)?);
        Ok(match whole {
            Operand::Value(whole) => {
                let base = self.handle(&whole)?;
                Operand::Value(Value::computed(ty, self.add(Expression::Access { base, index })?))
            }
            Operand::Place(Place { pointer: base, lock, .. }) => Operand::Place(Place {
                pointer: self.add(Expression::Access { base, index })?,
                ty,
                swizzle: None,
                lock,
            }),
        })
    }

    /// `whole.name`
    pub(super) fn field(&mut self, whole: Operand, name: &str) -> Result<Operand> {
        let ty = whole.ty();
        if let Type::Struct(inner) = &ty {
            let names = || inner.fields.iter().map(|(name, _)| &**name);
            let place = names().position(|known| known == name);
            return self.select(whole, place.ok_or_else(|| Problem::unknown("field", name, names()))?);
        }
        let size = if let Type::Vector(_, size) = ty { size } else { 0 };
        let places_in =
            |set: &&str| name.chars().map(|letter| set[..size].find(letter)).collect::<Option<Vec<_>>>();
        let places = ["xyzw", "rgba", "stpq"].iter().find_map(places_in).filter(|places| places.len() <= 4);
        let places = places.ok_or_else(|| Problem::new(format!("a `{ty}` has no `.{name}`")))?;
        match whole {
            _ if size > 1 && places.len() == 1 => self.select(whole, places[0]),
            Operand::Place(whole) if size > 1 => {
                let outer = |place: &usize| whole.swizzle.as_ref().map_or(*place, |outer| outer[*place]);
                Ok(Operand::Place(Place { swizzle: Some(places.iter().map(outer).collect()), ..whole }))
            }
            whole => {
                let vector = self.read(&whole)?;
                self.swizzle(vector, &places).map(Operand::Value)
            }
        }
    }
}
