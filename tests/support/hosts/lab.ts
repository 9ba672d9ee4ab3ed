// A simulated lab whose bridge reaches the machine and its webcam as a print server tells.
import { startBridge, startPrivateLab, withProfile } from '../../../scripts/benchmarks/labs/private-lab.ts';
import { probeHost } from '../../../services/hardware-bridge/hosts/probe.ts';
import { tablehand } from '../cli.ts';

/** `startServer` is given the simulator's G-code port and webcam. `address` may change how the server is reached. */
export async function hostedLab(
  { onTestFinished },
  startServer,
  flags,
  { address = (server) => server, logLevel = 'info' } = {},
) {
  const lab = await startPrivateLab(['--no-bridge', '--sim-missed-taps=0', ...flags]);
  onTestFinished(() => lab.close());
  const server = await startServer({ gcodePort: lab.gcodePort, snapshotUrl: `${lab.cameraUrl}/snapshot.jpg` });
  onTestFinished(() => server.close());

  const { url: typed, apiKey } = await address(server);
  const { driver, url, webcams } = await probeHost({ url: typed, apiKey });
  const changes = {
    gantry: { driver, url, apiKey, travelMmPerS: 120, liftMmPerS: 20 },
    camera: { driver: webcams[0].driver, url: webcams[0].url, lagMs: 200 },
  };
  const bridge = await withProfile('simulator-still-bed', changes, (path) =>
    startBridge(lab.operatorUrl, [`--profile=${path}`, `--log-level=${logLevel}`]),
  );
  onTestFinished(() => bridge.close());
  const run = (command) => tablehand([...command.split(' '), '--json'], { TABLEHAND_NATS_URL: lab.operatorUrl });
  return { lab, server, bridge, run };
}
