// The stylus holder and the suction-cup mount: a plunger in a barrel, with a spring between them.
// The stylus hangs on an M3 screw. The cup hangs on its air tube, which is glued into the plunger.
include <common.scad>

part = "assembly"; // [stylus-barrel, stylus-plunger, cup-barrel, cup-plunger, assembly]

// How far the tip can be pressed in.
give = 8;
spring_length = 25;
// How far the spring is pressed in already, at rest.
preload = 2;
spring_closed_length = 8;
// A phone feels a flat tip of 6 to 8.
tip = 7;
air_tube = 4;

/* [Hidden] */
plunger = 9;
// The length over which the barrel guides the plunger at rest, and the length that stands out.
guided = 38;
proud = give + 6;
room = spring_length - preload;
barrel_length = wall + room + guided;

assert(give >= 3, "Tablehand counts on a spring that gives 3 mm or more.");
assert(room - give > spring_closed_length, "The spring would close before the tip has given that much.");
assert(tip <= plunger, "The tip is wider than its plunger.");

// Printed on its closed top.
module barrel(stem) difference() {
  cylinder(d = shank, h = barrel_length);
  translate([0, 0, wall]) cylinder(d = plunger + play, h = barrel_length);
  translate([0, 0, -1]) cylinder(d = stem + play, h = wall + 2);
}

// Printed with its tip up.
module plunger_body() {
  cylinder(d = plunger, h = guided + proud - 4);
  translate([0, 0, guided + proud - 4 - hair]) cylinder(d1 = plunger, d2 = tip, h = 4);
}

module stylus_plunger() difference() {
  plunger_body();
  translate([0, 0, -1]) cylinder(d = m3_pilot, h = 20);
  // The ground wire is threaded through here, and the foil wrapped over it.
  cross_hole(1.6, 0, guided + proud - 4.5);
}

module cup_plunger() difference() {
  plunger_body();
  translate([0, 0, -1]) cylinder(d = air_tube + play / 2, h = 100);
}

// As it hangs, with the tip pressed in by `pressed`.
module assembled(pressed = 0) rotate([180, 0, 0]) {
  children(0);
  translate([0, 0, wall + room - pressed]) children(1);
}

if (part == "stylus-barrel") barrel(3);
if (part == "stylus-plunger") stylus_plunger();
if (part == "cup-barrel") barrel(air_tube);
if (part == "cup-plunger") cup_plunger();
if (part == "assembly") assembled() {
  difference() { barrel(3); translate([-20, 0, -1]) cube([40, 20, 100]); }
  color("tomato") stylus_plunger();
}
if (part == "clash") intersection() {
  barrel(3);
  translate([0, 0, wall + room - give]) stylus_plunger();
}
