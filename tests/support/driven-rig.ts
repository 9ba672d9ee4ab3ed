// The bridge's rig, connected to a stand-in as it would be to a machine, with no broker between.
import { loadMachineProfile } from '../../lib/machine/profile.ts';
import { connectGantry } from '../../services/hardware-bridge/connect.ts';
import { Rig } from '../../services/hardware-bridge/rig.ts';
import { quietLog, soon } from './machines.ts';

export function drivenRig(context, machine, { gantry, timing, stoppedBecause, shipped = 'simulator-still-bed' } = {}) {
  const profile = loadMachineProfile({ profile: shipped, gantryAddress: machine.address });
  Object.assign(profile.gantry, { driver: 'auto', ...gantry });
  const statuses = [];
  const rig = new Rig(profile, stoppedBecause, (status) => statuses.push(status));
  const ending = new AbortController();
  const options = { log: quietLog, timing: { bannerMs: 0, heartbeatMs: 600_000, ...timing } };
  let connections = 0;
  const connected = rig.keepConnected((more) => {
    connections++;
    return connectGantry(profile.gantry, { ...options, ...more });
  }, ending.signal);
  function close() {
    ending.abort();
    return connected;
  }
  context.onTestFinished(close);
  return {
    rig,
    profile,
    statuses,
    close,
    connections: () => connections,
    until: (status) => soon(() => context.expect(rig.status()).toMatchObject(status)),
    move: (...steps) => rig.move({ steps }, async () => profile),
  };
}
