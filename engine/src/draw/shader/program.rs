//! A shader for the rasteriser: instructions on registers that each hold one scalar for many pixels.
//!
//! Every pixel runs every instruction. A branch or a loop has a mask of the pixels that take it, and a store to a variable
//! changes only those. What depends on nothing but uniforms is worked out once, in `setup`.

use rustc_hash::FxHashMap;

use super::scalars::TRUE;
use super::surroundings::Surroundings;

pub type Register = u32;

/// On floats, unless the name says otherwise. A comparison gives all ones or all zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Copy,
    /// Mask, value: keeps the result's other lanes.
    Store,
    /// Mask, then, otherwise.
    Select,
    /// An index into one of the program's tables.
    Pick(u32),
    Add,
    Subtract,
    Multiply,
    /// Rounded twice.
    MultiplyAdd,
    Divide,
    Min,
    Max,
    /// To between 0 and 1.
    Saturate,
    Floor,
    Ceil,
    Truncate,
    Round,
    Sqrt,
    Sin,
    Cos,
    Exp2,
    Log2,
    Atan2,
    Equal,
    Less,
    LessOrEqual,
    And,
    /// The first and not the second.
    AndNot,
    Or,
    Xor,
    IntAdd,
    IntSubtract,
    IntMultiply,
    IntDivide,
    IntEqual,
    IntLess,
    UnsignedDivide,
    UnsignedLess,
    ShiftLeft,
    IntShiftRight,
    UnsignedShiftRight,
    FromInt,
    FromUnsigned,
    ToInt,
    ToUnsigned,
    /// The change across, or down, a square of four lanes.
    Across,
    Down,
    /// Unit, u, v: a pixel, as it is stored.
    Sample,
    /// A pixel's channel, by its shift.
    Channel(u32),
    /// Red, green, blue: a pixel with no alpha.
    Pack,
    /// A pixel, and its alpha.
    PackAlpha,
    /// Goes on at the matching `End` if its mask is empty.
    If(u32),
    End,
    /// With the loop's line in the shader.
    Loop(u32),
    /// Goes back to the matching `Loop` unless its mask is empty.
    Repeat(u32),
}

impl Op {
    pub fn is_control(self) -> bool {
        matches!(self, Self::If(_) | Self::End | Self::Loop(_) | Self::Repeat(_))
    }
}

/// The result is never one of the arguments.
#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub op: Op,
    pub result: Register,
    pub arguments: [Register; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Constant(u32),
    /// By its place in a shading's words.
    Uniform(usize),
    /// From constants and uniforms.
    Setup,
    /// May be written many times.
    Variable,
    /// Written by one instruction.
    Temporary,
}

#[derive(Default)]
pub struct Program {
    pub registers: usize,
    pub constants: Vec<(Register, u32)>,
    pub uniforms: Vec<(Register, usize)>,
    pub setup: Vec<Instruction>,
    pub body: Vec<Instruction>,
    pub tables: Vec<Vec<Register>>,
    /// By `Input`. Nothing for one that is not read.
    pub inputs: Vec<Option<Register>>,
    pub pixel: Register,
    /// The mask of the pixels whose loops were cut short, if it has loops.
    pub runaway: Option<Register>,
    /// Whether the work of its loops depends on nothing but the script's uniforms.
    pub loops_alike: bool,
    pub has_derivatives: bool,
}

pub struct Builder {
    origins: Vec<Origin>,
    constants: FxHashMap<u32, Register>,
    setup: Vec<Instruction>,
    body: Vec<Instruction>,
    tables: Vec<Vec<Register>>,
    /// Instructions, and entries of tables.
    pub size: usize,
}

/// Also what an argument that is not used holds.
pub const NONE: Register = 0;
pub const ALL: Register = 1;

impl Builder {
    pub fn new() -> Self {
        let (origins, constants, setup, body, tables) = Default::default();
        let mut builder = Self { origins, constants, setup, body, tables, size: 0 };
        builder.constant(0);
        builder.constant(TRUE);
        builder
    }

    pub fn register(&mut self, origin: Origin) -> Register {
        self.origins.push(origin);
        self.origins.len() as Register - 1
    }

    pub fn origin(&self, register: Register) -> Origin {
        self.origins[register as usize]
    }

    pub fn constant(&mut self, bits: u32) -> Register {
        if let Some(register) = self.constants.get(&bits) {
            return *register;
        }
        let register = self.register(Origin::Constant(bits));
        self.constants.insert(bits, register);
        register
    }

    pub fn float(&mut self, number: f32) -> Register {
        self.constant(number.to_bits())
    }

    fn instruction(&mut self, op: Op, result: Register, given: &[Register]) -> Instruction {
        self.size += 1;
        let arguments = std::array::from_fn(|place| given.get(place).copied().unwrap_or(NONE));
        Instruction { op, result, arguments }
    }

    /// For control, and for writing to a variable.
    pub fn emit(&mut self, op: Op, result: Register, arguments: &[Register]) {
        let instruction = self.instruction(op, result, arguments);
        self.body.push(instruction);
    }

    /// The result of `op`, in a new register.
    pub fn compute(&mut self, op: Op, arguments: &[Register]) -> Register {
        match (op, arguments) {
            (Op::And, &[ALL, other]) | (Op::AndNot, &[other, NONE])
                if self.origin(other) != Origin::Variable =>
            {
                return other;
            }
            _ => {}
        }
        let varies =
            |register: &Register| matches!(self.origin(*register), Origin::Variable | Origin::Temporary);
        let is_fixed = !matches!(op, Op::Sample | Op::Pick(_)) && !arguments.iter().any(varies);
        let result = self.register(if is_fixed { Origin::Setup } else { Origin::Temporary });
        let instruction = self.instruction(op, result, arguments);
        if is_fixed { &mut self.setup } else { &mut self.body }.push(instruction);
        result
    }

    /// Only what depends on nothing but constants, with the registers as they are.
    pub fn into_setup(self) -> Program {
        let constants = self.constants.into_iter().map(|(bits, register)| (register, bits)).collect();
        Program { registers: self.origins.len(), constants, setup: self.setup, ..Program::default() }
    }

    pub fn pick(&mut self, index: Register, table: Vec<Register>) -> Register {
        self.size += table.len() / 8;
        self.tables.push(table);
        self.compute(Op::Pick(self.tables.len() as u32 - 1), &[index])
    }

    fn reads<'a>(&'a self, instruction: &'a Instruction) -> impl Iterator<Item = Register> + 'a {
        let table = if let Op::Pick(table) = instruction.op { &self.tables[table as usize][..] } else { &[] };
        instruction.arguments.iter().chain(table).copied()
    }

    /// Which registers `results` depend on, themselves included.
    fn sources(&self, results: impl IntoIterator<Item = Register>) -> Vec<bool> {
        let mut writers = vec![Vec::new(); self.origins.len()];
        for instruction in
            self.setup.iter().chain(&self.body).filter(|instruction| !instruction.op.is_control())
        {
            writers[instruction.result as usize].push(instruction);
        }
        let (mut pending, mut is_source) = (Vec::from_iter(results), vec![false; self.origins.len()]);
        while let Some(register) = pending.pop() {
            if !std::mem::replace(&mut is_source[register as usize], true) {
                pending.extend(writers[register as usize].iter().flat_map(|writer| self.reads(writer)));
            }
        }
        is_source
    }

    /// Drops each instruction that neither `results` nor a branch depends on, and gives which registers are left.
    fn drop_unused(&mut self, results: &[Register]) -> Vec<bool> {
        let controls = self.body.iter().filter(|instruction| instruction.op.is_control());
        let is_used =
            self.sources(controls.flat_map(|control| control.arguments).chain(results.iter().copied()));
        for instructions in [&mut self.setup, &mut self.body] {
            instructions
                .retain(|instruction| instruction.op.is_control() || is_used[instruction.result as usize]);
        }
        is_used
    }

    fn is_alike_for_all_pixels(&self, result: Register, inputs: &[Register]) -> bool {
        let is_source = self.sources([result]);
        let samples =
            self.body.iter().filter(|instruction| instruction.op == Op::Sample).map(|sample| sample.result);
        let is_of_batch = |register: &Register| matches!(self.origin(*register), Origin::Uniform(word) if word < Surroundings::WORDS);
        let of_batch = (0..self.origins.len() as Register).filter(is_of_batch);
        !samples.chain(of_batch).chain(inputs.iter().copied()).any(|register| is_source[register as usize])
    }

    /// Tells each `If` where its `End` is, and each `Repeat` its `Loop`.
    fn link_jumps(&mut self) {
        let mut open = Vec::new();
        for place in 0..self.body.len() {
            match self.body[place].op {
                Op::If(_) | Op::Loop(_) => open.push(place),
                Op::End => self.body[open.pop().unwrap_or(0)].op = Op::If(place as u32),
                Op::Repeat(_) => self.body[place].op = Op::Repeat(open.pop().unwrap_or(0) as u32),
                _ => {}
            }
        }
    }

    /// For each instruction, the temporaries that nothing after it reads.
    fn last_uses(&self, results: &[Register]) -> Vec<Vec<Register>> {
        let mut loop_ends = FxHashMap::default();
        for (place, instruction) in self.body.iter().enumerate() {
            if let Op::Repeat(start) = instruction.op {
                loop_ends.insert(start as usize, place);
            }
        }
        let (mut written, mut last) = (vec![0; self.origins.len()], vec![None; self.origins.len()]);
        let mut loops = Vec::new();
        for (place, instruction) in self.body.iter().enumerate() {
            written[instruction.result as usize] = place;
            for register in self.reads(instruction).map(|register| register as usize) {
                // What a loop reads from before its start, it reads in every round.
                let outermost = loops.iter().find(|start| **start > written[register]);
                last[register] = last[register].max(Some(outermost.map_or(place, |start| loop_ends[start])));
            }
            match instruction.op {
                Op::Loop(_) => loops.push(place),
                Op::Repeat(_) => _ = loops.pop(),
                _ => {}
            }
        }
        let mut freed = vec![Vec::new(); self.body.len()];
        for (register, last) in (0..).zip(last) {
            if let Some(last) =
                last.filter(|_| self.origin(register) == Origin::Temporary && !results.contains(&register))
            {
                freed[last].push(register);
            }
        }
        freed
    }

    /// Temporaries take turns in as few registers as will do, so that they all stay in the processor's nearest cache.
    pub fn finish(mut self, inputs: &[Register], pixel: Register, runaway: Register) -> Program {
        let has_loops = self.body.iter().any(|instruction| matches!(instruction.op, Op::Loop(_)));
        let results = [NONE, pixel, if has_loops { runaway } else { NONE }];
        let is_used = self.drop_unused(&results);
        self.link_jumps();
        let mut program =
            Program { loops_alike: self.is_alike_for_all_pixels(runaway, inputs), ..Program::default() };
        let mut real = vec![0; self.origins.len()];
        for (register, origin) in self.origins.iter().enumerate() {
            if is_used[register] && *origin != Origin::Temporary {
                real[register] = program.registers as Register;
                program.registers += 1;
                match *origin {
                    Origin::Constant(bits) => program.constants.push((real[register], bits)),
                    Origin::Uniform(place) => program.uniforms.push((real[register], place)),
                    _ => {}
                }
            }
        }
        let mut free = Vec::new();
        for (instruction, freed) in self.body.iter().zip(self.last_uses(&results)) {
            if self.origin(instruction.result) == Origin::Temporary {
                real[instruction.result as usize] = free.pop().unwrap_or_else(|| {
                    program.registers += 1;
                    program.registers as Register - 1
                });
            }
            free.extend(freed.into_iter().map(|register| real[register as usize]));
        }
        let real = |register: Register| real[register as usize];
        let rename = |old: &Instruction| Instruction {
            op: old.op,
            result: real(old.result),
            arguments: old.arguments.map(real),
        };
        Program {
            setup: self.setup.iter().map(rename).collect(),
            body: self.body.iter().map(rename).collect(),
            tables: self.tables.into_iter().map(|table| table.into_iter().map(real).collect()).collect(),
            inputs: inputs.iter().map(|input| is_used[*input as usize].then(|| real(*input))).collect(),
            pixel: real(pixel),
            runaway: has_loops.then(|| real(runaway)),
            has_derivatives: self
                .body
                .iter()
                .any(|instruction| matches!(instruction.op, Op::Across | Op::Down)),
            ..program
        }
    }
}
