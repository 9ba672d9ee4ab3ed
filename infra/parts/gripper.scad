// The gripper and its wrist, on two SG90 servos. The jaws are tweezers that grip by their own spring, and a cam
// between their legs opens both alike. So a stick is held on the wrist's axis, also when the power goes.
include <common.scad>

part = "assembly"; // [wrist, gripper-frame, gripper-jaws, gripper-cam, assembly]

// These three are the profile's jawsMm.
opening = 5;
finger_thickness = 1.2;
finger_width = 3;
// More than the pile is high.
finger_length = 25;

/* [Servo] */
servo_body = [22.6, 12.4];
servo_screws_apart = 27.9;
// From the near end of the body.
servo_shaft_at = 6.2;
// From the body's underside to its tabs, and from there to the top of its gears' housing.
servo_below_tabs = 15.6;
servo_above_tabs = 10.8;
servo_spline = 4.8;
horn_screws_apart = 16;

/* [Hidden] */
leg = [2, 6];
legs_apart = 10;
root = 10;
cam_at = 28;
bend = [cam_at + 7, cam_at + 17];
length = bend[1] + finger_length;
closed_gap = 0.6;
// A leg bends up to the cam, and is straight from there. The cam is a fifth larger than that asks, to leave some turn in hand.
cam_lift = 1.2 * (opening - closed_gap) / 2 * 2 * cam_at / (3 * length - cam_at);
// From the plate's outer face, on which the servo's tabs lie, to the legs.
legs_off = servo_above_tabs + 0.5;
// The middle of the fingers is on the wrist's axis.
plate_y = legs_off + finger_width / 2;
plate_width = servo_body[1] + 2 * wall + 2;

// About the servo's shaft, with its body towards +X.
module servo_holes() translate([servo_body[0] / 2 - servo_shaft_at, 0]) {
  square(servo_body + [play, play], center = true);
  for (x = [-1, 1]) translate([x * servo_screws_apart / 2, 0]) circle(d = m2_pilot, $fn = 16);
}

// The servo goes in from below, with its shaft down. Its tabs lie against the underside of the floor, at Z 0.
module wrist() {
  ends = [for (side = [-1, 1]) servo_body[0] / 2 - servo_shaft_at + side * (servo_screws_apart / 2 + 2 + wall)];
  width = servo_body[1] + 2 * wall;
  top = servo_below_tabs + 2 + wall;
  difference() {
    translate([ends[0], -width / 2, 0]) cube([ends[1] - ends[0], width, top]);
    translate([ends[0] + wall, -width, wall]) cube([ends[1] - ends[0] - 2 * wall, 2 * width, top - 2 * wall]);
    translate([0, 0, -1]) linear_extrude(wall + 2) servo_holes();
  }
  translate([0, 0, top - hair]) cylinder(d = shank, h = 35);
}

module root_holes(diameter) for (x = [-1, 1]) translate([x * 4, root / 2]) circle(d = diameter, $fn = 20);

// Flat on the bed, with the legs from Y 0 towards -Y.
module jaws() {
  outer = legs_apart / 2 + leg[0];
  linear_extrude(leg[1]) difference() {
    translate([-outer, -bend[0]]) square([2 * outer, bend[0] + root]);
    slot(legs_apart, [0, -legs_apart / 2], [0, -length]);
    root_holes(m3);
  }
  for (side = [0, 1]) mirror([side, 0, 0]) {
    hull() {
      translate([legs_apart / 2, -bend[0], 0]) cube([leg[0], 1, leg[1]]);
      translate([closed_gap / 2, -bend[1], 0]) cube([leg[0], hair, finger_width]);
    }
    translate([closed_gap / 2, -length, 0]) cube([finger_thickness, finger_length + hair, finger_width]);
  }
}

// Its long axis is Y. Across the legs it opens them.
module cam() difference() {
  resize([legs_apart - play, legs_apart + 2 * cam_lift, 5]) cylinder(d = 10, h = 5);
  translate([0, 0, 2]) cylinder(d = servo_spline, h = 5);
  translate([0, 0, -1]) cylinder(d = 2.2, h = 5, $fn = 16);
}

// In the jaws' coordinates, lying on the back of its plate. A shelf at the top is screwed to the wrist's horn.
module frame() {
  top = root + 8;
  foot = -cam_at - servo_shaft_at - (servo_screws_apart - servo_body[0]) / 2 - wall;
  difference() {
    union() {
      translate([-plate_width / 2, foot, 0]) cube([plate_width, top - foot, wall]);
      translate([-plate_width / 2, 0, 0]) cube([plate_width, root, wall + legs_off]);
      translate([-plate_width / 2, top - hair, 0]) cube([plate_width, wall, wall + plate_y + 6]);
    }
    translate([0, -cam_at, -1]) linear_extrude(wall + 2) rotate(90) servo_holes();
    translate([0, 0, 1]) linear_extrude(100) root_holes(m3_pilot);
    for (hole = [[0, 5], [-horn_screws_apart / 2, m2_pilot], [horn_screws_apart / 2, m2_pilot]])
      translate([hole[0], top - 1, wall + plate_y]) rotate([-90, 0, 0]) cylinder(d = hole[1], h = wall + 2, $fn = 16);
  }
}

// About its shaft, which points up, with the tabs' underside at Z 0.
module servo() color("steelblue") {
  translate([-servo_shaft_at, -servo_body[1] / 2, -servo_below_tabs]) cube([servo_body[0], servo_body[1], servo_below_tabs + 6.5]);
  translate([servo_body[0] / 2 - servo_shaft_at - 16.2, -servo_body[1] / 2, hair]) cube([32.4, servo_body[1], 2.5]);
  cylinder(d = servo_body[1] - 0.6, h = servo_above_tabs);
  cylinder(d = servo_spline - 0.1, h = servo_above_tabs + 3);
}

module on_frame(y, z) translate([0, y, wall + z]) children();
module jaws_in_place() on_frame(0, legs_off + hair) jaws();
module cam_in_place() on_frame(-cam_at, legs_off + 5) rotate([0, 180, 0]) cam();
module servo_in_place() on_frame(-cam_at, 0) rotate(90) servo();
module wrist_servo() rotate([180, 0, 0]) servo();
// The horn lies between the servo and the shelf.
module under_wrist() translate([0, wall + plate_y, -servo_above_tabs - 4.5 - root - 8 - wall]) rotate([90, 0, 0]) children();

if (part == "wrist") wrist();
if (part == "gripper-frame") frame();
if (part == "gripper-jaws") jaws();
if (part == "gripper-cam") cam();
if (part == "assembly") {
  wrist();
  wrist_servo();
  under_wrist() {
    frame();
    servo_in_place();
    color("tomato") { jaws_in_place(); cam_in_place(); }
  }
}
if (part == "clash") {
  intersection() { wrist(); wrist_servo(); }
  intersection() { frame(); union() { servo_in_place(); jaws_in_place(); cam_in_place(); } }
  intersection() { jaws_in_place(); union() { servo_in_place(); cam_in_place(); } }
  intersection() { cam_in_place(); servo_in_place(); }
}
