//! The daily run, in line mode.

use crate::run::run_in;

#[test]
fn a_second_run_of_the_day_is_practice_and_the_first_is_what_is_shared() {
    let (folder, today) = (tempfile::tempdir().unwrap(), || time::UtcDateTime::now().date());
    let (day, play) = (today(), |opening: &str| {
        run_in(folder.path(), "games --daily --record run.json", &(opening.to_owned() + &"parry\n".repeat(30))).ok()
    });
    let [first, second] = ["", "stab\n"].map(play);
    let listed = run_in(folder.path(), "games --best", "").ok();
    if today() == day {
        let shared = |told: &str| told[told.rfind("Lanista: The Games").unwrap()..].to_owned();
        assert!(
            first.contains("Days in a row: 1.")
                && first.ends_with("lanista games --daily\n")
                && !first.contains("practice"),
            "{first}"
        );
        assert!(second.contains("This run was practice.") && shared(&second) == shared(&first), "{second}");
        assert!(listed.matches("Won 0 of 7").count() == 1 && listed.contains("Most wins come first"), "{listed}");
    }
}
