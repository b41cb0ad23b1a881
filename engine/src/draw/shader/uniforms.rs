//! What a shader takes from the script, as a flat list of words.

use naga::{GlobalVariable, Handle};

use super::dialect::Parsed;
use super::parse::Type;
use super::scalars::{self, Scalar, TRUE};
use super::surroundings::Surroundings;
use super::{FindImage, Sampled};
use crate::base::color::Color;
use crate::base::limits::{SHADER_IMAGES, SHADER_NUMBERS, check_count};
use crate::base::math::Vec2;
use crate::base::problem::{Problem, Result};
use crate::draw::list::Texture;
use crate::value::Arg;

impl Scalar {
    fn read(self, value: Arg<'_>) -> Result<u32> {
        match self {
            Self::Float => Ok(value.single()?.to_bits()),
            Self::Int => Ok(value.integer_between(i32::MIN.into(), i32::MAX.into())? as u32),
            Self::Unsigned => Ok(value.integer_between(0, u32::MAX.into())? as u32),
            Self::Bool => Ok(if value.boolean()? { TRUE } else { 0 }),
        }
    }
}

pub struct Uniform {
    pub global: Handle<GlobalVariable>,
    name: String,
    pub ty: Type,
    pub words: std::ops::Range<usize>,
    default: Option<Vec<u32>>,
    is_used: bool,
}

pub fn declared(parsed: &Parsed<'_>) -> Result<Vec<Uniform>> {
    let (module, mut uniforms) = (&parsed.module, Vec::<Uniform>::new());
    for (global, ty) in parsed.uniforms.iter().cloned() {
        let GlobalVariable { name, init, .. } = &module.global_variables[global];
        let blame = |problem| parsed.source.blame(module.global_variables.get_span(global), problem);
        let start = uniforms.last().map_or(0, |last| last.words.end);
        let words = start..start + ty.numbers();
        let count = words.end.saturating_sub(Surroundings::WORDS) as u64;
        check_count("the count of numbers in a shader's uniforms", count, SHADER_NUMBERS).map_err(blame)?;
        let default = init.map(|init| scalars::constant(module, init)).transpose().map_err(blame)?;
        let is_used = !parsed.info.get_entry_point(0)[global].is_empty();
        uniforms.push(Uniform {
            global,
            name: name.clone().unwrap_or_default(),
            ty,
            words,
            default,
            is_used,
        });
    }
    Ok(uniforms)
}

pub fn read(
    all: &[Uniform],
    values: Arg<'_>,
    seconds: f64,
    reads_files: bool,
    find: &mut FindImage<'_>,
) -> Result<(Vec<u32>, Vec<Texture>)> {
    let uniforms = &all[Surroundings::UNIFORMS..];
    let mut words = vec![0; all.last().map_or(0, |last| last.words.end)];
    let (mut reader, mut is_given) =
        (Reader { find, reads_files, images: Vec::new() }, vec![false; uniforms.len()]);
    if !values.is_nil() {
        values.each_field(|name, value| {
            let place = uniforms.iter().position(|uniform| uniform.name == name).ok_or_else(|| {
                Problem::unknown("uniform", name, uniforms.iter().map(|uniform| &uniform.name))
                    .or_hint(format!("declare it in the shader, as in `extern number {name};`"))
            })?;
            if value.is_nil() {
                return Ok(());
            }
            is_given[place] = true;
            let Uniform { ty, words: range, .. } = &uniforms[place];
            reader
                .read(ty, value, &mut words[range.clone()])
                .map_err(|problem| problem.within(format_args!("uniform `{name}`")))
        })?;
    }
    for (uniform, _) in uniforms.iter().zip(is_given).filter(|(_, is_given)| !is_given) {
        match uniform {
            Uniform { name, ty: Type::Vector(Scalar::Float, 1), .. } if name == "time" => {
                words[uniform.words.start] = (seconds as f32).to_bits();
            }
            Uniform { default: Some(default), .. } => words[uniform.words.clone()].copy_from_slice(default),
            Uniform { is_used: false, .. } => {}
            Uniform { name, .. } => {
                return Err(Problem::new(format!("the uniform `{name}` has no value")).hint(format!(
                    "give `{name}` among the uniforms, or a default after its name in the shader"
                )));
            }
        }
    }
    Ok((words, reader.images))
}

struct Reader<'a, 'b> {
    find: &'a mut FindImage<'b>,
    reads_files: bool,
    images: Vec<Texture>,
}

impl Reader<'_, '_> {
    fn read(&mut self, ty: &Type, value: Arg<'_>, out: &mut [u32]) -> Result<()> {
        match ty {
            Type::Void => {}
            Type::Vector(scalar, 1) => out[0] = scalar.read(value)?,
            Type::Vector(scalar, size) => out.copy_from_slice(&vector(*scalar, *size, value)?),
            Type::Matrix(columns, rows) => {
                // Row by row, as it is written on paper and as LÖVE takes it.
                let row = |item: Arg<'_>| match item {
                    Arg::Table(_) => item.items(|number| Scalar::Float.read(number)),
                    _ => Ok(vec![Scalar::Float.read(item)?]),
                };
                let numbers = exactly(value.items(row)?.concat(), out.len())?;
                for (place, number) in numbers.into_iter().enumerate() {
                    out[place % columns * rows + place / columns] = number;
                }
            }
            Type::Struct(_) if ty.is_image() => {
                let path = value.text().map_err(|_| value.mismatch("the path of an image"))?;
                let (texture, Vec2 { x, y }) = (self.find)(path)?;
                let Sampled { texture, least_alpha } = Sampled::new(&texture, self.reads_files);
                self.images.push(texture);
                check_count(
                    "the number of images among the uniforms",
                    self.images.len() as u64,
                    SHADER_IMAGES,
                )?;
                out.copy_from_slice(&[
                    self.images.len() as u32,
                    x.to_bits(),
                    y.to_bits(),
                    least_alpha.to_bits(),
                ]);
            }
            Type::Array(item, most) => {
                let mut places = out.chunks_exact_mut(item.numbers());
                value.each_item(|value| match places.next() {
                    Some(out) => self.read(item, value, out),
                    None => {
                        Err(Problem::new(format!("the shader has room for {most}"))
                            .hint("make its array longer"))
                    }
                })?;
            }
            Type::Struct(inner) => value.each_field(|name, value| {
                let names = || inner.fields.iter().map(|(known, _)| &**known);
                let place = names().position(|known| known == name);
                let (part, words) = ty.part(place.ok_or_else(|| Problem::unknown("field", name, names()))?);
                self.read(&part, value, &mut out[words])
                    .map_err(|problem| problem.within(format_args!("`{name}`")))
            })?,
        }
        Ok(())
    }
}

fn vector(scalar: Scalar, size: usize, value: Arg<'_>) -> Result<Vec<u32>> {
    let from_point =
        |Vec2 { x, y }| [x, y].into_iter().map(|part| scalar.read(Arg::Float(part.into()))).collect();
    let may_be_color = scalar == Scalar::Float && size > 2;
    match value {
        Arg::Vec2(_) if size == 2 => from_point(value.point()?),
        Arg::Table(_) => match value.point() {
            Ok(point) if size == 2 => from_point(point),
            _ => exactly(value.items(|item| scalar.read(item))?, size),
        },
        Arg::Text(_) | Arg::Int(_) | Arg::Number(_) if may_be_color => {
            let Color { r, g, b, a } = value.color()?;
            Ok([r, g, b, a][..size].iter().map(|part| (f32::from(*part) / 255.0).to_bits()).collect())
        }
        _ if may_be_color => Err(value.mismatch(&format!("a colour or a list of {size} numbers"))),
        _ if size == 2 => Err(value.mismatch("a vec2 or a list of 2")),
        _ => Err(value.mismatch(&format!("a list of {size}"))),
    }
}

fn exactly(words: Vec<u32>, count: usize) -> Result<Vec<u32>> {
    if words.len() == count {
        Ok(words)
    } else {
        Err(Problem::new(format!("expected {count} numbers, got {}", words.len())))
    }
}
