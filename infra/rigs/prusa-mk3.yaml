# A Prusa i3 MK3, MK3S or MK3S+, with a stylus. Its firmware keeps Z at 0.15 mm or more.
# ender-3.yaml explains each field.
version: 1
name: mk3
gantry: { driver: auto, address: /dev/ttyACM0, baudRate: 115200, travelMmPerS: 100, liftMmPerS: 12 }
camera: { driver: usb, device: /dev/video0, size: 1280x720, lagMs: 400 }
travel: { xMm: [0, 250], yMm: [0, 210], zMm: [0.2, 100] }
table: { movesIn: [y], carriesCamera: false }
homing: { xy: switches, z: switches, liftMm: 20, zAt: { xMm: 0, yMm: 0 }, confirmZ: true }
look: { xMm: 5, yMm: 205, zMm: 30 }
tool: { type: stylus, hoverZMm: 20, pressMs: 80 }
