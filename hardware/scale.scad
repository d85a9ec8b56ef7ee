// A base and a pan for a bar load cell, in millimetres. See README.md. Neither has been printed.
// The cell lies along x. Its end with plain holes is bolted to the pedestal; its tapped end carries the pan.

part = "assembly"; // [assembly, base, pan]

/* [The cell: a TAL221. Measure yours] */
cell_length = 47;
cell_width = 12;
cell_height = 6;
holes_along = 40;
holes_across = 6;
// How much of each end is bare metal that may be clamped.
cell_end = 7;
// How far the sealant stands proud of the top or the bottom.
sealant = 1.5;

/* [The printed parts] */
pan_diameter = 50;
pan_thickness = 2;
// From the cell up to the pan, and down to the floor.
pan_lift = 4;
pedestal_height = 5;
floor_thickness = 5.5;
// Under the pan's rim. The posts limit how far a push on the rim can tip it.
rim_gap = 0.6;
// Under the cell's free end. The stop screw closes this gap.
stop_gap = 1.5;
screw_hole = 3.3;
// The M3 stop screw cuts its own thread, and so stays where it is set.
stop_hole = 2.6;

/* [Hidden] */
$fn = 48;
fixed_x = -holes_along / 2;
free_x = holes_along / 2;
cell_z = floor_thickness + pedestal_height;
pan_z = cell_z + cell_height + pan_lift;

assert(min(pan_lift, pedestal_height) >= sealant + 1, "The sealant would touch the pan or the floor.");
assert(holes_across - 3 >= 2, "No metal between the holes for the stop screw to meet.");

module at_holes(x) for (side = [-1, 1]) translate([x, side * holes_across / 2, 0]) children();

// A block under or over one end of the cell: side is -1 for the fixed end and 1 for the free one.
module end_block(side, height)
    translate([side * (cell_length - cell_end) / 2, 0, height / 2]) cube([cell_end, cell_width + 2, height], center = true);

module base() difference() {
    union() {
        hull() {
            translate([free_x, 0, 0]) cylinder(d = pan_diameter + 10, h = floor_thickness);
            translate([fixed_x, 0, 0]) cylinder(d = 44, h = floor_thickness);
        }
        end_block(-1, cell_z);
        end_block(1, cell_z - stop_gap);
        translate([free_x, 0, 0]) for (angle = [45 : 90 : 315])
            rotate(angle) translate([pan_diameter / 2 - 3, 0, 0]) cylinder(d = 5, h = pan_z - rim_gap);
    }
    translate([0, 0, -1]) {
        at_holes(fixed_x) cylinder(d = screw_hole, h = cell_z + 2);
        hull() at_holes(fixed_x) cylinder(d = 6.6, h = 4.5, $fn = 6); // Holds two M3 nuts.
        translate([free_x, 0, 0]) cylinder(d = stop_hole, h = cell_z + 2);
    }
}

// Centred over the stop, so that a push in the middle goes straight into the screw.
module pan() difference() {
    union() {
        translate([free_x, 0, pan_z]) cylinder(d = pan_diameter, h = pan_thickness);
        translate([0, 0, cell_z + cell_height]) end_block(1, pan_lift + 0.1);
    }
    at_holes(free_x) {
        cylinder(d = screw_hole, h = pan_z + pan_thickness + 1);
        translate([0, 0, pan_z + pan_thickness - 1.7]) cylinder(d1 = screw_hole, d2 = 6.4, h = 1.71);
    }
}

module cell() translate([0, 0, cell_z + cell_height / 2]) difference() {
    union() {
        cube([cell_length, cell_width, cell_height], center = true);
        cube([cell_length - 2 * cell_end - 2, cell_width, cell_height + 2 * sealant], center = true);
    }
    for (x = [fixed_x, free_x]) at_holes(x) cylinder(d = 3, h = cell_height + 2, center = true);
}

if (part == "base") base();
else if (part == "pan") translate([-free_x, 0, pan_z + pan_thickness]) rotate([180, 0, 0]) pan(); // Face down, to print.
else if (part == "assembly") {
    color("steelblue") base();
    color("silver") cell();
    color("orange") pan();
    color("red") translate([free_x, 0, cell_z - 8.3]) cylinder(d = 3, h = 8); // The stop screw.
}
