//! The prompt of a Rust cart, which reads its state.

use cartwheel_core::suggest_or_list;
use cartwheel_sdk::Value;

/// The part of a state that a path such as `self.bats[0].x` names.
pub fn look_up<'a>(state: &'a Value, path: &str) -> Result<&'a Value, String> {
    if path.contains(['=', '(', ';']) {
        return Err("the prompt of a Rust cart only reads: type a path such as bats[0].x".into());
    }
    let steps = path.split(['.', '[', ']']).map(|step| step.trim().trim_matches('"'));
    let mut steps = steps.filter(|step| !step.is_empty()).peekable();
    steps.next_if_eq(&"self");
    let mut value = state;
    for step in steps {
        value = match value {
            Value::List(items) => {
                let item = step.parse().ok().and_then(|index: usize| items.get(index));
                item.ok_or_else(|| format!("no item {step} in a list of {}", items.len()))?
            }
            Value::Table(fields) => {
                let name =
                    |key: &Value| key.as_str().map_or_else(|| key.to_string(), str::to_owned);
                let Some((_, found)) = fields.iter().find(|(key, _)| name(key) == step) else {
                    let hint =
                        suggest_or_list(step, "fields", fields.iter().map(|(key, _)| name(key)));
                    return Err(format!("no field \"{step}\"{hint}"));
                };
                found
            }
            other => return Err(format!("no field \"{step}\" in {}", other.kind())),
        };
    }
    Ok(value)
}
