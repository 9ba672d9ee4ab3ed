# An Ender-3-class printer, with a stylus on its head and a USB webcam on its frame. It runs Marlin or Klipper.
version: 1
name: ender

gantry:
  driver: auto
  address: /dev/ttyUSB0 # "tablehand doctor" lists the ports; Klipper's is ~/printer_data/comms/klippy.serial, in full
  baudRate: 115200 # or 250000
  travelMmPerS: 80
  liftMmPerS: 5

camera:
  driver: usb
  device: /dev/video0
  size: 1280x720
  lagMs: 400 # how old a picture can be when it arrives
  # With OctoPrint or Mainsail serving the webcam:
  # { driver: snapshot, url: 'http://octopi.local/webcam/?action=snapshot', lagMs: 500 }

# The bridge refuses every motion that leaves this box.
travel: { xMm: [0, 220], yMm: [0, 220], zMm: [0, 100] }

table:
  movesIn: [y] # [] on a CoreXY
  carriesCamera: false # true if the camera is fixed to the bed

homing:
  xy: switches
  z: switches
  liftMm: 20 # clears a phone; from an unknown height, a blind lift by this much
  zAt: { xMm: 0, yMm: 0 } # where Z is homed. The tip must not reach below the nozzle by more than its spring gives.
  confirmZ: true # a bed probe homes Z in the middle, so Z waits for "tablehand home --bed-is-empty"

# Where the head waits while the camera looks: to one side, with the bed pushed out.
look: { xMm: 5, yMm: 215, zMm: 30 }

tool:
  type: stylus
  hoverZMm: 20 # until "tablehand teach" has found the touch height; then 3 mm above that
  pressMs: 80

# A suction cup, with its pump on the part fan's output:
# tool: { type: suction, hoverZMm: 20, on: M106 S255, off: M107, settleMs: 400 }
# stones: { heightMm: 4.5, tray: { xMm: [15, 205], yMm: [168, 210] } } # for Gomoku, on the sheet of "tablehand board"
#
# A gripper on one servo, and a wrist on another:
# tool:
#   type: gripper
#   hoverZMm: 20
#   close: M280 P0 S20
#   open: M280 P0 S70
#   wrist: { set: 'M280 P1 S{value}', degrees: [-90, 90], values: [0, 180] }
