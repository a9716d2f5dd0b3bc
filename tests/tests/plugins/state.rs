//! A plugin's state is the same after a rewind or a rebuild, or the cart is told why it cannot be.

use crate::workshop::{COUNTER, Workshop, updating};

#[test]
#[ignore = "runs cargo"]
fn what_plain_serde_would_lose_is_kept_through_a_rewind_and_a_rebuild() {
    let code = r#"if self.count == 1 { self.spare = None; self.choice = Some(None) }
        println!("{:?} {:?}", self.spare, self.choice);"#;
    let source = updating(code)
        .replace(
            "spare: Option",
            "#[serde(skip_serializing_if = \"Option::is_none\")] spare: Option",
        )
        .replace("// FIELDS", "choice: Option<Option<u8>>,");
    let script = r#"
        console.step()
        assert(change("clear(1)", "clear(2)"))
        console.step(2)
        console.rewind(1)
        console.step()
    "#;
    let ran = Workshop::new("awkward", &source).script("", script).ok();
    assert_eq!(ran.out, "None Some(None)\n".repeat(4));
}

#[test]
#[ignore = "runs cargo"]
fn a_state_that_cannot_be_kept_stops_the_cart_and_names_the_field() {
    let source = COUNTER
        .replace("// FIELDS", "doors: Vec<std::rc::Rc<std::cell::Cell<bool>>>,")
        .replace("spare: Some(7)", "doors: vec![Default::default(); 2]");
    let ran = Workshop::new("sharing", &source).run("run cart --headless --frames 2");
    ran.fails(1, "the cart's state cannot be stored: `doors`: this `Rc`");
}
