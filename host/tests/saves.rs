use std::fs;

use gamehost_engine::base::limits::{SAVE_BYTES, SAVE_COUNT, WORLD_DEPTH};
use gamehost_engine::base::math::vec2;
use gamehost_engine::game::outbox::Effect;
use gamehost_engine::game::saves;
use gamehost_engine::value::{Key, Value};
use gamehost_host::desktop::Desktop;
use gamehost_host::save_folder::{SaveFolder, safe_file_name};
use proptest::prelude::*;

const VERSION_1: &[u8] = include_bytes!("fixtures/progress.save.json");

fn folder() -> (tempfile::TempDir, SaveFolder) {
    let temporary = tempfile::tempdir().unwrap();
    let folder = SaveFolder::new(&Desktop, temporary.path().join("saves"));
    (temporary, folder)
}

/// `==` lets 3 equal 3.0, which a save must keep apart.
fn exactly(value: &Value) -> String {
    format!("{value:?}")
}

#[test]
fn version_1_reads_and_is_what_we_write() {
    let pair = Value::list([1i64, 2]);
    let sparse = [(Key::Int(1), "a".into()), (Key::Int(5), "b".into()), ("5".into(), "c".into())];
    let expected = Value::map([
        ("a", pair.clone()),
        ("b", pair),
        ("done", true.into()),
        ("far", f64::INFINITY.into()),
        ("level", Value::Int(3)),
        ("name", "Zoë".into()),
        ("pos", vec2(1.5, -2.0).into()),
        ("raw", Value::Bytes([255, 0].into())),
        ("sparse", Value::map(sparse)),
        ("time", Value::Float(3.0)),
    ]);
    let (name, value) = saves::parse(VERSION_1).unwrap();
    assert_eq!((name.as_str(), exactly(&value)), ("progress", exactly(&expected)));
    assert_eq!(value.get("a").unwrap().address(), value.get("b").unwrap().address());
    assert_eq!(saves::encode("progress", &expected).unwrap().trim_ascii(), VERSION_1.trim_ascii());
}

#[test]
fn reading_creates_nothing_and_any_name_stays_inside() {
    let (temporary, folder) = folder();
    assert_eq!(folder.read_all(), Default::default());
    assert!(!folder.path().exists());
    let names = ["best", "Best", "../up", "/abs", "a\\b", "", ".", "con", "счёт", &"я".repeat(128)];
    for (number, name) in (0i64..).zip(names) {
        folder.write(name, &number.into(), &mut drop).unwrap();
    }
    let expected = (0i64..).zip(names).map(|(number, name)| (name.to_owned(), number.into())).collect();
    assert_eq!(folder.read_all(), (expected, vec![]));
    assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 1);
    folder.write("best", &Value::Nil, &mut drop).unwrap();
    // Windows cannot lock a folder, so there it holds a `.lock` too.
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), names.len() - 1 + usize::from(cfg!(windows)));
    assert_eq!(["con", "lpt1", "My game"].map(safe_file_name), ["%63on", "%6cpt1", "+my%20game"]);
}

#[test]
fn each_damaged_file_is_kept_aside() {
    let (_temporary, folder) = folder();
    folder.write("good", &true.into(), &mut drop).unwrap();
    fs::write(folder.path().join("level.json"), "not ours").unwrap();
    for damage in ["{\"format\":", ""] {
        fs::write(folder.file_of("best"), damage).unwrap();
        let (saves, warnings) = folder.read_all();
        assert_eq!((saves.len(), warnings.len()), (1, 1));
        assert!(warnings[0].message.contains("best.save.json: the save is damaged"), "{}", warnings[0]);
    }
    fs::write(folder.file_of("best"), "damaged while the game ran").unwrap();
    folder.write("best", &true.into(), &mut drop).unwrap();
    let aside =
        |number| fs::read_to_string(folder.path().join(format!("best.save.damaged-{number}"))).unwrap();
    assert_eq!([1, 2, 3].map(aside), ["{\"format\":", "", "damaged while the game ran"]);
    assert!(folder.path().join("level.json").exists());
}

#[test]
fn a_value_that_was_not_read_is_kept_whatever_the_reason() {
    let (_temporary, folder) = folder();
    fs::create_dir(folder.path()).unwrap();
    let store = |file: &str, name: &str| {
        fs::write(folder.file_of(file), saves::encode(name, &true.into()).unwrap()).unwrap()
    };
    (0..SAVE_COUNT).for_each(|number| store(&format!("n{number}"), &format!("n{number}")));
    store("over_the_limit", "over_the_limit");
    store("misnamed", "other");
    assert_eq!(folder.read_all().0.len(), SAVE_COUNT);
    store("later", "later");
    for (name, value, held) in [
        ("over_the_limit", Value::Nil, "over_the_limit"),
        ("misnamed", false.into(), "other"),
        ("later", false.into(), "later"),
    ] {
        let mut warnings = Vec::new();
        for value in [value, Value::Int(2)] {
            folder.write(name, &value, &mut |warning| warnings.push(warning.message)).unwrap();
        }
        let aside = format!("{name}.save.unread-1");
        assert!(warnings.len() == 1 && warnings[0].ends_with(&aside), "{warnings:?}");
        assert_eq!(
            saves::parse(&fs::read(folder.path().join(aside)).unwrap()),
            Ok((held.to_owned(), true.into()))
        );
    }
    folder.write("n1", &false.into(), &mut |warning| panic!("{warning}")).unwrap();
}

/// The file's own path just fits in Linux's 4,096 bytes, and no longer one does.
#[cfg(target_os = "linux")]
#[test]
fn a_value_that_cannot_be_kept_is_not_replaced() {
    let (_temporary, folder) = folder();
    let name = "n".repeat(100);
    let mut path = folder.path().to_owned();
    while path.as_os_str().len() < 3800 {
        path.push("d".repeat(100));
    }
    path.push("d".repeat(4095 - path.as_os_str().len() - "//.save.json".len() - name.len()));
    SaveFolder::new(&Desktop, path.clone()).write(&name, &true.into(), &mut drop).unwrap();
    let later = SaveFolder::new(&Desktop, path);
    for value in [false.into(), Value::Nil] {
        assert!(later.write(&name, &value, &mut drop).unwrap_err().message.contains("left as it is"));
    }
    assert_eq!(later.read_all().0[&name], true.into());
}

#[test]
fn two_runs_that_never_stop_saving_do_not_fill_the_disk() {
    let (_temporary, one) = folder();
    let other = SaveFolder::new(&Desktop, one.path().to_owned());
    for step in 0..30i64 {
        one.write("n", &step.into(), &mut drop).unwrap();
        other.write("n", &(100 + step).into(), &mut drop).unwrap();
    }
    let files = fs::read_dir(one.path())
        .unwrap()
        .filter_map(|file| saves::parse(&fs::read(file.unwrap().path()).unwrap()).ok());
    let values: Vec<_> = files.map(|(_, value)| value).collect();
    assert!(values.len() == 21 && values.contains(&Value::Int(29)) && values.contains(&Value::Int(129)));
}

#[test]
fn a_newer_file_is_never_touched() {
    let (_temporary, folder) = folder();
    let newer = r#"{"format":"gamehost-save","version":4,"slots":[{}]}"#;
    fs::create_dir(folder.path()).unwrap();
    fs::write(folder.file_of("best"), newer).unwrap();
    assert!(folder.read_all().1[0].message.contains("version 4"));
    assert!(folder.write("best", &true.into(), &mut drop).is_err());
    assert!(folder.write("best", &Value::Nil, &mut drop).is_err());
    assert_eq!(fs::read_to_string(folder.file_of("best")).unwrap(), newer);
}

#[test]
fn a_failed_write_keeps_the_old_value() {
    let (temporary, folder) = folder();
    folder.write("best", &true.into(), &mut drop).unwrap();
    let problem = folder.write("best", &"x".repeat(SAVE_BYTES).into(), &mut drop).unwrap_err();
    assert!(problem.message.ends_with("over the limit of 16 MiB"), "{problem}");
    assert_eq!(folder.read_all().0["best"], true.into());
    fs::write(temporary.path().join("file"), "").unwrap();
    let problem = SaveFolder::new(&Desktop, temporary.path().join("file/saves"))
        .write("a", &true.into(), &mut drop)
        .unwrap_err();
    assert!(problem.message.contains("cannot write the file"), "{problem}");
}

#[test]
fn a_step_writes_each_name_once_within_the_limits() {
    let (mut state, mut outbox) = (Default::default(), Vec::new());
    for score in 0..5i64 {
        saves::store(&mut state, &mut outbox, "best", score.into()).unwrap();
    }
    assert!(matches!(outbox[..], [Effect::Save { value: Value::Int(4), .. }]));
    let mut store = |name: usize| saves::store(&mut state, &mut outbox, &name.to_string(), true.into());
    assert!((1..SAVE_COUNT).all(|name| store(name).is_ok()));
    assert!(store(0).unwrap_err().message.contains("number of saves"));
    assert!(store(1).is_ok());
}

#[test]
fn the_deepest_world_comes_back() {
    let deep = (0..WORLD_DEPTH).fold(Value::Int(1), |inner, _| Value::map([(Key::Int(7), inner)]));
    assert_eq!(saves::parse(&saves::encode("deep", &deep).unwrap()).unwrap().1, deep);
}

fn any_value() -> impl Strategy<Value = Value> {
    let bytes = || prop::collection::vec(any::<u8>(), 0..4);
    let leaf = prop_oneof![
        any::<bool>().prop_map(Value::Bool),
        any::<i64>().prop_map(Value::Int),
        prop::num::f64::ANY.prop_map(Value::Float),
        ".{0,6}".prop_map(Value::from),
        bytes().prop_map(|bytes| Value::Bytes(bytes.into())),
        (prop::num::f32::ANY, prop::num::f32::ANY).prop_map(|(x, y)| vec2(x, y).into()),
    ];
    leaf.prop_recursive(4, 40, 5, move |inner| {
        let key = prop_oneof![
            any::<i64>().prop_map(Key::Int),
            "same|map|.{0,3}".prop_map(|text| text.as_str().into()),
            bytes().prop_map(|bytes| Key::Bytes(bytes.into())),
        ];
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..5).prop_map(Value::list),
            prop::collection::vec((key, inner.clone()), 0..5).prop_map(Value::map),
            inner.prop_map(|shared| Value::list([shared.clone(), shared])),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_value_comes_back_exactly(value in any_value()) {
        let (_, back) = saves::parse(&saves::encode("x", &value).unwrap()).unwrap();
        prop_assert_eq!(exactly(&back), exactly(&value));
    }

    #[test]
    fn different_names_get_different_files(a in "[aA+%41~.]{0,3}", b in "[aA+%41~.]{0,3}") {
        prop_assert_eq!(safe_file_name(&a).eq_ignore_ascii_case(&safe_file_name(&b)), a == b);
    }
}
