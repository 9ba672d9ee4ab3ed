# An Ender 3 V2, with a stylus on its head and a USB webcam on its frame.
# ender-3.yaml explains each field.
version: 1
name: ender-v2
gantry: { driver: auto, address: /dev/ttyUSB0, baudRate: 115200, travelMmPerS: 100, liftMmPerS: 5 }
camera: { driver: usb, device: /dev/video0, size: 1280x720, lagMs: 400 }
travel: { xMm: [0, 220], yMm: [0, 220], zMm: [0, 100] }
table: { movesIn: [y], carriesCamera: false }
homing: { xy: switches, z: switches, liftMm: 20, zAt: { xMm: 0, yMm: 0 }, confirmZ: true }
look: { xMm: 5, yMm: 215, zMm: 30 }
tool: { type: stylus, hoverZMm: 20, pressMs: 80 }
