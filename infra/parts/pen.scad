// The pen holder. The pen slides in a guide, and hangs by a collar that a rubber band draws down onto that.
include <common.scad>

part = "assembly"; // [pen-guide, pen-collar, assembly]

// Of a pen with a straight barrel.
pen = 10;
guide_length = 60;

/* [Hidden] */
flange = 4;

assert(pen + play <= shank - 2.4, "That pen needs a wider shank.");

// Two arms with a notch each, for the band.
module hooks(from) linear_extrude(flange, convexity = 4) difference() {
  slot(7, [-from - 5, 0], [from + 5, 0]);
  for (x = [-1, 1], y = [-1, 1]) translate([x * (from + 3.5), y * 3.5]) circle(d = 3);
}

// Printed on its top.
module guide() difference() {
  union() {
    cylinder(d = shank, h = guide_length);
    hooks(shank / 2 + 2);
  }
  translate([0, 0, -1]) cylinder(d = pen + play, h = guide_length + 2);
}

module collar() clamp(pen, 8) hooks(shank / 2 + 2);

if (part == "pen-guide") guide();
if (part == "pen-collar") collar();
if (part == "assembly") rotate([180, 0, 0]) {
  guide();
  color("tomato") translate([0, 0, -8 - hair]) collar();
  color("steelblue") translate([0, 0, -30]) { cylinder(d = pen, h = 90); translate([0, 0, 90]) cylinder(d1 = pen, d2 = 1, h = 12); }
}
