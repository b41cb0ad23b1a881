//! The names that Box2D, LÖVE and Matter.js give to what a body or a joint has. A game may keep any field of its own
//! there, so one of these would otherwise do nothing.

use crate::base::problem::{Problem, Result};
use crate::value::Arg;

/// Their names for each of ours.
type Names = [(&'static str, &'static [&'static str])];

pub const BODY: &Names = &[
    ("kind", &["type", "bodyType", "body_type", "isStatic", "is_static", "static"]),
    ("bounce", &["restitution", "elasticity", "bounciness"]),
    ("upright", &["fixedRotation", "fixed_rotation"]),
    ("sensor", &["isSensor", "is_sensor"]),
    ("bullet", &["isBullet", "is_bullet"]),
    ("damping", &["linearDamping", "linear_damping", "frictionAir"]),
    ("gravity_scale", &["gravityScale"]),
    ("spin", &["angularVelocity", "angular_velocity"]),
    ("vx", &["linearVelocity", "linear_velocity"]),
];

pub const JOINT: &Names = &[
    ("kind", &["type"]),
    ("motor", &["motorSpeed", "motor_speed"]),
    ("force", &["maxMotorTorque", "max_motor_torque", "maxMotorForce", "max_motor_force"]),
    ("limits", &["lowerAngle", "lower_angle", "lowerTranslation", "lower_translation"]),
    ("frequency", &["frequencyHz", "frequency_hz", "hertz"]),
    ("damping", &["dampingRatio", "damping_ratio"]),
    ("collide", &["collideConnected", "collide_connected"]),
    ("length", &["maxLength", "max_length"]),
];

/// Our name for this field, if its value asks for anything. `type = "crate"` is the game's own.
pub fn meant(names: &Names, name: &str, value: Arg<'_>) -> Option<(&'static str, &'static str)> {
    let (ours, theirs) = names
        .iter()
        .find_map(|(ours, theirs)| Some((*ours, *theirs.iter().find(|theirs| **theirs == name)?)))?;
    let is_meant = match value {
        Arg::Text(kind) => ["static", "kinematic"].contains(&kind) || (names == JOINT && ours == "kind"),
        Arg::Bool(flag) => flag,
        _ if ours == "kind" => false,
        _ => !value.is_nil() && value.any_number() != Ok(if ours == "gravity_scale" { 1.0 } else { 0.0 }),
    };
    is_meant.then_some((ours, theirs))
}

/// Fails for those of `found` where `item` lacks our field.
pub fn refuse(item: Arg<'_>, mut found: Vec<(&'static str, &'static str)>, names: &Names) -> Result<()> {
    found.retain(|(ours, _)| {
        let mut is_missing = true;
        item.with_field(&(*ours).into(), &mut |value| is_missing = value.is_nil());
        is_missing
    });
    if found.is_empty() {
        return Ok(());
    }
    found.sort_by_key(|(ours, theirs)| (names.iter().position(|(name, _)| name == ours), *theirs));
    let list =
        |names: Vec<&str>| names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(" and ");
    let verb = if found.len() == 1 { "is" } else { "are" };
    let (ours, theirs) = found.into_iter().unzip();
    let (ours, theirs) = (list(ours), list(theirs));
    Err(Problem::new(format!("other engines' {theirs} {verb} {ours} here"))
        .hint(format!("write {ours} instead. To keep {theirs} for the game's own use, give both")))
}
