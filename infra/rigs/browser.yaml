# A manual rig whose camera is that of a browser. Open the console, and press "Use this camera".
version: 1
name: webcam

gantry: { driver: manual }

camera: { driver: browser, lagMs: 200 }
