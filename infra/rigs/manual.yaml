# A webcam alone. The console shows what to do, a person does it, and the camera checks it.
version: 1
name: manual

gantry: { driver: manual }

camera: { driver: usb, device: /dev/video0, size: 1280x720, lagMs: 300 }
# A second phone, running a webcam app:
# camera: { driver: mjpeg, url: 'http://192.168.1.20:8080/video', lagMs: 800 }
# Pictures that another program saves as it takes them:
# camera: { driver: folder, path: /home/me/Pictures/table }
