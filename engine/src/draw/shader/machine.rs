//! Runs a `Program`. Each instruction is a plain loop over the lanes, which the compiler turns into vector code.

use super::Shader;
use super::program::{Instruction, Op, Program, Register};
use super::sample::{LANES, Lanes, Texels, sample};
use super::surroundings::Surroundings;
use crate::base::math::single;

/// Magenta: the pixel of a shader that was cut short.
pub const RUNAWAY: u32 = 0xFFFF_00FF;

/// What differs from pixel to pixel. The colour is premultiplied.
#[derive(Clone, Copy)]
pub enum Input {
    Red,
    Green,
    Blue,
    Alpha,
    U,
    V,
    X,
    Y,
}

/// Aligned, so that no vector straddles two lines of the cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned(Lanes);

#[derive(Default)]
pub struct Machine {
    registers: Vec<Aligned>,
    /// Instructions run so far.
    pub work: u64,
}

#[derive(Clone, Copy)]
struct Images<'a> {
    units: &'a [Texels<'a>],
    smooth: bool,
}

const NO_IMAGES: Images<'_> = Images { units: &[Texels::WHITE], smooth: false };

impl Shader {
    /// Whether each four lanes must be a square of pixels: two across, and then the two below.
    pub(crate) fn needs_squares(&self) -> bool {
        self.program.has_derivatives
    }
}

impl Machine {
    pub fn start(&mut self, shader: &Shader, surroundings: &Surroundings, words: &[u32]) {
        self.load(&shader.program, &surroundings.words(), words);
    }

    fn load(&mut self, program: &Program, surroundings: &[u32], words: &[u32]) {
        self.registers.resize(self.registers.len().max(program.registers), Aligned([0; LANES]));
        let uniforms = program
            .uniforms
            .iter()
            .map(|&(register, place)| (register, *surroundings.get(place).unwrap_or(&words[place])));
        for (register, bits) in program.constants.iter().copied().chain(uniforms) {
            self.registers[register as usize].0.fill(bits);
        }
        self.work += (program.constants.len() + program.uniforms.len()) as u64;
        self.work += fastest(&mut self.registers, program, &program.setup, NO_IMAGES).0;
    }

    /// The bits of floats. Nothing if the shader does not read it.
    pub fn input(&mut self, shader: &Shader, input: Input) -> Option<&mut Lanes> {
        shader.program.inputs[input as usize].map(|register| &mut self.registers[register as usize].0)
    }

    /// The pixels, and whether any was cut short.
    pub fn run(&mut self, shader: &Shader, units: &[Texels<'_>], smooth: bool) -> (&Lanes, bool) {
        let program = &shader.program;
        self.work += fastest(&mut self.registers, program, &program.body, Images { units, smooth }).0;
        let ran_away = program.runaway.is_some_and(|mask| is_any(&self.registers[mask as usize].0));
        (&self.registers[program.pixel as usize].0, ran_away)
    }
}

/// What `results` hold after the program's setup.
pub fn constants(program: &Program, results: &[Register]) -> Vec<u32> {
    let mut machine = Machine::default();
    machine.load(program, &[], &[]);
    results.iter().map(|register| machine.registers[*register as usize].0[0]).collect()
}

/// The line of a loop that never ends, whatever the pixel. One that depends on the pixel is found only as it is drawn.
pub fn endless_loop(program: &Program, words: &[u32]) -> Option<u32> {
    let runaway = program.runaway.filter(|_| program.loops_alike)?;
    let mut machine = Machine::default();
    machine.load(program, &[], words);
    let (_, line) = fastest(&mut machine.registers, program, &program.body, NO_IMAGES);
    is_any(&machine.registers[runaway as usize].0).then_some(line)
}

/// Gives the number of instructions run, and the line of the loop that last went round.
fn fastest(
    registers: &mut [Aligned],
    program: &Program,
    code: &[Instruction],
    images: Images<'_>,
) -> (u64, u32) {
    crate::base::vectors::with_widest(
        #[inline(always)]
        || execute(registers, program, code, images),
    )
}

#[inline(always)]
fn is_any(mask: &Lanes) -> bool {
    mask.iter().fold(0, |any, lane| any | lane) != 0
}

#[inline(always)]
fn is_same(lanes: &Lanes) -> bool {
    lanes.iter().fold(0, |differences, lane| differences | (lane ^ lanes[0])) == 0
}

#[inline(always)]
fn execute(
    registers: &mut [Aligned],
    program: &Program,
    code: &[Instruction],
    images: Images<'_>,
) -> (u64, u32) {
    let (mut place, mut count, mut line) = (0, 0, 0);
    while let Some(&Instruction { op, result, arguments }) = code.get(place) {
        (place, count) = (place + 1, count + 1);
        match op {
            Op::If(end) if !is_any(&registers[arguments[0] as usize].0) => place = end as usize,
            Op::Repeat(start) if is_any(&registers[arguments[0] as usize].0) => {
                place = start as usize;
                if let Op::Loop(its_line) = code[place].op {
                    line = its_line;
                }
            }
            _ if op.is_control() => {}
            _ => {
                let (before, rest) = registers.split_at_mut(result as usize);
                let Some((out, after)) = rest.split_first_mut() else { continue };
                let read = |register: Register| match (register as usize).checked_sub(before.len() + 1) {
                    Some(later) => &after[later].0,
                    None => &before[register as usize].0,
                };
                let (a, b, c) = (read(arguments[0]), read(arguments[1]), read(arguments[2]));
                match op {
                    Op::Pick(table) => pick(&program.tables[table as usize], read, a, &mut out.0),
                    Op::Sample => {
                        count += 16;
                        sample_units(images, a, b, c, &mut out.0);
                    }
                    _ => compute(op, a, b, c, &mut out.0),
                }
            }
        }
    }
    (count, line)
}

#[inline(always)]
fn pick<'a>(table: &[Register], read: impl Fn(Register) -> &'a Lanes, indices: &Lanes, out: &mut Lanes) {
    let entry = |index: u32| read(table[(index as usize).min(table.len() - 1)]);
    if is_same(indices) {
        *out = *entry(indices[0]);
        return;
    }
    for lane in 0..LANES {
        out[lane] = entry(indices[lane])[lane];
    }
}

#[inline(always)]
fn sample_units(images: Images<'_>, units: &Lanes, u: &Lanes, v: &Lanes, out: &mut Lanes) {
    let is_one_unit = is_same(units);
    for (unit, image) in (0..).zip(images.units) {
        if (is_one_unit && units[0] != unit) || !units.contains(&unit) {
            continue;
        }
        let mut pixels = [0; LANES];
        sample(image, images.smooth, u, v, &mut pixels);
        for lane in 0..LANES {
            out[lane] = if units[lane] == unit { pixels[lane] } else { out[lane] };
        }
    }
}

#[inline(always)]
fn compute(op: Op, a: &Lanes, b: &Lanes, c: &Lanes, out: &mut Lanes) {
    macro_rules! bits {
        (|$($name:ident),+| $result:expr) => {
            for lane in 0..LANES {
                let [$($name,)+ ..] = [a[lane], b[lane], c[lane]];
                out[lane] = $result;
            }
        };
    }
    macro_rules! of_floats {
        (|$($name:ident),+| $result:expr) => {
            bits!(|$($name),+| {
                $(let $name = f32::from_bits($name);)+
                $result
            })
        };
    }
    macro_rules! floats {
        (|$($name:ident),+| $result:expr) => { of_floats!(|$($name),+| f32::to_bits($result)) };
    }
    let mask = |is_true: bool| if is_true { u32::MAX } else { 0 };
    let byte = |share: f32| single::nearest(share * 255.0) as u32 & 255;
    let change = |from: usize, to: usize| (f32::from_bits(a[to]) - f32::from_bits(a[from])).to_bits();
    match op {
        Op::Copy => *out = *a,
        Op::Store => {
            for lane in 0..LANES {
                out[lane] = a[lane] & b[lane] | !a[lane] & out[lane];
            }
        }
        Op::Select => bits!(|mask, x, y| mask & x | !mask & y),
        Op::Add => floats!(|x, y| x + y),
        Op::Subtract => floats!(|x, y| x - y),
        Op::Multiply => floats!(|x, y| x * y),
        Op::MultiplyAdd => floats!(|x, y, z| x * y + z),
        Op::Divide => floats!(|x, y| x / y),
        Op::Min => floats!(|x, y| if x < y { x } else { y }),
        Op::Max => floats!(|x, y| if x > y { x } else { y }),
        Op::Saturate => floats!(|x| single::clamp(x, 0.0, 1.0)),
        Op::Floor => floats!(|x| x.floor()),
        Op::Ceil => floats!(|x| x.ceil()),
        Op::Truncate => floats!(|x| x.trunc()),
        Op::Round => floats!(|x| x.round_ties_even()),
        Op::Sqrt => floats!(|x| x.sqrt()),
        Op::Sin => floats!(|x| single::sin(x)),
        Op::Cos => floats!(|x| single::cos(x)),
        Op::Exp2 => floats!(|x| single::exp2(x)),
        Op::Log2 => floats!(|x| single::log2(x)),
        Op::Atan2 => floats!(|y, x| single::atan2(y, x)),
        Op::Equal => of_floats!(|x, y| mask(x == y)),
        Op::Less => of_floats!(|x, y| mask(x < y)),
        Op::LessOrEqual => of_floats!(|x, y| mask(x <= y)),
        Op::And => bits!(|x, y| x & y),
        Op::AndNot => bits!(|x, y| x & !y),
        Op::Or => bits!(|x, y| x | y),
        Op::Xor => bits!(|x, y| x ^ y),
        Op::IntAdd => bits!(|x, y| x.wrapping_add(y)),
        Op::IntSubtract => bits!(|x, y| x.wrapping_sub(y)),
        Op::IntMultiply => bits!(|x, y| x.wrapping_mul(y)),
        Op::IntDivide => bits!(|x, y| (x as i32).checked_div(y as i32).unwrap_or(0) as u32),
        Op::IntEqual => bits!(|x, y| mask(x == y)),
        Op::IntLess => bits!(|x, y| mask((x as i32) < y as i32)),
        Op::UnsignedDivide => bits!(|x, y| x.checked_div(y).unwrap_or(0)),
        Op::UnsignedLess => bits!(|x, y| mask(x < y)),
        Op::ShiftLeft => bits!(|x, y| x.wrapping_shl(y)),
        Op::IntShiftRight => bits!(|x, y| (x as i32).wrapping_shr(y) as u32),
        Op::UnsignedShiftRight => bits!(|x, y| x.wrapping_shr(y)),
        Op::FromInt => bits!(|x| (x as i32 as f32).to_bits()),
        Op::FromUnsigned => bits!(|x| (x as f32).to_bits()),
        Op::ToInt => of_floats!(|x| x as i32 as u32),
        Op::ToUnsigned => of_floats!(|x| x as u32),
        Op::Across => *out = std::array::from_fn(|lane| change(lane & !1, lane | 1)),
        Op::Down => *out = std::array::from_fn(|lane| change(lane & !2, lane | 2)),
        Op::Channel(shift) => {
            bits!(|pixel| ((pixel.wrapping_shr(shift) & 255) as i32 as f32 / 255.0).to_bits())
        }
        Op::Pack => of_floats!(|r, g, b| byte(r) << 16 | byte(g) << 8 | byte(b)),
        Op::PackAlpha => bits!(|rgb, alpha| rgb | byte(f32::from_bits(alpha)) << 24),
        Op::Pick(_) | Op::Sample | Op::If(_) | Op::End | Op::Loop(_) | Op::Repeat(_) => {}
    }
}
