//! Every rule, changed at any moment to any value within its limits.

use crate::printed;

#[test]
#[ignore = "takes about 30 seconds"]
fn no_change_of_rule_faults_a_game() {
    for cart in ["reversi", "sliding-puzzle", "klotski"] {
        let seen = printed(cart, include_str!("rules.lua"));
        for screen in ["title", "play", "result"] {
            assert!(seen.iter().any(|seen| seen == screen), "{cart} never showed {screen}");
        }
    }
}
