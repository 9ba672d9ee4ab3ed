# The simulator as a common 3D printer: the bed moves in Y, under a camera on the frame.
# simulator-still-bed.yaml explains each field.
version: 1
name: sim
gantry: { driver: marlin, address: 'tcp://127.0.0.1:2323', travelMmPerS: 100, liftMmPerS: 15 }
camera: { driver: snapshot, url: 'http://127.0.0.1:8081/snapshot.jpg', lagMs: 200 }
travel: { xMm: [0, 220], yMm: [0, 220], zMm: [0, 100] }
table: { movesIn: [y], carriesCamera: false }
homing: { liftMm: 15, zAt: { xMm: 5, yMm: 5 } }
look: { xMm: 5, yMm: 215, zMm: 20 } # with the bed pushed out under the camera
tool: { type: stylus, touchZMm: 7.5, hoverZMm: 10.5, pressMs: 50 }
calibration:
  widthPx: 1280
  heightPx: 960
  distortion: 0.05
  takenAt: { xMm: 5, yMm: 215 }
  points:
    - { pixel: [325.1, 761], mm: [40, 40] }
    - { pixel: [935.6, 782.3], mm: [180, 40] }
    - { pixel: [372.6, 189.7], mm: [40, 180] }
    - { pixel: [932.4, 209.3], mm: [180, 180] }
forGames:
  gomoku:
    tool: { type: suction, on: M106 S255, off: M107, settleMs: 300, touchZMm: 3.5, hoverZMm: 7.5 }
    look: { xMm: 110, yMm: 189, zMm: 7.5 }
    stones: { heightMm: 4.5, tray: { xMm: [15, 205], yMm: [168, 210] } }
    cameraModel: &measured
      widthPx: 1280
      heightPx: 960
      calibratedAt: '2027-01-02T06:23:10.789Z'
      lens: { centre: [-0.00181, -0.00023], k1: 0.05043, k2: -0.00065 }
      projection:
        [
          0.484671,
          0.018512,
          0.003507,
          -0.5117,
          0.016925,
          -0.474345,
          -0.100731,
          -0.516577,
          -0.000084,
          0.057902,
          -0.272184,
        ]
      slides: [false, true]
      headMarkerMm: [9.095, -26.086, 31.068]
      bedMarkersMm: { blue: [20.479, 28.334, 0], green: [199.164, 27.133, 0] }
      backlashMm: [0.148, 0.153]
      slip: 0
      residualMm: 0.02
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
