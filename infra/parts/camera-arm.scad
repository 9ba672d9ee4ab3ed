// The camera arm: a foot, as many links as it takes, and a head. Each joint is an M5 screw, with a toothed washer
// between the two eyes.
include <common.scad>

part = "assembly"; // [camera-foot-extrusion, camera-foot-clamp, camera-link, camera-head, assembly]

// Between its two screws. It must fit your printer's bed, with 24 more.
link_length = 150;
// The thickest frame or table that the clamp goes over.
clamp_gap = 30;
tripod_screw = 6.35;
pi_camera_screws_apart = [21, 12.5];

/* [Hidden] */
eye = 24;
thickness = 10;

// Each part is an outline with its eye at the origin, and lies flat.
module with_eye(height = thickness) difference() {
  union() {
    cylinder(d = eye, h = thickness);
    linear_extrude(height) children();
  }
  translate([0, 0, -1]) cylinder(d = m5, h = 100);
}

module link() difference() {
  with_eye() slot(eye, [0, 0], [link_length, 0]);
  translate([link_length, 0, -1]) cylinder(d = m5, h = 100);
  translate([0, 0, wall]) linear_extrude(thickness) slot(eye - 2 * wall, [eye, 0], [link_length - eye, 0]);
}

module stalk() translate([-eye / 2, -eye]) square([eye, eye]);

// Two M5 screws go through it into the slot of an aluminium extrusion.
module extrusion_foot() difference() {
  union() {
    with_eye() stalk();
    translate([-30, -eye - 5, 0]) cube([60, 5 + hair, 20]);
  }
  for (x = [-1, 1]) cross_hole(m5, x * 22, 10);
}

// An M5 screw, with a nut inside the lower jaw, presses on a plate or a table's edge.
module clamp_foot() difference() {
  jaw = 10;
  depth = 36;
  low = -eye - 2 * jaw - clamp_gap;
  union() {
    with_eye() stalk();
    translate([-eye / 2 - jaw, low, 0]) cube([depth + jaw, 2 * jaw + clamp_gap + hair, 20]);
  }
  translate([-eye / 2, low + jaw, -1]) cube([depth + 1, clamp_gap, 22]);
  translate([depth / 2 - 6, low - 1, 10]) rotate([-90, 0, 0]) {
    cylinder(d = m5, h = jaw + 2);
    translate([0, 0, jaw - 3]) cylinder(d = (8 + play) / cos(30), h = 5, $fn = 6);
  }
}

// For a webcam's tripod thread, or the four holes of a Raspberry Pi camera.
module head() difference() {
  union() {
    with_eye() stalk();
    translate([-16, -eye - 4, 0]) cube([32, 4 + hair, 42]);
  }
  cross_hole(tripod_screw + play, 0, 27);
  for (x = [-1, 1], z = [-1, 1]) cross_hole(2 + play, x * pi_camera_screws_apart[0] / 2, 27 + z * pi_camera_screws_apart[1] / 2);
}

if (part == "camera-foot-extrusion") extrusion_foot();
if (part == "camera-foot-clamp") clamp_foot();
if (part == "camera-link") link();
if (part == "camera-head") head();
if (part == "assembly") rotate([90, 0, 0]) {
  clamp_foot();
  rotate(70) translate([0, 0, -thickness - 1]) {
    color("tomato") link();
    translate([link_length, 0, thickness + 1]) rotate(-70) {
      link();
      translate([link_length, 0, -1]) rotate([0, 180, 0]) color("tomato") head();
    }
  }
}
