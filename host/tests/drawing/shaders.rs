//! What is wrong with a shader or its uniforms, and where.

use gamehost_engine::base::math::Vec2;
use gamehost_engine::draw::shader::{Shader, Shading};
use gamehost_engine::value::Value;

use super::*;

const EFFECT: &str = "vec4 effect(vec4 color, Image tex, vec2 uv, vec2 screen)";

fn shading(source: &str, uniforms: &str) -> Result<Shading> {
    let assets = in_memory(&[("fx.glsl", source.replace("EFFECT", EFFECT).as_bytes())]);
    let uniforms = Value::from_json(&uniforms.parse().unwrap());
    Shading::new(assets.load::<Shader>("fx.glsl")?, uniforms.as_arg(), 0.25, &mut |_| unreachable!())
}

fn color_of(source: &str, uniforms: &str) -> u32 {
    let picture = paint(view(1.0, 1.0), |painter| {
        painter.set_shading(Some(shading(source, uniforms)?))?;
        painter.rect(Vec2::ZERO, vec2(1.0, 1.0), WHITE)
    });
    at(&picture, 0, 0)
}

#[test]
fn an_error_has_the_shader_s_own_line() {
    let calls: String = (1..30)
        .map(|n| format!("float f{n}(float x) {{ return f{0}(x) + f{0}(x + 1.0); }} ", n - 1))
        .collect();
    for (source, wanted) in [
        ("EFFECT {\n  return colour;\n}", "fx.glsl:2: Unknown variable: colour"),
        ("EFFECT {\n  float a = 1.0\n  return color;\n}", "fx.glsl:3: syntax error"),
        ("\n\nEFFECT {\n  return color;", "fx.glsl:3: a bracket on this line is never closed"),
        ("EFFECT {\n  return Texel(uv);\n}", "fx.glsl:2: "),
        ("EFFECT {\n  vec3 a = color.rgb;\n  return color + a;\n}", "fx.glsl:3: "),
        ("varying vec2 a;\nEFFECT { return color; }", "fx.glsl:1: "),
        ("void main() {}", EFFECT),
        ("", EFFECT),
        ("EFFECT {\n  while (true) {}\n  return color;\n}", "fx.glsl:2: the work of this loop"),
        (
            "EFFECT {\n  for (int i = 0; i < 4; i--) color.r += 0.1;\n  return color;\n}",
            "fx.glsl:2: the work of this loop",
        ),
        ("float f(float x) { return f(x); }\nEFFECT { return color * f(1.0); }", "fx.glsl"),
        ("EFFECT { float a[100000]; return color * a[int(uv.x)]; }", "2048"),
        (
            &format!("float f0(float x) {{ return x; }} {calls} EFFECT {{ return color * f29(uv.x); }}"),
            "30000 operations",
        ),
        (&format!("EFFECT {{ return {}color{}; }}", "(".repeat(5000), ")".repeat(5000)), "depth of brackets"),
        (&" ".repeat(70_000), "65536"),
    ] {
        let problem =
            shading(source, "null").err().unwrap_or_else(|| panic!("{source} was accepted")).to_string();
        assert!(problem.starts_with("fx.glsl") && problem.contains(wanted), "{source:.200}: {problem}");
    }
}

#[test]
fn a_wrong_uniform_names_the_nearest() {
    let source = "extern number radius; extern vec2 at = vec2(0.0); EFFECT { return color * radius * at.x; }";
    for (uniforms, wanted) in [
        (r#"{"raduis": 1}"#, "did you mean \"radius\"?"),
        ("null", "the uniform `radius` has no value"),
        (r#"{"radius": "wide"}"#, "uniform `radius`: expected a number, got the string"),
        (r#"{"radius": 1, "at": [1, 2, 3]}"#, "uniform `at`: expected 2 numbers, got 3"),
    ] {
        let problem = shading(source, uniforms).err().unwrap().to_string();
        assert!(problem.contains(wanted), "{problem}");
    }
}

#[test]
fn time_is_the_clock_unless_it_is_given_and_a_colour_fills_a_vector() {
    let source =
        "extern number time; extern vec3 ink = vec3(0.0); EFFECT { return vec4(time, ink.gb, 1.0); }";
    assert_eq!(color_of(source, "null"), 0x400000);
    assert_eq!(color_of(source, r##"{"time": 1, "ink": "#102030"}"##), 0xFF2030);
}

#[test]
fn a_file_from_windows_compiles() {
    assert_eq!(
        color_of(
            "\u{FEFF}// É\r\n#define A \\\r\n 1.0\r\nEFFECT {\r\n  return vec4(A, 0, 0, 1);\r\n}",
            "null"
        ),
        0xFF0000
    );
}

#[test]
fn nothing_that_a_shader_computes_breaks_the_rasteriser() {
    for expression in [
        "float(1 / zero)",
        "float(1 % zero)",
        "list[zero - 9]",
        "Texel(tex, vec2(1.0 / uv.x, 0.0 / uv.x)).r",
        "float(1 << (zero + 99))",
    ] {
        let source = format!(
            "EFFECT {{ int zero = int(uv.x); float list[2]; list[zero + 77] = 1.0; return vec4({expression}, 1.0, 0.0, 1.0); }}"
        );
        assert_eq!(color_of(&source, "null") & 0xFFFF, 0xFF00, "{expression}");
    }
}
