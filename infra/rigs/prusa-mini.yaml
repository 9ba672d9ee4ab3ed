# A Prusa Mini or Mini+, with a stylus.
# ender-3.yaml explains each field.
version: 1
name: mini
gantry: { driver: auto, address: /dev/ttyACM0, baudRate: 115200, travelMmPerS: 100, liftMmPerS: 12 }
camera: { driver: usb, device: /dev/video0, size: 1280x720, lagMs: 400 }
travel: { xMm: [0, 180], yMm: [0, 180], zMm: [0, 100] }
table: { movesIn: [y], carriesCamera: false }
homing: { xy: switches, z: switches, liftMm: 20, zAt: { xMm: 0, yMm: 0 }, confirmZ: true }
look: { xMm: 5, yMm: 175, zMm: 30 }
tool: { type: stylus, hoverZMm: 20, pressMs: 80 }
