//! What the solver remembers from the last step, which a space holds as the text `solver`.
//!
//! It lets stacks stand, since each contact starts from the force that it had, and lets bodies sleep. A script can put
//! anything there, so text that is not ours is no memory, and nothing read here is trusted to be in range.

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD as BASE64;

const VERSION: u8 = 1;
/// In place of a body's number.
pub const GROUND: u16 = u16::MAX;
/// In place of a body's `calm`.
pub const ASLEEP: u16 = u16::MAX;
pub const JOINT_ROWS: usize = 7;

#[derive(Default)]
pub struct Memory {
    /// A hash of the gravity, the tiles and `touching`. A change to one wakes everything.
    pub setting: u32,
    /// Contacts and joints name a body by its place here.
    pub bodies: Vec<BodyMemory>,
    pub contacts: Vec<ContactMemory>,
    pub joints: Vec<JointMemory>,
}

#[derive(Clone, Copy)]
pub struct BodyMemory {
    pub id: u64,
    pub state: u32,
    /// For how many milliseconds it has been still.
    pub calm: u16,
}

#[derive(Clone, Copy)]
pub struct ContactMemory {
    pub bodies: [u16; 2],
    /// A hash of which of their pieces touch.
    pub pieces: u32,
    /// At each of two spots, and then of friction. The second is negative where there is one spot.
    pub forces: [f32; 3],
}

#[derive(Clone, Copy)]
pub struct JointMemory {
    pub id: u64,
    pub state: u32,
    pub bodies: [u16; 2],
    pub forces: [f32; JOINT_ROWS],
}

/// As it is stored. The bits of a NaN or of a zero's sign could differ between processors.
pub fn force(force: f64) -> f32 {
    Some(force as f32 + 0.0).filter(|force| force.is_finite()).unwrap_or(0.0)
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    #[inline]
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (first, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*first)
    }

    fn word(&mut self) -> Option<u32> {
        self.take().map(u32::from_le_bytes)
    }

    fn bodies(&mut self) -> Option<[u16; 2]> {
        Some([u16::from_le_bytes(self.take()?), u16::from_le_bytes(self.take()?)])
    }

    fn forces<const N: usize>(&mut self) -> Option<[f32; N]> {
        let mut forces = [0.0; N];
        for force in &mut forces {
            *force = Some(f32::from_bits(self.word()?)).filter(|force| force.is_finite())?;
        }
        Some(forces)
    }

    fn list<T>(&mut self, read: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let count = self.word()? as usize;
        let mut items = Vec::with_capacity(count.min(self.0.len() / size_of::<T>()));
        for _ in 0..count {
            items.push(read(self)?);
        }
        Some(items)
    }
}

impl Memory {
    pub fn parse(text: &str) -> Option<Self> {
        let bytes = BASE64.decode(text).ok()?;
        let mut from = Reader(bytes.strip_prefix(&[VERSION])?);
        Some(Self {
            setting: from.word()?,
            bodies: from.list(|from| {
                let (id, state) = (u64::from_le_bytes(from.take()?), from.word()?);
                Some(BodyMemory { id, state, calm: u16::from_le_bytes(from.take()?) })
            })?,
            contacts: from.list(|from| {
                Some(ContactMemory { bodies: from.bodies()?, pieces: from.word()?, forces: from.forces()? })
            })?,
            joints: from.list(|from| {
                let (id, state) = (u64::from_le_bytes(from.take()?), from.word()?);
                Some(JointMemory { id, state, bodies: from.bodies()?, forces: from.forces()? })
            })?,
        })
    }

    pub fn text(&self) -> String {
        let mut out = Vec::with_capacity(17 + 14 * self.bodies.len() + 20 * self.contacts.len());
        out.push(VERSION);
        out.extend_from_slice(&self.setting.to_le_bytes());
        out.extend_from_slice(&(self.bodies.len() as u32).to_le_bytes());
        for BodyMemory { id, state, calm } in &self.bodies {
            out.extend_from_slice(&id.to_le_bytes());
            out.extend_from_slice(&state.to_le_bytes());
            out.extend_from_slice(&calm.to_le_bytes());
        }
        out.extend_from_slice(&(self.contacts.len() as u32).to_le_bytes());
        for ContactMemory { bodies, pieces, forces } in &self.contacts {
            out.extend_from_slice(bodies.map(u16::to_le_bytes).as_flattened());
            out.extend_from_slice(&pieces.to_le_bytes());
            out.extend_from_slice(forces.map(f32::to_le_bytes).as_flattened());
        }
        out.extend_from_slice(&(self.joints.len() as u32).to_le_bytes());
        for JointMemory { id, state, bodies, forces } in &self.joints {
            out.extend_from_slice(&id.to_le_bytes());
            out.extend_from_slice(&state.to_le_bytes());
            out.extend_from_slice(bodies.map(u16::to_le_bytes).as_flattened());
            out.extend_from_slice(forces.map(f32::to_le_bytes).as_flattened());
        }
        BASE64.encode(out)
    }
}
