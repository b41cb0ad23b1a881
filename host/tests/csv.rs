//! CSV files, as people and spreadsheets save them.

mod support;

use gamehost_engine::assets::Csv;
use gamehost_engine::value::Value;

const CLEAN: &str =
    "name,hp,speed,boss\nBat,3,1.5,FALSE\n\"Rat, \"\"big\"\"\",12,,TRUE\nÉlan,-4,0.125,FALSE\n";
const RESULT: &str = r#"[{"boss":false,"hp":3,"name":"Bat","speed":1.5},{"boss":true,"hp":12,"name":"Rat, \"big\""},{"boss":false,"hp":-4,"name":"Élan","speed":0.125}]"#;

/// The rows as JSON, or the problem.
fn read(bytes: impl AsRef<[u8]>) -> String {
    let assets = support::in_memory(&[("a.csv", bytes.as_ref())]);
    assets.load::<Csv>("a.csv").map_or_else(|problem| problem.message.into(), |csv| csv.0.to_json())
}

fn separated(by: &str) -> String {
    CLEAN.replace(',', by).replace(&format!("Rat{by}"), "Rat,")
}

#[test]
fn every_saved_form_gives_the_clean_result() {
    let german = separated(";").replace('.', ",").replace("FALSE", "FALSCH").replace("TRUE", "WAHR");
    for text in [
        CLEAN.to_owned(),
        CLEAN.trim_end().to_owned(),
        format!("\u{FEFF}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\n\n,,,\n"),
        CLEAN.replace('\n', ",,\n"),
        format!(",,,,\n,{}", CLEAN.replace('\n', "\n,")),
        CLEAN.replace(",3,", ", 3 , ").replace(",hp", ", hp").replace("\",12", "\" ,12"),
        CLEAN.replace("Bat,3", "\"Bat\",\"3\"").replace("-4", "\u{2212}4").replace("0.125", "1.25E-01"),
        format!("Enemies\n\n{CLEAN}"),
        format!("\"Enemies, all\",,,\nVersion 2,,,\n,,,\n{CLEAN}"),
        format!("sep=,\n{CLEAN}"),
        format!("\"sep=|\"\n{}", separated("|")),
        format!("sep=;;;;\nEnemies;;;\n{german}"),
        format!("Enemies, all of them\n{german}"),
        separated(";"),
        separated("\t"),
        separated("\t").replace('.', ","),
        german,
    ] {
        assert_eq!(read(&text), RESULT, "{text:?}");
    }
    let wide = format!("\u{FEFF}{}", separated("\t").replace('\n', "\r\n"));
    assert_eq!(read(wide.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), RESULT);
}

#[test]
fn a_column_is_numbers_only_if_that_damages_no_cell() {
    for text in [
        "007",
        "00.5",
        "+4420",
        "1e5",
        "1234567890123456",
        "1.2.3",
        "50%",
        "inf",
        "NaN",
        "0x1F",
        "1E+999",
        "5.",
        "-",
    ] {
        assert_eq!(
            read(format!("a,b\n{text},1\n12,2")),
            format!(r#"[{{"a":"{text}","b":1}},{{"a":"12","b":2}}]"#)
        );
    }
    for (text, result) in [
        ("a,b\n.5,1.250", r#"[{"a":0.5,"b":1.25}]"#),
        ("a;b\n1,125;x", r#"[{"a":1.125,"b":"x"}]"#),
        ("a;b\n1.250;2,5", r#"[{"a":1250,"b":2.5}]"#),
        ("a;b\n1\u{A0}250;x", r#"[{"a":1250,"b":"x"}]"#),
        ("a,b\n\"1,250\",\"12,000.5\"", r#"[{"a":1250,"b":12000.5}]"#),
        ("a,b\n\"3,10\",2.5", r#"[{"a":"3,10","b":2.5}]"#),
        ("level,1,2\nx,\"two\n\nlines\"", r#"[{"1":"two\n\nlines","level":"x"}]"#),
        (
            "line\nHi; you\n\"So, 5\"\" tall\"\nBye",
            r#"[{"line":"Hi; you"},{"line":"So, 5\" tall"},{"line":"Bye"}]"#,
        ),
        ("a,b\n", "[]"),
    ] {
        assert_eq!(read(text), result, "{text:?}");
    }
}

/// Rhai divides whole numbers differently, so no row may differ from the rest.
#[test]
fn one_fraction_makes_a_whole_column_floats() {
    let csv = support::in_memory(&[("a.csv", b"a,b\n1,1\n2,2.5")]).load::<Csv>("a.csv").unwrap();
    let (_, row) = csv.0.entries(0).next().unwrap();
    assert!(matches!((row.get("a"), row.get("b")), (Some(Value::Int(1)), Some(Value::Float(1.0)))));
}

#[test]
fn a_stray_among_numbers_is_warned_of() {
    for (text, count) in
        [("hp,b\n1,x\n1O,x\n3,x", 1), ("code,b\n112,x\n007,x\n300,x", 0), ("name,b\n1942,x\nPong,x", 0)]
    {
        let assets = support::in_memory(&[("a.csv", text.as_bytes())]);
        assets.load::<Csv>("a.csv").unwrap();
        let warnings = assets.take_warnings();
        assert!(
            warnings.len() == count && warnings.iter().all(|warning| warning.contains("line 3: \"1O\"")),
            "{warnings:?}"
        );
    }
}

#[test]
fn a_column_formatted_as_money_is_warned_of() {
    let assets = support::in_memory(&[("a.csv", "a;b\n$4;1,50 €\n-$5;2 €".as_bytes())]);
    assert!(assets.load::<Csv>("a.csv").unwrap().0.to_json().contains("$4"));
    assert_eq!(assets.take_warnings().len(), 2);
}

#[test]
fn what_is_wrong_or_ambiguous_is_named_with_its_line() {
    for (text, expected) in [
        (&b"\n,,\n"[..], "the file is empty"),
        (b"1,2\n3,4", "line 1: this has only numbers"),
        (b"a,b,a\n1,2,3", "line 1: two columns are called \"a\""),
        (b"a,b\n\n\"x\ny\",1\n\n1,2,3", "line 6: \"3\" is in column 3, which has no name on line 1"),
        (b"sep=;\n;b;c\n1;2;3", "line 3: \"1\" is in column 1, which has no name on line 2"),
        (b"Saved,today\na,b,c\n1,2,3", "line 2: \"c\" is in column 3"),
        (b"line\nBye\nHello, you\nOk", "line 3: \"you\" is in column 2"),
        (b"name,\nbat,3\nrat,4", "line 1: this may be the header, or a title above a header on line 2"),
        (b"speed\n1,5\n2,5", "line 1: this may be the header"),
        (b"Words\n\nword\napple", "line 1: this may be the header, or a title above a header on line 3"),
        (b"a;b,c\nx;y,z", "line 1: the cells may be separated by commas or by semicolons"),
        (b"a,b\nx,1\n\"y,2\nz,3", "line 3: a cell starts with a double quote"),
        (b"a,b\n\"y,2\n\"z\",3", "line 2: a cell starts with a double quote"),
        (b"a,b\n\"Hi\" she said,2", "line 2: a cell starts with a double quote"),
        (
            b"a,b\nx,950\ny,\"1,250\"",
            "line 3: \"1,250\", in the column \"b\", may have decimals or thousands",
        ),
        (b"a,b\nx,\"3,4\"", "line 2: \"3,4\""),
        (b"a;b\nx;1.250", "line 2: \"1.250\""),
        (b"a\tb\nx\t1,250", "line 2: \"1,250\""),
        (b"a,b\nx,#DIV/0!", "line 2: \"#DIV/0!\", in the column \"b\", is a formula's error"),
        (b"a,b\ncaf\xE9,1", "line 2: the file is not UTF-8"),
        (b"PK\x03\x04", "it is a workbook"),
    ] {
        assert!(
            read(text).starts_with(&format!("\"a.csv\": {expected}")),
            "{}, and not {expected}",
            read(text)
        );
    }
    assert!(read("a,b\n".repeat(1_000_001)).contains("the number of cells is over the limit"));
}
