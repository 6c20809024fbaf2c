//! Tests that ties are forgiven by the same rule, whatever else is wrong with a picture.

use super::{check_bytes, rendered};
use crate::{
    engine::{
        buffer_file::{Buffer, BufferFormat},
        setup::{Setup, dotted_keys::parse_edit},
    },
    teaching::diagnosis::CheckReport,
};

/// A triangle whose edges run through pixel centres, in front of a lit sphere.
const SCENE: &str = "image.size = [64, 48]\ncamera = { eye = [0, 0, 6], target = [0, 0, 0], height = 4.8 }
light = [{ position = [2, 3, 6] }]
[[object]]\npolygon = [[-2.95, -1.95, 2], [0.05, -1.95, 2], [-2.95, 1.05, 2]]\ncolor = [0.1, 0.4, 0.8]
[[object]]\nshape = 'sphere'\nposition = [1.3, 0.4, 0]\nscale = 1.5\nks = 0.6\nn = 8";
/// Moves the triangle by a hundredth of a pixel, so that its ties fall as they would under the opposite fill rule.
const OTHER_FILL_RULE: &str = "object.0.position=[0.001, -0.0005, 0]";

fn check_edited(edits: &[&str]) -> CheckReport {
    let ours = Setup::parse(SCENE).unwrap();
    let edits: Vec<_> = edits.iter().map(|edit| parse_edit(edit).unwrap()).collect();
    check_bytes(&ours, "a.png", rendered(&ours.edited(&edits).unwrap(), Buffer::Color, BufferFormat::Png), None)
}

#[test]
fn another_fill_rule_alone_is_a_match() {
    let report = check_edited(&[OTHER_FILL_RULE]);
    assert!(report.matches());
    assert!(report.forgiven() > 50, "{}", report.forgiven());
}

#[test]
fn another_fill_rule_leaves_nothing_unexplained_beside_a_known_cause() {
    let cases = [
        ("conventions.gamma=none", "no-gamma"),
        ("render.specular=halfway", "halfway"),
        ("render.mistakes=['flipped-y']", "flipped-y"),
    ];
    for (edit, cause) in cases {
        let report = check_edited(&[OTHER_FILL_RULE, edit]);
        assert_eq!((report.likely_causes(), report.unexplained), (vec![cause], 0), "{edit}");
    }
}

#[test]
fn an_edge_that_is_off_by_a_pixel_is_no_tie_with_or_without_a_known_cause() {
    let moved = "object.0.position=[0.15, 0, 0]";
    assert!(check_edited(&[moved]).unexplained > 20);
    assert!(check_edited(&[moved, "render.specular=halfway"]).unexplained > 20);
}
