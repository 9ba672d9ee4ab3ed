// Runs on the host's network before Compose publishes the console's port, since Docker's own complaint offers no other.
import { signOwnCertificate } from '../../../lib/service/certificate.ts';
import { ListenHost, Port } from '../../../lib/service/settings.ts';
import { isFree, nextFree, portIsTaken } from './ports.ts';

const host = ListenHost.parse(process.env.TABLEHAND_HOST);
const port = Port.parse(process.env.TABLEHAND_PORT);
const guestPort = Port.parse(process.env.TABLEHAND_GUEST_PORT);

/** "docker compose up" may be run again while the lab has its port. If nothing answers, Docker has the last word. */
async function isAnotherServer(): Promise<boolean> {
  const address = host === '0.0.0.0' ? '127.0.0.1' : host;
  const answer = await fetch(`http://${address}:${port}/healthz`, { signal: AbortSignal.timeout(5000) });
  return !(await answer.text()).includes('"services"');
}

const other = (await isFree(host, port)) ? undefined : await nextFree(host, port, [guestPort]);
if (other && (await isAnotherServer().catch(() => false))) {
  console.error(`${portIsTaken(host, port)} Port ${other} is free: put TABLEHAND_PORT=${other} before the command.`);
  process.exit(2);
}
// Only here are the host's addresses to be seen.
if (process.env.TABLEHAND_TLS === 'on')
  await signOwnCertificate('/run/tablehand/tls', process.env.TABLEHAND_HOST_NAMES ?? '');
process.exit(0);
