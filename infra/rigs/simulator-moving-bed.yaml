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
    - { pixel: [325.2, 760.8], mm: [40, 40] }
    - { pixel: [935.9, 782.1], mm: [180, 40] }
    - { pixel: [372.7, 189.8], mm: [40, 180] }
    - { pixel: [932.6, 209.4], mm: [180, 180] }
forGames:
  gomoku:
    tool: { type: suction, on: M106 S255, off: M107, settleMs: 300, touchZMm: 3.5, hoverZMm: 7.5 }
    look: { xMm: 110, yMm: 189, zMm: 7.5 }
    stones: { heightMm: 4.5, tray: { xMm: [15, 205], yMm: [168, 210] } }
    cameraModel: &perfect
      widthPx: 1280
      heightPx: 960
      calibratedAt: '1970-01-01T00:00:00.000Z'
      lens: { centre: [0, 0], k1: 0.05, k2: 0 }
      projection:
        [0.484813, 0.018499, 0.00352, -0.511737, 0.01693, -0.474151, -0.100798, -0.516408, 0, 0.057881, -0.27231]
      slides: [false, true]
      headMarkerMm: [9.1, -26, 31]
      bedMarkersMm: { blue: [20.49, 28.3, 0.1], green: [199.09, 27.1, 0.1] }
      backlashMm: [0.15, 0.15]
      slip: 0
      residualMm: 0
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
    cameraModel: *perfect
