//! What is wrong with a shader or its uniforms, and where.

use gamehost_engine::base::math::Vec2;
use gamehost_engine::draw::SpriteOptions;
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
        (
            "EFFECT {\n  return colour;\n}",
            "fx.glsl:2: unknown variable \"colour\"\nTry: did you mean \"color\"?",
        ),
        ("EFFECT {\n  float a = 1.0\n  return color;\n}", "fx.glsl:3: syntax error"),
        ("\n\nEFFECT {\n  return color;", "fx.glsl:3: a bracket on this line is never closed"),
        ("EFFECT {\n  return Texel(uv);\n}", "fx.glsl:2: "),
        ("EFFECT {\n  vec3 a = color.rgb;\n  return color + a;\n}", "fx.glsl:3: "),
        ("varying vec2 a;\nEFFECT { return a.xyxy; }", "fx.glsl:2: `a`: this is for a vertex shader"),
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

#[test]
fn each_mistake_and_each_missing_feature_is_named_on_its_line() {
    let in_effect = [
        ("float a = color.rgb;", "expected `float`, got `vec3`"),
        ("int a = 1.5;", "convert it with `int(...)`"),
        ("color = color + uv;", "`+` does not work on `vec4` and `vec2`"),
        ("uv = uv * mat3(1.0);", "`*` does not work on `vec2` and `mat3`"),
        ("color = mix(color, uv, 0.5);", "`mix` does not take `(vec4, vec2, float)`"),
        ("color = smothstep(0.0, 1.0, color);", "did you mean \"smoothstep\"?"),
        ("color = vec4(uv, 1.0);", "a `vec4` cannot be made from `(vec2, float)`"),
        ("color.r = uv.z;", "a `vec2` has no `.z`"),
        ("color[4] = 1.0;", "they go from 0 to 3"),
        ("color[uv.x] = 1.0;", "an index must be an `int`"),
        ("flaot a = 1.0;", "did you mean \"float\"?"),
        ("float a, a;", "`a` is already declared"),
        ("if (uv.x) discard;", "a condition must be a `bool`"),
        ("const int a = 1; a = 2;", "not `const`"),
        ("love_ScreenSize.x = 1.0;", "the uniform `love_ScreenSize` is assigned to"),
        ("float a[int(uv.x)];", "must be a constant"),
        ("break;", "not in a loop"),
        ("return;", "`return`: expected `vec4`, got `void`"),
        ("color = vec4(1.0, (2.0;", "never closed"),
        ("color = TransformMatrix[0];", "`TransformMatrix` is not supported"),
        ("color = VideoTexel(uv);", "`VideoTexel` is not supported"),
        (&format!("uv = {}uv;", "- ".repeat(9000)), "the depth of statements and operators"),
    ];
    let outside = [
        ("extern ArrayImage sheets;", "`ArrayImage` is not supported"),
        ("uniform Lights { vec4 a; };", "a block of uniforms is not supported"),
        ("extern float a = love_ScreenSize.x;", "is not a constant"),
        ("vec4 position(mat4 m, vec4 at) { return m * at.yxzw; }", "only pixel shaders"),
        ("float a = 1.0);", "this `)` closes nothing"),
        ("float f() { }", "`f` never returns its `float`"),
        ("float f(); float a = f();", "`f` is declared, but never defined"),
        ("float f(); float g() { return f(); } float f() { return g(); } float a = f();", "calling itself"),
        ("#if 1", "has no `#endif`"),
        ("#if 1 +", "not a calculation"),
        ("#include \"noise.glsl\"", "unknown directive \"include\""),
        ("#error too old", "#error too old"),
    ];
    let sources = in_effect.map(|(code, wanted)| (format!("EFFECT {{\n{code}\nreturn color; }}"), wanted));
    let others = outside.map(|(code, wanted)| (format!("\n{code}\nEFFECT {{ return color; }}"), wanted));
    for (source, wanted) in sources.into_iter().chain(others) {
        let problem =
            shading(&source, "null").err().unwrap_or_else(|| panic!("{source} was accepted")).to_string();
        assert!(problem.starts_with("fx.glsl:2: ") && problem.contains(wanted), "{source:.200}: {problem}");
    }
    let hidden =
        "#ifdef VERTEX\nvec4 position(mat4 m, vec4 at) { return at; }\n#endif\nEFFECT { return color; }";
    assert!(
        shading(hidden, "null").err().unwrap().message.starts_with("fx.glsl:2: this is for a vertex shader")
    );
    let doubling: String = (1..60).map(|n| format!("#define M{n} M{0} M{0}\n", n - 1)).collect();
    assert!(
        shading(&format!("{doubling}M59"), "null")
            .err()
            .unwrap()
            .message
            .contains("the code that macros make")
    );
}

#[test]
fn a_few_forms_from_later_glsl_compile_too() {
    let source = "float list[] = { 0.2, 0.4, }; float one() { return 1; }
        EFFECT { float x = fma(list[1], 0.5, list[0]); return vec4(x.xx, uv.length() * 0.1, one()); }";
    assert_eq!(color_of(source, "null"), 0x666633);
    let long = format!("EFFECT {{ return color * (0.0{}); }}", " + uv.x".repeat(4000));
    assert_eq!(color_of(&long, "null"), 0);
}

#[test]
fn only_a_game_s_own_shader_sees_the_colour_of_a_transparent_pixel() {
    let colors = [[200, 100, 50, 0], [7, 8, 9, 1], [0, 0, 0, 0], [255, 255, 255, 0], [1, 2, 3, 255]];
    let pixels = RgbaImage::from_fn(5, 300, |x, y| Rgba(colors[if y == 0 { x as usize } else { 3 }]));
    let image = Rc::new(Image::from_rgba(pixels.clone()));
    assert!(image.to_rgba() == pixels);
    let row = |shading: Option<Shading>| {
        let picture = paint(view(5.0, 1.0), |painter| {
            painter.set_shading(shading)?;
            painter.sprite(&image, Vec2::ZERO, &SpriteOptions::default())
        });
        [0, 1, 2, 3, 4].map(|x| at(&picture, x, 0))
    };
    let opaque = shading("EFFECT { return vec4(Texel(tex, uv).rgb, 1.0); }", "null").unwrap();
    assert_eq!(row(Some(opaque)), [0xC86432, 0x070809, 0, 0xFFFFFF, 0x010203]);
    assert_eq!(row(None), [0, 0, 0, 0, 0x010203]);
    let blur =
        Shading::new(in_memory(&[]).load("blur").unwrap(), Value::Nil.as_arg(), 0.0, &mut |_| unreachable!());
    assert!(row(Some(blur.unwrap())).iter().all(|color| *color <= 0x010203));
}
