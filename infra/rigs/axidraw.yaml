# An AxiDraw V3 or SE/A4 with a stylus in its pen holder. Other plotters with an EiBotBoard need only another travel.
version: 1
name: axidraw

gantry:
  driver: ebb
  address: /dev/ttyACM0 # "tablehand doctor" lists the ports
  travelMmPerS: 100
  liftMmPerS: 10 # unused with a servo
  # The numbers are the pen's heights: 60% and 30%, as the AxiDraw's own program sets them. Each 1% is 180.
  zServo: { up: ['SC,4,20641', 'SP,1'], down: ['SC,5,15248', 'SP,0'], settleMs: 150 }
  # With the brushless pen lift, as on a NextDraw:
  # zServo: { up: ['SC,8,1', 'SC,4,9720', 'SP,1,0,2'], down: ['SC,5,7560', 'SP,0,0,2'], settleMs: 100 }

camera: { driver: usb, device: /dev/video0, size: 1280x720, lagMs: 400 }

# The bridge refuses every motion that leaves this box. An A3 model has 430 by 297 mm. Z has the servo's two positions.
travel: { xMm: [0, 300], yMm: [0, 218], zMm: [0, 5] }

table: { movesIn: [], carriesCamera: false }

homing:
  xy: camera # until it is calibrated, by hand: "tablehand home --here xy" with the arm fully out, at the left end
  z: servo
  liftMm: 5

# Where the head waits while the camera looks: at the left end, with the arm drawn back.
look: { xMm: 5, yMm: 213, zMm: 5 }

# The camera cannot learn heights from a servo, so raise the bed's markers to the height of the screen.
tool: { type: stylus, touchZMm: 0, hoverZMm: 5, pressMs: 0 } # the servo's settling time is the tap
