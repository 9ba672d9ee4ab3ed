// What holds a tool's shank on each machine, and the flag for the head's red marker. An AxiDraw, like most plotters,
// takes the shank in its own pen clip.
include <common.scad>

part = "assembly"; // [mount-ender-3, mount-ender-3-v2, mount-prusa-mk3, mount-prusa-mini, mount-voron, mount-grbl-plotter, mount-pi-frame, marker-flag, assembly]

// From the face that it is screwed to, to the tool's axis. The tip's reach shifts by as much.
reach = 18;
fan_screws_apart = 32;
fan_bore = 37;
motor_side = 42.3;
// Across and along the rail: an MGN9 carriage, and an MGN12H.
carriage_screws_apart = [[15, 10], [20, 20]];
marker_side = 22;

/* [Hidden] */
grip = 14;

// All are printed standing on their clamp. The machine is towards +Y.
module mount(reach = reach) clamp(shank, grip) {
  translate([-5, 0, 0]) cube([10, reach - wall + hair, grip]);
  translate([0, reach, 0]) children();
}

module plate(width, height) translate([-width / 2, -wall, 0]) cube([width, wall, height]);

// On the four screws of a 40 mm fan, which it leaves open. It is fitted with the clamp uppermost.
module on_fan() mount() difference() {
  middle = grip + fan_bore / 2 - 4;
  plate(fan_bore + 2 * wall, middle + fan_bore / 2 + wall);
  cross_hole(fan_bore, 0, middle);
  for (x = [-1, 1], z = [-1, 1]) cross_hole(m3, x * fan_screws_apart / 2, middle + z * fan_screws_apart / 2);
}

// On any two screws side by side, from `apart[0]` to `apart[1]`.
module on_two_screws(apart, screw) mount() difference() {
  z = grip + 6;
  plate(apart[1] + screw + 2 * wall, z + 6);
  for (x = [-1, 1]) hull() for (mm = apart) cross_hole(screw, x * mm / 2, z);
}

module on_carriage() mount() difference() {
  middle = grip + 14;
  plate(30, middle + 14);
  for (apart = carriage_screws_apart, x = [-1, 1], z = [-1, 1]) cross_hole(m3, x * apart[0] / 2, middle + z * apart[1] / 2);
}

// A cap over the free end of a NEMA 17 motor, which a cable tie round its walls holds tight. It is open at the top.
module on_motor() mount() difference() {
  side = motor_side + play;
  translate([-side / 2 - wall, -wall, 0]) cube([side + 2 * wall, wall + 14, side + wall]);
  translate([-side / 2, 0, wall]) cube([side, 20, 100]);
  for (x = [-1, 1]) translate([x * (side / 2 + wall), 7, 0]) cube([2, 5, 200], center = true);
}

// A square for the printed marker, beside the shank and clear of the clamp's screw.
module flag() clamp(shank, 8) translate([shank / 2, -marker_side / 2, 0]) cube([marker_side + wall + 2, marker_side, 1.6]);

if (part == "mount-ender-3" || part == "mount-prusa-mini") on_fan();
if (part == "mount-ender-3-v2") on_two_screws([8, 24], m3);
if (part == "mount-prusa-mk3") on_motor();
if (part == "mount-voron") on_two_screws([20, 48], m3);
if (part == "mount-grbl-plotter") on_carriage();
if (part == "mount-pi-frame") on_two_screws([14, 30], 4 + play);
if (part == "marker-flag") flag();
if (part == "assembly") {
  rotate([0, 180, 0]) on_fan();
  color("tomato") translate([0, 0, -44]) flag();
  color("steelblue") translate([0, 0, -48]) cylinder(d = shank, h = 64);
}
