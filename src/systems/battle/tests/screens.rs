use super::scene::*;

fn screens(scene: &Scene) -> [bool; 2] {
    [scene[A].screen, scene[B].screen]
}

fn duels(scene: &Scene) -> bool {
    scene.battle.duels(A, &scene.field).next().is_some()
}

#[test]
fn a_screened_unit_rolls_one_failed_save_again_and_the_second_result_stands() {
    for (again, hp) in [(0, 5), (1, 6)] {
        let mut scene = Scene::new("guns D7 v line D4 N screen");
        assert_eq!(scene.open_fire().roll(&[3, 0]).dice(), RollRequest::hits(1, 5));
        assert_eq!(scene.roll(&[again])[B].hp, hp);
    }
}

#[test]
fn there_is_a_re_roll_for_each_volley_in_which_a_save_fails() {
    let mut scene = Scene::new("guns D7, guns E7, guns C7 v line D4 screen");
    scene.open_fire().roll(&[1, 0, 1]).roll(&[2, 2]).roll(&[1, 0, 1]);
    assert_eq!((scene[D].hp, scene.step()), (8, Step::Move));
}

#[test]
fn screens_duel_with_a_die_each_and_the_lower_is_driven_off_with_no_hit_points_lost() {
    for (dice, left) in [([4, 3], [true, false]), ([3, 4], [false, true]), ([5, 5], [true, true])] {
        let mut scene = Scene::new("line D6 screen v line D4 screen");
        assert_eq!(scene.open_fire().dice(), RollRequest::highest(1));
        assert_eq!(screens(scene.roll(&dice)), left);
        // Each picked the other, and still there is only one duel.
        assert_eq!((scene.step(), scene[A].hp, scene[B].hp), (Step::Move, 8, 8));
    }
}

#[test]
fn a_screen_reaches_other_screens_two_squares_off_in_its_parents_arc() {
    let reaches = |enemy| duels(&Scene::new(&format!("line D6 screen v line {enemy}")));
    assert_eq!(["D4 screen", "F4 screen"].map(reaches), [true; 2]);
    assert_eq!(["D3 screen", "F5 screen", "D4"].map(reaches), [false; 3]);
}

#[test]
fn a_screen_moves_with_its_parent_and_may_duel_afterwards() {
    assert!(duels(Scene::new("column D7 screen v line D4 screen").go(A, "D6")));
}

#[test]
fn a_duel_leaves_the_parent_its_fire_and_a_screen_lost_in_it_still_gives_its_re_roll() {
    let mut scene = Scene::new("line D5 screen v column D4 screen");
    assert_eq!(scene.open_fire().roll(&[6, 1]).dice(), RollRequest::hits(4, 4));
    scene.roll(&[1, 0, 1]);
    assert_eq!((screens(&scene), scene[B].hp), ([true, false], 8));
}

#[test]
fn light_infantry_may_spend_their_fire_on_a_screen_with_three_dice_and_risk_nothing() {
    for (dice, stays) in [([5, 4], false), ([4, 4], true), ([1, 6], true)] {
        let mut scene = Scene::new("lights D6 v line D4 screen");
        scene.proceed().order(Order::Aim { unit: A, aim: Some(Aim::Screen(B)) }).proceed();
        assert_eq!(scene.dice(), RollRequest::highest(3));
        assert_eq!(scene.roll(&dice[..1]).dice(), RollRequest::highest(1));
        assert_eq!(scene.roll(&dice[1..])[B].screen, stays);
        assert_eq!((scene.step(), scene[A].hp, scene[B].hp), (Step::Move, 8, 8));
    }
}

#[test]
fn other_firers_cannot_aim_at_a_screen() {
    for firer in ["line", "guns"] {
        let scene = Scene::new(&format!("{firer} D5 v line D4 screen"));
        assert_eq!(scene.battle.aims(A, &scene.field).collect::<Vec<_>>(), [Aim::Unit(B)]);
    }
}

#[test]
fn a_screen_is_idle_in_square_buildings_and_melee() {
    let rerolls = |scene: &Scene| scene.battle.volley(B, A, &scene.field).unwrap().may_reroll;
    let against = |unit| Setup::new(&format!("{unit} D5 screen v line D4 screen"));
    let (open, mut melee) = (against("line").begin(), against("line").begin());
    assert!(rerolls(&open) && duels(&open));
    melee.go(A, "D4");
    let garrison = against("line").ground(Ground::Buildings, "D5").begin();
    for scene in [against("square").begin(), garrison, melee] {
        assert_eq!((rerolls(&scene), duels(&scene), scene[A].screen), (false, false, true));
    }
}

#[test]
fn a_screen_is_lost_for_good_in_a_rout_but_kept_in_a_withdrawal() {
    let beaten = |leads: [i8; 2]| {
        let mut scene = Scene::new("line D6 v line D5 screen");
        scene.charge(A, "D5").fight(&leads);
        scene
    };
    assert!(beaten([1, 1])[B].screen);
    assert!(!beaten([2, 2])[B].screen);
}
