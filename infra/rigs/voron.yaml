# A Voron 2.4 or Trident of 250 mm, with a stylus. Its bed does not move in X or Y.
# ender-3.yaml explains each field.
version: 1
name: voron
gantry: { driver: moonraker, url: 'http://127.0.0.1:7125', travelMmPerS: 150, liftMmPerS: 15 }
camera: { driver: usb, device: /dev/video0, size: 1280x720, lagMs: 400 }
travel: { xMm: [0, 250], yMm: [0, 250], zMm: [0, 100] }
table: { movesIn: [], carriesCamera: false }
homing: { xy: switches, z: switches, liftMm: 20, zAt: { xMm: 0, yMm: 0 }, confirmZ: true }
look: { xMm: 5, yMm: 245, zMm: 30 }
tool: { type: stylus, hoverZMm: 20, pressMs: 80 }
