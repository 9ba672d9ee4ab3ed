// TABLEHAND_TEST_GANTRY points the suite at a real controller instead, AND MOVES THAT MACHINE.
import { probeHost } from '../../services/hardware-bridge/hosts/probe.ts';
import { driverSuite, virtualRig } from '../support/driver-suite.ts';
import { driveFrame, fakeFrame, FRAME_PUMP } from '../support/fake-frame.ts';
import { drive, PUMP } from '../support/machines.ts';

const { TABLEHAND_TEST_GANTRY: device, TABLEHAND_TEST_BAUD_RATE: baudRate = 115_200 } = process.env;

function frame(context) {
  const { pins, position, edges } = fakeFrame();
  const lastEdge = () => edges[FRAME_PUMP.on.pin].at(-1) ?? [-Infinity, false];
  const truth = { position, pumps: () => lastEdge()[1] || performance.now() - lastEdge()[0] < 100 };
  const connect = (options) => driveFrame(context, pins, { safeState: FRAME_PUMP.off, ...options });
  return { name: 'gpio', connect, truth, pump: FRAME_PUMP, speedUp: 1 };
}

let deviceName;
async function real(context) {
  const { TABLEHAND_TEST_API_KEY: apiKey } = process.env;
  const settings = device.startsWith('http') ? { ...(await probeHost({ url: device, apiKey })), apiKey } : {};
  const connect = (options) =>
    drive(context, device, { baudRate: Number(baudRate), safeState: PUMP[deviceName]?.off, settings, ...options });
  if (!deviceName) {
    const gantry = await connect();
    deviceName = gantry.firmware.name;
    await gantry.close();
  }
  return { name: deviceName, connect, pump: PUMP[deviceName], speedUp: 1, stop: process.env.TABLEHAND_TEST_STOP };
}

if (device) {
  driverSuite(device, real, { concurrent: false, timeout: 600_000 });
} else {
  for (const name of ['marlin', 'grbl', 'klipper', 'ebb']) driverSuite(name, virtualRig(name));
  driverSuite('gpio', frame);
}
