//! Changing one key of one entry of a map, by the code that reads map files.

use serde_json::Value;

use super::syntax::tree_of_text;
use crate::crowd::CrowdSpec;
use crate::map::schema::{Context, Header, Node, Record};
use crate::rules::{Setting, UnknownName};
use crate::sim::{MobSpec, MoveOrderSpec, PlayerSpec, Scenario, SweepSpec, TntSpec};
use crate::spawn::{NaturalSpec, SpawnerSpec};

/// An entry in one of a map's lists, or one of its groups of keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listed {
    Mob(usize),
    Tnt(usize),
    Player(usize),
    Spawner(usize),
    Sweep(usize),
    Crowd(usize),
    Natural,
    Setting,
}

impl Listed {
    /// The keys that [`set_key`] takes. The setting's are open to every entry.
    pub fn keys(self) -> Vec<&'static str> {
        let mut keys = match self {
            Listed::Mob(_) => MobSpec::keys(),
            Listed::Tnt(_) => TntSpec::keys(),
            Listed::Player(_) => PlayerSpec::keys(),
            Listed::Spawner(_) => <(SpawnerSpec, Option<MoveOrderSpec>)>::keys(),
            Listed::Sweep(_) => SweepSpec::keys(),
            Listed::Crowd(_) => CrowdSpec::keys(),
            Listed::Natural => NaturalSpec::keys(),
            Listed::Setting => Vec::new(),
        };
        keys.retain(|&key| key != "from_base");
        [keys, Setting::keys()].concat()
    }
}

/// A value as TOML writes it; or numbers without their brackets, or a word without its quotes.
fn parse_value(text: &str) -> Value {
    let numbers = Vec::from_iter(text.split([',', ' ']).filter(|word| !word.is_empty())).join(",");
    let parsed = [text.to_owned(), format!("[{numbers}]")]
        .into_iter()
        .find_map(|value| tree_of_text(&format!("value = {value}")));
    parsed.map_or_else(|| text.into(), |mut tree| tree["value"].take())
}

fn set<R: Record>(record: &mut R, key: &str, value: &str, context: Context) -> Result<(), String> {
    const AIMS: [&str; 4] = ["goto", "goto_any", "chase", "use"];
    let mut table = record.to_table(context);
    table.0.retain(|pair| pair.0 != key && !(AIMS.contains(&key) && AIMS.contains(&pair.0)));
    let mut tree = tree_of_text(&table.lines()).ok_or("it holds a value that no map file can")?;
    let mut read = |value: Value| {
        tree[key] = value;
        R::read(&Node::root(&tree, true), context).map_err(|fault| fault.message)
    };
    *record = match value {
        "" => read(Value::Null)?,
        // A name may look like a number.
        _ => read(parse_value(value)).or_else(|error| read(value.into()).map_err(|_| error))?,
    };
    Ok(())
}

/// With an empty value, the key takes its default.
pub fn set_key(
    scenario: &mut Scenario,
    listed: Listed,
    key: &str,
    value: &str,
) -> Result<(), String> {
    let context = Header::of(scenario).context();
    if !listed.keys().contains(&key) {
        return Err(UnknownName::new("key", key, listed.keys()).to_string());
    }
    match if Setting::keys().contains(&key) { Listed::Setting } else { listed } {
        Listed::Mob(index) => {
            let saved_as = scenario.mobs[index].saved_as;
            set(&mut scenario.mobs[index], key, value, context)?;
            scenario.mobs[index].saved_as = saved_as;
            Ok(())
        }
        Listed::Spawner(_) if key == "at" || key == "minecart" => {
            Err("a spawner goes with its block: move it, or add another".into())
        }
        Listed::Spawner(index) => set(&mut scenario.spawners[index], key, value, context),
        Listed::Tnt(index) => set(&mut scenario.tnt[index], key, value, context),
        Listed::Player(index) => set(&mut scenario.players[index], key, value, context),
        Listed::Sweep(index) => set(&mut scenario.sweeps[index], key, value, context),
        Listed::Crowd(index) => set(&mut scenario.crowds[index], key, value, context),
        Listed::Natural => set(scenario.natural.get_or_insert_default(), key, value, context),
        Listed::Setting => {
            scenario.import.knows_dimension |= key == "dimension";
            set(&mut scenario.world.setting, key, value, context)
        }
    }
}
