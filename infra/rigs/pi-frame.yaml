# A wooden frame with 28BYJ-48 steppers on a Raspberry Pi's header. Pins are BCM numbers.
version: 1
name: pi

gantry:
  driver: gpio
  motors:
    # To reverse a motor, reverse its pins. Gearings differ: jog 100 mm, measure, and correct stepsPerMm.
    x: { pins: [23, 24, 25, 18], stepsPerMm: 69 }
    y: { pins: [4, 5, 6, 17], stepsPerMm: 69 }
    z: { pins: [12, 16, 20, 21], stepsPerMm: 69 }
  maxStepsPerS: 900
  travelMmPerS: 13
  liftMmPerS: 8
  buttonPin: 27 # "I have moved"

# A Pi camera, served by a program such as camera-streamer. Outside Docker it needs none:
# { driver: pi, size: 1280x720, lagMs: 400 }
# For a webcam: { driver: usb, device: /dev/video0, size: 1280x720, lagMs: 400 }
camera: { driver: mjpeg, url: 'http://127.0.0.1:8000/stream', lagMs: 500 }

# The bridge refuses every motion that leaves this box. Measure your own frame: it has no switches.
travel: { xMm: [0, 260], yMm: [0, 240], zMm: [0, 35] }

table: { movesIn: [], carriesCamera: false }

homing:
  xy: camera # until it is calibrated, by hand: "tablehand home --here xyz" with the tip on the front left corner
  z: hand # after each start: jog the tip onto the table, then "tablehand home --here z"
  liftMm: 18

# Where the head waits, clear of the view, while the camera looks.
look: { xMm: 255, yMm: 120, zMm: 18 }

# These motors lose steps, so the camera checks every move.
positioning: closed-loop

tool:
  type: suction
  hoverZMm: 18 # until "tablehand teach" has found the touch height; then 3 mm above that
  on: { pin: 26, duty: 0.6, hertz: 50 } # PWMA of the pump's TB6612FNG
  off: { pin: 26, duty: 0 }
  settleMs: 500

# For Gomoku. "tablehand board" prints a sheet with a tray, and these lines for it.
stones:
  heightMm: 7 # measure yours: they are carried 3 mm above the others
  tray: { xMm: [205, 250], yMm: [20, 220] } # or, where a stone always waits: feed: { xMm: 230, yMm: 120 }

# For puzzles on a phone:
# tool: { type: stylus, hoverZMm: 18, pressMs: 0 }
