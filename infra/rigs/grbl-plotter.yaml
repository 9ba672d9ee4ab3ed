# An A4 pen plotter with a servo build of Grbl 0.9 or 1.1, no switches, and a servo that lifts the pen.
# Stock Grbl cannot turn a servo, and answers just the same. So the head stays still until M3 S90 and M5 have been seen
# to move the pen in "tablehand gcode", and $I=SERVO has been typed there.
version: 1
name: plotter

gantry:
  driver: grbl
  address: /dev/ttyUSB0 # "tablehand doctor" lists the ports
  baudRate: 115200
  travelMmPerS: 60
  liftMmPerS: 10 # unused with a servo
  # A stop turns the spindle output off, so mount the servo's arm to hold the pen up under M5.
  zServo: { up: M5, down: M3 S90, settleMs: 150 }

camera: { driver: usb, device: /dev/video0, size: 1280x720, lagMs: 400 }

# The bridge refuses every motion that leaves this box. Z has the servo's two positions.
travel: { xMm: [0, 290], yMm: [0, 205], zMm: [0, 5] }

table: { movesIn: [], carriesCamera: false }

homing:
  xy: camera # until it is calibrated, by hand: "tablehand home --here xy" with the pen at the front left corner
  z: servo
  liftMm: 5
  # With switches, Grbl's coordinates are negative, and the origin says where the table begins:
  # xy: switches
  # zAt: { xMm: 0, yMm: 0 }
  # originMm: { xMm: -295, yMm: -210, zMm: 0 }

# Where the head waits, clear of the view, while the camera looks.
look: { xMm: 5, yMm: 200, zMm: 5 }

# The camera cannot learn heights from a servo, so raise the bed's markers to the height of the screen.
tool: { type: stylus, touchZMm: 0, hoverZMm: 5, pressMs: 0 } # the servo's settling time is the tap
