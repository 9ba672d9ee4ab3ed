# The simulator as a plotter or CoreXY: the head moves over a still bed.
version: 1
name: sim

gantry:
  driver: marlin
  address: tcp://127.0.0.1:2323 # or a serial port, such as /dev/ttyUSB0
  baudRate: 115200
  travelMmPerS: 120
  liftMmPerS: 20

camera:
  driver: snapshot
  url: http://127.0.0.1:8081/snapshot.jpg
  lagMs: 200 # how old a snapshot can be when it is served

# The bridge refuses every motion that leaves this box.
travel:
  xMm: [0, 220]
  yMm: [0, 220]
  zMm: [0, 100]

table:
  movesIn: []
  carriesCamera: false

homing:
  liftMm: 15 # the height that clears what lies on the bed; from an unknown height, a blind lift by this much
  zAt: { xMm: 5, yMm: 5 } # keep this spot bare: homing Z lowers the tool to the bed

# Where the head waits, clear of the view, while the camera looks.
look: { xMm: 5, yMm: 215, zMm: 20 }

tool:
  type: stylus
  touchZMm: 7.5 # also the floor: no job goes lower
  hoverZMm: 10.5
  pressMs: 50

# Pixels, and where the stylus touches them at the height of the screen, by the camera model below.
# "tablehand calibrate" outranks this.
calibration:
  widthPx: 1280
  heightPx: 960
  distortion: 0.05
  takenAt: { xMm: 5, yMm: 215 }
  points:
    - { pixel: [325.3, 760.8], mm: [40, 40] }
    - { pixel: [935.8, 782.1], mm: [180, 40] }
    - { pixel: [372.8, 189.9], mm: [40, 180] }
    - { pixel: [932.6, 209.5], mm: [180, 180] }

# For Gomoku the stylus is swapped for a suction cup, whose tip is at the same X and Y.
forGames:
  gomoku:
    tool: { type: suction, on: M106 S255, off: M107, settleMs: 300, touchZMm: 3.5, hoverZMm: 7.5 }
    look: { xMm: 110, yMm: 189, zMm: 7.5 } # over the tray, where the head's marker just clears the board
    stones: { heightMm: 4.5, tray: { xMm: [15, 205], yMm: [168, 210] } }
    # What "tablehand calibrate --json" measured on this rig, so that a first game need not wait for it.
    cameraModel: &measured
      widthPx: 1280
      heightPx: 960
      calibratedAt: '2027-01-02T06:23:19.674Z'
      lens: { centre: [-0.00045, -0.00002], k1: 0.05009, k2: -0.00016 }
      projection:
        [
          0.553526,
          0.021108,
          0.004058,
          -0.62959,
          0.019325,
          -0.54136,
          -0.114949,
          0.574407,
          -0.000047,
          0.066081,
          -0.310916,
        ]
      slides: [false, false]
      headMarkerMm: [9.088, -26.007, 31.057]
      bedMarkersMm: { blue: [20.428, 28.276, 0], green: [199.121, 27.076, 0] }
      backlashMm: [0.148, 0.151]
      slip: 0
      residualMm: 0.01
  # For sticks it is swapped for a gripper, on a wrist.
  sticks:
    tool:
      type: gripper
      close: M280 P0 S20
      open: M280 P0 S70
      settleMs: 200
      wrist: { set: 'M280 P1 S{value}', degrees: [-90, 90], values: [0, 180], settleMs: 250 }
      jawsMm: { opening: 5, thickness: 0.7, width: 3 }
      touchZMm: 0.3
      hoverZMm: 30
    look: { xMm: 110, yMm: 212, zMm: 30 }
    sticks: { mat: { xMm: [2, 218], yMm: [42, 194] }, bin: { xMm: 110, yMm: 212 } }
    cameraModel: *measured
