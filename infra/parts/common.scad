// Sizes and shapes that the parts share, in millimetres. docs/run/parts.md says where each size comes from.

// Every tool has this round shank, and every mount a clamp for it. So all tips are at the same X and Y.
shank = 15;
// What a hole is made wider by, so that something slides in it. Raise it if your printer makes holes tight.
play = 0.4;
wall = 3;

m3 = 3 + play;
m5 = 5 + play;
// A screw cuts its own thread in these.
m3_pilot = 2.6;
m2_pilot = 1.7;

$fn = 40;
// Keeps faces that would coincide apart.
hair = 0.01;

module slot(diameter, from, to) hull() for (at = [from, to]) translate(at) circle(d = diameter);

// A hole along Y, through anything.
module cross_hole(diameter, x, z) translate([x, 0, z]) rotate([90, 0, 0]) cylinder(d = diameter, h = 200, center = true, $fn = 20);

// A ring about the Z axis, which an M3 screw through two ears on its -Y side draws tight. Children are joined to it.
module clamp(bore, height) {
  ring = bore / 2 + wall;
  difference() {
    union() {
      cylinder(r = ring, h = height);
      translate([-wall - 1, -ring - 8, 0]) cube([2 * wall + 2, 8 + wall, height]);
      children();
    }
    translate([0, 0, -1]) cylinder(d = bore + play / 2, h = 200);
    translate([-0.8, -ring - 9, -1]) cube([1.6, ring + 9, height + 2]);
    translate([0, -ring - 4, height / 2]) rotate([0, 90, 0]) cylinder(d = m3, h = 2 * wall + 4, center = true, $fn = 20);
  }
}
